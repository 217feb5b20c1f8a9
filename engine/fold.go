package engine

import (
	"cmp"
	"fmt"
	"slices"

	"houserule/engine/dice"
	"houserule/engine/fault"
)

// Operation is a way to contribute to a field. The engine folds them in this
// order, rounding down after Multiply, whatever order the rules ran in.
type Operation uint8

// The operations.
const (
	Set       Operation = iota // of several, the last loaded wins
	Add                        // to a number, or more dice to dice
	Modify                     // dice: put a modifier such as "!" on every term
	KeepBest                   // dice: roll so many times and keep the best
	KeepWorst                  // dice: the same, keeping the worst
	Multiply                   // of dice, only the dice and not what is added to them
	AtMost
	AtLeast
)

var operationWords = [...]string{"set to", "add", "modify with", "best of", "worst of", "multiply by", "at most", "at least"}

type contribution struct {
	slot      int
	operation Operation
	value     Value
	reason    int // its line in the account
	by        *Origin
}

// offered sums up a hook's contributions. Fields whose slots are 64 apart share a bit, which costs only time.
type offered struct {
	fields    uint64
	several   bool // a field has more than one, so their order matters
	unusual   bool // one does more than set, or add a whole number
	cancelled bool
}

func bitOf(field *Field) uint64 { return 1 << (field.slot & 63) }

// Accepts explains why a hook's field cannot take an operation, or returns nil.
func (h *Hook) Accepts(field *Field, operation Operation) error {
	if !field.takes {
		var open []string
		for _, other := range h.fields.all {
			if other.takes {
				open = append(open, other.Name)
			}
		}
		problem := fault.New("%s can be read in the %s hook, but not changed", field.Name, h.Name)
		return problem.WithFix("nothing can be changed in this hook").Suggesting("", open)
	}
	forDice := operation == Modify || operation == KeepBest || operation == KeepWorst
	if operation == Set || field.kind == KindDice || field.kind == KindNumber && !forDice {
		return nil
	}
	if field.kind == KindNumber {
		return fault.New("%s is a number, not dice", field.Name)
	}
	return fault.New("%s holds %s, so it can only be set", field.Name, field.kind)
}

// Contribute offers a value to a field of the hook that is firing.
func (r *Record) Contribute(field *Field, operation Operation, value Value) error {
	usual := value.Kind() == field.kind && value.Whole() && (operation == Set || operation == Add && value.Kind() == KindNumber)
	if !usual || r.hook == nil || !field.takes {
		var err error
		if value, err = r.operand(field, operation, value); err != nil {
			return err
		}
	}
	if operation == Add && value.Same(Int(0)) {
		return nil
	}
	f := r.fight
	f.Spend(costOfContribution + len(r.contributions)/inputsPerStep)
	r.contributions = append(r.contributions, contribution{})
	c := &r.contributions[len(r.contributions)-1] // filled in where it lies, which is much quicker than copying one
	c.slot, c.operation, c.value, c.reason, c.by = field.slot, operation, value, len(f.account.reasons), f.running.origin
	r.offered.several = r.offered.several || r.offered.fields&bitOf(field) != 0
	r.offered.fields |= bitOf(field)
	r.offered.unusual = r.offered.unusual || !usual || field.Late
	if f.account.recording && !field.Quiet {
		f.explain(r.hook, describe(field, operation, value))
	}
	return nil
}

// operand checks a contribution, and converts its value.
func (r *Record) operand(field *Field, operation Operation, value Value) (Value, error) {
	if r.hook == nil {
		return value, fault.New("only a rule on a hook can contribute to %s", field.Name).WithFix("assign to it instead")
	}
	if err := r.hook.Accepts(field, operation); err != nil {
		return value, err
	}
	operand := field
	switch {
	case operation == Modify:
		operand = &Field{Name: "a dice modifier", kind: KindText}
	case operation > Modify && field.kind != KindNumber:
		operand = &Field{Name: field.Name + " " + operationWords[operation], kind: KindNumber}
	}
	value, err := r.fight.book.convert(value, operand)
	if err == nil && value.None() {
		err = fault.New("there is no value to give %s", field.Name)
	}
	return value, err
}

func describe(field *Field, operation Operation, value Value) string {
	switch operation {
	case Add:
		return field.Name + " " + signed(value)
	case Multiply:
		return fmt.Sprintf("%s x%s", field.Name, value)
	default:
		return fmt.Sprintf("%s %s %s", field.Name, operationWords[operation], value)
	}
}

// Cancel stops whatever the firing hook is about. Its other rules still run.
func (r *Record) Cancel() error {
	if r.hook == nil {
		return fault.New("only a rule on a hook can cancel")
	}
	if r.hook.Cancels == "" {
		return fault.New("the %s hook tells what has already happened, so it cannot be cancelled", r.hook.Name)
	}
	r.fight.Spend(costOfContribution)
	r.fight.account.told++
	r.offered.cancelled = true
	r.fight.explain(r.hook, "cancelled")
	return nil
}

