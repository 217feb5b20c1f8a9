package sandbox

import (
	"strconv"

	"github.com/yuin/gopher-lua/ast"
)

// Builders and tests for nodes of the syntax tree.

func on[Node ast.PositionHolder](line int, node Node) Node {
	node.SetLine(line)
	return node
}

func variable(line int, name string) ast.Expr { return on(line, &ast.IdentExpr{Value: name}) }

func assign(line int, target, value ast.Expr) *ast.AssignStmt {
	return on(line, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{value}})
}

func do(line int, statements ...ast.Stmt) ast.Stmt {
	block := on(line, &ast.DoBlockStmt{Stmts: statements})
	block.SetLastLine(line)
	return block
}

// locals declares names, with every missing value spelt out. A lone function
// gets a spare value, or it would be compiled as "local function" and see itself.
func locals(line int, names []string, values []ast.Expr) *ast.LocalAssignStmt {
	wanted := len(names)
	if len(values) > 0 {
		last := values[len(values)-1]
		if _, lone := last.(*ast.FunctionExpr); lone {
			wanted = max(wanted, 2)
		} else if isMultiple(last) {
			wanted = 0
		}
	}
	for len(values) < wanted {
		values = append(values, variable(line, "(nil)"))
	}
	return on(line, &ast.LocalAssignStmt{Names: names, Exprs: values})
}

func callHidden(line int, name string, args ...ast.Expr) ast.Expr {
	return on(line, &ast.FuncCallExpr{Func: variable(line, name), Args: args, AdjustRet: true})
}

// single puts brackets round what could give several values.
func single(expr ast.Expr) ast.Expr {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
	return expr
}

func isMultiple(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

func isConstant(expr ast.Expr) bool {
	switch expr.(type) {
	case *ast.NumberExpr, *ast.StringExpr:
		return true
	}
	return false
}

// isNumeric reports whether the compiler works an expression out by itself.
func isNumeric(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.NumberExpr:
		return true
	case *ast.UnaryMinusOpExpr:
		return isNumeric(e.Expr)
	case *ast.ArithmeticOpExpr:
		return isNumeric(e.Rhs) && isNumeric(e.Lhs)
	}
	return false
}

// isHarmlessKey reports whether storing under a key surely takes little memory.
func isHarmlessKey(key ast.Expr) bool {
	const smallIndex = 64
	if number, ok := key.(*ast.NumberExpr); ok {
		index, err := strconv.ParseFloat(number.Value, 64)
		return err == nil && index <= smallIndex
	}
	return isConstant(key)
}
