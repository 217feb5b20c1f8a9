package sandbox

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine/fault"
)

func mathLibrary() map[string]lua.LValue {
	const radiansPerDegree = math.Pi / 180
	library := goFunctions(map[string]lua.LGFunction{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor), "sqrt": unary(math.Sqrt),
		"exp": unary(math.Exp), "log": unary(math.Log), "log10": unary(log10),
		"sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
		"asin": unary(math.Asin), "acos": unary(math.Acos), "atan": unary(math.Atan),
		"sinh": unary(math.Sinh), "cosh": unary(math.Cosh), "tanh": unary(math.Tanh),
		"deg":   unary(func(x float64) float64 { return x / radiansPerDegree }),
		"rad":   unary(func(x float64) float64 { return x * radiansPerDegree }),
		"atan2": binary(math.Atan2), "fmod": binary(math.Mod), "pow": binary(math.Pow),
		"ldexp": func(L *lua.LState) int { return give(L, Number(math.Ldexp(numberArg(L, 1), intArg(L, 2)))) },
		"frexp": func(L *lua.LState) int {
			fraction, exponent := math.Frexp(numberArg(L, 1))
			return give(L, Number(fraction), Number(exponent))
		},
		"modf": mathModf, "min": extreme(false), "max": extreme(true), "random": mathRandom,
	})
	library["huge"], library["pi"] = lua.LNumber(math.Inf(1)), lua.LNumber(math.Pi)
	return library
}

func unary(calculate func(float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return give(L, Number(calculate(numberArg(L, 1)))) }
}

func binary(calculate func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		vmOf(L).blamable = true // a remainder is slow when the numbers are far apart
		return give(L, Number(calculate(numberArg(L, 1), numberArg(L, 2))))
	}
}

// log10 is exact for powers of ten, as C's is and Go's is not.
func log10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); math.Abs(whole) <= math.MaxInt16 && math.Pow10(int(whole)) == x && x > 0 {
		return whole
	}
	return result
}

func mathModf(L *lua.LState) int {
	whole, fraction := math.Modf(numberArg(L, 1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return give(L, Number(whole), Number(fraction))
}

func extreme(highest bool) lua.LGFunction {
	return func(L *lua.LState) int {
		best := numberArg(L, 1)
		for n := 2; n <= L.GetTop(); n++ {
			if x := numberArg(L, n); highest && x > best || !highest && x < best {
				best = x
			}
		}
		return give(L, Number(best))
	}
}

func mathRandom(L *lua.LState) int {
	const fractionSteps = 1_000_000
	low, high := 1, 0
	switch L.GetTop() {
	case 0:
		return give(L, Number(float64(rollDie(L, fractionSteps)-1)/fractionSteps))
	case 1:
		high = intArg(L, 1)
	case 2:
		low, high = intArg(L, 1), intArg(L, 2)
	default:
		fail(L, "math.random takes at most two numbers")
	}
	if low > high {
		fail(L, "math.random has no number to give from %d to %d", low, high)
	}
	return give(L, Number(low-1+rollDie(L, high-low+1)))
}

func rollDie(L *lua.LState, sides int) int {
	random := vmOf(L).host.Random
	if random == nil {
		Raise(L, fault.New("math.random has no dice to roll here"))
	}
	charge(L, costOfCall)
	face, err := random(sides)
	if err != nil {
		Raise(L, err)
	}
	return face
}