func foldOrder(a, b contribution) int {
	if a.operation == Modify && b.operation == Modify {
		return -cmp.Compare(a.value.text(), b.value.text()) // rerolls come before explosions
	}
	return int(a.operation) - int(b.operation)
}

func (r *Record) foldAll(hook *Hook) error {
	simple := !r.offered.unusual && !r.offered.several && !r.fight.account.recording
	for _, field := range hook.folded {
		value := &r.values[field.slot]
		if value.None() {
			*value, r.filled = field.blank, append(r.filled, field.slot)
		}
		if field.kind == KindNumber && (value.Kind() != KindNumber || !value.Whole()) {
			simple = false
		}
	}
	if simple {
		return r.foldSimply()
	}
	if r.offered.several && !slices.IsSortedFunc(r.contributions, foldOrder) {
		slices.SortStableFunc(r.contributions, foldOrder)
	}
	for _, field := range hook.folded {
		if opening := r.values[field.slot]; r.offered.fields&bitOf(field) != 0 || opening.Kind() == KindNumber && !opening.Whole() {
			if _, err := r.Settle(field, opening); err != nil {
				return err
			}
		}
	}
	return nil
}

// foldSimply is for when no field has more than one contribution, which sets it or adds a whole number to another.
func (r *Record) foldSimply() error {
	for i := range r.contributions {
		c := &r.contributions[i]
		if value := &r.values[c.slot]; c.operation == Set {
			*value = c.value
		} else if sum := value.Int() + c.value.Int(); max(sum, -sum) <= maxNumber {
			*value = Int(sum)
		} else {
			return tooLarge()
		}
	}
	return nil
}

// Settle folds the latest hook's contributions to a field over an opening
// value, and stores the result. An action calls it for a Late field.
func (r *Record) Settle(field *Field, opening Value) (Value, error) {
	value, terms := opening, 0
	var overridden *contribution
	var err error
	r.fight.Spend(len(r.contributions))
	for i := range r.contributions {
		c := &r.contributions[i]
		if c.slot != field.slot {
			continue
		}
		if c.operation == Set {
			r.fight.account.override(overridden)
			value, overridden = c.value, c
		} else if value, err = c.applyTo(value); err != nil {
			return value, blame(err, c.by)
		}
		if value.Kind() == KindDice {
			r.fight.shaped = shapedDice{value.Formula(), c.by}
		}
		if terms++; terms == 1 && c.operation != Set && opening.Truth() {
			terms++
		}
	}
	if value.Kind() == KindNumber {
		value = Int(value.Int())
	}
	r.put(field, value)
	if terms > 1 && r.fight.account.recording && !field.Quiet && field.kind != KindFlag {
		r.fight.explain(nil, fmt.Sprintf("so %s is %s", field.Name, value))
	}
	return value, nil
}

// Multiplier is the product of the latest hook's multiplications of a field.
func (r *Record) Multiplier(field *Field) (Value, error) {
	product := Int(1)
	r.fight.Spend(len(r.contributions))
	for _, c := range r.contributions {
		if c.slot == field.slot && c.operation == Multiply {
			var err error
			if product, err = Calculate(product, '*', c.value); err != nil {
				return product, err
			}
		}
	}
	return product, nil
}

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

func (c *contribution) applyTo(value Value) (Value, error) {
	switch {
	case value.Kind() == KindDice:
		formula, err := c.applyToDice(value.Formula())
		if err == nil {
			err = formula.Err()
		}
		return Dice(formula), err
	case c.operation == Add && value.None():
		return c.value, nil
	case value.None():
		return value, nil
	case c.operation == Add:
		return Calculate(value, '+', c.value)
	case c.operation == Multiply:
		return Calculate(value, '*', c.value)
	case c.operation == AtMost && Compare(value, c.value) > 0, c.operation == AtLeast && Compare(value, c.value) < 0:
		return c.value, nil
	}
	return value, nil
}

func (c *contribution) applyToDice(formula *dice.Formula) (*dice.Formula, error) {
	const mostTries = 100
	switch n := c.value.Int(); c.operation {
	case Add:
		return formula.Plus(c.value.Formula()), nil
	case Modify:
		return formula.Modified(c.value.text())
	case Multiply:
		return formula.TimesDice(c.value.Rat()), nil
	case KeepBest, KeepWorst:
		if n < 1 || n > mostTries {
			return nil, fault.New("dice cannot be rolled %d times to keep one", n).WithFix("use 1 to %d", mostTries)
		}
		if c.operation == KeepBest {
			return formula.BestOf(n), nil
		}
		return formula.WorstOf(n), nil
	case AtMost:
		return dice.Apply(dice.Min, formula, dice.Constant(n)), nil
	default:
		return dice.Apply(dice.Max, formula, dice.Constant(n)), nil
	}
}
