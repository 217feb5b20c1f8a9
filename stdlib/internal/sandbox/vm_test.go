package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine/fault"
)

func functionOf(t testing.TB, vm *VM, source string) *lua.LFunction {
	t.Helper()
	value, err := runOn(vm, source)
	if err != nil {
		t.Fatal(err)
	}
	return value.(*lua.LFunction)
}

func raising(err error) *VM {
	vm := New(Host{})
	vm.Define("raise", goFunction(func(state *lua.LState) int { raise(state, err); return 0 }))
	return vm
}

type refusal struct{}

func (refusal) Error() string   { return "out of reach" }
func (refusal) Placeless() bool { return true }

func TestRaise(t *testing.T) {
	shared := fault.New("no such die").WithFix("try d6").AtColumn(3)
	_, err := runOn(raising(shared), "local function f()\n  return raise()\nend\nf()")
	problem := expectFault(t, err, 2, "no such die", "try d6")
	if !errors.Is(err, shared) || shared.Place.File != "" || problem.Place.Column != 0 || problem.Source != "  return raise()" {
		t.Errorf("got %#v from %#v", problem, shared)
	}

	_, err = runOn(raising(fault.New("bad").In("other.rules", 7, "")), "raise()")
	if got := fault.From(err).Place.String(); got != "other.rules:7" {
		t.Errorf("placed at %s", got)
	}

	wrapped := fmt.Errorf("attack: %w", refusal{})
	if _, err = runOn(raising(wrapped), "raise()"); err != wrapped { //nolint:errorlint // it must be untouched
		t.Errorf("got %#v", err)
	}

	if got, _ := runOn(raising(errors.New("oops")), "return select(2, pcall(raise))"); got != lua.LString("test.lua:1: oops") {
		t.Errorf("pcall gave %v", got)
	}
	_, err = runOn(raising(errors.Join(errors.New("oops"), ErrInterrupted)), "pcall(pcall, raise)")
	expectFault(t, err, 1, "oops")
}

func TestCallsNestAndKeepClosuresAttached(t *testing.T) {
	vm := New(Host{})
	var last error
	vm.Define("try", goFunction(func(state *lua.LState) int {
		_, err := vm.Call(state.CheckFunction(1))
		if err != nil {
			last = err
		}
		return 0
	}))
	got, err := runOn(vm, "local n = 0\nlocal function f() n = n + 1 try(f) end\ntry(f) try(function() n = n + 1 error('x') end) return n")
	if got != lua.LNumber(maxCallDepth) {
		t.Errorf("got %v, %v", got, err)
	}
	expectFault(t, last, 3, "x")
}

func TestFaultsOfGoFunctionsAreExplained(t *testing.T) {
	vm := New(Host{})
	vm.Define("broken", goFunction(func(state *lua.LState) int { return []int{}[state.GetTop()] }))
	vm.Define("picky", goFunction(func(state *lua.LState) int { return state.CheckInt(1) }))
	_, err := runOn(vm, "local function f(n) if n > 0 then return f(n - 1) end\npcall(broken) end f(1e5)")
	expectFault(t, err, 2, "inside houserule")
	_, err = runOn(vm, "broken()")
	expectFault(t, err, 1, "inside houserule")
	_, err = runOn(vm, "\npicky({})")
	if problem := expectFault(t, err, 2); !strings.HasPrefix(problem.Message, "bad argument #1 to picky") {
		t.Errorf("got %v", err)
	}
}

func TestPlaces(t *testing.T) {
	vm := New(Host{})
	var places []fault.Place
	vm.Define("mark", goFunction(func(state *lua.LState) int { places = append(places, callingLine(state)); return 0 }))
	functionOf(t, vm, "mark()\npcall(mark)\nreturn function()\nend")
	if got := fmt.Sprint(places); got != "[test.lua:1 test.lua:2]" {
		t.Errorf("got %s", got)
	}
}

func TestFilesCannotAlterOneAnother(t *testing.T) {
	vm := New(Host{})
	vm.Define("game", Library(vm.State(), "game", map[string]lua.LValue{"b": Number(2), "a": Number(1), "c": Number(3)}))
	if _, err := runOn(vm, "secret, tostring, game = 1, nil, nil pcall(function() local _, m = pairs(math) m.pi = 3 end)"); err != nil {
		t.Fatal(err)
	}
	got, err := runOn(vm, "local s = tostring(math.pi) for k, v in pairs(game) do s = s .. k .. v end return s")
	if got != lua.LString("3.1415926535898a1b2c3") {
		t.Errorf("got %v, %v", got, err)
	}
	_, err = runOn(vm, "return secret")
	expectFault(t, err, 1, `nothing is called "secret"`)
}

