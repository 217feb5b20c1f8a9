package engine

import (
	"slices"

	"houserule/engine/fault"
)

// A memo is a derived value with the cells it came from. It holds for as long
// as they do, so nothing has to remember to clear it.
type memo struct {
	stat   *Stat
	value  Value
	inputs []cell
	// If the inputs are all on the combatant's own sheet, its version spares looking at them.
	own     bool
	version uint
}

// A watch collects the inputs of the stat being derived.
type watch struct {
	inputs    []cell
	distrust  bool // it used something other than cells, such as the roster or dice
	depth     int
	enclosing *watch

	writes      bool // it is a Replay's, which may write
	outputs     []cell
	readsBefore []int // how many inputs came before each output
}

func (f *Fight) distrustWatch() {
	for w := f.watch; w != nil && !w.distrust; w = w.enclosing {
		w.distrust = true
	}
}

// noteReads gives up on remembering work that reads so much that checking it would cost as much as doing it.
func (f *Fight) noteReads(cells ...cell) {
	const mostInputs = 1000
	f.Spend(len(cells))
	if w := f.watch; len(w.inputs)+len(cells) > mostInputs {
		f.distrustWatch()
	} else {
		w.inputs = append(w.inputs, cells...)
	}
}

// current is a quick test, which a memo may fail and yet hold.
func (m *memo) current(stat *Stat, s *sheet) bool {
	return m.stat == stat && m.version == s.version && m.own
}

func (c *Combatant) derive(stat *Stat) (Value, error) {
	f := c.sheet.fight
	if stat.order >= len(c.memos) {
		c.memos = append(c.memos, make([]memo, max(stat.order+1, len(f.book.stats))-len(c.memos))...)
	}
	m := &c.memos[stat.order]
	if !m.current(stat, &c.sheet) {
		if f.Spend(len(m.inputs) / inputsPerStep); m.stat != stat || !unchanged(m.inputs) {
			return c.workOut(stat)
		}
		m.version = c.sheet.version
	}
	if f.watch != nil {
		f.noteReads(m.inputs...)
	}
	return m.value, nil
}

func (c *Combatant) workOut(stat *Stat) (Value, error) {
	f := c.sheet.fight
	w := &watch{enclosing: f.watch}
	if w.enclosing != nil {
		w.depth = w.enclosing.depth + 1
	}
	if w.depth > MaxNesting {
		return Value{}, fault.New("the stat %s is worked out from itself, or past the limit of %d stats inside one another", stat.Name, MaxNesting)
	}
	f.Spend(costOfAction)
	if err := f.Overspent(); err != nil {
		return Value{}, err
	}
	open, recording := f.records.used, f.Record(false)
	for len(f.spareInputs) <= w.depth {
		f.spareInputs = append(f.spareInputs, nil)
	}
	f.watch, w.inputs = w, f.spareInputs[w.depth][:0]
	value, err := stat.Derive(c)
	f.spareInputs[w.depth] = w.inputs
	f.watch, f.records.used = w.enclosing, open
	f.Record(recording) // its working would show only when it was not remembered
	if err == nil {
		value, err = f.book.convert(value, &stat.field)
	}
	if err != nil || w.distrust {
		return value, err
	}
	c.remember(stat, value, w.inputs)
	if f.watch != nil {
		f.noteReads(c.memos[stat.order].inputs...)
	}
	return value, nil
}

func (c *Combatant) remember(stat *Stat, value Value, inputs []cell) {
	const mostCompared = 100
	if len(inputs) < mostCompared { // stats that it read have often read the same cells
		all := inputs
		inputs = all[:0]
		for _, input := range all {
			if !slices.ContainsFunc(inputs, func(kept cell) bool { return kept.slot == input.slot && kept.sheet == input.sheet }) {
				inputs = append(inputs, input)
			}
		}
	}
	own := true
	for _, input := range inputs {
		if own = own && input.sheet == &c.sheet; own {
			c.sheet.layout.traits[input.slot].input = true
		}
	}
	c.memos[stat.order] = memo{stat, value, append(c.memos[stat.order].inputs[:0], inputs...), own, c.sheet.version}
}
