package dice

// What the calculator charges, in steps.
const (
	callSteps = 100 // for any operation on weights
	cellSteps = 25  // for making room for one weight
)

// weights are the chances of the whole numbers from low upwards. They may add
// up to less than 1.
type weights[W comparable] struct {
	low int
	of  []W
}

func (w weights[W]) span() span { return span{w.low, w.low + len(w.of) - 1} }

// within shares the part of w that lies in s, less any impossible ends.
func (w weights[W]) within(s span) weights[W] {
	var zero W
	s = s.within(w.span())
	for s.size() > 0 && w.of[s.low-w.low] == zero {
		s.low++
	}
	for s.size() > 0 && w.of[s.high-w.low] == zero {
		s.high--
	}
	if s.size() == 0 {
		return weights[W]{}
	}
	return weights[W]{s.low, w.of[s.low-w.low : s.high-w.low+1]}
}

func (w weights[W]) trimmed() weights[W] { return w.within(w.span()) }

func (w weights[W]) shifted(by int) weights[W] { return weights[W]{w.low + by, w.of} }

// all yields each possible number with its weight, lowest first.
func (w weights[W]) all(yield func(int, W) bool) {
	var zero W
	for i, weight := range w.of {
		if weight != zero && !yield(w.low+i, weight) {
			return
		}
	}
}

func (w weights[W]) count() (n int) {
	for range w.all {
		n++
	}
	return n
}

func point[W comparable](value int, weight W) weights[W] { return weights[W]{value, []W{weight}} }

// A calculator works on weights until its meter is spent. From then on it
// returns at once, with results that mean nothing.
type calculator[W comparable] struct {
	arithmetic[W]
	*meter
}

func (c calculator[W]) certain(value int) weights[W] { return point(value, c.Fraction(1, 1)) }

func (c calculator[W]) uniform(s span, each W) weights[W] {
	w := weights[W]{}
	c.room(&w, s)
	for i := range w.of {
		w.of[i] = each
	}
	return w
}

// room widens w to cover s, with some to spare if it has to move, and returns
// the cells of s. It returns nil once the meter is spent.
func (c calculator[W]) room(w *weights[W], s span) []W {
	has, wanted := w.span(), s
	if len(w.of) > 0 {
		wanted = has
		if s.low < has.low {
			wanted.low = min(s.low, has.low-has.size()/2)
		}
		if s.high > has.high {
			wanted.high = max(s.high, has.high+has.size()/2)
		}
	}
	if !c.spend(1, callSteps) || s.size() == 0 || wanted != has && !c.spend(wanted.size(), cellSteps) {
		return nil
	}
	if wanted != has {
		wider := weights[W]{wanted.low, make([]W, wanted.size())}
		if len(w.of) > 0 {
			copy(wider.of[w.low-wider.low:], w.of)
		}
		*w = wider
	}
	return w.of[s.low-w.low : s.high-w.low+1]
}

// addProduct adds to sum the chances of each total of a and b. The cells of sum
// must be its own.
func (c calculator[W]) addProduct(sum *weights[W], a, b weights[W]) {
	if len(a.of) == 0 || len(b.of) == 0 || !c.spend(len(a.of)+len(b.of), 1) {
		return
	}
	rows := 1
	if len(a.of) > len(b.of) {
		a, b = b, a
	}
	if len(a.of) > 1 {
		// Impossible rows are skipped, so the sparser should give the rows.
		rows = a.count()
		if other := b.count(); other*len(a.of) < rows*len(b.of) {
			a, b, rows = b, a, other
		}
	}
	cells := c.room(sum, span{a.low + b.low, a.span().high + b.span().high})
	if c.spend(rows, len(b.of)+8) {
		c.Convolve(cells, a.of, b.of)
	}
}

// times gives the total of two independent numbers.
func (c calculator[W]) times(a, b weights[W]) weights[W] {
	var total weights[W]
	c.addProduct(&total, a, b)
	return total.trimmed()
}

// either joins cases that exclude each other.
func (c calculator[W]) either(cases ...weights[W]) weights[W] {
	var sum weights[W]
	for _, w := range cases {
		c.addProduct(&sum, c.certain(0), w)
	}
	return sum.trimmed()
}

func (c calculator[W]) scaled(w weights[W], by W) weights[W] { return c.times(point(0, by), w) }

func (c calculator[W]) power(w weights[W], n int) weights[W] {
	switch {
	case n == 0:
		return c.certain(0)
	case n == 1:
		return w
	case n%2 == 1:
		return c.times(c.power(w, n-1), w)
	}
	half := c.power(w, n/2)
	return c.times(half, half)
}

func (c calculator[W]) mass(list []W) (sum W) {
	if c.spend(len(list), 4) {
		for _, weight := range list {
			sum = c.Add(sum, weight)
		}
	}
	return sum
}

func (c calculator[W]) split(w weights[W], by span) (inside, outside weights[W]) {
	return w.within(by), c.either(w.within(span{-far, by.low - 1}), w.within(span{by.high + 1, far}))
}
