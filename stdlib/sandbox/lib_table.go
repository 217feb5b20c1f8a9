package sandbox

import (
	"sort"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func tableLibrary() map[string]lua.LValue {
	return goFunctions(map[string]lua.LGFunction{
		"concat": tableConcat, "insert": tableInsert, "maxn": tableMaxN, "remove": tableRemove, "sort": tableSort,
		"getn": func(L *lua.LState) int { return give(L, Number(tableArg(L, 1).Len())) },
	})
}

func tableConcat(L *lua.LState) int {
	table, separator := tableArg(L, 1), ""
	if L.Get(2) != lua.LNil {
		separator = stringArg(L, 2)
	}
	first, last := optionalInt(L, 3, 1), optionalInt(L, 4, table.Len())
	var joined strings.Builder
	for index := first; index <= last; index++ {
		item := table.RawGet(Number(index))
		text, ok := toText(L, item)
		if !ok {
			fail(L, "table.concat cannot join item %d, which is %s", index, named("", item.Type().String()))
		}
		extend(L, &joined, text)
		if index < last {
			extend(L, &joined, separator)
		}
	}
	return give(L, lua.LString(joined.String()))
}

// extend adds to a string under construction, within the limits.
func extend(L *lua.LState, built *strings.Builder, text string) {
	checkLength(L, built.Len()+len(text))
	charge(L, 1+2*len(text)/bytesCopiedPerStep)
	built.WriteString(text)
}

func tableInsert(L *lua.LState) int {
	table := changeableArg(L, 1)
	end := table.Len() + 1
	switch L.GetTop() {
	case 2:
		rawStore(L, table, Number(end), L.Get(2))
	case 3:
		position := intArg(L, 2)
		if position < 1 {
			badArgument(L, 2, "a position from 1 up")
		}
		if position >= end || end > maxListLength {
			rawStore(L, table, Number(max(position, end)), L.Get(3))
			break
		}
		charge(L, (end-position)/bytesScannedPerStep)
		table.Insert(position, L.Get(3))
	default:
		fail(L, "table.insert takes a table and a value, or a table, a position and a value")
	}
	return 0
}

func tableRemove(L *lua.LState) int {
	table := changeableArg(L, 1)
	length := table.Len()
	position := optionalInt(L, 2, length)
	if position < 1 || position > length {
		return 0
	}
	charge(L, (length-position)/bytesScannedPerStep)
	return give(L, table.Remove(position))
}

func tableMaxN(L *lua.LState) int {
	table, highest := tableArg(L, 1), lua.LNumber(0)
	for key, _ := table.Next(lua.LNil); key != lua.LNil; key, _ = table.Next(key) {
		charge(L, costOfCall)
		if n, ok := key.(lua.LNumber); ok {
			highest = max(highest, n)
		}
	}
	return give(L, highest)
}

// tableSort is stable, so that ties fall the same way everywhere.
func tableSort(L *lua.LState) int {
	table, order := changeableArg(L, 1), L.Get(2)
	if order != lua.LNil && order.Type() != lua.LTFunction {
		badArgument(L, 2, "a function")
	}
	items := make([]lua.LValue, table.Len())
	charge(L, costOfCall+len(items))
	for i := range items {
		items[i] = table.RawGetInt(i + 1)
	}
	sort.SliceStable(items, func(i, j int) bool {
		charge(L, costOfCall)
		if order != lua.LNil {
			return lua.LVAsBool(callValue(L, order, items[i], items[j]))
		}
		if text, ok := items[i].(lua.LString); ok {
			charge(L, len(text)/bytesScannedPerStep)
		}
		return L.LessThan(items[i], items[j])
	})
	for i, item := range items {
		table.RawSetInt(i+1, item)
	}
	return 0
}
