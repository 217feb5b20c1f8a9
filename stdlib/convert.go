package stdlib

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/engine/hex"
	"houserule/engine/word"
	"houserule/stdlib/internal/sandbox"
)

// These bound a table that Lua hands over, however much of it is shared. Text counts as a value for every bytesPerPart.
const (
	maxValueParts = 100_000
	bytesPerPart  = 32
)

// toLua gives hexes as numbers and dice as text. Lists and tables are copies.
func (rt *Runtime) toLua(v engine.Value) lua.LValue {
	switch v.Kind() {
	case engine.KindFlag:
		return lua.LBool(v.Truth())
	case engine.KindNumber, engine.KindHex:
		if v.Whole() {
			return sandbox.Number(v.Int())
		}
		return lua.LNumber(v.Float())
	case engine.KindText:
		return rt.text(v.String())
	case engine.KindDice:
		return rt.diceToLua(v)
	case engine.KindCombatant:
		return rt.combatant(v.Combatant())
	case engine.KindEntry:
		return rt.remembered(rt.entries, v.Entry())
	case engine.KindRecord:
		return rt.record(v.Record())
	case engine.KindList:
		return listOf(rt, v.Items(), rt.toLua)
	case engine.KindTable:
		rt.fight.Spend(costOfTable + costOfField*len(v.Pairs()))
		table := rt.vm.State().CreateTable(0, len(v.Pairs()))
		for _, pair := range v.Pairs() {
			table.RawSetString(pair.Key, rt.toLua(pair.Value))
		}
		return table
	default:
		return lua.LNil
	}
}

// text saves boxing the same few words again and again.
func (rt *Runtime) text(text string) lua.LValue {
	recent := &rt.recentTexts[word.Hash(text)%uint(len(rt.recentTexts))]
	if boxed, ok := (*recent).(lua.LString); !ok || string(boxed) != text {
		*recent = lua.LString(text)
	}
	return *recent
}

const mostRemembered = 4096

func (rt *Runtime) diceToLua(v engine.Value) lua.LValue {
	name, ok := rt.diceNames[v.Formula()]
	if !ok {
		if name = lua.LString(v.String()); len(rt.diceNames) >= mostRemembered {
			clear(rt.diceNames)
		}
		rt.diceNames[v.Formula()] = name
	}
	return name
}

// remembered gives one userdata for one Go value, so that == works in Lua.
func (rt *Runtime) remembered(c *sandbox.Class, value any) lua.LValue {
	data, ok := rt.otherValues[value]
	if !ok {
		if data = rt.vm.Wrap(c, value); len(rt.otherValues) >= mostRemembered {
			clear(rt.otherValues)
		}
		rt.otherValues[value] = data
	}
	return data
}

func (rt *Runtime) combatant(c *engine.Combatant) lua.LValue {
	return numbered(rt, &rt.combatantValues, c.ID(), rt.combatants, c)
}

func (rt *Runtime) record(r *engine.Record) lua.LValue {
	return numbered(rt, &rt.recordValues, r.Number(), rt.records, r)
}

func numbered[T any](rt *Runtime, all *[]*lua.LUserData, number int, c *sandbox.Class, value T) lua.LValue {
	if number >= len(*all) {
		*all = append(*all, make([]*lua.LUserData, number+1-len(*all))...)
	}
	if (*all)[number] == nil {
		(*all)[number] = rt.vm.Wrap(c, value)
	}
	return (*all)[number]
}

func listOf[T any](rt *Runtime, items []T, convert func(T) lua.LValue) lua.LValue {
	rt.fight.Spend(costOfTable + costOfItem*len(items))
	table := rt.vm.State().CreateTable(len(items), 0)
	for i, item := range items {
		table.RawSetInt(i+1, convert(item))
	}
	return table
}

func (rt *Runtime) group(members []*engine.Combatant) lua.LValue {
	return listOf(rt, members, rt.combatant)
}

func textToLua(text string) lua.LValue { return lua.LString(text) }

func hexToLua(at hex.Hex) lua.LValue {
	if at == 0 {
		return lua.LNil
	}
	return sandbox.Number(int(at))
}

