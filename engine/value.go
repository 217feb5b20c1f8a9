// Package engine keeps the state of a fight and runs a rulebook over it. It
// knows dice, hexes, combatants, conditions and the steps of a round, and no game.
//
// Modules declare rules; [Fight.Link] makes a [Book] of them; [Fight.Perform]
// runs an action, which fires hooks on a [Record]; [Fight.Commit] ends the
// command and gives its events and its [Change].
package engine

import (
	"math/big"
	"slices"
	"strconv"

	"houserule/engine/dice"
	"houserule/engine/hex"
	"houserule/engine/word"
)

// Kind says what a Value holds.
type Kind uint8

// The kinds of value.
const (
	KindNone Kind = iota
	KindFlag
	KindNumber
	KindHex
	KindText
	KindDice
	KindCombatant
	KindEntry
	KindList
	KindTable
	KindForeign
)

var kindNouns = [...]string{"nothing", "yes or no", "a number", "a hex", "text", "dice", "a combatant", "a named thing", "a list", "a table", "a script's own value"}

// String names the kind as an error message would.
func (k Kind) String() string { return kindNouns[k] }

// Value is an immutable piece of data. The zero Value is nothing. It is kept to
// four words, the most that Go passes in registers.
type Value struct {
	kind  Kind
	whole int
	ref   any // a string or a pointer, so that values compare with ==
}

// Pair is one field of a table value.
type Pair struct {
	Key   string
	Value Value
}

// Flag is yes or no.
func Flag(yes bool) Value {
	if yes {
		return Value{kind: KindFlag, whole: 1}
	}
	return Value{kind: KindFlag}
}

// Int is a whole number.
func Int(n int) Value { return Value{kind: KindNumber, whole: n} }

// Text is a piece of text.
func Text(text string) Value { return Value{kind: KindText, ref: text} }

// text is empty unless v is text.
func (v Value) text() string { text, _ := v.ref.(string); return text }

// Same is ==, but quicker for the flags and numbers that most cells hold.
func (v Value) Same(other Value) bool {
	return v.whole == other.whole && v.kind == other.kind && (v.ref == nil && other.ref == nil || v.ref == other.ref)
}

// Dice is a formula that has not been rolled.
func Dice(formula *dice.Formula) Value { return Value{kind: KindDice, ref: formula} }

// Hex is a place on the map, or nothing for hex 0.
func Hex(at hex.Hex) Value {
	if at == 0 {
		return Value{}
	}
	return Value{kind: KindHex, whole: int(at)}
}

// List takes ownership of items.
func List(items ...Value) Value { return Value{kind: KindList, ref: &items} }

// With is a list with one more item.
func (v Value) With(item Value) Value {
	items := v.Items()
	longer := make([]Value, len(items)+1)
	longer[copy(longer, items)] = item
	return List(longer...)
}

// Index finds the first of a list's items that is Equal to wanted, or gives -1.
func (v Value) Index(wanted Value) int {
	c := wanted.Combatant()
	for i, item := range v.Items() {
		if other := item.Combatant(); c != nil && other != nil {
			if c == other {
				return i
			}
		} else if wanted.Equal(item) {
			return i
		}
	}
	return -1
}

// Table takes ownership of pairs.
func Table(pairs ...Pair) Value { return Value{kind: KindTable, ref: &pairs} }

// Group is a list of combatants.
func Group(members []*Combatant) Value {
	items := make([]Value, len(members))
	for i, member := range members {
		items[i] = member.Value()
	}
	return List(items...)
}

// Foreign lets a script's host keep its own things among values. No field or stat accepts one.
func Foreign(held any) Value { return Value{kind: KindForeign, ref: held} }

// Held is the string or pointer in v, or what Foreign was given.
func (v Value) Held() any { return v.ref }

// Kind says what v holds.
func (v Value) Kind() Kind { return v.kind }

// None reports whether v is nothing.
func (v Value) None() bool { return v.kind == KindNone }

// Truth is false for nothing, no, zero, empty text and an empty list.
func (v Value) Truth() bool {
	switch v.kind {
	case KindNone, KindFlag, KindNumber:
		return v.whole != 0 || v.ref != nil
	case KindText:
		return v.text() != ""
	case KindList:
		return len(v.Items()) > 0
	default:
		return true
	}
}

// Int is a number rounded down, a hex's number, 1 for yes, and otherwise 0.
func (v Value) Int() int { return v.whole }

// Formula is nil unless v is dice.
func (v Value) Formula() *dice.Formula { formula, _ := v.ref.(*dice.Formula); return formula }

// Combatant is nil unless v is a combatant.
func (v Value) Combatant() *Combatant { c, _ := v.ref.(*Combatant); return c }

// Entry is nil unless v is an entry of the catalogue.
func (v Value) Entry() *Entry { entry, _ := v.ref.(*Entry); return entry }

// Items is a list's contents, which the caller must not change.
func (v Value) Items() []Value {
	if items, ok := v.ref.(*[]Value); ok {
		return *items
	}
	return nil
}

// Pairs is a table's contents, which the caller must not change.
func (v Value) Pairs() []Pair {
	if pairs, ok := v.ref.(*[]Pair); ok {
		return *pairs
	}
	return nil
}

// Field looks a key up in a table.
func (v Value) Field(key string) Value {
	for _, pair := range v.Pairs() {
		if pair.Key == key {
			return pair.Value
		}
	}
	return Value{}
}

// String is v as a referee would write it.
func (v Value) String() string {
	switch v.kind {
	case KindFlag:
		if v.whole != 0 {
			return "yes"
		}
		return "no"
	case KindNumber:
		if fraction, ok := v.ref.(*big.Rat); ok {
			return fraction.RatString()
		}
		return strconv.Itoa(v.whole)
	case KindHex:
		return hex.Hex(v.whole).String()
	case KindText:
		return v.text()
	case KindDice:
		return v.Formula().String()
	case KindCombatant:
		return v.Combatant().Name()
	case KindEntry:
		return v.Entry().Name()
	case KindList, KindTable:
		return word.Join(v.words(), "and")
	default:
		return "none"
	}
}

func (v Value) words() []string {
	var words []string
	for _, item := range v.Items() {
		words = append(words, item.String())
	}
	for _, pair := range v.Pairs() {
		words = append(words, pair.Key+" "+pair.Value.String())
	}
	return words
}

// Equal compares as a referee would: a hex equals its number, text is a name
// in any spelling, and a combatant, entry or dice equals its own name.
func (v Value) Equal(other Value) bool {
	switch {
	case v.Same(other):
		return true
	case v.kind == other.kind && (v.kind == KindCombatant || v.kind == KindFlag):
		return false
	case v.numeric() && other.numeric():
		return Compare(v, other) == 0
	case v.kind == KindText:
		return other.named(v.text())
	case other.kind == KindText:
		return v.named(other.text())
	case v.kind != other.kind:
		return false
	case v.kind == KindList:
		return slices.EqualFunc(v.Items(), other.Items(), Value.Equal)
	case v.kind == KindEntry:
		return v.Entry().answersTo(other.Entry().base.name)
	}
	return (v.kind == KindDice || v.kind == KindTable) && v.String() == other.String()
}

func (v Value) named(name string) bool {
	switch v.kind {
	case KindEntry:
		return v.Entry().answersTo(name)
	case KindText:
		return word.Same(v.text(), name)
	case KindDice, KindCombatant:
		return word.Same(v.String(), name)
	default:
		return false
	}
}
