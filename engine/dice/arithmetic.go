package dice

import "math/big"

// A meter counts work down, in steps of about one multiplication. Whatever
// takes memory is charged more steps than it takes bytes.
type meter struct{ left int }

func (m *meter) spent() bool { return m.left < 0 }

// spend pays for count jobs of so many steps, and reports whether it could.
func (m *meter) spend(count, steps int) bool {
	m.left = max(m.left-product(count, steps), -1)
	return !m.spent()
}

// An arithmetic works on weights, whose zero value means impossible. One set of
// algorithms thus gives fast odds, exact fractions, and what can be rolled at all.
type arithmetic[W comparable] interface {
	Fraction(num, den int) W
	Add(a, b W) W
	Mul(a, b W) W
	// Binomial gives the chances of 0 to n hits, at odds of hit to miss.
	Binomial(n int, hit, miss W) []W
	// Convolve adds a[i]*b[j] to sums[i+j].
	Convolve(sums, a, b []W)
}

// faint is the least chance that floats keeps. Below it lie numbers that lose
// precision and that some processors handle a hundred times more slowly.
const faint = 1e-300

// floats only ever adds and multiplies positive numbers, so small chances keep
// their precision. Converting each product keeps compilers from fusing it with
// a sum, which would round differently from one platform to the next.
type floats struct{}

func (floats) Fraction(num, den int) float64 { return float64(num) / float64(den) }
func (floats) Add(a, b float64) float64      { return a + b }
func (floats) Mul(a, b float64) float64      { return float64(a * b) }

// Binomial works outwards from the likeliest count, since the ends may underflow.
func (floats) Binomial(n int, hit, miss float64) []float64 {
	chances := make([]float64, n+1)
	likeliest := min(int(float64(n+1)*(hit/(hit+miss))), n)
	chances[likeliest] = 1
	total := 1.0
	for k := likeliest; k < n && chances[k] > faint; k++ {
		chances[k+1] = chances[k] * (hit / miss) * float64(n-k) / float64(k+1)
		total += chances[k+1]
	}
	for k := likeliest; k > 0 && chances[k] > faint; k-- {
		chances[k-1] = chances[k] * (miss / hit) * float64(k) / float64(n-k+1)
		total += chances[k-1]
	}
	for k := range chances {
		chances[k] /= total
	}
	return chances
}

func (floats) Convolve(sums, a, b []float64) {
	for i, x := range a {
		if x < faint {
			continue
		}
		from, before, least := 0, len(b), faint/x
		for from < before && b[from] < least {
			from++
		}
		for from < before && b[before-1] < least {
			before--
		}
		row := sums[i+from : i+before]
		for j, y := range b[from:before] {
			row[j] += float64(x * y)
		}
	}
}

// possibilities only knows whether a thing can happen.
type possibilities struct{}

func (possibilities) Fraction(num, _ int) bool { return num > 0 }
func (possibilities) Add(a, b bool) bool       { return a || b }
func (possibilities) Mul(a, b bool) bool       { return a && b }

func (possibilities) Binomial(n int, hit, miss bool) []bool {
	possible := make([]bool, n+1)
	for k := range possible {
		possible[k] = (hit || k == 0) && (miss || k == n)
	}
	return possible
}

func (possibilities) Convolve(sums, a, b []bool) {
	for i, x := range a {
		for j := 0; x && j < len(b); j++ {
			sums[i+j] = sums[i+j] || b[j]
		}
	}
}

// fractions is exact, with nil for zero. It never changes a number once made,
// and it charges for the length of its numbers.
type fractions struct{ *meter }

// afford pays for reducing count fractions of so many bits.
func (f fractions) afford(count, bits int) bool {
	words := bits/64 + 1
	return f.spend(count, 400*words+4*words*words)
}

func (fractions) Fraction(num, den int) *big.Rat {
	if num == 0 {
		return nil
	}
	return big.NewRat(int64(num), int64(den))
}

func (f fractions) Add(a, b *big.Rat) *big.Rat {
	switch {
	case a == nil:
		return b
	case b == nil || !f.afford(1, a.Denom().BitLen()+b.Denom().BitLen()):
		return a
	}
	return new(big.Rat).Add(a, b)
}

func (f fractions) Mul(a, b *big.Rat) *big.Rat {
	if a == nil || b == nil || !f.afford(1, a.Denom().BitLen()+b.Denom().BitLen()) {
		return nil
	}
	return new(big.Rat).Mul(a, b)
}

func (f fractions) Binomial(n int, hit, miss *big.Rat) []*big.Rat {
	chances := make([]*big.Rat, n+1)
	if miss == nil {
		chances[n] = f.Fraction(1, 1)
		return chances
	}
	odds := new(big.Rat).Quo(hit, miss)
	all, power := new(big.Int).Add(odds.Num(), odds.Denom()), big.NewInt(int64(n))
	if !f.afford(1, n*all.BitLen()) {
		return chances
	}
	chances[0] = new(big.Rat).SetFrac(new(big.Int).Exp(odds.Denom(), power, nil), all.Exp(all, power, nil))
	for k := 0; k < n && !f.spent(); k++ {
		chances[k+1] = f.Mul(chances[k], f.Mul(odds, f.Fraction(n-k, k+1)))
	}
	return chances
}

// Convolve works in whole numbers, so as to reduce each sum only once.
func (f fractions) Convolve(sums, a, b []*big.Rat) {
	left, leftDen := f.overOneDenominator(a)
	right, rightDen := f.overOneDenominator(b)
	den := new(big.Int).Mul(leftDen, rightDen)
	if !f.spend(len(a)*len(b), 30+leftDen.BitLen()*rightDen.BitLen()/2048) || !f.afford(len(sums), den.BitLen()) {
		return
	}
	var sum, part big.Int
	for at := range sums {
		sum.SetInt64(0)
		for i := max(at-len(b)+1, 0); i <= min(at, len(a)-1); i++ {
			sum.Add(&sum, part.Mul(&left[i], &right[at-i]))
		}
		if sum.Sign() != 0 {
			sums[at] = f.Add(sums[at], new(big.Rat).SetFrac(&sum, den))
		}
	}
}

func (f fractions) overOneDenominator(list []*big.Rat) (nums []big.Int, den *big.Int) {
	den = big.NewInt(1)
	var factor big.Int
	for _, r := range list {
		if r != nil && f.afford(1, den.BitLen()) {
			den.Mul(den, factor.Quo(r.Denom(), factor.GCD(nil, nil, den, r.Denom())))
		}
	}
	if !f.afford(len(list), den.BitLen()) {
		return nil, den
	}
	nums = make([]big.Int, len(list))
	for i, r := range list {
		if r != nil {
			nums[i].Mul(r.Num(), factor.Quo(den, r.Denom()))
		}
	}
	return nums, den
}
