package engine

import (
	"slices"
	"strings"

	"houserule/engine/fault"
)

// A guard is one of a rule's When tests, with its names resolved.
type guard struct {
	key    string
	wanted Value

	field     *Field     // what is tested; if nil, stat is a stat of the fight
	condition *Condition // what a combatant in field must be
	stat      *Stat      // or must have
	negated   bool
	property  string // the field that an entry in field must have
}

func (b *Book) newGuard(hook *Hook, test Pair) (guard, error) {
	g := guard{key: test.Key, wanted: test.Value}
	var err error
	if g.field, err = hook.Field(test.Key); err != nil {
		if g.stat = b.Stat(OfFight, test.Key); g.stat == nil {
			return g, err
		}
		return g, nil
	}
	if category := b.categories.find(string(g.field.Type)); category != nil && category.fields.find(test.Value.text()) != nil {
		g.property = test.Value.text()
	}
	if g.field.kind != KindCombatant || test.Value.kind != KindText {
		return g, nil
	}
	var name string
	name, g.negated = strings.CutPrefix(test.Value.text(), "not ")
	if g.condition = b.conditions.find(name); g.condition == nil {
		if g.stat = b.Stat(OfCombatant, name); g.stat == nil {
			return g, fault.New("there is no condition or stat called %q", name).
				Suggesting(name, slices.Concat(b.statsOf[OfCombatant].names, b.conditions.names))
		}
	}
	return g, nil
}

func (g *guard) passes(r *Record) (bool, error) {
	if g.field == nil {
		value, err := r.fight.Get(g.stat)
		return g.accepts(value), err
	}
	value := r.Get(g.field)
	if entry := value.Entry(); entry != nil && g.property != "" {
		value, err := entry.Get(g.property)
		return value.Truth(), err
	}
	if g.condition == nil && g.stat == nil {
		return g.accepts(value), nil
	}
	c := value.Combatant()
	if c == nil {
		return g.negated, nil
	}
	if g.condition != nil {
		is, err := c.Is(g.condition)
		return is != g.negated, err
	}
	value, err := c.Get(g.stat)
	return value.Truth() != g.negated, err
}

// wantsSomethingGiven reports whether the guard fails unless a field or a combatant's cell has been filled.
func (g guard) wantsSomethingGiven() bool {
	switch {
	case g.field == nil || g.negated:
		return false
	case g.condition != nil:
		return g.condition.Test == nil
	case g.stat != nil:
		return g.stat.Derive == nil && !g.stat.Default.Truth()
	}
	return g.wanted.Truth() && g.field.Default.None() && g.wanted.kind != KindList
}

// lacking reports whether that field or cell is empty.
func (g *guard) lacking(r *Record) bool {
	value := r.values[g.field.slot]
	c, isCombatant := value.ref.(*Combatant)
	switch {
	case isCombatant && g.condition != nil:
		return !c.hasAny(g.condition.causes)
	case isCombatant && g.stat != nil:
		return !c.sheet.filled(g.stat.slot)
	}
	return value.None()
}

func (g *guard) accepts(value Value) bool {
	if g.wanted.kind == KindFlag {
		return value.Truth() == g.wanted.Truth()
	}
	return matches(value, g.wanted)
}

// String is the test as a .rules file would say it.
func (g *guard) String() string {
	switch {
	case g.wanted == Flag(true):
		return g.key
	case g.wanted == Flag(false):
		return "not " + g.key
	case g.property != "":
		return g.key + "." + g.property
	case g.field != nil && g.stat != nil && g.negated:
		return "not " + g.key + "." + g.stat.Name
	case g.field != nil && g.stat != nil:
		return g.key + "." + g.stat.Name
	case g.wanted.kind == KindList:
		return g.key + " is " + strings.Join(g.wanted.words(), " or ")
	}
	return g.key + " is " + g.wanted.String()
}
