package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

// inAHurry runs a script on the quick path, as far as its statements allow, and
// reports whether its top level was simple enough.
func inAHurry(t *testing.T, setup, body string) (out string, simple bool, err error) {
	t.Helper()
	var printed strings.Builder
	vm := New(Host{Print: func(line string) { printed.WriteString(line + "\n") }})
	fn, err := runOn(vm, setup+"\nreturn function()\n"+body+"\nend")
	if err != nil {
		t.Fatal(err)
	}
	vm.Hurry(true)
	callable := vm.Callable(fn.(*lua.LFunction))
	_, err = callable.Call()
	return printed.String(), callable.callee.code != nil, err
}

func TestQuickPathPrintsWhatTheReferencePrints(t *testing.T) {
	var bodies, sources []string
	for seed := range uint64(*programs) {
		source := generate(seed, true)
		bodies, sources = append(bodies, strings.TrimPrefix(source, prelude)), append(sources, source)
	}
	quick := 0
	for i, want := range printedByReference(t, sources...)[:len(sources)] {
		got, simple, err := inAHurry(t, prelude, bodies[i])
		if err != nil || got != want {
			t.Fatalf("error %v; printed:\n%s\nwant:\n%s\nfrom:\n%s", err, got, want, bodies[i])
		}
		if simple {
			quick++
		}
	}
	if quick < len(bodies)/2 {
		t.Errorf("only %d of %d programs took the quick path", quick, len(bodies))
	}
}

func TestQuickPathStopsRunaways(t *testing.T) {
	const setup = `local big = ("x"):rep(1000000) local function deep(n) return 1 + deep(n + 1) end local function spin() return spin() end`
	for _, body := range []string{
		"while true do end", "repeat until false", "deep(1)", "spin()", "for _ = 1, 2, 0 do end for _ = 2, 1, 0 do end",
		"local t = {} while true do t[#t + 1] = {} end", "local s = 'x' while true do s = s .. s end",
		"local other = big:sub(2) .. 'y' while big ~= other do end", "while true do pcall(spin) end",
		"local t = {} t[999999] = 1 t[999999] = nil while #t == 0 do end",
	} {
		if _, _, err := inAHurry(t, setup, body); err == nil || !anyCause(err, isUncatchable) {
			t.Errorf("%s: %v", body, err)
		}
	}
}

func TestQuickPathPassesAPrimitivesErrorOn(t *testing.T) {
	refusal := errors.New("no")
	vm := New(Host{})
	vm.Define("returned", vm.Function(func([]lua.LValue) (lua.LValue, error) { return nil, refusal }))
	vm.Define("raised", vm.Function(func([]lua.LValue) (lua.LValue, error) { vm.Raise(refusal); return lua.LNil, nil }))
	for _, name := range []string{"returned", "raised"} {
		fn, err := runOn(vm, fmt.Sprintf("return function() %s() error('went on') end", name))
		if err != nil {
			t.Fatal(err)
		}
		vm.Hurry(true)
		if _, err := vm.Callable(fn.(*lua.LFunction)).Call(); !errors.Is(err, refusal) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
