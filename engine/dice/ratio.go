package dice

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"
	"strconv"

	"houserule/engine/fault"
)

// A ratio is an exact fraction in lowest terms, with den above 0. Unlike a
// big.Rat it costs no allocation and can key a map.
type ratio struct{ num, den int }

func whole(n int) ratio { return ratio{n, 1} }

func truth(holds bool) ratio {
	if holds {
		return whole(1)
	}
	return whole(0)
}

func tooLarge() error {
	return fault.New("a number in the roll is too large: the limit is 18 digits")
}

func ratioOf(r *big.Rat) (ratio, error) {
	num, den := r.Num(), r.Denom()
	if !num.IsInt64() || !den.IsInt64() || num.Int64() == math.MinInt64 {
		return ratio{}, tooLarge()
	}
	return ratio{int(num.Int64()), int(den.Int64())}, nil
}

func reduced(num, den int) ratio {
	if den == 1 {
		return whole(num)
	}
	a, b := max(num, -num), max(den, -den)
	for b != 0 {
		a, b = b, a%b
	}
	if den < 0 {
		a = -a
	}
	return ratio{num / a, den / a}
}

func (r ratio) big() *big.Rat { return big.NewRat(int64(r.num), int64(r.den)) }

// small reports that cross products of two such ratios, and their sum, fit an int.
func (r ratio) small() bool {
	const limit = 1 << (bits.UintSize/2 - 1)
	return -limit < r.num && r.num < limit && r.den < limit
}

func (r ratio) negated() ratio { return ratio{-r.num, r.den} }

func (r ratio) plus(o ratio) (ratio, error) {
	if r.small() && o.small() {
		return reduced(r.num*o.den+o.num*r.den, r.den*o.den), nil
	}
	return ratioOf(new(big.Rat).Add(r.big(), o.big()))
}

func (r ratio) times(o ratio) (ratio, error) {
	if r.small() && o.small() {
		return reduced(r.num*o.num, r.den*o.den), nil
	}
	return ratioOf(new(big.Rat).Mul(r.big(), o.big()))
}

func (r ratio) over(o ratio) (ratio, error) {
	if o.num == 0 {
		return ratio{}, fault.New("cannot divide by zero")
	}
	return r.times(reduced(o.den, o.num))
}

func (r ratio) comparesQuickly(o ratio) bool { return r.den == o.den || r.small() && o.small() }

func (r ratio) compare(o ratio) int {
	if r.den == o.den {
		return cmp.Compare(r.num, o.num)
	}
	if r.small() && o.small() {
		return cmp.Compare(r.num*o.den, o.num*r.den)
	}
	return r.big().Cmp(o.big())
}

func (r ratio) floor() int {
	if r.den == 1 {
		return r.num
	}
	if r.num < 0 {
		return r.num/r.den - 1
	}
	return r.num / r.den
}

func (r ratio) String() string {
	if r.den == 1 {
		return strconv.Itoa(r.num)
	}
	return strconv.Itoa(r.num) + "/" + strconv.Itoa(r.den)
}
