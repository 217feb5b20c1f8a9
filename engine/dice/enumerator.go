package dice

import (
	"cmp"
	"container/heap"
	"math/big"
	"slices"

	"houserule/engine/fault"
)

// MaxOutcomes is the most outcomes that an Enumerator visits.
const MaxOutcomes = 1_000_000

const (
	// spareForks is how many forks that can never be visited may pile up.
	spareForks = 250_000
	// A run that is still rolling after longRun rolls, at a negligible chance, is
	// taken to be in a loop with no certain end, such as rerolling ties.
	longRun = 32
)

// Enumerator is a Source that visits every outcome of a procedure, which must
// start each run from the same state and depend on nothing but its dice:
//
//	var e dice.Enumerator
//	for e.Next() {
//		if run(&e) {
//			chance.Add(chance, e.Weight())
//		}
//	}
//
// The true chance lies between that sum and the sum plus Unvisited. It forks on
// each term's total, likeliest first, and gives no faces.
type Enumerator struct {
	exact   calculator[*big.Rat]
	totals  map[termKey]*totals
	waiting forks
	floor   float64 // a fork no likelier than this would not be reached within the limit

	path     []*fork // the present run: first the rolls to repeat, then new ones
	rolled   int     // how many of them it has made
	running  bool
	looping  bool      // the run counts for nothing, and is being let finish
	finisher Generator // rolls for such a run
	weight   *big.Rat  // of the present run, once known

	outcomes int
	visited  big.Rat
	stopped  bool
}

type termKey struct {
	count, sides int
	modifiers    string
}

// totals are the ways that one term can fall, likeliest first.
type totals struct {
	list []total
	cut  bool // long chains of explosions are missing
}

type total struct {
	value  int
	weight *big.Rat
	approx float64
}

// A fork is one total of one roll, after the rolls that led to it.
type fork struct {
	parent *fork
	totals *totals
	chance float64 // of the whole path
	index  int32
	cut    bool // the path cannot lead to an exact answer
}

func newFork(parent *fork, t *totals, index int32) *fork {
	f := &fork{parent, t, t.list[index].approx, index, t.cut}
	if parent != nil {
		f.chance *= parent.chance
		f.cut = f.cut || parent.cut
	}
	return f
}

// Next starts the next run, and reports whether there is one.
func (e *Enumerator) Next() bool {
	if e.running {
		e.visited.Add(&e.visited, e.runWeight())
	}
	e.path, e.rolled, e.running, e.looping, e.weight = e.path[:0], 0, false, false, nil
	if e.outcomes > 0 {
		e.stopped = len(e.waiting) > 0 && e.outcomes >= MaxOutcomes
		if e.stopped || len(e.waiting) == 0 {
			return false
		}
		next, _ := heap.Pop(&e.waiting).(*fork)
		e.queueSibling(next)
		for ; next != nil; next = next.parent {
			e.path = append(e.path, next)
		}
		slices.Reverse(e.path)
	}
	e.outcomes++
	e.running = true
	return true
}

func (e *Enumerator) queueSibling(f *fork) {
	if int(f.index)+1 == len(f.totals.list) {
		return
	}
	sibling := newFork(f.parent, f.totals, f.index+1)
	if sibling.cut && sibling.chance < negligible || e.floor > 0 && sibling.chance <= e.floor {
		return
	}
	heap.Push(&e.waiting, sibling)
	// One fork more than can be visited is kept, to show that the limit was met.
	if keep := MaxOutcomes - e.outcomes + 1; len(e.waiting) > keep+spareForks {
		slices.SortFunc(e.waiting, func(a, b *fork) int { return cmp.Compare(b.chance, a.chance) })
		clear(e.waiting[keep:])
		e.waiting, e.floor = e.waiting[:keep], e.waiting[keep-1].chance
	}
}

// Roll gives the total that this run is to try. It fails if the term's exact
// odds are too much work, or if the procedure does not repeat itself.
func (e *Enumerator) Roll(req Request) (Roll, error) {
	var last *fork
	if e.rolled > 0 {
		last = e.path[e.rolled-1]
	}
	if e.rolled == len(e.path) && e.rolled >= longRun && last.chance < negligible {
		e.looping, e.weight = true, nil
		return e.finisher.Roll(req)
	}
	t, err := e.totalsOf(req.Term)
	if err != nil {
		return Roll{}, err
	}
	if e.rolled == len(e.path) {
		e.path = append(e.path, newFork(last, t, 0))
		e.queueSibling(e.path[e.rolled])
	}
	f := e.path[e.rolled]
	if f.totals != t {
		return Roll{}, fault.New("the same dice led to different rolls, so the odds cannot be worked out").
			WithFix("look for a rule that remembers something from one command to the next")
	}
	e.rolled++
	e.weight = nil
	return Roll{Total: t.list[f.index].value}, nil
}

func (e *Enumerator) totalsOf(t Term) (*totals, error) {
	key := termKey{t.count, t.sides, modifiersText(t.modifiers, t.faces().high)}
	if known := e.totals[key]; known != nil {
		return known, nil
	}
	if e.totals == nil {
		work := &meter{maxOddsSteps}
		e.exact, e.totals = calculator[*big.Rat]{fractions{work}, work}, map[termKey]*totals{}
	}
	depths, lost := t.negligibleDepths()
	weights := e.exact.totals(t, depths)
	const totalSteps = 800
	if !e.exact.spend(len(weights.of), totalSteps) {
		return nil, tooMuchWork(t.String())
	}
	found := &totals{cut: lost > 0}
	for value, weight := range weights.all {
		approx, _ := weight.Float64()
		found.list = append(found.list, total{value, weight, approx})
	}
	slices.SortStableFunc(found.list, func(a, b total) int { return cmp.Compare(b.approx, a.approx) })
	e.totals[key] = found
	return found, nil
}

// Weight is the exact chance of the run just made, in a number that the caller
// may keep. It is 0 for a run given up as too long and too unlikely.
func (e *Enumerator) Weight() *big.Rat { return new(big.Rat).Set(e.runWeight()) }

func (e *Enumerator) runWeight() *big.Rat {
	if e.looping {
		return new(big.Rat)
	}
	if e.weight == nil {
		num, den := big.NewInt(1), big.NewInt(1)
		for _, f := range e.path {
			weight := f.totals.list[f.index].weight
			num.Mul(num, weight.Num())
			den.Mul(den, weight.Denom())
		}
		e.weight = new(big.Rat).SetFrac(num, den)
	}
	return e.weight
}

// Unvisited is the chance of all the outcomes not counted. When Next has
// returned false it is 0 if the answer is exact.
func (e *Enumerator) Unvisited() *big.Rat {
	return new(big.Rat).Sub(big.NewRat(1, 1), &e.visited)
}

// Outcomes is how many runs have been started.
func (e *Enumerator) Outcomes() int { return e.outcomes }

// Stopped reports that Next gave up at MaxOutcomes, with outcomes still to visit.
func (e *Enumerator) Stopped() bool { return e.stopped }

// forks is a heap with the likeliest on top, so that stopping early leaves the
// least unvisited.
type forks []*fork

func (h *forks) Len() int           { return len(*h) }
func (h *forks) Less(i, j int) bool { return (*h)[i].chance > (*h)[j].chance }
func (h *forks) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }

func (h *forks) Push(item any) {
	f, _ := item.(*fork)
	*h = append(*h, f)
}

func (h *forks) Pop() any {
	last := len(*h) - 1
	f := (*h)[last]
	(*h)[last], *h = nil, (*h)[:last]
	return f
}
