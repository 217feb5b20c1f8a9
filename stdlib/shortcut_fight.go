package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/stdlib/internal/quick"
)

func (rt *Runtime) fightShortcuts() shorteners {
	f := rt.fight
	always := func(shortcut quick.Shortcut) quick.Shortener {
		return func([]quick.Operand) quick.Shortcut { return shortcut }
	}
	return shorteners{
		"report":     rt.shortReport,
		"run":        rt.shortRun,
		"each_actor": rt.shortEachActor,
		"advance":    always(func() (quick.Value, error) { return engine.Flag(f.Advance()), nil }),
		"anyone_up": always(func() (quick.Value, error) {
			anyone, err := f.AnyoneUp()
			return engine.Flag(anyone), err
		}),
		"step_count": always(func() (quick.Value, error) { return engine.Int(len(f.Steps())), nil }),
		"step_field": func(args []quick.Operand) quick.Shortcut {
			name := named(args, 0, func(name string) (*string, error) { return &name, nil })
			if name == nil {
				return nil
			}
			return func() (quick.Value, error) { return rt.quick.Admit(f.Step().Field(*name)), nil }
		},
		"sides_left": func(args []quick.Operand) quick.Shortcut {
			without, ok := rt.namedConditions(args, 0)
			if !ok {
				return nil
			}
			return func() (quick.Value, error) { return engine.Int(f.SidesLeft(without)), nil }
		},
	}
}

func (rt *Runtime) shortRun(args []quick.Operand) quick.Shortcut {
	command := named(args, 0, orNil(rt.fight.Book().Command))
	if command == nil || len(args)-1 > len(command.Fields()) {
		return nil
	}
	return func() (quick.Value, error) {
		if !allPlain(args[1:]) {
			return unusual()
		}
		r := rt.fight.Begin(command, nil)
		err := fill(r, command.Fields(), args[1:])
		if err == nil {
			err = rt.fight.Perform(r)
		}
		return r.Value(), err
	}
}

func (rt *Runtime) shortEachActor(args []quick.Operand) quick.Shortcut {
	without, ok := rt.namedConditions(args, 1)
	if !ok || !args[0].Constant {
		return nil
	}
	fn, ok := rt.quick.ToLua(*args[0].At).(*lua.LFunction)
	if !ok {
		return nil
	}
	each := rt.withCombatant(fn)
	return func() (quick.Value, error) { return quick.Value{}, rt.fight.EachActor(without, each) }
}
