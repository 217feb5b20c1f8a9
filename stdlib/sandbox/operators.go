package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// hidden holds the globals that only rewritten code can name.
var hidden = withLibraryMembers(map[string]lua.LValue{
	"(nil)": lua.LNil, "(true)": lua.LTrue, "(false)": lua.LFalse,
	"(same)":   goFunction(func(*lua.LState) int { return 1 }),
	"(pay)":    goFunction(func(L *lua.LState) int { charge(L, L.ToInt(1)); return 1 }),
	"(concat)": goFunction(concatenate),
	"(store)":  goFunction(checkedStore),
	"(key)":    goFunction(checkedKey),
	"(spread)": goFunction(spread),
})

// concatenate is a chain of "..", which groups from the right.
func concatenate(L *lua.LState) int {
	var few [8]string
	for last := L.GetTop(); last > 1; last = L.GetTop() {
		parts, bytes := few[:0], 0
		for n := last; n > 0; n-- {
			text, ok := toText(L, L.Get(n))
			if !ok {
				break
			}
			parts, bytes = append(parts, text), bytes+len(text)
		}
		if len(parts) < 2 {
			L.Replace(last-1, concatenateObjects(L, last-1, len(parts) == 1))
			L.SetTop(last - 1)
			continue
		}
		reserve(L, bytes)
		var joined strings.Builder
		joined.Grow(bytes)
		for i := range parts {
			joined.WriteString(parts[len(parts)-1-i])
		}
		L.SetTop(last - len(parts))
		L.Push(lua.LString(joined.String()))
	}
	return 1
}

func concatenateObjects(L *lua.LState, n int, rightIsText bool) lua.LValue {
	left, right := L.Get(n), L.Get(n+1)
	for _, operand := range []lua.LValue{left, right} {
		if handler := L.GetMetaField(operand, "__concat"); handler != lua.LNil {
			return callValue(L, handler, left, right)
		}
	}
	if !rightIsText && lua.LVCanConvToString(left) {
		n++
	}
	fail(L, "cannot join %s to text", named(vmOf(L).caller().operand(n-1), L.Get(n).Type().String()))
	return nil
}

// checkedStore is "object[key] = value".
func checkedStore(L *lua.LState) int {
	object, key, value := L.Get(1), L.Get(2), L.Get(3)
	for range lua.MaxTableGetLoop {
		table, isTable := object.(*lua.LTable)
		if isTable && (table.Metatable == lua.LNil || table.RawGet(key) != lua.LNil) {
			rawStore(L, table, key, value)
			return 0
		}
		switch handler := L.GetMetaField(object, "__newindex"); {
		case handler.Type() == lua.LTFunction:
			callValue(L, handler, object, key, value)
			return 0
		case handler != lua.LNil:
			object = handler
		case isTable:
			rawStore(L, table, key, value)
			return 0
		default:
			Raise(L, cannotIndex(vmOf(L).caller().operand(0), object.Type().String(), plainText(key)))
		}
	}
	L.RaiseError("too many recursions in settable")
	return 0
}

// listIndex tells whether gopher-lua keeps a key in a table's list part, where
// it pads any gap with nils and later counts back over them.
func listIndex(key lua.LValue) (int, bool) {
	n, ok := key.(lua.LNumber)
	if !ok || n < 1 || n > maxListLength || lua.LNumber(int(n)) != n {
		return 0, false
	}
	return int(n), true
}

func rawStore(L *lua.LState, table *lua.LTable, key, value lua.LValue) {
	if index, ok := listIndex(key); ok {
		storeItem(L, table, index, value)
		return
	}
	if n, ok := key.(lua.LNumber); ok && n == maxListLength+1 && value != lua.LNil && table.RawGetInt(maxListLength) != lua.LNil {
		Raise(L, overLimit("this list would be longer than the limit of %d items", maxListLength))
	}
	charge(L, costOfCall)
	L.RawSet(table, key, value)
}

func storeItem(L *lua.LState, table *lua.LTable, index int, value lua.LValue) {
	switch present := table.RawGetInt(index) != lua.LNil; {
	case value == lua.LNil && !present:
		return
	case value == lua.LNil && table.RawGetInt(index+1) == lua.LNil && table.Len() == index:
		table.Remove(index)
		return
	case !present && index > 1 && table.RawGetInt(index-1) == lua.LNil:
		charge(L, max(index-table.Len(), 0))
	}
	table.RawSetInt(index, value)
}

// checkedKey pays for the gap that a key in a constructor may leave.
func checkedKey(L *lua.LState) int {
	if index, ok := listIndex(L.Get(1)); ok {
		charge(L, index)
	}
	return 1
}

// spread(table, index, ...) finishes a constructor.
func spread(L *lua.LState) int {
	table, first := tableArg(L, 1), intArg(L, 2)
	for n := 3; n <= L.GetTop(); n++ {
		table.RawSetInt(first+n-3, L.Get(n))
	}
	return give(L, table)
}

var arithmetic = map[string]func(a, b float64) float64{
	"__add": func(a, b float64) float64 { return a + b },
	"__sub": func(a, b float64) float64 { return a - b },
	"__mul": func(a, b float64) float64 { return a * b },
	"__div": func(a, b float64) float64 { return a / b },
	"__mod": func(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) },
	"__pow": math.Pow,
	"__unm": func(a, _ float64) float64 { return -a },
}

// stringMetatable also takes over arithmetic on strings, which gopher-lua
// would read by Go's rules: "010" as eight.
func stringMetatable(L *lua.LState, methods *lua.LTable) *lua.LTable {
	metatable := L.CreateTable(0, len(arithmetic)+2)
	metatable.RawSetString("__metatable", readOnly)
	metatable.RawSetString("__index", goFunction(func(L *lua.LState) int {
		method := methods.RawGet(L.Get(2))
		if method == lua.LNil && vmOf(L).caller().call {
			raiseUnknownMember(L, "a string", methods)
		}
		return give(L, method)
	}))
	for event, calculate := range arithmetic {
		metatable.RawSetString(event, goFunction(func(L *lua.LState) int {
			var numbers [2]float64
			for i := range L.GetTop() {
				var ok bool
				if numbers[i], ok = toNumber(L, L.Get(i+1)); !ok {
					return calculateWithObject(L, event, i)
				}
			}
			return give(L, Number(calculate(numbers[0], numbers[1])))
		}))
	}
	return metatable
}

func calculateWithObject(L *lua.LState, event string, culprit int) int {
	if right := L.Get(2); right.Type() != lua.LTString {
		if handler := L.GetMetaField(right, event); handler != lua.LNil {
			return give(L, callValue(L, handler, L.Get(1), right))
		}
	}
	Raise(L, cannotCalculate(vmOf(L).caller().operand(culprit), L.Get(culprit+1).Type().String()).
		WithFix(`to join strings, use ".."`))
	return 0
}
