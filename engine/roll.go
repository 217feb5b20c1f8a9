package engine

import "houserule/engine/dice"

// Supplier offers dice from somewhere other than the generator: numbers that
// were typed, a prompt, or an enumerator.
type Supplier interface {
	// Take answers a request, or leaves it to the generator.
	Take(dice.Request) (roll dice.Roll, found bool, err error)
	// Mark and Reset let an attempt that is rolled back give its numbers back.
	Mark() int
	Reset(mark int)
}

// Rolled is one term of dice as it fell.
type Rolled struct {
	Dice    string `json:"dice"`
	Purpose string `json:"purpose"`
	Who     string `json:"who,omitempty"`
	Total   int    `json:"total"`
	// Thrown is each die in the order thrown. It is empty when only a sum was typed.
	Thrown []int `json:"thrown,omitempty"`
	Typed  bool  `json:"typed"`
}

// Seed restarts the generator.
func (f *Fight) Seed(seed int64) { f.generator = dice.Seeded(seed) }

// Supply sets who is asked for dice before the generator, and returns who was. Nil is nobody.
func (f *Fight) Supply(supplier Supplier) Supplier {
	was := f.supplier
	f.supplier = supplier
	return was
}

// Roll rolls dice for a purpose. Who may be nil.
func (f *Fight) Roll(formula *dice.Formula, purpose string, who *Combatant) (int, error) {
	if count, sides, plain := formula.Plain(); plain && f.unobserved() {
		return f.throw(count, sides), nil
	}
	request := dice.Request{Purpose: purpose, Own: f.running.added == 0}
	if who != nil {
		request.Who, request.Side = who.name, who.sheet.peek(slotSide).text()
	}
	return f.rollFor(formula, request)
}

func (f *Fight) rollFor(formula *dice.Formula, request dice.Request) (int, error) {
	total, err := formula.Roll((*source)(f), request)
	if max(total, -total) > maxNumber {
		return 0, tooLarge()
	}
	if err != nil && f.shaped.toBlame(err, formula.String()) {
		return 0, blame(err, f.shaped.by)
	}
	return total, err
}

// unobserved reports whether nobody will ask what dice are for, or how they fell.
func (f *Fight) unobserved() bool {
	return f.supplier == nil && !f.account.recording && f.Overspent() == nil
}

// throw is what the source does with plain dice that are unobserved.
func (f *Fight) throw(count, sides int) int {
	total := f.generator.Sum(count, sides)
	f.distrustWatch()
	f.thrown += total
	f.Spend(costOfRoll + costOfDie*count)
	return total
}

// RollAdded is Roll for dice that never take a bare typed number.
func (f *Fight) RollAdded(formula *dice.Formula, purpose string, who *Combatant) (int, error) {
	f.running.added++
	total, err := f.Roll(formula, purpose, who)
	f.running.added--
	return total, err
}

// Random is a number from 1 to sides, for a choice rather than a roll of the game.
func (f *Fight) Random(sides int) (int, error) {
	if sides >= 1 && sides <= dice.MaxSides && f.unobserved() {
		return f.throw(1, sides), nil
	}
	term, err := dice.NewTerm(1, sides, "")
	if err != nil {
		return 0, err
	}
	roll, err := (*source)(f).Roll(dice.Request{Term: term, Purpose: "random"})
	return roll.Total, err
}

// Thrown is a running sum of every term rolled. The difference across a roll is what its dice showed.
func (f *Fight) Thrown() int { return f.thrown }

// source is the one place that dice come from.
type source Fight

func (s *source) Roll(request dice.Request) (roll dice.Roll, err error) {
	f := (*Fight)(s)
	f.distrustWatch()
	if err := f.Overspent(); err != nil {
		return roll, err
	}
	found := false
	if f.supplier != nil {
		roll, found, err = f.supplier.Take(request)
	}
	if !found && err == nil {
		roll, err = f.generator.Throw(request.Term, f.account.recording)
	}
	f.thrown += roll.Total
	f.Spend(costOfRoll + costOfDie*roll.Effort(&request.Term))
	if err == nil && f.account.recording {
		f.recordRoll(request, roll)
	}
	return roll, err
}

// Roll rolls dice for a whole side.
func (s *Side) Roll(formula *dice.Formula, purpose string) (int, error) {
	f := s.sheet.fight
	return f.rollFor(formula, dice.Request{Purpose: purpose, Side: s.Name(), Own: f.running.added == 0})
}