func TestTheHostsMetatablesAreHidden(t *testing.T) {
	vm := New(Host{})
	vm.Define("object", &lua.LUserData{Metatable: vm.State().NewTable()})
	if got, err := runOn(vm, "return getmetatable(object)"); got != readOnly {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAFileMayHaveItsOwnLibraries(t *testing.T) {
	expectSameOutput(t, `
		local function half(n) return math.floor(n / 2) end
		print(half(3))
		math = {floor = tostring}
		local string = {len = type}
		print(half(3), string.len("a"))`, "1\n1.5\tstring\n")
}

func TestResultsAreRepeatable(t *testing.T) {
	expectSameOutput(t, `
		for k in pairs({z = 1, "x", a = 2, [true] = 3, m = 4}) do print(k) end
		local ties = {}
		for i = 1, 40 do ties[i] = i end
		table.sort(ties, function(a, b) return a % 2 < b % 2 end)
		print(table.concat(ties, " ", 18, 23), {}, print, "\27[2J")`,
		"1\nz\na\ntrue\nm\n36 38 40 1 3 5\ttable\tfunction\t\ufffd[2J\n")
}

func TestRandomRollsTheHostsDice(t *testing.T) {
	vm := New(Host{Random: func(sides int) (int, error) { return sides, nil }})
	got, err := runOn(vm, "return math.random(6) .. ' ' .. math.random(-2, 2) .. ' ' .. math.random()")
	if got != lua.LString("6 2 0.999999") {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestGoroutinesShareAChunk(t *testing.T) {
	chunk, err := Compile("test.lua", "total = '' for i in ipairs({1, 2, 3}) do total = total .. i pcall(error) end return total", Module)
	if err != nil {
		t.Fatal(err)
	}
	var workers sync.WaitGroup
	for range 4 {
		workers.Go(func() {
			if got, err := New(Host{}).Run(chunk); got != lua.LString("123") {
				t.Errorf("got %v, %v", got, err)
			}
		})
	}
	workers.Wait()
}

func TestCallAllocatesNothing(t *testing.T) {
	vm := raising(refusal{})
	for source, refused := range map[string]bool{"return function(a) return math.max(a, 2) end": false, "return function() raise() end": true} {
		fn := functionOf(t, vm, source)
		allocations := testing.AllocsPerRun(100, func() {
			if _, err := vm.Call(fn, Number(1)); (err != nil) != refused {
				t.Fatal(err)
			}
		})
		if allocations > 0 {
			t.Errorf("%s: %v allocations", source, allocations)
		}
	}
}

// BenchmarkCall sets the sandbox beside gopher-lua as it comes, with no budget.
func BenchmarkCall(b *testing.B) {
	for _, c := range []struct{ name, body string }{
		{"empty", ""},
		{"rule", "local bonus = 0 if record.hp > 0 and not record.dead then bonus = math.floor(record.hp / 4) end return bonus"},
		{"for", "local sum = 0 for i = 1, #list do sum = sum + list[i] end return sum"},
		{"ipairs", "local sum = 0 for _, n in ipairs(list) do sum = sum + n end return sum"},
		{"record", "return {a = 1, b = 2, c = 3}"},
		{"fill", "local t = {} for i = 1, 8 do t[i] = i end"},
		{"join", "return 'hp ' .. record.hp .. '!'"},
		{"refusal", "raise()"},
	} {
		source := "local record, list = {hp = 22}, {1, 2, 3, 4, 5, 6, 7, 8} return function() " + c.body + " end"
		b.Run(c.name+"/sandbox", func(b *testing.B) {
			vm := raising(refusal{})
			fn := functionOf(b, vm, source)
			vm.Budget(DefaultBudget)
			for calls := 1; b.Loop(); calls++ {
				if _, err := vm.Call(fn); (err != nil) != (c.name == "refusal") {
					b.Fatal(err)
				}
				if calls%1000 == 0 {
					vm.Budget(DefaultBudget)
				}
			}
		})
		b.Run(c.name+"/stock", func(b *testing.B) {
			state := lua.NewState()
			state.Register("raise", func(state *lua.LState) int { state.RaiseError("out of reach"); return 0 })
			if err := state.DoString(source); err != nil {
				b.Fatal(err)
			}
			for fn := state.Get(1); b.Loop(); state.SetTop(0) {
				state.Push(fn)
				_ = state.PCall(0, 1, nil)
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(Host{})
	}
}
