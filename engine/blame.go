package engine

import (
	"houserule/engine/dice"
	"houserule/engine/fault"
)

// shapedDice is the latest dice that a rule had a hand in, so that it can take the blame if they are too many to roll.
type shapedDice struct {
	formula *dice.Formula
	by      *Origin
}

func (s shapedDice) toBlame(err error, rolled string) bool {
	return s.formula != nil && fault.IsLimit(err) && s.formula.String() == rolled
}

func blame(err error, rule *Origin) error {
	problem := *fault.From(err)
	if rule == nil || problem.Place.File != "" {
		return err
	}
	problem.Place, problem.Cause = rule.Place, err
	return &problem
}
