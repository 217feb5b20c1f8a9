package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/stdlib/internal/sandbox"
)

// found is what a key meant under one rulebook.
type found struct {
	book   *engine.Book
	stat   *engine.Stat
	field  *engine.Field
	option *engine.Option
}

// recall gives what the key meant last time, or nil if the rules have changed since.
func (rt *Runtime) recall(key *sandbox.Key) *found {
	if known, ok := key.Found.(*found); ok && known.book == rt.fight.Book() {
		return known
	}
	return nil
}

// stat finds a stat. Who names its owner, for an error.
func (rt *Runtime) stat(of engine.Owner, who, name string) (*engine.Stat, error) {
	if rt.loading != nil {
		return nil, notYet()
	}
	if stat := rt.fight.Book().Stat(of, name); stat != nil {
		return stat, nil
	}
	return nil, rt.failed(rt.fight.Book().NoStat(of, who, name))
}

func (rt *Runtime) keyedStat(key *sandbox.Key, of engine.Owner, who string) (*engine.Stat, error) {
	if known := rt.recall(key); known != nil {
		return known.stat, nil
	}
	stat, err := rt.stat(of, who, key.Name)
	if err == nil {
		key.Found = &found{book: rt.fight.Book(), stat: stat}
	}
	return stat, err
}

func (rt *Runtime) keyedField(key *sandbox.Key, r *engine.Record) (*engine.Field, error) {
	if known := rt.recall(key); known != nil {
		if field := r.Own(known.field); field != nil {
			return field, nil
		}
	}
	field, err := r.Field(key.Name)
	if err == nil {
		key.Found = &found{book: rt.fight.Book(), field: field}
	}
	return field, err
}

func (rt *Runtime) keyedOption(key *sandbox.Key, module string) (*engine.Option, error) {
	if known := rt.recall(key); known != nil {
		return known.option, nil
	}
	option, err := rt.fight.Book().Option(module, key.Name)
	if err == nil {
		key.Found = &found{book: rt.fight.Book(), option: option}
	}
	return option, err
}

// A sheet is whatever has stats.
type sheet interface {
	Get(*engine.Stat) (engine.Value, error)
	Set(*engine.Stat, engine.Value) error
}

func (rt *Runtime) getStat(owner sheet, key *sandbox.Key, of engine.Owner, who string) (lua.LValue, error) {
	stat, err := rt.keyedStat(key, of, who)
	if err != nil {
		return nil, err
	}
	return rt.result(owner.Get(stat))
}

func (rt *Runtime) setStat(owner sheet, key *sandbox.Key, of engine.Owner, who string, given lua.LValue) error {
	stat, err := rt.keyedStat(key, of, who)
	if err != nil {
		return err
	}
	value, err := rt.fromLua(given)
	if err != nil {
		return err
	}
	rt.fight.Keep(value)
	_, err = rt.settle(nil, owner.Set(stat, value))
	return err
}
