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
	// everNumber marks the slots that have held a number, which spares counting down conditions that never had a duration.
	everNumber []bool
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
		l.slots[key], l.keys, l.everNumber = slot, append(l.keys, key), append(l.everNumber, false)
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
	if s.fight.watch != nil {
		return s.getWatched(slot)
	}
	return s.peek(slot)
}

func (s *sheet) getWatched(slot int) Value {
	value := s.peek(slot)
	s.fight.noteReads(cell{s, slot, value})
	return value
}

// filled is get, for a caller that only asks whether there is anything in the cell.
func (s *sheet) filled(slot int) bool {
	if s.fight.watch != nil {
		s.getWatched(slot)
	}
	return slot < len(s.cells) && s.cells[slot].kind != KindNone
}

func (s *sheet) put(slot int, value Value) {
	if s.fight.watch != nil {
		s.fight.noteWrite(cell{s, slot, value})
	}
	old := s.peek(slot)
	if old.Same(value) {
		return
	}
	s.fight.log = append(s.fight.log, cell{s, slot, old})
	s.fight.hold(sizeOfCell + value.ownSize())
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
	switch {
	case s.owner == nil:
	case slot <= slotHex:
		s.fight.roster.reindex(s.owner, slot, old, value)
	case value.kind == KindNumber:
		s.layout.everNumber[slot] = true
	}
}
