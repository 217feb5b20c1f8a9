package engine

import (
	"cmp"
	"math"
	"math/big"

	"houserule/engine/fault"
)

const (
	// maxNumber keeps every whole number exact in Lua's floats and in JSON.
	maxNumber = 1 << 53
	// maxFractionBits stops a loop of divisions from growing a fraction without end.
	maxFractionBits = 4096
	// maxDenominator is how fine a fraction is read from a float.
	maxDenominator = 1_000_000
)

func tooLarge() error {
	return fault.New("that number is too large").WithFix("the limit is %d", maxNumber)
}

// Fraction is an exact number. It takes ownership of r.
func Fraction(r *big.Rat) (Value, error) {
	floor := new(big.Int).Div(r.Num(), r.Denom())
	if floor.CmpAbs(big.NewInt(maxNumber)) > 0 {
		return Value{}, tooLarge()
	}
	if r.Denom().BitLen() > maxFractionBits {
		return Value{}, fault.New("that fraction is too fine").WithFix("round it with floor or ceil")
	}
	if r.IsInt() {
		return Int(int(floor.Int64())), nil
	}
	return fractional(int(floor.Int64()), r), nil
}

// FromFloat reads x as the nearest small fraction, so that Lua's 1/3 is a third.
func FromFloat(x float64) (Value, error) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return Value{}, fault.New("that is not a number").WithFix("look for a division by zero")
	case math.Abs(x) > maxNumber:
		return Value{}, tooLarge()
	case x == math.Trunc(x):
		return Int(int(x)), nil
	}
	// The convergents of the continued fraction of what is left after the whole part.
	whole, rest := math.Floor(x), x-math.Floor(x)
	num, den, lastNum, lastDen := 0.0, 1.0, 1.0, 0.0
	for rest > 0 {
		term := math.Floor(1 / rest)
		if term*den+lastDen > maxDenominator {
			break
		}
		num, den, lastNum, lastDen = term*num+lastNum, term*den+lastDen, num, den
		rest = 1/rest - term
	}
	fraction := big.NewRat(int64(num), int64(den))
	return Fraction(fraction.Add(fraction, big.NewRat(int64(whole), 1)))
}

// Rat is a number's exact value, which the caller must not change.
func (v Value) Rat() *big.Rat {
	if fraction := v.fraction(); fraction != nil {
		return fraction
	}
	return big.NewRat(int64(v.Int()), 1)
}

// Float is the nearest float to a number.
func (v Value) Float() float64 {
	if fraction := v.fraction(); fraction != nil {
		x, _ := fraction.Float64()
		return x
	}
	return float64(v.Int())
}

func (v Value) numeric() bool { return v.Kind() == KindNumber || v.Kind() == KindHex }

// Compare orders two numbers.
func Compare(a, b Value) int {
	if a.Whole() && b.Whole() {
		return cmp.Compare(a.Int(), b.Int())
	}
	return a.Rat().Cmp(b.Rat())
}

// Calculate applies one of + - * / to two numbers, exactly.
func Calculate(a Value, operator byte, b Value) (Value, error) {
	const small = 1 << 26 // so that a product stays under maxNumber
	if a.Whole() && b.Whole() && max(a.Int(), -a.Int(), b.Int(), -b.Int()) < small {
		switch {
		case operator == '+':
			return Int(a.Int() + b.Int()), nil
		case operator == '-':
			return Int(a.Int() - b.Int()), nil
		case operator == '*':
			return Int(a.Int() * b.Int()), nil
		case b.Int() != 0 && a.Int()%b.Int() == 0:
			return Int(a.Int() / b.Int()), nil
		}
	}
	result := new(big.Rat)
	switch operator {
	case '+':
		return Fraction(result.Add(a.Rat(), b.Rat()))
	case '-':
		return Fraction(result.Sub(a.Rat(), b.Rat()))
	case '*':
		return Fraction(result.Mul(a.Rat(), b.Rat()))
	}
	if !b.Truth() {
		return Value{}, fault.New("that divides by zero")
	}
	return Fraction(result.Quo(a.Rat(), b.Rat()))
}
