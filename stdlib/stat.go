package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
)

// A sheet is whatever has stats.
type sheet interface {
	Get(*engine.Stat) (engine.Value, error)
	Set(*engine.Stat, engine.Value) error
}

// stat finds a stat. Who names its owner, for an error.
func (rt *Runtime) stat(of engine.Owner, who, name string) (*engine.Stat, error) {
	if rt.loading != nil {
		return nil, notYet()
	}
	rt.fight.Spend(costOfAccess)
	if stat := rt.fight.Book().Stat(of, name); stat != nil {
		return stat, nil
	}
	return nil, rt.failed(rt.fight.Book().NoStat(of, who, name))
}

func (rt *Runtime) getStat(owner sheet, name string, of engine.Owner, who string) (lua.LValue, error) {
	stat, err := rt.stat(of, who, name)
	if err != nil {
		return nil, err
	}
	return rt.result(owner.Get(stat))
}

func (rt *Runtime) setStat(owner sheet, name string, of engine.Owner, who string, given lua.LValue) error {
	stat, err := rt.stat(of, who, name)
	if err != nil {
		return err
	}
	value, err := rt.toKeep(given)
	if err != nil {
		return err
	}
	_, err = rt.settle(nil, owner.Set(stat, value))
	return err
}
