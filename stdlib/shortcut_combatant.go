package stdlib

import (
	"houserule/engine"
	"houserule/stdlib/internal/quick"
)

// onCombatant shortens a method, if its names were found. Go inlines nothing into the closures of a function that it has
// itself inlined.
//
//go:noinline
func onCombatant(args []quick.Operand, found bool, do func(*engine.Combatant) (quick.Value, error)) quick.Shortcut {
	if !found {
		return nil
	}
	self := args[0].At
	return func() (quick.Value, error) {
		if c := self.Combatant(); c != nil {
			return do(c)
		}
		return unusual()
	}
}

func (rt *Runtime) combatantShortcuts() shorteners {
	return shorteners{
		"standing": func(args []quick.Operand) quick.Shortcut {
			return onCombatant(args, true, func(c *engine.Combatant) (quick.Value, error) { return engine.Flag(c.Standing()), nil })
		},
		"is": func(args []quick.Operand) quick.Shortcut {
			condition := named(args, 1, rt.fight.Book().Condition)
			return onCombatant(args, condition != nil, func(c *engine.Combatant) (quick.Value, error) {
				is, err := c.Is(condition)
				return engine.Flag(is), err
			})
		},
		"take": func(args []quick.Operand) quick.Shortcut {
			condition := named(args, 1, rt.fight.Book().Condition)
			return onCombatant(args, condition != nil, func(c *engine.Combatant) (quick.Value, error) { return engine.Flag(c.Take(condition)), nil })
		},
		"give": func(args []quick.Operand) quick.Shortcut {
			condition := named(args, 1, rt.fight.Book().Condition)
			return onCombatant(args, condition != nil && len(args) == 2, func(c *engine.Combatant) (quick.Value, error) {
				return quick.Value{}, c.Give(condition, 0)
			})
		},
		"stored": func(args []quick.Operand) quick.Shortcut {
			stat := rt.namedStat(engine.OfCombatant, args, 1)
			return onCombatant(args, stat != nil, func(c *engine.Combatant) (quick.Value, error) { return engine.Flag(c.Stored(stat)), nil })
		},
		"count": func(args []quick.Operand) quick.Shortcut {
			stat := rt.namedStat(engine.OfCombatant, args, 1)
			return onCombatant(args, stat != nil, func(c *engine.Combatant) (quick.Value, error) {
				list, err := c.Get(stat)
				return engine.Int(len(list.Items())), err
			})
		},
		"item": rt.withList(func(c *engine.Combatant, stat *engine.Stat, n engine.Value) (quick.Value, error) {
			if n.Kind() != engine.KindNumber || n.Int() != int(int32(n.Int())) {
				return unusual()
			}
			item, err := listItem(c, stat, n.Int())
			return rt.quick.Admit(item), err
		}),
		"insert":      rt.withList(rt.insertItem),
		"delete":      rt.withList(rt.deleteItem),
		"opposes":     rt.shortOpposes,
		"nearest_foe": rt.shortNearestFoe,
		"roll":        rt.shortRoll,
		"try":         rt.shortTry,
	}
}

// withList shortens a method that takes the name of a list, and a value.
func (rt *Runtime) withList(do func(*engine.Combatant, *engine.Stat, engine.Value) (engine.Value, error)) quick.Shortener {
	return func(args []quick.Operand) quick.Shortcut {
		stat := rt.namedStat(engine.OfCombatant, args, 1)
		return onCombatant(args, stat != nil && len(args) == 3, func(c *engine.Combatant) (quick.Value, error) {
			if !native(*args[2].At) {
				return unusual()
			}
			return do(c, stat, *args[2].At)
		})
	}
}

func (rt *Runtime) shortOpposes(args []quick.Operand) quick.Shortcut {
	without, ok := rt.namedConditions(args, 2)
	return onCombatant(args, ok, func(c *engine.Combatant) (quick.Value, error) {
		other := args[1].At.Combatant()
		if other == nil && !args[1].At.None() {
			return unusual()
		}
		return engine.Flag(other != nil && c.Opposes(other, without)), nil
	})
}

func (rt *Runtime) shortNearestFoe(args []quick.Operand) quick.Shortcut {
	without, ok := rt.namedConditions(args, 1)
	return onCombatant(args, ok, func(c *engine.Combatant) (quick.Value, error) {
		foe, err := c.NearestFoe(without)
		return foe.Value(), err
	})
}

func (rt *Runtime) shortRoll(args []quick.Operand) quick.Shortcut {
	if len(args) != 3 {
		return nil
	}
	purpose, ok := args[2].Name()
	return onCombatant(args, ok, func(c *engine.Combatant) (quick.Value, error) {
		formula := args[1].At.Formula()
		if args[1].At.Kind() == engine.KindText {
			formula, _ = rt.fight.Book().Formula(args[1].At.String())
		}
		if formula == nil {
			return unusual()
		}
		total, err := rt.fight.Roll(formula, purpose, c)
		return engine.Int(total), err
	})
}

func (rt *Runtime) shortTry(args []quick.Operand) quick.Shortcut {
	verb := named(args, 1, orNil(rt.fight.Book().Verb))
	return onCombatant(args, verb != nil && len(args)-2 <= len(verb.Fields()), func(c *engine.Combatant) (quick.Value, error) {
		if !allNative(args[2:]) {
			return unusual()
		}
		r := rt.fight.Begin(verb, c)
		if err := fill(r, verb.Fields(), args[2:]); err != nil {
			return quick.Value{}, err
		}
		if done, err := rt.perform(r, tried); !done {
			return quick.Value{}, err
		}
		return r.Value(), nil
	})
}
