package hex

import (
	"errors"
	"flag"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"houserule/engine/fault"
)

// The same samples every run; -rapid.seed=0 gives fresh ones.
func init() { _ = flag.Set("rapid.seed", "1") }

// hexes draws from the top left corner of the grid, size hexes each way.
func hexes(size int) *rapid.Generator[Hex] {
	return rapid.Custom(func(t *rapid.T) Hex {
		return At(rapid.IntRange(1, size).Draw(t, "column"), rapid.IntRange(1, size).Draw(t, "row"))
	})
}

func TestParse(t *testing.T) {
	for text, want := range map[string]Hex{"0902": 902, "902": 902, "0101": 101, "9999": 9999} {
		if got, err := Parse(text); got != want || err != nil {
			t.Errorf("Parse(%q) = %v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "92", "09020", "0000", "0900", "0009", "+902", "-902", "9,2", "O902", "9_02"} {
		_, err := Parse(text)
		if known, ok := errors.AsType[*fault.Error](err); !ok || known.Fix == "" || !strings.Contains(known.Message, text) {
			t.Errorf("Parse(%q) gave %v", text, err)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		h := hexes(MaxSize).Draw(t, "hex")
		if got, _ := Parse(h.String()); got != h || len(h.String()) != 4 || At(h.Column(), h.Row()) != h {
			t.Fatalf("%d came back as %d", h, got)
		}
	})
}

// The distances that Alexis Smolensk counts in his corridor fight.
func TestDistance(t *testing.T) {
	for _, c := range [][3]Hex{{1001, 1601, 6}, {1601, 1102, 5}, {1703, 1102, 6}, {201, 1302, 11}, {1601, 1201, 4}, {1902, 1402, 5}, {1201, 1302, 1}} {
		if got := Distance(c[0], c[1]); got != int(c[2]) {
			t.Errorf("%v to %v is %d, want %d", c[0], c[1], got, int(c[2]))
		}
	}
}

func TestNeighbors(t *testing.T) {
	for h, want := range map[Hex][6]Hex{
		902:  {901, 1001, 1002, 903, 802, 801},
		1002: {1001, 1102, 1103, 1003, 903, 902},
		101:  {0, 0, 201, 102, 0, 0},
		9999: {9998, 0, 0, 0, 9899, 9898},
		0:    {},
	} {
		if got := h.Neighbors(); got != want {
			t.Errorf("around %v: %v, want %v", h, got, want)
		}
	}
}

func TestWithinAgreesWithWalking(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		center, radius := hexes(MaxSize).Draw(t, "center"), rapid.IntRange(0, 8).Draw(t, "radius")
		want := []Hex{center}
		for range radius {
			for _, h := range want {
				around := h.Neighbors()
				want = append(want, around[:]...)
			}
			slices.Sort(want)
			want = slices.DeleteFunc(slices.Compact(want), func(h Hex) bool { return h == 0 })
		}
		if got := Within(center, radius); !slices.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
	if got := len(Within(101, math.MaxInt)); got != MaxSize*MaxSize {
		t.Errorf("an endless radius holds %d hexes", got)
	}
}

func TestListsOfHexes(t *testing.T) {
	for name, c := range map[string]struct{ got, want []Hex }{
		"straight back":        {Away(1302, 1202), []Hex{1103, 1102, 1203}},
		"back towards a wall":  {Away(1202, 1103), []Hex{1003, 1002, 1104}},
		"cornered":             {Away(201, 101), nil},
		"along a row":          {Toward(902, 1302, 2), []Hex{1002, 1102}},
		"past the target":      {Toward(505, 504, 3), []Hex{504, 503, 502}},
		"off the grid":         {Toward(505, 504, math.MaxInt), []Hex{504, 503, 502, 501}},
		"no direction":         {Toward(505, 505, 3), nil},
		"along the top row":    {lineTo(101, 501), []Hex{201, 301, 401, 501}},
		"along the bottom row": {lineTo(299, 499), []Hex{399, 499}},
		"from nowhere":         {lineTo(0, 505), nil},
	} {
		if !slices.Equal(c.got, c.want) {
			t.Errorf("%s: %v, want %v", name, c.got, c.want)
		}
	}
}

// onPaper is the center of a hex whose sides are 1 long.
func onPaper(h Hex) (x, y float64) {
	return 1.5 * float64(h.Column()), math.Sqrt(3) * (float64(h.Row()) + float64(1-h.Column()%2)/2)
}

func TestLineFollowsTheRuler(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, b := hexes(MaxSize).Draw(t, "a"), hexes(MaxSize).Draw(t, "b")
		line := append([]Hex{a}, lineTo(a, b)...)
		if len(line) != Distance(a, b)+1 || line[len(line)-1] != b {
			t.Fatalf("%v", line)
		}
		ax, ay := onPaper(a)
		bx, by := onPaper(b)
		for i := 1; i < len(line); i++ {
			share := float64(i) / float64(len(line)-1)
			x, y := onPaper(line[i])
			astray := math.Hypot(ax+(bx-ax)*share-x, ay+(by-ay)*share-y) > math.Sqrt(3)/2+1e-9
			if row := line[i].Row(); astray || Distance(line[i-1], line[i]) != 1 || row < min(a.Row(), b.Row()) || row > max(a.Row(), b.Row()) {
				t.Fatalf("step %d of %v", i, line)
			}
		}
		back := append([]Hex{b}, lineTo(b, a)...)
		if slices.Reverse(back); !slices.Equal(line, back) {
			t.Fatalf("%v one way, %v the other", line, back)
		}
	})
}

