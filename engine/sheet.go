package engine

import "strconv"

// All state is cells on sheets: one sheet for the fight, one for the map, and
// one for each side and combatant. Every write goes through put, so a log of
// writes is all that transactions, undo and the game file need.
type sheet struct {
	fight  *Fight
	id     string
	layout *layout
	cells  []Value
	owner  *Combatant // nil on the other sheets
}

// A layout gives each key a slot. It outlives rulebooks, which is how the stats
// of a dropped module are kept. A nil layout has numbers for keys.
type layout struct {
	slots map[string]int
	keys  []string
}

func newLayout(keys ...string) *layout {
	l := &layout{slots: map[string]int{}}
	for _, key := range keys {
		l.slot(key)
	}
	return l
}

func (l *layout) slot(key string) int {
	slot, ok := l.slots[key]
	if !ok {
		slot = len(l.keys)
		l.slots[key], l.keys = slot, append(l.keys, key)
	}
	return slot
}

func (l *layout) key(slot int) string {
	if l == nil {
		return strconv.Itoa(slot)
	}
	return l.keys[slot]
}

// A cell is a slot of a sheet, with a value that it had.
type cell struct {
	sheet *sheet
	slot  int
	value Value
}

func (s *sheet) peek(slot int) Value {
	if slot < len(s.cells) {
		return s.cells[slot]
	}
	return Value{}
}

// get reads a cell, and notes it as an input of any stat being derived.
func (s *sheet) get(slot int) Value {
	value := s.peek(slot)
	if watch := s.fight.watch; watch != nil {
		watch.inputs = append(watch.inputs, cell{s, slot, value})
	}
	return value
}

func (s *sheet) put(slot int, value Value) {
	old := s.peek(slot)
	if old == value {
		return
	}
	s.fight.distrustWatch()
	s.fight.log = append(s.fight.log, cell{s, slot, old})
	s.store(slot, value)
}

// store writes without logging, and keeps the fight's indexes true.
func (s *sheet) store(slot int, value Value) {
	if slot >= len(s.cells) {
		size := slot + 1
		if s.layout != nil {
			size = len(s.layout.keys)
		}
		s.cells = append(s.cells, make([]Value, size-len(s.cells))...)
	}
	old := s.cells[slot]
	s.cells[slot] = value
	if s.owner != nil && slot <= slotHex {
		s.fight.roster.reindex(s.owner, slot, old, value)
	}
}
