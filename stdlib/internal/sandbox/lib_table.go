package sandbox

import (
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func tableLibrary() map[string]lua.LValue {
	return goFunctions(map[string]lua.LGFunction{
		"concat": tableConcat, "insert": tableInsert, "maxn": tableMaxN, "remove": tableRemove, "sort": tableSort,
		"getn": func(state *lua.LState) int { return give(state, Number(tableArg(state).Len())) },
	})
}

func tableConcat(state *lua.LState) int {
	table, separator := tableArg(state), ""
	if state.Get(2) != lua.LNil {
		separator = stringArg(state, 2)
	}
	first, last := optionalInt(state, 3, 1), optionalInt(state, 4, table.Len())
	var joined strings.Builder
	for index := first; index <= last; index++ {
		item := table.RawGet(Number(index))
		text, ok := toText(state, item)
		if !ok {
			fail(state, "table.concat cannot join item %d, which is %s", index, named("", item.Type().String()))
		}
		extend(state, &joined, text)
		if index < last {
			extend(state, &joined, separator)
		}
	}
	return give(state, lua.LString(joined.String()))
}

// extend adds to a string under construction, within the limits.
func extend(state *lua.LState, built *strings.Builder, text string) {
	checkLength(state, built.Len()+len(text))
	charge(state, 1+2*len(text)/bytesCopiedPerStep)
	built.WriteString(text)
}

func tableInsert(state *lua.LState) int {
	table := changeableArg(state)
	end := table.Len() + 1
	switch state.GetTop() {
	case 2:
		rawStore(state, table, Number(end), state.Get(2))
	case 3:
		position := intArg(state, 2)
		if position < 1 {
			badArgument(state, 2, "a position from 1 up")
		}
		if position >= end || end > maxListLength {
			rawStore(state, table, Number(max(position, end)), state.Get(3))
			break
		}
		charge(state, (end-position)/bytesScannedPerStep)
		table.Insert(position, state.Get(3))
	default:
		fail(state, "table.insert takes a table and a value, or a table, a position and a value")
	}
	return 0
}

func tableRemove(state *lua.LState) int {
	table := changeableArg(state)
	length := table.Len()
	position := optionalInt(state, 2, length)
	if position < 1 || position > length {
		return 0
	}
	charge(state, (length-position)/bytesScannedPerStep)
	return give(state, table.Remove(position))
}

func tableMaxN(state *lua.LState) int {
	table, highest := tableArg(state), lua.LNumber(0)
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		charge(state, costOfCall)
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	}
	return give(state, highest)
}

// tableSort is stable, so that ties fall the same way everywhere.
func tableSort(state *lua.LState) int {
	table, order := changeableArg(state), state.Get(2)
	if order != lua.LNil && order.Type() != lua.LTFunction {
		badArgument(state, 2, "a function")
	}
	items := make([]lua.LValue, table.Len())
	charge(state, costOfCall+len(items))
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	sort.SliceStable(items, func(i, j int) bool {
		charge(state, costOfCall)
		if order != lua.LNil {
			return lua.LVAsBool(callValue(state, order, items[i], items[j]))
		}
		if text, ok := items[i].(lua.LString); ok {
			charge(state, len(text)/bytesScannedPerStep)
		}
		return state.LessThan(items[i], items[j])
	})
	for i, item := range items {
		table.RawSetInt(i+1, item)
	}
	return 0
}
