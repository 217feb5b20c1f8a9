package dice

import (
	"math/big"
	"testing"
)

// chanceThat enumerates a procedure, and gives the chance that it returns true.
func chanceThat(t *testing.T, e *Enumerator, run func(roll func(text string) int) bool) *big.Rat {
	t.Helper()
	formulas := map[string]*Formula{}
	roll := func(text string) int {
		if formulas[text] == nil {
			formulas[text] = parsed(t, text)
		}
		total, err := formulas[text].Roll(e, Request{})
		if err != nil {
			t.Fatal(err)
		}
		return total
	}
	chance := new(big.Rat)
	for e.Next() {
		if run(roll) {
			chance.Add(chance, e.Weight())
		}
	}
	return chance
}

func TestExactChances(t *testing.T) {
	for _, c := range []struct {
		chance   string
		outcomes int
		run      func(roll func(string) int) bool
	}{
		{"1", 1, func(func(string) int) bool { return true }},
		{"1/4096", 29, func(roll func(string) int) bool { return roll("4d8") == 32 }},
		{"7/432", 16, func(roll func(string) int) bool { return roll("4d6kh3") == 18 }},
		{"3/16", 10 + 10*8, func(roll func(string) int) bool { return roll("d20") > 10 && roll("d8") >= 6 }},
		{"1/221073919720733357899776", 151, func(roll func(string) int) bool { return roll("30d6") == 30 }},
	} {
		var e Enumerator
		chance := chanceThat(t, &e, c.run)
		if chance.RatString() != c.chance || e.Outcomes() != c.outcomes || e.Unvisited().Sign() != 0 || e.Stopped() || e.Next() {
			t.Errorf("got %v from %d outcomes with %v left, want %s from %d", chance, e.Outcomes(), e.Unvisited(), c.chance, c.outcomes)
		}
	}
}

func wantBounds(t *testing.T, e *Enumerator, low, truth, widest *big.Rat) {
	t.Helper()
	width := e.Unvisited()
	if low.Cmp(truth) > 0 || new(big.Rat).Add(low, width).Cmp(truth) < 0 || width.Sign() <= 0 || width.Cmp(widest) > 0 {
		t.Errorf("got %s and up to %s more, want %v", low.FloatString(18), width.FloatString(18), truth)
	}
}

func TestExplosionsAreCutShort(t *testing.T) {
	var e Enumerator
	chance := chanceThat(t, &e, func(roll func(string) int) bool { return roll("d6!+d6!") > 2 })
	wantBounds(t, &e, chance, big.NewRat(35, 36), big.NewRat(1, 1e12))
	if e.Stopped() {
		t.Error("it stopped at a limit")
	}
}

func TestRerolledTiesEnd(t *testing.T) {
	// Starting part of the way to the limit keeps the test quick.
	var e Enumerator
	chance := chanceThat(t, &e, func(roll func(string) int) bool {
		e.outcomes = max(e.outcomes, MaxOutcomes-20_000)
		for {
			if lead := roll("d6-d6"); lead != 0 {
				return lead > 0
			}
		}
	})
	wantBounds(t, &e, chance, big.NewRat(1, 2), big.NewRat(1, 100))
	if !e.Stopped() || e.Outcomes() != MaxOutcomes {
		t.Errorf("stopped is %v after %d outcomes", e.Stopped(), e.Outcomes())
	}
}

func TestAWideProcedureKeepsFewForks(t *testing.T) {
	var e Enumerator
	chanceThat(t, &e, func(roll func(string) int) bool {
		e.outcomes = max(e.outcomes, MaxOutcomes-20_000)
		for range 30 {
			roll("d2")
		}
		if len(e.waiting) > 20_001+spareForks {
			t.Fatalf("%d forks are waiting", len(e.waiting))
		}
		return false
	})
	if want := big.NewRat(1<<30-20_001, 1<<30); !e.Stopped() || e.Unvisited().Cmp(want) != 0 {
		t.Errorf("stopped is %v with %v unvisited, want %v", e.Stopped(), e.Unvisited(), want)
	}
}

func TestEnumeratorRefusals(t *testing.T) {
	var e Enumerator
	e.Next()
	if _, err := parsed(t, "d6").Roll(&e, Request{}); err != nil {
		t.Fatal(err)
	}
	e.Next()
	_, err := parsed(t, "d8").Roll(&e, Request{})
	wantFault(t, "d6, then d8", err, 0, "different rolls")
	_, err = parsed(t, "2d100000").Roll(&e, Request{})
	wantFault(t, "2d100000", err, 0, "too much work")
}

func BenchmarkEnumerator(b *testing.B) {
	f := parsed(b, "3d6+d20+d100")
	for b.Loop() {
		var e Enumerator
		for e.Next() {
			if _, err := f.Roll(&e, Request{}); err != nil {
				b.Fatal(err)
			}
		}
	}
}
