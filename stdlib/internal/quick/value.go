package quick

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/stdlib/internal/sandbox"
)

// Value is a Lua value. Flags, whole numbers, text, combatants and entries are as the engine has them, and dice stand
// for their text. Anything else is foreign to the engine: a record, or a value of gopher-lua's.
type Value = engine.Value

// exactBelow bounds the whole numbers that a float holds exactly.
const exactBelow = 1 << 53

var yes, no = engine.Flag(true), engine.Flag(false)

// Truth is Lua's: everything but nil and false.
func Truth(v Value) bool { return v.Kind() > engine.KindFlag || v.Int() != 0 }

// Admit makes a Lua value of one of the engine's.
func (m *Machine) Admit(v engine.Value) Value {
	if admitted(v) {
		return v
	}
	return m.convert(v)
}

func admitted(v engine.Value) bool {
	if v.Kind() <= engine.KindNumber {
		return v.Whole()
	}
	return v.Kind()-engine.KindText <= engine.KindEntry-engine.KindText
}

func (m *Machine) convert(v engine.Value) Value {
	if v.Kind() == engine.KindHex {
		return engine.Int(v.Int())
	}
	return m.FromLua(m.host.ToLua(v))
}

// FromLua copies nothing: a table stays the same table.
func (m *Machine) FromLua(value lua.LValue) Value {
	switch v := value.(type) {
	case nil, *lua.LNilType:
		return Value{}
	case lua.LBool:
		return engine.Flag(bool(v))
	case lua.LNumber:
		return fromFloat(float64(v))
	case lua.LString:
		return m.host.Text(string(v))
	}
	if object := sandbox.ObjectOf(value); object != nil {
		switch self := object.Self.(type) {
		case *engine.Combatant:
			return self.Value()
		case *engine.Entry:
			return self.Value()
		case *engine.Record:
			return engine.Foreign(self)
		}
	}
	return engine.Foreign(value)
}

// ToLua is the reverse of FromLua.
func (m *Machine) ToLua(v Value) lua.LValue {
	if v.Kind() != engine.KindForeign {
		return m.host.ToLua(v)
	}
	switch held := v.Held().(type) {
	case *lua.LTable:
		return held
	case *engine.Record:
		return m.host.Record(held)
	default:
		return held.(lua.LValue)
	}
}

func (m *Machine) appendToLua(list []lua.LValue, values []Value) []lua.LValue {
	for _, v := range values {
		list = append(list, m.ToLua(v))
	}
	return list
}

func fromFloat(x float64) Value {
	if math.Abs(x) <= exactBelow && x == math.Trunc(x) {
		return engine.Int(int(x))
	}
	return engine.Foreign(lua.LNumber(x))
}

func toFloat(v Value) (x float64, isNumber bool) {
	if v.Kind() == engine.KindNumber {
		return float64(v.Int()), true
	}
	number, ok := v.Held().(lua.LNumber)
	return float64(number), ok
}

// small reports whether v is a whole number that can be added to or multiplied by another such, exactly.
func small(v *Value) bool {
	const bound = 1 << 26
	return v.Kind() == engine.KindNumber && uint(v.Int()+bound) < 2*bound
}

// plainTable returns nil for anything but a table with no metatable.
func plainTable(v Value) *lua.LTable {
	if table, ok := v.Held().(*lua.LTable); ok {
		if _, plain := table.Metatable.(*lua.LNilType); plain {
			return table
		}
	}
	return nil
}

// objectOf returns nil for anything but a userdata that is foreign to the engine.
func objectOf(v Value) *sandbox.Object {
	if data, ok := v.Held().(*lua.LUserData); ok {
		return sandbox.ObjectOf(data)
	}
	return nil
}
