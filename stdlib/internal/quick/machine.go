// Package quick runs Lua for simulations and odds, many times faster than gopher-lua and with the same results.
//
// It compiles a function for one rulebook, when it is first called: names are looked up once, whatever the rules fix
// is worked out, and the functions that it calls are compiled into it. Its variables hold the engine's own values.
// Anything out of the ordinary (closures, varargs, metamethods, most of the library) is handed to gopher-lua.
// The price is that an error has no place: whoever hurries must undo the work and run it again to explain one.
package quick

import (
	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/stdlib/internal/sandbox"
)

const (
	// Past these, gopher-lua takes over.
	maxInstructions = 100_000 // for one rulebook
	maxCopies       = 8       // of a function, running inside one another

	booksKept    = 8
	stepsPerPace = 512
)

// Host is how the game looks from Lua.
type Host struct {
	Fight *engine.Fight
	ToLua func(engine.Value) lua.LValue
	// Stat and Field give what a name means after a dot, or nil.
	Stat  func(of engine.Owner, name string) *engine.Stat
	Field func(name string) *engine.Field
}

// Machine runs the functions of one VM.
type Machine struct {
	vm   *sandbox.VM
	host Host

	shorteners map[*lua.LFunction]Shortener
	methods    map[string]Shortener
	fixed      map[*lua.LFunction]bool

	programs map[*engine.Book]*program
	steps    int  // until the next Pace
	failed   bool // variables may still hold whatever a runaway made
}

// A program is all that has been compiled for one rulebook.
type program struct {
	book         *engine.Book
	entries      map[code]*entry
	instructions int
}

// code is what the functions that share a compilation have in common.
type code struct {
	fn      *lua.LFunction // if what surrounds it is compiled in
	proto   *lua.FunctionProto
	globals *lua.LTable
}

// An entry is a way in from Go. One with no book has been forgotten.
type entry struct {
	book    *engine.Book
	program *program
	source  *sandbox.Source // nil if the function is left to gopher-lua
	copies  []*routine
	running int
}

// A routine is a compiled function with variables of its own, so it cannot run inside itself.
type routine struct {
	start      *instruction
	fn         *lua.LFunction
	parameters []Value
	result     Value
}

// New returns a machine with shortcuts for the standard library.
func New(vm *sandbox.VM, host Host) *Machine {
	m := &Machine{
		vm: vm, host: host, programs: map[*engine.Book]*program{},
		shorteners: map[*lua.LFunction]Shortener{}, methods: map[string]Shortener{}, fixed: map[*lua.LFunction]bool{},
	}
	m.shortenLibrary()
	return m
}

// Hurry switches the quick path on or off. The fight must not be recording while it is on.
func (m *Machine) Hurry(on bool) {
	if m.vm.Hurry(on); m.failed {
		m.forget()
	}
}

func (m *Machine) forget() {
	for _, p := range m.programs {
		for _, e := range p.entries {
			e.book, e.copies = nil, nil
		}
	}
	clear(m.programs)
	m.failed = false
}

func (m *Machine) entryOf(fn *lua.LFunction) *entry {
	book := m.host.Fight.Book()
	p := m.programs[book]
	if p == nil {
		if len(m.programs) == booksKept {
			m.forget()
		}
		p = &program{book: book, entries: map[code]*entry{}}
		m.programs[book] = p
	}
	key, source := code{proto: fn.Proto, globals: fn.Env}, simpleSource(fn)
	if source != nil && source.Settled {
		key.fn = fn
	}
	if p.entries[key] == nil {
		p.entries[key] = &entry{book: book, program: p, source: source}
	}
	return p.entries[key]
}

// simpleSource returns nil for a function that makes others, or takes any number of arguments.
func simpleSource(fn *lua.LFunction) *sandbox.Source {
	if fn.IsG || fn.Proto.IsVarArg != 0 || len(fn.Proto.FunctionPrototypes) > 0 {
		return nil
	}
	return sandbox.SourceOf(fn)
}

// Function is a Lua function that Go calls often.
type Function struct {
	machine *Machine
	fn      *lua.LFunction
	entry   *entry
}

// Function saves looking fn up on every call.
func (m *Machine) Function(fn *lua.LFunction) *Function { return &Function{machine: m, fn: fn} }

// Call gives the function's first result, by the quick path if that is on.
func (f *Function) Call(args ...Value) (Value, error) {
	m := f.machine
	if !m.vm.Hurried() {
		return f.callSlowly(args)
	}
	if f.entry == nil || f.entry.book != m.host.Fight.Book() {
		f.entry = m.entryOf(f.fn)
	}
	e := f.entry
	if e.running >= len(e.copies) && !f.addCopy() {
		return f.callSlowly(args)
	}
	r := e.copies[e.running]
	if r.fn != f.fn {
		r.fn = f.fn
	}
	for i := range r.parameters {
		if i < len(args) {
			r.parameters[i] = args[i]
		} else {
			r.parameters[i] = Value{}
		}
	}
	e.running++
	err := m.run(r.start)
	e.running--
	if _, refused := err.(*engine.Refusal); err != nil && !refused { //nolint:errorlint // a refusal is never wrapped
		m.failed = true
	}
	return r.result, err
}

func (f *Function) addCopy() bool {
	e := f.entry
	if e.source == nil || e.running != len(e.copies) || e.running == maxCopies || e.program.instructions > maxInstructions {
		return false
	}
	e.copies = append(e.copies, f.machine.compile(e.program, f.fn, e.source))
	return true
}

func (f *Function) callSlowly(args []Value) (Value, error) {
	var room [2]lua.LValue
	result, err := f.machine.vm.Call(f.fn, f.machine.appendToLua(room[:0], args)...)
	return FromLua(result), err
}
