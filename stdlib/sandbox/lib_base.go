package sandbox

import (
	"fmt"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine/fault"
)

var (
	nextFunction = goFunction(baseNext)
	nextItem     = goFunction(func(L *lua.LState) int {
		index := intArg(L, 2) + 1
		if item := tableArg(L, 1).RawGetInt(index); item != lua.LNil {
			return give(L, Number(index), item)
		}
		return 0
	})
	ipairsFunction = goFunction(func(L *lua.LState) int { tableArg(L, 1); return give(L, nextItem, L.Get(1), Number(0)) })
	typeNames      = func() (names [lua.LTChannel + 1]lua.LValue) {
		for kind := range names {
			names[kind] = lua.LString(lua.LValueType(kind).String())
		}
		return names
	}()
)

func baseLibrary() map[string]lua.LValue {
	library := goFunctions(map[string]lua.LGFunction{
		"assert": baseAssert, "error": baseError, "pcall": basePcall, "xpcall": baseXpcall,
		"print": basePrint, "select": baseSelect, "tonumber": baseToNumber, "unpack": baseUnpack,
		"setmetatable": baseSetMetatable,
		"getmetatable": baseGetMetatable,
		"pairs":        func(L *lua.LState) int { tableArg(L, 1); return give(L, nextFunction, L.Get(1), lua.LNil) },
		"rawequal":     func(L *lua.LState) int { return give(L, lua.LBool(L.RawEqual(anyArg(L, 1), anyArg(L, 2)))) },
		"rawget":       func(L *lua.LState) int { return give(L, tableArg(L, 1).RawGet(anyArg(L, 2))) },
		"rawset": func(L *lua.LState) int {
			rawStore(L, changeableArg(L, 1), anyArg(L, 2), anyArg(L, 3))
			return give(L, L.Get(1))
		},
		"tostring": func(L *lua.LState) int { return give(L, display(L, anyArg(L, 1))) },
		"type":     func(L *lua.LState) int { return give(L, typeNames[anyArg(L, 1).Type()]) },
	})
	library["next"], library["ipairs"] = nextFunction, ipairsFunction
	library["_VERSION"] = lua.LString("Lua 5.1")
	return library
}

func baseNext(L *lua.LState) int {
	key, value := following(tableArg(L, 1), L.Get(2))
	if key == lua.LNil {
		return give(L, lua.LNil)
	}
	return give(L, key, value)
}

// following mends Next, which skips a key if the list has shrunk past its place.
func following(table *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	if index, ok := listIndex(key); ok && table.RawGetInt(index) == lua.LNil {
		if length := table.Len(); length == 0 {
			key = lua.LNil
		} else if length < index {
			key = Number(length)
		}
	}
	return table.Next(key)
}

func baseAssert(L *lua.LState) int {
	if lua.LVAsBool(anyArg(L, 1)) {
		return L.GetTop()
	}
	message := "assertion failed!"
	if L.Get(2) != lua.LNil {
		message = stringArg(L, 2)
	}
	throwValue(L, lua.LString(message), 1)
	return 0
}

func baseError(L *lua.LState) int {
	throwValue(L, L.Get(1), optionalInt(L, 2, 1))
	return 0
}

// throwValue raises any value. A message is blamed on the function level calls up.
func throwValue(L *lua.LState, value lua.LValue, level int) {
	vm := vmOf(L)
	blamed := vm.caller()
	message, isText := toText(L, value)
	if isText && level > 0 {
		prefix := ""
		if at, _ := frameAt(L, level); at.chunk != nil {
			blamed, prefix = at, fmt.Sprintf("%s:%d: ", at.chunk.file, at.line)
		}
		reserve(L, len(prefix)+len(message))
		value = lua.LString(prefix + message)
	}
	if !isText {
		message = "error was called with " + named("", value.Type().String()) + " in place of a message"
	}
	vm.throw(L, failure{blamed.place(&fault.Error{Message: message}), value})
}

func basePcall(L *lua.LState) int {
	anyArg(L, 1)
	if vmOf(L).attempt(L) {
		return L.GetTop()
	}
	return give(L, lua.LFalse, caught(L))
}

func baseXpcall(L *lua.LState) int {
	vm, handler := vmOf(L), anyArg(L, 2)
	L.SetTop(1)
	if vm.attempt(L) {
		return L.GetTop()
	}
	give(L, handler, caught(L))
	if !vm.attempt(L) {
		return give(L, lua.LFalse, lua.LString("error in error handling"))
	}
	return give(L, lua.LFalse, L.Get(2))
}

