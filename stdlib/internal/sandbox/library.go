package sandbox

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine/fault"
)

// readOnly is what getmetatable shows of a library, and marks it as one.
var readOnly lua.LValue = lua.LString("read-only")

// Library returns a table that Lua can read but not change. Reading a field
// that it lacks is an error.
func Library(state *lua.LState, name string, members map[string]lua.LValue) lua.LValue {
	contents := state.CreateTable(0, len(members))
	for _, key := range slices.Sorted(maps.Keys(members)) {
		contents.RawSetString(key, members[key])
	}
	strict := state.CreateTable(0, 1)
	strict.RawSetString("__index", goFunction(func(state *lua.LState) int {
		raiseUnknownMember(state, name, contents)
		return 0
	}))
	contents.Metatable = strict

	guard := state.CreateTable(0, 4)
	guard.RawSetString("__index", contents)
	guard.RawSetString("__metatable", readOnly)
	guard.RawSetString("__library", &lua.LUserData{Value: libraryContents{contents}, Metatable: lua.LNil})
	guard.RawSetString("__newindex", goFunction(func(state *lua.LState) int {
		raise(state, cannotChange(name))
		return 0
	}))
	library := state.CreateTable(0, 0)
	library.Metatable = guard
	return library
}

// libraryContents is a mark that Lua cannot forge.
type libraryContents struct{ *lua.LTable }

// membersOf returns nil for anything but a library.
func membersOf(value lua.LValue) *lua.LTable {
	if table, ok := value.(*lua.LTable); ok {
		if guard, ok := table.Metatable.(*lua.LTable); ok {
			if mark, ok := guard.RawGetString("__library").(*lua.LUserData); ok {
				contents, _ := mark.Value.(libraryContents)
				return contents.LTable
			}
		}
	}
	return nil
}

func cannotChange(name string) *fault.Error {
	return fault.New("%s is shared by every file, and cannot be changed", name).WithFix("use a local of your own")
}

// raiseUnknownMember ends an __index function.
func raiseUnknownMember(state *lua.LState, library string, members *lua.LTable) {
	charge(state, costOfSuggestion)
	raise(state, unknownMember(library, shortened(plainText(state.Get(2))), members))
}

func unknownMember(library, field string, members *lua.LTable) *fault.Error {
	problem := fault.New("%s has no %q", library, field)
	if library == "table" && field == "unpack" {
		return problem.WithFix(`Lua 5.1 calls it "unpack"`)
	}
	var known []string
	for key, _ := members.Next(lua.LNil); key != lua.LNil; key, _ = members.Next(key) {
		known = append(known, key.String())
	}
	return problem.Suggesting(field, known)
}

// goFunction belongs to no VM, so all of them can share it.
func goFunction(body lua.LGFunction) *lua.LFunction {
	return &lua.LFunction{IsG: true, GFunction: body}
}

func goFunctions(bodies map[string]lua.LGFunction) map[string]lua.LValue {
	functions := make(map[string]lua.LValue, len(bodies))
	for name, body := range bodies {
		functions[name] = goFunction(body)
	}
	return functions
}

var libraries = map[string]map[string]lua.LValue{"math": mathLibrary(), "string": stringLibrary(), "table": tableLibrary()}

// withLibraryMembers adds "math.floor" and the rest.
func withLibraryMembers(values map[string]lua.LValue) map[string]lua.LValue {
	for library, members := range libraries {
		for name, member := range members {
			values[library+"."+name] = member
		}
	}
	return values
}

func standardGlobals(state *lua.LState) map[string]lua.LValue {
	globals := baseLibrary()
	for name, members := range libraries {
		globals[name] = Library(state, name, members)
	}
	state.SetMetatable(lua.LString(""), stringMetatable(state, membersOf(globals["string"])))
	return globals
}

// Globals lists, in order, the globals and library members that every VM has.
func Globals() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(libraries)), maps.Keys(withLibraryMembers(baseLibrary())))
	slices.Sort(names)
	return names
}
