package dice

import "slices"

// What work on spreads charges for each value, in steps.
const (
	valueSteps = 70
	sortSteps  = 350
	largeSteps = 2000 // for one operation on numbers too large for plain ints
)

// A spread is the odds of part of a formula: distinct values in rising order,
// which may be fractions or lie far apart.
type spread []chance

type chance struct {
	value ratio
	p     float64
}

// tails gives the chance of falling before each index, and of falling at it or
// after. Each is summed from its own end, to keep small chances precise.
func (s spread) tails() (below, above []float64) {
	below, above = make([]float64, len(s)+1), make([]float64, len(s)+1)
	for i := range s {
		j := len(s) - 1 - i
		below[i+1], above[j] = below[i]+s[i].p, above[j+1]+s[j].p
	}
	return below, above
}

func (o *formulaOdds) spread(w weights[float64]) spread {
	count := w.count()
	if !o.spend(count, valueSteps) {
		return nil
	}
	s := make(spread, 0, count)
	for value, p := range w.all {
		s = append(s, chance{whole(value), p})
	}
	return s
}

// order compares two values, paying if they are slow to compare.
func (o *formulaOdds) order(a, b chance) int {
	if !a.value.comparesQuickly(b.value) && !o.spend(1, largeSteps) {
		return 0
	}
	return a.value.compare(b.value)
}

// gathered makes a spread of chances in any order, reusing their room.
func (o *formulaOdds) gathered(list []chance) spread {
	if !slices.IsSortedFunc(list, o.order) && o.spend(len(list), sortSteps) {
		slices.SortFunc(list, o.order)
	}
	if o.spent() {
		return nil
	}
	s := list[:0]
	for _, c := range list {
		if last := len(s) - 1; last >= 0 && s[last].value == c.value {
			s[last].p += c.p
		} else if c.p > 0 {
			s = append(s, c)
		}
	}
	return s
}

// mapped applies an operation to one spread, in place.
func (o *formulaOdds) mapped(op Op, s spread) spread {
	o.spend(len(s), valueSteps/2)
	for i := range s {
		s[i].value = op.unary(s[i].value)
	}
	if op == Subtract {
		slices.Reverse(s)
	}
	return o.gathered(s)
}

func (o *formulaOdds) combined(op Op, a, b spread) spread {
	switch {
	case o.spent():
		return nil
	case op == Subtract:
		return o.combined(Add, a, o.mapped(Subtract, b))
	case op == Add && a.dense() && b.dense():
		return o.spread(o.times(o.weights(a), o.weights(b)))
	case op.level() == compareLevel:
		return o.compared(op, a, b)
	case op == Min || op == Max:
		return o.extreme(op, a, b)
	case op == And || op == Or:
		a, b = o.compared(NotEqual, a, spread{{whole(0), 1}}), o.compared(NotEqual, b, spread{{whole(0), 1}})
	}
	return o.paired(op, a, b)
}

// dense reports whole numbers near enough together to be added by convolution.
func (s spread) dense() bool {
	const widestGap = 10
	return len(s) > 0 && !slices.ContainsFunc(s, func(c chance) bool { return c.value.den != 1 || !c.value.small() }) &&
		s[len(s)-1].value.num-s[0].value.num < widestGap*len(s)
}

func (o *formulaOdds) weights(s spread) (w weights[float64]) {
	if cells := o.room(&w, span{s[0].value.num, s[len(s)-1].value.num}); cells != nil {
		for _, c := range s {
			cells[c.value.num-w.low] = c.p
		}
	}
	return w
}

func (o *formulaOdds) paired(op Op, a, b spread) spread {
	if !o.spend(len(a)*len(b), 2*valueSteps) {
		return nil
	}
	pairs := make([]chance, 0, len(a)*len(b))
	for _, x := range a {
		for _, y := range b {
			value, err := op.binary(x.value, y.value)
			if err != nil || (!x.value.small() || !y.value.small()) && !o.spend(1, largeSteps) {
				return o.fail(err)
			}
			pairs = append(pairs, chance{value, x.p * y.p})
		}
	}
	return o.gathered(pairs)
}

// against visits each value of a with the chances that b is less, the same and more.
func (o *formulaOdds) against(a, b spread, visit func(x chance, less, same, more float64)) {
	if !o.spend(len(a)+len(b), valueSteps) {
		return
	}
	below, above := b.tails()
	at := 0
	for _, x := range a {
		for at < len(b) && o.order(b[at], x) < 0 {
			at++
		}
		if at < len(b) && b[at].value == x.value {
			visit(x, below[at], b[at].p, above[at+1])
		} else {
			visit(x, below[at], 0, above[at])
		}
	}
}

func (o *formulaOdds) compared(op Op, a, b spread) spread {
	answers := spread{{value: whole(0)}, {value: whole(1)}}
	o.against(a, b, func(x chance, less, same, more float64) {
		for i, p := range [...]float64{more, same, less} {
			answers[truth(op.holds(i-1)).num].p += float64(x.p * p)
		}
	})
	return o.gathered(answers)
}

func (o *formulaOdds) extreme(op Op, a, b spread) spread {
	var winners []chance
	wins := func(ties float64) func(chance, float64, float64, float64) {
		return func(x chance, less, same, more float64) {
			if op == Min {
				less = more
			}
			winners = append(winners, chance{x.value, x.p * (less + float64(ties*same))})
		}
	}
	o.against(a, b, wins(1))
	o.against(b, a, wins(0))
	return o.gathered(winners)
}
