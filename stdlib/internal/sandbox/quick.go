package sandbox

import (
	"errors"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// The quick path runs gopher-lua's own bytecode for the simple functions that
// rules mostly are, and calls primitives directly. It is several times faster,
// since it keeps no call frames and remembers what each instruction found.
// Anything out of the ordinary (closures, varargs, metamethods, most of the
// library) is handed back to gopher-lua. The price is that an error has no
// place: whoever hurries must undo the work and run it again to explain one.

const (
	quickStackValues = 4096
	maxQuickDepth    = 180
	// Longer strings go to gopher-lua, whose meter watches what they cost.
	longestQuickString = 64
)

// errHurried stands for any fault that the quick path does not explain.
var errHurried error = fatal{errors.New("a fault in Lua, met in a hurry")}

type quickFailure struct{ err error }

// quick is the state of the quick path.
type quick struct {
	allowed bool
	running bool // the innermost Lua is on the quick path
	stack   []lua.LValue
	top     int
	calls   int
	callees map[*lua.LFunction]*callee
	// operators are Lua functions that leave an operation to gopher-lua.
	operators *lua.LTable
}

// A callee is a function as the quick path calls it.
type callee struct {
	fn        *lua.LFunction
	primitive Primitive
	code      []instruction // nil unless it is simple Lua
	registers int
	decoded   bool
}

// Hurry switches the quick path on or off. Results are the same either way.
func (vm *VM) Hurry(on bool) {
	if vm.quick.allowed = on; on && vm.quick.stack == nil {
		vm.quick.stack = make([]lua.LValue, quickStackValues)
	}
}

// Callable is a Lua function that Go calls often.
type Callable struct {
	vm     *VM
	callee *callee
}

// Callable saves looking the function up on every call.
func (vm *VM) Callable(fn *lua.LFunction) Callable { return Callable{vm, vm.calleeOf(fn)} }

func (vm *VM) calleeOf(fn *lua.LFunction) *callee {
	known := vm.quick.callees[fn]
	if known == nil {
		known = &callee{fn: fn, primitive: quickLibrary[fn]}
		// A closure made during play is seldom seen twice, and must not be kept for ever.
		if vm.depth == 0 || len(vm.quick.callees) < maxFunctions {
			vm.quick.callees[fn] = known
		}
	}
	return known
}

// Call is the VM's Call, by the quick path if that is on.
func (c Callable) Call(args ...lua.LValue) (result lua.LValue, err error) {
	vm, q := c.vm, &c.vm.quick
	if !q.allowed {
		return vm.Call(c.callee.fn, args...)
	}
	top, calls, running := q.top, q.calls, q.running
	if top+len(args) >= len(q.stack) {
		return nil, errHurried
	}
	defer func() {
		q.top, q.calls, q.running = top, calls, running
		if thrown := recover(); thrown != nil {
			failure, _ := thrown.(quickFailure)
			if result, err = nil, failure.err; err == nil {
				err = errHurried
			}
		}
	}()
	for i, arg := range args {
		q.stack[top+1+i] = arg
	}
	q.running = true
	count, err := vm.callQuickly(c.callee, top, len(args))
	if err != nil || count == 0 {
		return lua.LNil, err
	}
	return q.stack[top], nil
}

// callQuickly calls a function whose arguments follow stack[at], and leaves its results from stack[at] on.
func (vm *VM) callQuickly(c *callee, at, args int) (results int, err error) {
	q := &vm.quick
	if c.primitive != nil {
		top := q.top
		q.top = max(top, at+1+args)
		q.stack[at], err = c.primitive(q.stack[at+1 : at+1+args])
		q.top = top
		if err != errNotQuick { //nolint:errorlint // it is never wrapped
			return 1, err
		}
	} else if !c.decoded {
		c.decode()
	}
	if c.code == nil {
		return vm.callSlowly(c.fn, at, args)
	}
	top := q.top
	q.top, q.calls = at+1+c.registers, q.calls+1
	if q.top >= len(q.stack) || q.calls > maxQuickDepth {
		q.top, q.calls = top, q.calls-1
		return vm.callSlowly(c.fn, at, args)
	}
	for i := args; i < int(c.fn.Proto.NumParameters); i++ {
		q.stack[at+1+i] = lua.LNil
	}
	results, err = vm.runQuickly(c, at+1)
	q.top, q.calls = top, q.calls-1
	return results, err
}

// callSlowly is callQuickly on gopher-lua.
func (vm *VM) callSlowly(fn lua.LValue, at, args int) (int, error) {
	q := &vm.quick
	function, _ := fn.(*lua.LFunction)
	if vm.depth == maxCallDepth {
		return 0, errHurried
	}
	thread := vm.nextThread()
	thread.Push(fn)
	for _, arg := range q.stack[at+1 : at+1+args] {
		thread.Push(arg)
	}
	if !vm.protect(thread, function, args, lua.MultRet) {
		return 0, vm.thrown.err
	}
	results := thread.GetTop()
	if at+results >= len(q.stack) {
		thread.SetTop(0)
		return 0, errHurried
	}
	for i := range results {
		q.stack[at+i] = thread.Get(i + 1)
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

// operate leaves one operation to gopher-lua.
func (vm *VM) operate(name string, operands ...lua.LValue) (lua.LValue, error) {
	q := &vm.quick
	if q.operators == nil {
		chunk, err := Compile("operators", operatorsSource, Module)
		if err != nil {
			return nil, err
		}
		table, err := vm.Run(chunk)
		if err != nil {
			return nil, err
		}
		q.operators = table.(*lua.LTable)
	}
	if q.top+len(operands) >= len(q.stack) {
		return nil, errHurried
	}
	copy(q.stack[q.top+1:], operands)
	results, err := vm.callSlowly(q.operators.RawGetString(name), q.top, len(operands))
	if results == 0 {
		return lua.LNil, err
	}
	return q.stack[q.top], err
}

// refuelQuickly is the meter's refuel, with no frames to blame. It counts time
// as work, to catch slow instructions. No result depends on the clock: a limit
// met here only has the command run again, unhurried.
func (m *meter) refuelQuickly() error {
	const quickStep, longestPause = 100 * time.Nanosecond, time.Second
	now := time.Since(started)
	if m.lastQuick != 0 {
		m.fuel -= max(int(min(now-m.lastQuick, longestPause)/quickStep)-stepsPerCheck, 0)
	}
	m.lastQuick = now
	used := m.issued - m.fuel
	interrupted := m.vm.host.Interrupted
	switch {
	case m.stopped != nil, used > m.allowance+m.refunded, used >= m.nextMemory && m.outgrows(used):
		return errHurried
	case interrupted != nil && interrupted():
		return ErrInterrupted
	}
	m.fuel = min(m.allowance+m.refunded-used, stepsPerCheck)
	m.issued = used + m.fuel
	return nil
}
