package engine

import (
	"slices"

	"houserule/engine/fault"
)

// Owner says whose stat it is.
type Owner uint8

// The owners of stats.
const (
	OfCombatant Owner = iota
	OfSide
	OfFight
)

// Lifetime says when a stat goes back to its default, or a condition ends by itself.
type Lifetime uint8

// The lifetimes, shortest last.
const (
	Forever Lifetime = iota
	OneFight
	OneRound
)

// Stat declares a value that every combatant (or side, or the fight) has.
type Stat struct {
	Name    string
	Aliases []string
	About   string
	Type    Type
	Default Value
	Of      Owner
	Lasts   Lifetime
	// Hidden marks a module's own bookkeeping, which is left out of lists.
	Hidden bool
	Origin Origin

	// Derive works out a combatant's stat that has not been set. It must change nothing.
	Derive func(*Combatant) (Value, error)
	// Assign, if not nil, is called in place of storing a value.
	Assign func(*Combatant, Value) error
	// Read, if not nil, takes the raw word of key=word in place of reading it by Type.
	Read func(*Combatant, string) error
	// Changed, if not nil, is called after a value is stored.
	Changed func(*Combatant, Value) error

	field Field
	slot  int
	order int
}

// Order is the stat's place among the book's stats.
func (s *Stat) Order() int { return s.order }

func (s *sheet) read(stat *Stat) (Value, error) {
	value := s.get(stat.slot)
	switch {
	case value.kind == stat.field.kind && value.kind < KindCombatant:
		return value, nil
	case value.None() && stat.Derive != nil:
		return s.owner.derive(stat)
	case value.None():
		return stat.Default, nil
	case value.kind == KindCombatant && !value.Combatant().Present():
		return Value{}, nil
	case value.kind == KindList && stat.Type == TypeCombatants && s.fight.anyGone(value.Items()):
		return List(slices.DeleteFunc(slices.Clone(value.Items()), gone)...), nil
	case value.kind != stat.field.kind:
		// An entry is stored by name, and an edited rule file may have changed the stat's type.
		if converted, err := s.fight.book.convert(value, &stat.field); err == nil {
			return converted, nil
		}
		return stat.Default, nil
	}
	return value, nil
}

func (f *Fight) anyGone(members []Value) bool {
	f.Spend(len(members))
	return slices.ContainsFunc(members, gone)
}

func gone(member Value) bool { return member.Combatant() == nil || !member.Combatant().Present() }

func (s *sheet) write(stat *Stat, value Value) error {
	value, err := s.fight.book.convert(value, &stat.field)
	if err != nil {
		return err
	}
	if value.kind == KindNumber {
		value = Int(value.whole)
	}
	if stat.Assign != nil {
		return stat.Assign(s.owner, value)
	}
	s.put(stat.slot, storable(value))
	if stat.Changed != nil && !value.None() {
		return stat.Changed(s.owner, value)
	}
	return nil
}

// storable replaces entries by their names: state must not refer to a rulebook.
func storable(v Value) Value {
	if !holdsEntry(v) {
		return v
	}
	switch v.kind {
	case KindEntry:
		return Text(v.String())
	case KindList:
		items := slices.Clone(v.Items())
		for i := range items {
			items[i] = storable(items[i])
		}
		return List(items...)
	case KindTable:
		pairs := slices.Clone(v.Pairs())
		for i := range pairs {
			pairs[i].Value = storable(pairs[i].Value)
		}
		return Table(pairs...)
	default:
		return v
	}
}

func holdsEntry(v Value) bool {
	switch v.kind {
	case KindList:
		return slices.ContainsFunc(v.Items(), holdsEntry)
	case KindTable:
		return slices.ContainsFunc(v.Pairs(), func(pair Pair) bool { return holdsEntry(pair.Value) })
	default:
		return v.kind == KindEntry
	}
}

// A memo is a derived value with the cells it came from. It holds for as long
// as they do, so nothing has to remember to clear it.
type memo struct {
	stat   *Stat
	value  Value
	inputs []cell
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

func (m *memo) holds(stat *Stat) bool { return m.stat == stat && unchanged(m.inputs) }

func (c *Combatant) derive(stat *Stat) (Value, error) {
	f := c.sheet.fight
	if stat.order >= len(c.memos) {
		c.memos = append(c.memos, make([]memo, max(stat.order+1, len(f.book.stats))-len(c.memos))...)
	}
	m := &c.memos[stat.order]
	f.Spend(len(m.inputs) / inputsPerStep)
	if !m.holds(stat) {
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
		f.watch = w
		value, err := stat.Derive(c)
		f.watch, f.records.used = w.enclosing, open
		f.Record(recording) // its working would show only when it was not remembered
		if err == nil {
			value, err = f.book.convert(value, &stat.field)
		}
		if err != nil || w.distrust {
			return value, err
		}
		m = &c.memos[stat.order]
		*m = memo{stat, value, w.inputs}
	}
	if f.watch != nil {
		f.noteReads(m.inputs...)
	}
	return m.value, nil
}