func caught(L *lua.LState) lua.LValue {
	value := vmOf(L).thrown.caught()
	if text, ok := value.(lua.LString); ok {
		reserve(L, len(text))
	}
	return value
}

// attempt calls the function and arguments that fill L's stack. It leaves
// there true and the results, or nothing after an error that may be caught.
func (vm *VM) attempt(L *lua.LState) bool {
	defer vm.Hurry(vm.quick.allowed)
	vm.Hurry(false) // a caught error must have its usual words
	if vm.depth == maxCallDepth {
		Raise(L, tooDeep())
	}
	count, thread := L.GetTop(), vm.nextThread()
	vm.charge(2*costOfCall + count)
	fn, _ := L.Get(1).(*lua.LFunction)
	L.XMoveTo(thread, count)
	if !vm.protect(thread, fn, count-1, lua.MultRet) {
		if anyCause(vm.thrown.err, isUncatchable) {
			vm.throw(L, vm.thrown)
		}
		return false
	}
	defer thread.SetTop(0) // even if the results overflow L
	L.Push(lua.LTrue)
	thread.XMoveTo(L, thread.GetTop())
	return true
}

func display(L *lua.LState, value lua.LValue) lua.LValue {
	charge(L, costOfCall)
	if handler := L.GetMetaField(value, "__tostring"); handler != lua.LNil {
		return callValue(L, handler, value)
	}
	return lua.LString(plainText(value))
}

func basePrint(L *lua.LState) int {
	var line strings.Builder
	for n := 1; n <= L.GetTop(); n++ {
		text, ok := toText(L, display(L, L.Get(n)))
		if !ok {
			fail(L, "__tostring must give a string")
		}
		if n > 1 {
			line.WriteByte('\t')
		}
		checkLength(L, line.Len()+len(text))
		line.WriteString(text)
	}
	charge(L, costOfPrint+line.Len())
	if show := vmOf(L).host.Print; show != nil {
		show(fault.Printable(line.String()))
	}
	return 0
}

func baseSelect(L *lua.LState) int {
	count := L.GetTop() - 1
	charge(L, max(count, 0)/bytesScannedPerStep)
	if text, ok := L.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return give(L, Number(count))
	}
	index := intArg(L, 1)
	if index < 0 {
		index += count + 1
	}
	if index < 1 {
		badArgument(L, 1, "the position of a value")
	}
	return max(count-index+1, 0)
}

func baseToNumber(L *lua.LState) int {
	const decimal, highestBase = 10, 36
	base := optionalInt(L, 2, decimal)
	if base == decimal {
		if n, ok := toNumber(L, anyArg(L, 1)); ok {
			return give(L, Number(n))
		}
		return give(L, lua.LNil)
	}
	if base < 2 || base > highestBase {
		badArgument(L, 2, "a base from 2 to 36")
	}
	digits := strings.ToLower(strings.Trim(scannedArg(L, 1), spaces))
	if base == 16 {
		digits = strings.TrimPrefix(digits, "0x")
	}
	if n, err := strconv.ParseInt(digits, base, 64); err == nil {
		return give(L, Number(float64(n)))
	}
	return give(L, lua.LNil)
}

func baseUnpack(L *lua.LState) int {
	table := tableArg(L, 1)
	first, last := optionalInt(L, 2, 1), optionalInt(L, 3, table.Len())
	reserveResults(L, last-first+1)
	for index := first; index <= last; index++ {
		L.Push(table.RawGet(Number(index)))
	}
	return max(last-first+1, 0)
}

func baseGetMetatable(L *lua.LState) int {
	if anyArg(L, 1).Type() == lua.LTUserData {
		return give(L, readOnly) // the host's metatables are shared by every file
	}
	return give(L, L.GetMetatable(L.Get(1)))
}

func baseSetMetatable(L *lua.LState) int {
	table, metatable := changeableArg(L, 1), L.Get(2)
	if L.GetTop() < 2 || metatable != lua.LNil && metatable.Type() != lua.LTTable {
		badArgument(L, 2, "a table or nil")
	}
	if L.GetMetaField(table, "__metatable") != lua.LNil {
		fail(L, "cannot change a protected metatable")
	}
	table.Metatable = metatable
	return give(L, table)
}
