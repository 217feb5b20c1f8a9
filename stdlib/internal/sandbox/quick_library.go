package sandbox

import (
	"errors"
	"math"

	lua "github.com/yuin/gopher-lua"
)

// errNotQuick is how a quick version of a library function declines its arguments.
var errNotQuick = errors.New("not quick")

// quickLibrary has the commonest library functions, for ordinary arguments.
var quickLibrary = map[*lua.LFunction]Primitive{
	hiddenFunction("math.floor"): quickUnary(math.Floor),
	hiddenFunction("math.ceil"):  quickUnary(math.Ceil),
	hiddenFunction("math.max"):   quickExtreme(true),
	hiddenFunction("math.min"):   quickExtreme(false),
	hiddenFunction("(store)"):    quickAppend,
	// An instruction on the quick path is cheap enough to pay for a table field.
	hiddenFunction("(pay)"): func(args []lua.LValue) (lua.LValue, error) { return args[1], nil },
}

func hiddenFunction(name string) *lua.LFunction { return hidden[name].(*lua.LFunction) }

func quickUnary(calculate func(float64) float64) Primitive {
	return func(args []lua.LValue) (lua.LValue, error) {
		if len(args) == 1 {
			if x, ok := args[0].(lua.LNumber); ok {
				return Number(calculate(float64(x))), nil
			}
		}
		return nil, errNotQuick
	}
}

func quickExtreme(highest bool) Primitive {
	return func(args []lua.LValue) (lua.LValue, error) {
		if len(args) == 2 {
			first, isNumber := args[0].(lua.LNumber)
			if second, ok := args[1].(lua.LNumber); ok && isNumber {
				if highest && second > first || !highest && second < first {
					return Number(float64(second)), nil
				}
				return Number(float64(first)), nil
			}
		}
		return nil, errNotQuick
	}
}

// quickAppend is "list[index] = value" where that leaves no gap.
func quickAppend(args []lua.LValue) (lua.LValue, error) {
	table, isTable := args[0].(*lua.LTable)
	index, isIndex := listIndex(args[1])
	if !isTable || !isIndex || table.Metatable != lua.LNil || index > 1 && table.RawGetInt(index-1) == lua.LNil {
		return nil, errNotQuick
	}
	if args[2] != lua.LNil {
		table.RawSetInt(index, args[2])
	} else if table.RawGetInt(index) != lua.LNil {
		return nil, errNotQuick
	}
	return lua.LNil, nil
}
