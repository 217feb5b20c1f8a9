package dice

import (
	"slices"
	"testing"
)

func term(t testing.TB, text string) Term {
	t.Helper()
	term, err := ParseTerm(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return term
}

// The faces come from a separate implementation, in Python's big integers.
func TestGeneratorNeverChanges(t *testing.T) {
	for _, c := range []struct {
		seed  int64
		sides int
		faces []int
	}{
		{1, 20, []int{8, 19, 1, 16, 5, 16, 13, 5}},
		{-7, 6, []int{1, 3, 2, 5, 3, 4, 1, 1}},
		{0, MaxSides, []int{652449, 701213, 387125, 656414, 787929, 146235, 778652, 265119}},
	} {
		g := Seeded(c.seed)
		roll, err := g.Throw(Term{count: len(c.faces), sides: c.sides}, true)
		if err != nil || !slices.Equal(roll.Thrown(), c.faces) {
			t.Errorf("seed %d: got %v (%v), want %v", c.seed, roll, err, c.faces)
		}
	}
}

func TestRollingDoesNotAllocate(t *testing.T) {
	g := Seeded(1)
	for _, text := range []string{"1d20", "2d4x2+1", "4d6kh3", "max(1d8, 1d4)/2", "2d20!"} {
		f := parsed(t, text)
		allocations := testing.AllocsPerRun(100, func() {
			if _, err := f.Roll(&g, Request{}); err != nil {
				t.Fatal(err)
			}
		})
		if allocations != 0 {
			t.Errorf("%s allocates %v times", text, allocations)
		}
	}
}

func TestFaultsWhileRolling(t *testing.T) {
	for text, words := range map[string]string{
		"1d6/(1d1-1)":                 "divide by zero",
		"1d1*9999999999*9999999999":   "too large",
		"100000d6!":                   "100,000 dice",
		"45000d6!+45000d6!":           "100,000 dice",
		"20d1000000rr<1000000":        "100,000 dice",
		"(1d1-2)d6":                   "cannot roll -1 dice",
		"1d(1d1)!":                    "never stop",
		"(1d1x60000)d6+(1d1x60000)d6": "100,000 dice",
	} {
		g := Seeded(1)
		_, err := parsed(t, text).Roll(&g, Request{})
		wantFault(t, text, err, 0, words)
	}
}

func BenchmarkRoll(b *testing.B) {
	for _, text := range []string{"1d20", "1d8+1", "100d6", "4d6kh3", "1d6!"} {
		b.Run(text, func(b *testing.B) {
			f, g := parsed(b, text), Seeded(1)
			for b.Loop() {
				if _, err := f.Roll(&g, Request{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkThrow(b *testing.B) {
	d20, g := term(b, "d20"), Seeded(1)
	for b.Loop() {
		if _, err := g.Throw(d20, false); err != nil {
			b.Fatal(err)
		}
	}
}