func TestClear(t *testing.T) {
	for name, c := range map[string]struct {
		a, b  Hex
		walls []Hex
		want  bool
	}{
		"through a wall":      {501, 503, []Hex{502}, false},
		"the ends are walls":  {501, 503, []Hex{501, 503, 504}, true},
		"along one wall":      {902, 1102, []Hex{1001}, true},
		"between two walls":   {902, 1102, []Hex{1001, 1002}, false},
		"walls on each side":  {902, 1302, []Hex{1001, 1202}, true},
		"the edge of the map": {101, 301, []Hex{201}, true},
	} {
		if got := Clear(c.a, c.b, func(h Hex) bool { return slices.Contains(c.walls, h) }); got != c.want {
			t.Errorf("%s: clear is %v", name, got)
		}
	}
}

// seenOnPaper looks at points along the line. One is hidden when every hex
// that it lies in or on is a wall.
func seenOnPaper(a, b Hex, walls []Hex, grid []Hex) bool {
	const samples = 1009
	ax, ay := onPaper(a)
	bx, by := onPaper(b)
	for i := range samples {
		share := float64(i) / samples
		wall, open := math.Inf(1), math.Inf(1)
		for _, h := range grid {
			x, y := onPaper(h)
			dx, dy := ax+(bx-ax)*share-x, ay+(by-ay)*share-y
			if h != a && h != b && slices.Contains(walls, h) {
				wall = min(wall, dx*dx+dy*dy)
			} else {
				open = min(open, dx*dx+dy*dy)
			}
		}
		if wall < open-1e-9 {
			return false
		}
	}
	return true
}

func TestClearAgreesWithTheRuler(t *testing.T) {
	grid := append(Within(404, 6), 200, 400, 600)
	rapid.Check(t, func(t *rapid.T) {
		a, b := hexes(7).Draw(t, "a"), hexes(7).Draw(t, "b")
		walls := rapid.SliceOfN(hexes(7), 3, 12).Draw(t, "walls")
		blocked := func(h Hex) bool {
			if !h.onGrid() || h == a || h == b {
				t.Fatalf("asked about %v", h)
			}
			return slices.Contains(walls, h)
		}
		if want := seenOnPaper(a, b, walls, grid); Clear(a, b, blocked) != want || Clear(b, a, blocked) != want {
			t.Fatalf("clear should be %v", want)
		}
	})
}

// lineTo lists the hexes after a, up to and including b, one for each step of
// distance. It never leaves the rows and columns that a and b span.
func lineTo(a, b Hex) []Hex { return Toward(a, b, Distance(a, b)) }
