package dice

import "slices"

// reachSteps is the work allowed for finding what a term can total. Past it
// the rough bounds decide, so a possible total is never refused.
const reachSteps = 3_000_000

// gapless reports that every total within the rough bounds can be rolled.
func (t Term) gapless() bool {
	return !slices.ContainsFunc(t.modifiers, func(m modifier) bool { return !m.selects() })
}

// reachable finds the possible totals. With explosions it finds all those no
// further from zero than upTo, and any that is the least or greatest.
func (t Term) reachable(upTo int) (totals weights[bool], known bool) {
	depths := make([]int, len(t.modifiers))
	spare := 2 // dice that later modifiers may drop, or need in order to be set off
	for i, m := range slices.Backward(t.modifiers) {
		gain := 1
		if i == len(t.modifiers)-1 {
			gain = max(t.triggering(m).low-1, 1)
		}
		depths[i] = upTo/gain + spare
		spare += min(max(m.number, -m.number), reachSteps)
		if m.compare == "" && !m.selects() {
			spare += t.faces().high
		}
	}
	c := calculator[bool]{possibilities{}, &meter{reachSteps}}
	totals = c.totals(t, depths)
	return totals, !c.spent()
}

// bounds gives the least and greatest totals, with far for no bound.
func (t Term) bounds() span {
	b := t.roughBounds()
	if t.gapless() {
		return b
	}
	totals, known := t.reachable(0)
	if known && b.low > -far {
		b.low = totals.span().low
	}
	if known && b.high < far {
		b.high = totals.span().high
	}
	return b
}

// canTotal reports whether some throw of the term comes to total.
func (t Term) canTotal(total int) bool {
	if inside := t.roughBounds().has(total); !inside || t.gapless() {
		return inside
	}
	totals, known := t.reachable(max(total, -total))
	return !known || totals.within(span{total, total}).count() > 0
}
