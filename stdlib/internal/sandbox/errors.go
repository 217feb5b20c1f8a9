package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine/fault"
)

// failure is an error on its way out of Lua.
type failure struct {
	err   error
	value lua.LValue // what was given to error(), if anything
}

// caught is what pcall returns.
func (f failure) caught() lua.LValue {
	if f.value != nil {
		return f.value
	}
	problem := fault.From(f.err)
	if problem.Place.File == "" {
		return lua.LString(problem.Message)
	}
	return lua.LString(fmt.Sprintf("%s:%d: %s", problem.Place.File, problem.Place.Line, problem.Message))
}

// raise is [VM.Raise] for the Go functions of the standard library.
func raise(state *lua.LState, err error) {
	vm := vmOf(state)
	if !anyCause(err, isPlaceless) {
		err = vm.placed(err)
	}
	vm.throw(state, failure{err: err})
}

func isPlaceless(err error) bool {
	marked, ok := err.(interface{ Placeless() bool })
	return ok && marked.Placeless()
}

func isUncatchable(err error) bool {
	marked, ok := err.(interface{ Uncatchable() bool })
	return ok && marked.Uncatchable()
}

func anyCause(err error, test func(error) bool) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if test(err) {
			return true
		}
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			return slices.ContainsFunc(joined.Unwrap(), func(err error) bool { return anyCause(err, test) })
		}
	}
	return false
}

// placed leaves err as it is, since it may be shared.
func (vm *VM) placed(err error) *fault.Error {
	problem := *fault.From(err)
	problem.Cause = err
	if problem.Place.File != "" {
		return &problem
	}
	problem.Place.Column = 0 // it counted from the start of some other text
	return vm.caller().place(&problem)
}

func fail(state *lua.LState, format string, args ...any) { raise(state, fault.New(format, args...)) }

func (vm *VM) throw(state *lua.LState, thrown failure) {
	vm.thrown, vm.entering = thrown, nil
	vm.fuel -= costOfError
	state.Panic = signal
	state.Error(lua.LNil, 0) // detaches closures from the stack, then calls state.Panic
}

// signal panics with an error that has a stack trace, so PCall builds none.
func signal(state *lua.LState) { panic(&vmOf(state).signal) }

// unwind is called for errors that gopher-lua raises, while their frames stand.
func unwind(state *lua.LState) {
	vm := vmOf(state)
	at := vm.caller()
	message := withoutPosition(state.Get(-1))
	vm.thrown = failure{err: at.place(explainRuntime(message, at))}
	vm.fuel -= costOfError + 2*len(message)
	signal(state)
}

var position = regexp.MustCompile(`^(?:.*?:\d+:|\[G\]:)? `)

func withoutPosition(value lua.LValue) string {
	return position.ReplaceAllLiteralString(plainText(value), "")
}

// foreignError explains what ended a call without passing through throw or unwind.
func (vm *VM) foreignError(err error, fn *lua.LFunction) error {
	at := vm.caller()
	if chunk := chunkOf(fn); chunk != nil {
		at = frame{chunk, site{line: fn.Proto.LineDefined}}
	}
	if raised, ok := errors.AsType[*lua.ApiError](err); ok && raised.Type != lua.ApiErrorPanic {
		return at.place(explainRuntime(withoutPosition(raised.Object), frame{}))
	}
	problem := fault.New("something went wrong inside houserule while this ran").WithFix("please report it, with this file")
	problem.Cause = fatal{err}
	return at.place(problem)
}

// forLoop is the second operand of the site of a "for ... in".
const forLoop = "(for)"

var (
	badIndex      = regexp.MustCompile(`(?s)^attempt to index a non-table object\((\w+)\) with key '(.*)'$`)
	badArithmetic = regexp.MustCompile(`^cannot perform \w+ operation between (\w+) and (\w+)$`)
	badComparison = regexp.MustCompile(`^attempt to compare (\w+) with (\w+)$`)
	address       = regexp.MustCompile(`^(table|function|userdata): 0x[0-9a-f]+$`)
)

// explainRuntime rewords gopher-lua's messages, naming what was at fault.
func explainRuntime(message string, at frame) *fault.Error {
	if found := badIndex.FindStringSubmatch(message); found != nil {
		return cannotIndex(at.operand(0), found[1], address.ReplaceAllString(found[2], "$1"))
	}
	if found := badArithmetic.FindStringSubmatch(message); found != nil {
		if found[1] == "number" {
			return cannotCalculate(at.operand(1), found[2])
		}
		return cannotCalculate(at.operand(0), found[1])
	}
	if found := badComparison.FindStringSubmatch(message); found != nil {
		if at.call {
			at = frame{}
		}
		return fault.New("cannot compare %s with %s", named(at.operand(0), found[1]), named(at.operand(1), found[2]))
	}
	switch message {
	case "attempt to call a non-function object":
		return cannotCall(at.operand(1))
	case "__unm undefined":
		return fault.New("cannot negate %s: it is not a number", cmp.Or(at.operand(0), "this value"))
	case "__len undefined":
		return fault.New("cannot take the length of %s: it is not a table or a string", cmp.Or(at.operand(0), "this value"))
	case "stack overflow":
		return overLimit("functions call one another deeper than the limit of %d", maxRecursion).
			WithFix("look for a function that never stops calling itself")
	case "registry overflow":
		return tooManyValues()
	case "too many recursions in gettable", "too many recursions in settable":
		return overLimit("metatables lead to one another further than the limit of %d", lua.MaxTableGetLoop)
	case "table index is nil", "table index is NaN":
		return fault.New("a table's key cannot be %s", strings.ToLower(strings.TrimPrefix(message, "table index is ")))
	}
	if part, ok := strings.CutPrefix(message, "for statement "); ok {
		return fault.New(`the loop's %s`, strings.NewReplacer("init", "start", "limit", "end").Replace(part))
	}
	return fault.New("%s", message)
}

func tooManyValues() *fault.Error {
	return overLimit("the calls in progress hold more than the limit of %d values", maxStackValues).
		WithFix("look for a function that never stops calling itself")
}

func cannotIndex(name, kind, key string) *fault.Error {
	return fault.New("cannot reach %q in %s", shortened(key), named(name, kind))
}

func cannotCalculate(name, kind string) *fault.Error {
	return fault.New("cannot do arithmetic on %s", named(name, kind))
}

func cannotCall(name string) *fault.Error {
	if name == forLoop {
		return fault.New(`"for ... in" needs a function to step with`).WithFix("for a table, write ipairs(list) or pairs(table)")
	}
	return fault.New("cannot call %s: it is not a function", cmp.Or(name, "this value")).
		WithFix("check its spelling, and that it is set before this line runs")
}

// named gives "x (a string)", or "a string" for a value with no name.
func named(name, kind string) string {
	switch kind {
	case "nil":
	case "userdata":
		kind = "an object"
	default:
		kind = "a " + kind
	}
	if name == "" {
		return kind
	}
	return name + " (" + kind + ")"
}

func shortened(text string) string {
	const longest = 60
	if len(text) > longest {
		return strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return text
}
