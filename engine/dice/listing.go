package dice

import (
	"encoding/binary"
	"slices"
)

// What listing charges, in steps.
const (
	handfulSteps    = 150 // to form a handful
	newHandfulSteps = 700 // to store one not seen before
	handfulDieSteps = 30  // for each die in it, both times
)

// A handful is one set of dice that may be in play.
type handful struct {
	values []int // sorted
	banked int   // the total of dice set aside, which nothing can change any more
}

// A listing gives the weights of handfuls. It keeps their order, so that sums
// round alike on every run.
type listing[W comparable] struct {
	handfuls []handful
	weights  []W
	index    map[string]int
}

func (c calculator[W]) list(l *listing[W], h handful, weight W) {
	if !c.spend(1, handfulSteps+handfulDieSteps*len(h.values)) {
		return
	}
	key := binary.AppendVarint(make([]byte, 0, 64), int64(h.banked))
	for _, value := range h.values {
		key = binary.AppendVarint(key, int64(value))
	}
	if at, seen := l.index[string(key)]; seen {
		l.weights[at] = c.Add(l.weights[at], weight)
		return
	}
	if l.index == nil {
		l.index = map[string]int{}
	}
	c.spend(1, newHandfulSteps+handfulDieSteps*len(h.values))
	l.index[string(key)] = len(l.handfuls)
	l.handfuls = append(l.handfuls, handful{slices.Clone(h.values), h.banked})
	l.weights = append(l.weights, weight)
}

// byListing suits any order of modifiers. It lists every handful that can be
// left by each run of selections.
func (o termOdds[W]) byListing() weights[W] {
	var current listing[W]
	o.list(&current, handful{values: make([]int, o.term.count)}, o.Fraction(1, 1))
	at := 0
	for slices.ContainsFunc(o.term.modifiers[at:], modifier.selects) {
		current, at = o.throughSelections(current, at)
	}
	var totals weights[W]
	sums := o.summing()
	for i, h := range current.handfuls {
		total := point(h.banked, current.weights[i])
		for _, value := range h.values {
			if o.spent() {
				return totals
			}
			total = o.times(total, sums.follow(at, o.certain(value)))
		}
		o.addProduct(&totals, total, o.certain(0))
	}
	return totals.trimmed()
}

// throughSelections takes handfuls from a modifier to the end of the next run
// of selections. At the first modifier their dice are yet to be thrown.
func (o termOdds[W]) throughSelections(current listing[W], at int) (next listing[W], after int) {
	first := at + slices.IndexFunc(o.term.modifiers[at:], modifier.selects)
	after = o.endOfSelections(first)
	f := o.listing(first)
	becomes := map[int]listing[W]{}
	for i, h := range current.handfuls {
		var joined listing[W]
		o.list(&joined, handful{}, current.weights[i])
		for _, value := range h.values {
			if _, known := becomes[value]; !known {
				die := o.fresh
				if at > 0 {
					die = o.certain(value)
				}
				becomes[value] = f.follow(at, die)
			}
			joined = f.both(joined, becomes[value])
		}
		for j, whole := range joined.handfuls {
			kept := keptRanks(o.term.modifiers[first:after], len(whole.values))
			o.list(&next, handful{whole.values[kept.from:kept.before], whole.banked}, joined.weights[j])
		}
	}
	return next, after
}

// listing follows dice as far as the selection at end.
func (o termOdds[W]) listing(end int) follower[W, listing[W]] {
	f := follower[W, listing[W]]{termOdds: o, end: end, extras: map[int]listing[W]{}}
	f.result = func(die weights[W]) (l listing[W]) {
		for value, weight := range die.all {
			o.list(&l, handful{values: []int{value}}, weight)
		}
		return l
	}
	f.anyOf = func(cases ...listing[W]) (l listing[W]) {
		for _, one := range cases {
			for i, h := range one.handfuls {
				o.list(&l, h, one.weights[i])
			}
		}
		return l
	}
	f.both = func(a, b listing[W]) (l listing[W]) {
		var values []int
		for i, left := range a.handfuls {
			for j := 0; j < len(b.handfuls) && !o.spent(); j++ {
				values = append(append(values[:0], left.values...), b.handfuls[j].values...)
				slices.Sort(values)
				joined := o.term.thinned(handful{values, left.banked + b.handfuls[j].banked}, end)
				o.list(&l, joined, o.Mul(a.weights[i], b.weights[j]))
			}
		}
		return l
	}
	return f
}

// thinned forgets what the coming selection cannot need to know, whatever other
// dice join the handful. That makes far fewer handfuls.
func (t Term) thinned(h handful, selection int) handful {
	m := t.modifiers[selection]
	from, before := m.kept(len(h.values))
	switch {
	case m.action == keepHighest || m.action == keepLowest:
		h.values = h.values[from:before]
	case selection == len(t.modifiers)-1:
		for _, safe := range h.values[from:before] {
			h.banked += safe
		}
		h.values = slices.Delete(h.values, from, before)
	}
	return h
}
