package dice

import (
	"flag"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The same samples are tried on every run. Pass -rapid.seed=0 for fresh ones.
func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "300") != nil {
		panic("rapid no longer has these flags")
	}
	m.Run()
}

func anyTerm(t *rapid.T) sample {
	return drawTerm(t, number(rapid.SampledFrom([]int{2, 3, 1, 4, 0}).Draw(t, "count")), 4)
}

func anySample(t *rapid.T) sample {
	if rapid.Bool().Draw(t, "term") {
		return anyTerm(t)
	}
	return drawFormula(t, 2)
}

// oddsOf parses text and gives its odds, or skips what is rightly refused.
func oddsOf(t *rapid.T, text string) (*Formula, *Distribution) {
	t.Log(text)
	f, err := Parse(text)
	var d *Distribution
	if err == nil {
		d, err = f.oddsWithin(maxOddsSteps / 20)
	}
	if err != nil && (strings.Contains(err.Error(), "too much work") || strings.Contains(err.Error(), "divide by zero") && strings.Contains(text, ")/(")) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return f, d
}

func chances(d *Distribution) map[int]float64 {
	odds := map[int]float64{}
	for _, o := range d.Outcomes {
		odds[o.Value] = o.P
	}
	return odds
}

// wantWithin checks that found falls short of odds by missed in all, and nowhere exceeds it.
func wantWithin(t *rapid.T, odds, found map[int]float64, missed float64) {
	const slack = 1e-11
	short := 0.0
	for value, p := range odds {
		short += p - found[value]
	}
	for value, p := range found {
		if p > odds[value]+slack {
			t.Fatalf("%d has the chance %g, but %g was found", value, odds[value], p)
		}
	}
	if math.Abs(short-missed) > slack {
		t.Fatalf("the odds hold %g more than was found, want %g", short, missed)
	}
}

func TestOddsEqualBruteForce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := anySample(t)
		f, d := oddsOf(t, s.text)
		found, missed, dividesByZero := bruteForce(s)
		if dividesByZero {
			t.Fatal("a division by zero was not refused")
		}
		wantWithin(t, chances(d), found, missed)
		low, high, _ := f.Bounds()
		if d.Outcomes[0].Value < low || d.Outcomes[len(d.Outcomes)-1].Value > high {
			t.Fatalf("the odds go beyond the bounds, %d to %d", low, high)
		}
	})
}

func TestRollingAgreesWithTheOdds(t *testing.T) {
	// By the Dvoretzky-Kiefer-Wolfowitz inequality, honest dice stray this far
	// from their odds less than once in a million million tries.
	const rolls, furthest = 6000, 0.05
	rapid.Check(t, func(t *rapid.T) {
		f, d := oddsOf(t, anySample(t).text)
		f, err := Parse(f.String())
		if err != nil {
			t.Fatal(err)
		}
		g, counts := Seeded(rapid.Int64().Draw(t, "seed")), map[int]int{}
		for range rolls {
			total, err := f.Roll(&g, Request{})
			if err != nil {
				t.Fatal(err)
			}
			counts[total]++
		}
		atMost := 0
		for _, o := range d.Outcomes {
			if atMost += counts[o.Value]; math.Abs(float64(atMost)/rolls-o.AtMost) > furthest {
				t.Fatalf("%d of %d rolls were at most %d, against odds of %g", atMost, rolls, o.Value, o.AtMost)
			}
		}
		if atMost != rolls {
			t.Fatalf("%d rolls gave totals that the odds lack", rolls-atMost)
		}
	})
}

func TestEnumeratorAgreesWithTheOdds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := drawTerm(t, number(rapid.IntRange(0, 3).Draw(t, "count")), 2)
		f, d := oddsOf(t, s.text+"-1d2")
		var e Enumerator
		found := map[int]float64{}
		for e.Next() {
			total, err := f.Roll(&e, Request{})
			if err != nil && strings.Contains(err.Error(), "too much work") {
				t.Skip(err)
			} else if err != nil {
				t.Fatal(err)
			}
			weight, _ := e.Weight().Float64()
			found[total] += weight
		}
		wantWithin(t, chances(d), found, 0)
		if left := e.Unvisited(); left.Sign() < 0 || d.Omitted == 0 && left.Sign() != 0 || left.Cmp(big.NewRat(1, 1e12)) > 0 {
			t.Fatalf("%v was not visited", left)
		}
	})
}

func TestARollCanBeTypedBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		term, err := ParseTerm(anyTerm(t).text)
		if err != nil {
			t.Fatal(err)
		}
		g := Seeded(rapid.Int64().Draw(t, "seed"))
		unrecorded := g
		roll, _ := g.Throw(term, true)
		if quick, _ := unrecorded.Throw(term, false); quick.Total != roll.Total || unrecorded != g {
			t.Fatalf("%s gave %d when recorded and %d when not", term, roll.Total, quick.Total)
		}
		for _, original := range []Roll{roll, {Total: roll.Total}} {
			typed, err := ParseTyped(original.bracketed(func(f Face) string { return strconv.Itoa(f.Value) }))
			if err != nil {
				t.Fatal(err)
			}
			again, _, err := typed.Take(Request{Term: term, Own: true})
			if err != nil || again.Total != roll.Total || original.Faces != nil && !slices.Equal(again.Faces, roll.Faces) {
				t.Fatalf("%s: %v came back as %v (%v)", term, original, again, err)
			}
		}
	})
}

func TestOnlyPossibleTotalsCanBeTyped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f, d := oddsOf(t, drawTerm(t, number(rapid.IntRange(1, 2).Draw(t, "count")), 2).text)
		total := rapid.IntRange(-2, 9).Draw(t, "total")
		if _, known := f.term.reachable(max(total, -total)); !known {
			t.Skip("only the bounds are checked")
		}
		if possible := chances(d)[total] > 0; f.term.canTotal(total) != possible {
			t.Fatalf("%d is possible: %v", total, possible)
		}
	})
}
