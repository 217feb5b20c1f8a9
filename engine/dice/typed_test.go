package dice

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"houserule/engine/fault"
)

// typist is a Source with nothing but typed numbers.
type typist struct {
	*Typed
	shown []string
}

func (s *typist) Roll(req Request) (Roll, error) {
	roll, found, err := s.Take(req)
	if !found {
		return roll, errors.New("no number left")
	}
	s.shown = append(s.shown, roll.String())
	return roll, err
}

// rollTyped gives the total, and the dice as they are shown.
func rollTyped(f *Formula, numbers string) (int, string, error) {
	typed, err := ParseTyped(numbers)
	if err != nil {
		return 0, "", err
	}
	src := &typist{Typed: typed}
	total, err := f.Roll(src, Request{Own: true})
	if err == nil && typed.Left() != nil {
		err = errors.New("numbers left over")
	}
	return total, strings.Join(src.shown, " "), err
}

var typedRolls = []struct {
	formula, numbers string
	total            int
	shown            string
}{
	{"3d6+2", "11", 13, "11"},
	{"4d6kh3", "[6 5 2 1]", 13, "[6 5 2 (1)]"},
	{"4d6d1", "[6,5, 2,1]", 13, "[6 5 2 (1)]"},
	{"4d6kh5", "[6 5 2 1]", 14, "[6 5 2 1]"},
	{"3d20dl1kl1", "[20 10 1]", 10, "[(20) 10 (1)]"},
	{"2d6kh1!", "[6 2 4]", 10, "[6! (2) 4]"},
	{"2d6!kh1", "[6 2 4]", 6, "[6! (2) (4)]"},
	{"2d6!!kl1", "[6 2 6 4]", 2, "[(6!) 2 (6!) (4)]"},
	{"1d6!p", "[6 6 3]", 13, "[6! 6!-1 3-1]"},
	{"1d6!o", "[6 6]", 12, "[6! 6]"},
	{"1d6ro1", "[1 1]", 1, "[(1) 1]"},
	{"1d6rr<3", "[1 2 5]", 5, "[(1) (2) 5]"},
	{"1d2rr1rr2", "[1 2 2 1]", 1, "[(1) (2) (2) 1]"},
	{"5d6cs>=5", "[6 5 4 1 5]", 3, "[6 5 (4) (1) 5]"},
	{"d%", "00", 100, "[100]"},
	{"d%", "05", 5, "[5]"},
	{"d10", "0", 10, "[10]"},
	{"2d10", "[0 3]", 13, "[10 3]"},
	{"2d10kh1", "0", 10, "10"},
	{"1d10cs>5", "0", 0, "0"},
	{"4dF", "−2", -2, "-2"},
	{"2dF", "[-1 0]", -1, "[-1 0]"},
	{"1d10x10", "7", 70, "[7]"},
	{"2+1d4×10", "3", 32, "[3]"},
	{"1D8–1", "5", 4, "[5]"},
	{"1d20 -5", "11", 6, "[11]"},
	{"1d6 + -1", "1", 0, "[1]"},
	{"4d20/4", "55", 13, "55"},
	{"ceil(1d6/2)", "5", 3, "[5]"},
	{"-1d6/2", "5", -3, "[5]"},
	{"1d6/2+1d6/2", "1 1", 1, "[1] [1]"},
	{"D20+5+D6", "9, 2", 16, "[9] [2]"},
	{"(1d4)d(1d6)", "2 3[1 3]", 4, "[2] [3] [1 3]"},
	{"1d6!", "13", 13, "13"},
}

func TestTypedRolls(t *testing.T) {
	for _, c := range typedRolls {
		total, shown, err := rollTyped(parsed(t, c.formula), c.numbers)
		if total != c.total || shown != c.shown || err != nil {
			t.Errorf("%s rolled %s: got %d %s (%v), want %d %s", c.formula, c.numbers, total, shown, err, c.total, c.shown)
		}
	}
}

var typedMistakes = []struct {
	formula, numbers string
	column           int
	words            string
}{
	{"d20", "21", 1, "1 to 20"},
	{"d20", "0", 1, "1 to 20"},
	{"2d10", "0", 1, "2 to 20"},
	{"d20+d6", "3 99999999999999999999999", 3, "1 to 6"},
	{"1d6!", "6", 1, "1 or more, but never 6"},
	{"1d6!", "600", 1, "never 600"},
	{"3d6", "[1 2]", 1, "needs at least 3"},
	{"1d6!", "[6]", 1, "needs at least 2"},
	{"2d6", "[1 2 3]", 6, "takes 2"},
	{"2d6", "[1 7]", 4, "shows 1 to 6"},
	{"d6", "", 1, "expected the numbers"},
	{"d6", "3 confirm", 3, `a number after "confirm"`},
	{"d6", "3 [1 2", 3, "never closed"},
	{"d6", "3]", 2, `not "]"`},
	{"d6", "3.5", 1, "whole number"},
	{"d6", "3+1", 1, "before any bonus"},
}

func TestTypedMistakes(t *testing.T) {
	for _, c := range typedMistakes {
		_, _, err := rollTyped(parsed(t, c.formula), c.numbers)
		wantFault(t, c.formula+" rolled "+c.numbers, err, c.column, c.words)
	}
}

func TestNumbersGoToTheRightRolls(t *testing.T) {
	typed, err := ParseTyped("20 Wild_Magic 7 3 attack 16 save [19] attack 2")
	if err != nil {
		t.Fatal(err)
	}
	take := func(purpose string, own bool, want int) {
		t.Helper()
		roll, found, err := typed.Take(Request{Term: term(t, "d20"), Purpose: purpose, Own: own})
		if roll.Total != want || found != (want != 0) || roll.Typed != found || err != nil {
			t.Errorf("%s: got %+v, %v, %v; want %d", purpose, roll, found, err, want)
		}
	}
	take("confirm", false, 0)
	take("", false, 0)
	take("attack", true, 16)
	mark := typed.Mark()
	take("wild-magic", false, 7)
	take("attack", true, 2)
	take("attack", true, 20)
	if left := typed.Left(); !slices.Equal(left, []string{"3", "save [19]"}) {
		t.Errorf("left: %q", left)
	}
	typed.Reset(mark)
	take("attack", true, 2)
	typed.Rewind()
	take("attack", true, 16)
}

func FuzzParseTyped(f *testing.F) {
	for _, c := range typedRolls {
		f.Add(c.formula, c.numbers)
	}
	for _, c := range typedMistakes {
		f.Add(c.formula, c.numbers)
	}
	f.Fuzz(func(t *testing.T, text, numbers string) {
		if _, err := ParseTyped(numbers); err != nil {
			if known, ok := errors.AsType[*fault.Error](err); !ok || known.Place.Column < 1 {
				t.Fatalf("no column in %v", err)
			}
			return
		}
		formula, err := Parse(text)
		if err != nil {
			return
		}
		total, _, err := rollTyped(formula, numbers)
		if low, high, _ := formula.Bounds(); err == nil && (total < low || total > high) {
			t.Fatalf("took %d, outside %d to %d", total, low, high)
		}
	})
}
