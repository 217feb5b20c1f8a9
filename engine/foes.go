package engine

import (
	"math"
	"slices"

	"houserule/engine/dice"
	"houserule/engine/hex"
)

const (
	// In a fight of more than crowd combatants, looking at every one of them for
	// each choice would make a round cost the square of their number.
	crowd = 32
	// Before it does so, NearestFoe makes this many guesses, or searches this many hexes out.
	mostGuesses  = 16
	nearbyRadius = 3
)

// standingWithout reports whether c is standing and has been given none of the
// conditions, nor any that implies one. It runs no condition's Test.
func (c *Combatant) standingWithout(conditions []*Condition) bool {
	c.sheet.fight.Spend(1 + len(conditions)/inputsPerStep)
	for _, condition := range conditions {
		if c.hasAny(condition.causes) {
			return false
		}
	}
	return c.Standing()
}

// Opposes reports whether other is on another side, and standing without the conditions.
func (c *Combatant) Opposes(other *Combatant, without []*Condition) bool {
	return other.Side() != c.Side() && other.standingWithout(without)
}

// NearestFoe picks the nearest that c opposes, at random among equals, or nil.
// Anyone who is off the map counts as farther than all who are on it.
func (c *Combatant) NearestFoe(without []*Condition) (*Combatant, error) {
	f := c.sheet.fight
	everyone := f.Combatants()
	if len(everyone) <= crowd {
		return c.nearestAmong(everyone, without)
	}
	if at := c.Hex(); at != 0 {
		if foe, err := c.nearestAmong(f.Near(at, nearbyRadius), without); foe != nil || err != nil {
			return foe, err
		}
		return c.nearestAmong(everyone, without)
	}
	for range mostGuesses {
		guess, err := f.pick(everyone)
		if err != nil || c.Opposes(guess, without) {
			return guess, err
		}
	}
	return c.nearestAmong(everyone, without)
}

func (c *Combatant) nearestAmong(others []*Combatant, without []*Condition) (*Combatant, error) {
	var room [crowd]*Combatant
	nearest, least, from := room[:0], math.MaxInt, c.Hex()
	c.sheet.fight.Spend(len(others) / inputsPerStep)
	for _, other := range others {
		if !c.Opposes(other, without) {
			continue
		}
		distance := math.MaxInt
		if from != 0 && other.Hex() != 0 {
			distance = hex.Distance(from, other.Hex())
		}
		if distance < least {
			nearest, least = nearest[:0], distance
		}
		if distance == least {
			nearest = append(nearest, other)
		}
	}
	return c.sheet.fight.pick(nearest)
}

// pick rolls only when there is a choice.
func (f *Fight) pick(among []*Combatant) (*Combatant, error) {
	switch len(among) {
	case 0:
		return nil, nil
	case 1:
		return among[0], nil
	}
	term, err := dice.NewTerm(1, len(among), "")
	if err != nil {
		return nil, err
	}
	roll, err := (*source)(f).Roll(dice.Request{Term: term, Purpose: "random"})
	if err != nil {
		return nil, err
	}
	return among[roll.Total-1], nil
}

// SidesLeft counts the sides that have someone standing without the conditions.
func (f *Fight) SidesLeft(without []*Condition) int {
	left := 0
	for _, side := range f.Sides() {
		if slices.ContainsFunc(side.members, func(c *Combatant) bool { return c.standingWithout(without) }) {
			left++
		}
	}
	return left
}

// EachActor calls do for everyone whose step it is (before the start, for
// everyone) and who is still standing without the conditions when reached. The
// records that one call opens are released before the next.
func (f *Fight) EachActor(without []*Condition, do func(*Combatant) error) error {
	step, open, started := f.Step(), f.records.used, f.Started()
	for _, c := range f.Combatants() {
		if !c.standingWithout(without) {
			continue
		}
		acts, err := f.actsIn(step, c)
		if err == nil && (acts || !started) {
			err = do(c)
			f.records.used = open
		}
		if err != nil {
			return err
		}
	}
	return nil
}
