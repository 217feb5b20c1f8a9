package sandbox

import (
	"errors"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// This file is what package quick needs to run Lua beside gopher-lua, and to hand it whatever is out of the ordinary.

// ErrHurried stands for any fault that is met in a hurry and not explained.
var ErrHurried error = fatal{errors.New("a fault in Lua, met in a hurry")}

type hurry struct {
	on         bool
	direct     bool // the running primitive has no Lua thread to raise an error on
	primitives map[*lua.LFunction]Primitive
	operators  *lua.LTable
}

type raised struct{ err error }

// Hurry says whether errors may go unexplained.
func (vm *VM) Hurry(on bool) { vm.hurry.on = on }

// Hurried is false inside pcall, whatever Hurry was told.
func (vm *VM) Hurried() bool { return vm.hurry.on }

// PrimitiveOf returns nil for a function that Function did not make.
func (vm *VM) PrimitiveOf(fn *lua.LFunction) Primitive { return vm.hurry.primitives[fn] }

// CallPrimitive calls a primitive from outside gopher-lua.
func (vm *VM) CallPrimitive(primitive Primitive, args []lua.LValue) (result lua.LValue, err error) {
	was := vm.hurry.direct
	vm.hurry.direct, err = true, ErrHurried
	defer func() {
		vm.hurry.direct = was
		if thrown, ok := recover().(raised); ok {
			err = thrown.err
		}
	}()
	return primitive(args)
}

// CallAll is Call for any value, and appends every result.
func (vm *VM) CallAll(results []lua.LValue, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if vm.depth == maxCallDepth {
		return nil, ErrHurried
	}
	thread := vm.nextThread()
	thread.Push(fn)
	for _, arg := range args {
		thread.Push(arg)
	}
	function, _ := fn.(*lua.LFunction)
	if !vm.protect(thread, function, len(args), lua.MultRet) {
		return nil, vm.thrown.err
	}
	for n := range thread.GetTop() {
		results = append(results, thread.Get(n+1))
	}
	thread.SetTop(0)
	return results, nil
}

const operatorsSource = `return {
  index = function(a, b) return a[b] end, store = function(a, b, c) a[b] = c end,
  ["+"] = function(a, b) return a + b end, ["-"] = function(a, b) return a - b end,
  ["*"] = function(a, b) return a * b end, ["/"] = function(a, b) return a / b end,
  ["%"] = function(a, b) return a % b end, ["^"] = function(a, b) return a ^ b end,
  ["=="] = function(a, b) return a == b end, ["<"] = function(a, b) return a < b end,
  ["<="] = function(a, b) return a <= b end,
  negate = function(a) return -a end, length = function(a) return #a end,
}`

// Operate does one of the operations of operatorsSource.
func (vm *VM) Operate(name string, operands ...lua.LValue) (lua.LValue, error) {
	if vm.hurry.operators == nil {
		chunk, err := Compile("operators", operatorsSource, Module)
		if err != nil {
			return nil, err
		}
		table, err := vm.Run(chunk)
		if err != nil {
			return nil, err
		}
		vm.hurry.operators = table.(*lua.LTable)
	}
	return vm.Call(vm.hurry.operators.RawGetString(name).(*lua.LFunction), operands...)
}

// Pace pays for steps that were taken in a hurry. It counts time as work, to
// catch slow ones. No result depends on the clock: a limit met here only has
// the command run again, unhurried.
func (vm *VM) Pace(steps int) error {
	const quickStep, longestPause = 100 * time.Nanosecond, 100 * time.Millisecond
	m, now := &vm.meter, time.Since(started)
	if m.lastPace != 0 {
		steps = max(steps, int(min(now-m.lastPace, longestPause)/quickStep))
	}
	m.lastPace, m.issued = now, m.issued+steps
	used := m.issued - m.fuel
	switch interrupted := vm.host.Interrupted; {
	case m.stopped != nil, used > m.allowance+m.refunded, used >= m.nextMemory && m.outgrows(used):
		return ErrHurried
	case interrupted != nil && interrupted():
		return ErrInterrupted
	}
	return nil
}

// Builtin is a function that rewritten code calls by a name such as "math.floor" or "(store)".
func Builtin(name string) *lua.LFunction { return hidden[name].(*lua.LFunction) }

// Ipairs is the function ipairs, and the iterator that it gives.
func Ipairs() (ipairs, iterator *lua.LFunction) { return ipairsFunction, nextItem }

// Member reads a library, and gives nil for any other value.
func Member(library lua.LValue, name string) lua.LValue {
	if members := membersOf(library); members != nil {
		return members.RawGetString(name)
	}
	return lua.LNil
}

// Append is "list[index] = value" where that leaves no gap, and reports whether it is.
func Append(list *lua.LTable, index int, value lua.LValue) bool {
	switch {
	case index < 1 || index > maxListLength || index > 1 && list.RawGetInt(index-1) == lua.LNil:
		return false
	case value == lua.LNil:
		return list.RawGetInt(index) == lua.LNil
	}
	list.RawSetInt(index, value)
	return true
}
