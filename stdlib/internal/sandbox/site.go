package sandbox

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"houserule/engine/fault"
)

// site is an operation in the source that can fail. gopher-lua tells only the
// line of a running instruction, so the rewrite gives such an operation the
// line firstSite + its index in Chunk.sites.
type site struct {
	line     int
	operands []string // their names, or "" for one that has none
	call     bool     // it calls a function that the file chose
	varies   bool     // it takes longer on a huge string, table or number
}

const firstSite = 2 * maxFileBytes

func (c *Chunk) site(position int) site {
	if position < firstSite {
		return site{line: position}
	}
	return c.sites[position-firstSite]
}

func (s site) operand(index int) string {
	if index < len(s.operands) {
		return s.operands[index]
	}
	return ""
}

// mark returns the position for an operation on operands not yet rewritten.
func (r *rewriter) mark(line int, operands ...ast.Expr) int {
	names := make([]string, len(operands))
	for i, operand := range operands {
		names[i] = describe(operand)
	}
	return r.markSite(site{line: line, operands: names, varies: true})
}

func (r *rewriter) markSite(s site) int {
	r.chunk.sites = append(r.chunk.sites, s)
	return firstSite + len(r.chunk.sites) - 1
}

// describe spells a short variable, field or call as the source does.
func describe(expr ast.Expr) string {
	const mostSteps = 5
	return describeWithin(expr, mostSteps)
}

func describeWithin(expr ast.Expr, steps int) string {
	const longestName = 60
	var base ast.Expr
	var suffix string
	switch e := expr.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		base, suffix = e.Object, "[...]"
		switch key := e.Key.(type) {
		case *ast.StringExpr:
			suffix = "." + key.Value
		case *ast.IdentExpr:
			suffix = "[" + key.Value + "]"
		case *ast.NumberExpr:
			suffix = "[" + key.Value + "]"
		}
	case *ast.FuncCallExpr:
		base, suffix = e.Func, "(...)"
		if base == nil {
			base, suffix = e.Receiver, ":"+e.Method+suffix
		}
	}
	if base == nil || steps == 0 {
		return ""
	}
	if name := describeWithin(base, steps-1); name != "" && len(name)+len(suffix) <= longestName {
		return name + suffix
	}
	return ""
}

// frame is a running Lua function's current operation.
type frame struct {
	chunk *Chunk // nil for a Go function
	site
}

// frameAt looks level calls up a thread's stack.
func frameAt(state *lua.LState, level int) (found frame, ok bool) {
	debug, ok := state.GetStack(level)
	if !ok {
		return frame{}, false
	}
	value, _ := state.GetInfo("fl", debug, lua.LNil) // fails only for a bad request
	fn, _ := value.(*lua.LFunction)
	if found.chunk = chunkOf(fn); found.chunk != nil {
		found.site = found.chunk.site(debug.CurrentLine)
		if found.line <= 0 {
			found.line = max(fn.Proto.LineDefined, 1)
		}
	}
	return found, true
}

// caller finds the innermost Lua function, on this thread or one that waits for it.
func (vm *VM) caller() frame {
	for depth := vm.depth - 1; depth >= 0; depth-- {
		for level := 0; ; level++ {
			found, ok := frameAt(vm.threads[depth], level)
			if found.chunk != nil {
				return found
			}
			if !ok {
				break
			}
		}
	}
	return frame{}
}

func (f frame) place(problem *fault.Error) *fault.Error {
	if f.chunk == nil {
		return problem
	}
	return f.chunk.at(f.line, problem)
}

// callingLine returns the Lua line that called the running Go function.
func callingLine(state *lua.LState) fault.Place {
	found := vmOf(state).caller()
	if found.chunk == nil {
		return fault.Place{}
	}
	return fault.Place{File: found.chunk.file, Line: found.line}
}