// optionalText is nil unless found.
func optionalText(text string, found bool) (lua.LValue, error) {
	if !found {
		return lua.LNil, nil
	}
	return lua.LString(text), nil
}

func (rt *Runtime) fromLua(v lua.LValue) (engine.Value, error) {
	rt.partsLeft = maxValueParts
	value, err := rt.convertValue(v, 0)
	if parts := maxValueParts - rt.partsLeft; parts > 0 && err == nil {
		rt.fight.Spend(costOfField * parts)
		err = rt.fight.Overspent()
	}
	return value, err
}

// toKeep is fromLua for a value that the fight will store, and so pays for.
func (rt *Runtime) toKeep(v lua.LValue) (engine.Value, error) {
	value, err := rt.fromLua(v)
	if err == nil {
		rt.fight.Keep(value)
	}
	return value, err
}

func (rt *Runtime) convertValue(v lua.LValue, depth int) (engine.Value, error) {
	switch v := v.(type) {
	case *lua.LNilType:
		return engine.Value{}, nil
	case lua.LBool:
		return engine.Flag(bool(v)), nil
	case lua.LNumber:
		if whole := int32(v); lua.LNumber(whole) == v {
			return engine.Int(int(whole)), nil
		}
		rt.fight.Spend(costOfFraction)
		return engine.FromFloat(float64(v))
	case lua.LString:
		rt.partsLeft -= len(v) / bytesPerPart
		return engine.Text(string(v)), nil
	case *lua.LTable:
		if depth >= engine.MaxNesting {
			return engine.Value{}, fault.New("this table holds itself, or is past the limit of %d deep", engine.MaxNesting)
		}
		return rt.convertTable(v, depth+1)
	case *lua.LUserData:
		switch inner := sandbox.ObjectOf(v).Self.(type) {
		case *engine.Combatant:
			return inner.Value(), nil
		case *engine.Entry:
			return inner.Value(), nil
		case *engine.Side:
			return engine.Text(inner.Name()), nil
		}
	}
	return engine.Value{}, fault.New("%s cannot be kept or shown", describe(v)).
		WithFix("use numbers, text, true and false, combatants, and tables of those")
}

func (rt *Runtime) convertTable(table *lua.LTable, depth int) (engine.Value, error) {
	var items []engine.Value
	var pairs []engine.Pair
	if length := table.Len(); length > 0 {
		items = make([]engine.Value, 0, min(length, maxValueParts))
	}
	for key, item := table.Next(lua.LNil); key != lua.LNil; key, item = table.Next(key) {
		name, named := key.(lua.LString)
		if rt.partsLeft -= 1 + len(name)/bytesPerPart; rt.partsLeft < 0 {
			return engine.Value{}, tooManyParts()
		}
		value, err := rt.convertValue(item, depth)
		if err != nil {
			return value, err
		}
		switch {
		case named && items == nil:
			pairs = append(pairs, engine.Pair{Key: string(name), Value: value})
		case key == lua.LNumber(len(items)+1):
			items = append(items, value)
		default:
			return value, fault.New("this table is neither a list nor a set of named fields").WithFix("use { a, b } or { name = a }, with no gaps")
		}
	}
	if pairs == nil {
		return engine.List(items...), nil
	}
	slices.SortFunc(pairs, func(a, b engine.Pair) int { return cmp.Compare(a.Key, b.Key) })
	return engine.Table(pairs...), nil
}

func tooManyParts() error {
	return fault.Limit("this table is past the limit of %d values, counting one for every %d bytes of text", maxValueParts, bytesPerPart)
}

// describe names a Lua value for an error message.
func describe(v lua.LValue) string {
	switch v := v.(type) {
	case lua.LString:
		return "the text \"" + string(v) + "\""
	case lua.LNumber, lua.LBool, *lua.LNilType:
		return v.String()
	case *lua.LUserData:
		return sandbox.ObjectOf(v).Class.Noun
	}
	return "a " + v.Type().String()
}

// result converts what the engine returned.
func (rt *Runtime) result(v engine.Value, err error) (lua.LValue, error) {
	if err != nil {
		return nil, rt.failed(err)
	}
	return rt.toLua(v), rt.fight.Overspent()
}
