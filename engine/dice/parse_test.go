package dice

import (
	"errors"
	"math"
	"math/big"
	"regexp"
	"strings"
	"testing"

	"houserule/engine/fault"
)

func parsed(t testing.TB, text string) *Formula {
	t.Helper()
	f, err := Parse(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

// wantFault checks the words of an error and, unless it is 0, the column.
func wantFault(t *testing.T, input string, err error, column int, words string) {
	t.Helper()
	got, ok := errors.AsType[*fault.Error](err)
	if !ok {
		t.Errorf("%.60s: got %v, want a fault saying %q", input, err, words)
	} else if !strings.Contains(got.Error(), words) || column != 0 && got.Place.Column != column {
		t.Errorf("%.60s: got %q at %d, want %q at %d", input, got, got.Place.Column, words, column)
	}
}

var spellings = map[string]string{
	"---d6": "-1d6",
	"d20":   "1d20", "3D6": "3d6", "d%": "1d100", "4df": "4dF", "0d6": "0d6", " 2d4\u00a0+ 1 ": "2d4+1",
	"4d6k3": "4d6kh3", "4d6d1": "4d6dl1", "2D20KL": "2d20kl1", "4dFdh": "4dFdh1", "1d6ro=1": "1d6ro1",
	"4dFrr=-1": "4dFrr=-1", "1d6!!>=5": "1d6!!>=5", "1d6!-1": "1d6!-1", "1d6!=3": "1d6 != 3",
	"1d6!!=3": "1d6! != 3", "1d6!==3": "1d6! == 3", "3d6>4": "3d6 > 4", "1d6! > 4": "1d6! > 4",
	"1d10*10": "1d10x10", "2+1d4×10": "2+1d4x10", "1D8–1": "1d8-1", "1d6 + -1": "1d6-1", "1d6+1-1": "1d6",
	"1d6+010": "1d6+10", "1.5": "3/2", "1½": "3/2", "1d6*½": "1d6*(1/2)", "(1+2)d(2x3)": "3d6",
	"(1d4)d6kh1": "(1d4)d6kh1", "d(1d4)": "1d(1d4)", "(1d4)dF": "(1d4)dF", "MAX(1d8,1d4)": "max(1d8, 1d4)",
	"1d6-(1d4-1)": "1d6-(1d4-1)", "-(1d6+1)": "-(1d6+1)", "7 >= 29/4": "0", "dF-abs(dF)": "1dF - abs(1dF)",
	"not d6>2 or d4<2 and 1": "not 1d6 > 2 or 1d4 < 2 and 1",
}

func TestCanonicalSpelling(t *testing.T) {
	for text, want := range spellings {
		if got := parsed(t, text).String(); got != want {
			t.Errorf("%s is spelt %s, want %s", text, got, want)
		}
	}
}

var mistakes = []struct {
	text   string
	column int
	words  string
}{
	{"", 1, "expected dice or a number"},
	{"2d", 3, "number of sides"},
	{"1d0", 1, "0 sides"},
	{"d00", 2, "d100"},
	{"2×1d6r1", 6, "ro to reroll once, or rr"},
	{"1d6ro", 4, "which faces"},
	{"4d6d", 4, "dice to drop"},
	{"1d1!", 1, "never stop"},
	{"1d6!>0", 1, "never stop"},
	{"3+1d6rr<7", 3, "never stop"},
	{"5d6cs>4!", 8, "put cs last"},
	{"100001d6", 1, "100,000 dice"},
	{"60000d6+60000d6", 9, "100,000 dice"},
	{"99999999999999999999d6", 1, "too large"},
	{"1d99999999999999999999", 1, "1,000,000 sides"},
	{"(0-1)d6", 1, "cannot roll -1 dice"},
	{"1.5d6", 1, "must be whole"},
	{"1d6/(2-2)", 4, "divide by zero"},
	{"9999999999*9999999999", 11, "too large"},
	{"4d6 kh3", 5, `not "kh3"`},
	{"(1d6", 5, `expected ")"`},
	{"flor(1d6)", 1, `did you mean "floor"`},
	{"abs(1,2)", 1, "takes one number"},
	{"1<d6<4", 5, "chained"},
	{"1d6" + strings.Repeat("ro1", 21), 64, "too many modifiers"},
	{strings.Repeat("(", 5000), 101, "nested too deeply"},
	{strings.Repeat("-", 5000), 101, "nested too deeply"},
	{strings.Repeat("d6+", 6000) + "1", 0, "too long"},
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		_, err := Parse(c.text)
		wantFault(t, c.text, err, c.column, c.words)
	}
}

func TestLexerPatternFindsTheTerm(t *testing.T) {
	pattern := regexp.MustCompile("^" + TermPattern)
	for text, want := range map[string]string{
		"4d6kh3>4": "4d6kh3", "1d6!>=5+1": "1d6!>=5", "D%x10": "D%", "5d6CS>=5 +1": "5d6CS>=5",
		"1d6!p-1": "1d6!p", "3d20dl1kl1": "3d20dl1kl1", "4dFro=-1": "4dFro=-1", "1d6ro1>4": "1d6ro1",
	} {
		got := pattern.FindString(text)
		if _, err := ParseTerm(got); got != want || err != nil {
			t.Errorf("%s: matched %s (%v), want %s", text, got, err, want)
		}
	}
	_, err := ParseTerm(pattern.FindString("1d6r<3"))
	wantFault(t, "1d6r<3", err, 4, "ro to reroll once")
	_, err = NewTerm(2, 6, "kh1z")
	wantFault(t, "kh1z", err, 4, "expected a dice modifier")
}

func TestPrintedRanges(t *testing.T) {
	for printed, want := range map[span]string{
		{1, 8}: "1d8", {2, 8}: "2d4", {2, 7}: "1d6+1", {3, 12}: "3d4", {2, 5}: "1d4+1", {2, 12}: "2d6",
		{3, 18}: "3d6", {0, 3}: "1d4-1", {2, 4}: "1d3+1", {4, 10}: "2d4+2", {1, 2}: "1d2", {30, 300}: "3d10x10",
		{1000, 6000}: "1d6x1000", {-1, 1}: "1d3-2", {2, 18}: "1d17+1",
	} {
		if f, ok := FromRange(printed.low, printed.high); !ok || f.String() != want {
			t.Errorf("%v is %v, want %s", printed, f, want)
		}
	}
	for low := -3; low <= 40; low++ {
		for high := -3; high <= 130; high++ {
			f, ok := FromRange(low, high)
			if ok != (low < high) {
				t.Fatalf("%d-%d: ok is %v", low, high, ok)
			}
			if !ok {
				continue
			}
			if l, h, _ := f.Bounds(); l != low || h != high {
				t.Fatalf("%d-%d is %s", low, high, f)
			}
		}
	}
}

func TestRewriting(t *testing.T) {
	modified := func(text, modifiers string) *Formula {
		f, err := parsed(t, text).Modified(modifiers)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	twice := big.NewRat(2, 1)
	for want, f := range map[string]*Formula{
		"1d6+3":             parsed(t, "1d6+1").Plus(Constant(2)),
		"2d4x2+1":           parsed(t, "2d4+1").TimesDice(twice),
		"3":                 Constant(3).TimesDice(twice),
		"floor(1d6/2)*2":    parsed(t, "floor(1d6/2)").TimesDice(twice),
		"max(1, 1d4x2-2)":   parsed(t, "max(1, 1d4-2)").TimesDice(twice),
		"1d8x3/2-1":         parsed(t, "1d8-1").TimesDice(big.NewRat(3, 2)),
		"1d6!+1d4!+1":       modified("1d6+1d4!+1", "!"),
		"5d6!cs>4":          modified("5d6cs>4", "!"),
		"(1d4)d6!":          modified("(1d4)d6", "!"),
		"2d8kh1+1":          parsed(t, "1d8+1").BestOf(2),
		"3d8kl1":            parsed(t, "1d8").WorstOf(3),
		"max(2d6+1, 2d6+1)": parsed(t, "2d6+1").BestOf(2),
	} {
		if f.String() != want {
			t.Errorf("got %s, want %s", f, want)
		}
	}
	_, err := parsed(t, "1d1").Modified("!")
	wantFault(t, "1d1", err, 0, "never stop")
	wantFault(t, "best of best", parsed(t, "2d6").BestOf(5000).BestOf(5000).Err(), 0, "too long")
}

func TestBounds(t *testing.T) {
	for text, want := range map[string]span{
		"3": {3, 3}, "1d3-2": {-1, 1}, "4dF": {-4, 4}, "4d6kh3": {3, 18}, "4d6!kh3": {3, 18}, "1d6!o": {1, 12},
		"1d6!": {1, math.MaxInt}, "10-1d6!": {math.MinInt, 9}, "min(1d6!, 9)": {1, 9}, "1d6!/2": {0, math.MaxInt},
		"1d6/2": {0, 3}, "abs(1d6-3)": {0, 3}, "(1d4)d6": {1, 24}, "d(1d4)": {1, 4}, "5d6cs>4": {0, 5},
		"1dF*1d6": {-6, 6}, "2d6>7": {0, 1},
	} {
		low, high, bounded := parsed(t, text).Bounds()
		if (span{low, high}) != want || bounded != (want.low != math.MinInt && want.high != math.MaxInt) {
			t.Errorf("%s: got %d to %d (%v), want %v", text, low, high, bounded, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range spellings {
		f.Add(text)
	}
	f.Add(strings.Repeat("-", 99) + "d6")
	for _, c := range mistakes {
		f.Add(c.text[:min(len(c.text), 200)])
	}
	f.Fuzz(func(t *testing.T, text string) {
		formula, err := Parse(text)
		if err != nil {
			if known, ok := errors.AsType[*fault.Error](err); !ok || known.Place.Column < 1 {
				t.Fatalf("no column in %v", err)
			}
			return
		}
		first, second := Seeded(1), Seeded(1)
		total, err := formula.Roll(&first, Request{})
		if err != nil {
			return
		}
		if again, err := parsed(t, formula.String()).Roll(&second, Request{}); again != total || err != nil {
			t.Fatalf("rolled %d, but as %s rolled %d (%v)", total, formula, again, err)
		}
		if low, high, _ := formula.Bounds(); total < low || total > high {
			t.Fatalf("rolled %d, outside %d to %d", total, low, high)
		}
	})
}
