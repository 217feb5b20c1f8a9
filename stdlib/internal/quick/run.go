package quick

import (
	"errors"

	"houserule/engine"
	"houserule/stdlib/internal/sandbox"
)

type opcode uint8

// Each but the last two does the usual case, and leaves any other to the instruction's general way.
const (
	opMove opcode = iota
	opGet         // a field of a record, or a stat of a combatant
	opSet
	opEqual
	opLess
	opLessOrEqual
	opAdd
	opSubtract
	opShortcut
	opGeneral
	opExpand // a call that has not been made yet, and is compiled when it is
)

// An instruction works out a value, stores it unless out is nil, and goes on to yes or no by its truth.
// Going on to nil ends the routine.
type instruction struct {
	op       opcode
	a, b     *Value
	out      *Value
	yes, no  *instruction
	field    *engine.Field
	stat     *engine.Stat
	shortcut Shortcut
	general  func() (Value, error)
	expand   func(*instruction)
}

// Shortcut does what a function or method does with its usual arguments, and gives ErrUnusual for any others.
type Shortcut func() (Value, error)

// ErrUnusual sends a call the general way.
var ErrUnusual = errors.New("unusual arguments")

func (m *Machine) run(in *instruction) error {
	for in != nil {
		var v Value
		var err error
		if m.steps--; m.steps < 0 {
			if err = m.pace(); err != nil {
				return err
			}
		}
		switch in.op {
		case opMove:
			v = *in.a
		case opGet:
			if r, ok := in.a.Held().(*engine.Record); ok && in.field != nil {
				if v, ok = r.Read(in.field); !ok {
					goto general
				}
			} else if c, ok := in.a.Held().(*engine.Combatant); !ok || in.stat == nil {
				goto general
			} else if v, err = c.Get(in.stat); err != nil {
				return err
			}
			v = m.Admit(v)
		case opSet:
			if in.b.Kind() == engine.KindForeign {
				goto general
			} else if r, ok := in.a.Held().(*engine.Record); ok && in.field != nil {
				err = r.Write(in.field, *in.b)
			} else if c, ok := in.a.Held().(*engine.Combatant); ok && in.stat != nil {
				err = c.Set(in.stat, *in.b)
			} else {
				goto general
			}
		case opEqual:
			if !comparedAsIs(in.a, in.b) {
				goto general
			}
			v = engine.Flag(in.a.Same(*in.b))
		case opLess:
			if !small(in.a) || !small(in.b) {
				goto general
			}
			v = engine.Flag(in.a.Int() < in.b.Int())
		case opLessOrEqual:
			if !small(in.a) || !small(in.b) {
				goto general
			}
			v = engine.Flag(in.a.Int() <= in.b.Int())
		case opAdd:
			if !small(in.a) || !small(in.b) {
				goto general
			}
			v = engine.Int(in.a.Int() + in.b.Int())
		case opSubtract:
			if !small(in.a) || !small(in.b) {
				goto general
			}
			v = engine.Int(in.a.Int() - in.b.Int())
		case opShortcut:
			if v, err = in.shortcut(); err != nil && errors.Is(err, ErrUnusual) {
				goto general
			}
		case opGeneral:
			goto general
		case opExpand:
			in.expand(in)
			continue
		}
		goto done
	general:
		v, err = in.general()
	done:
		if err != nil {
			return err
		}
		if in.out != nil {
			*in.out = v
		}
		if Truth(v) {
			in = in.yes
		} else {
			in = in.no
		}
	}
	return nil
}

// comparedAsIs is false if dice may have to be compared as text, or a metamethod may have a say.
func comparedAsIs(a, b *Value) bool {
	return min(a.Kind(), b.Kind()) <= engine.KindNumber ||
		a.Kind() != engine.KindDice && b.Kind() != engine.KindDice && a.Kind() != engine.KindForeign
}

func (m *Machine) pace() error {
	m.steps = stepsPerPace
	if m.host.Fight.Overspent() != nil {
		return sandbox.ErrHurried
	}
	return m.vm.Pace(stepsPerPace)
}
