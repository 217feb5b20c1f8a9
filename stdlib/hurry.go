package stdlib

import (
	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/stdlib/internal/quick"
	"houserule/stdlib/internal/sandbox"
)

// Hurry runs Lua many times faster, with the same results, while the fight is not recording. An error
// then has no place or explanation: undo the work and run it again to get them.
func (rt *Runtime) Hurry(on bool) { rt.quick.Hurry(on) }

func (rt *Runtime) startQuickPath(rules, dice lua.LValue, fight *sandbox.Class) {
	rt.quick = quick.New(rt.vm, quick.Host{
		Fight: rt.fight, ToLua: rt.toLua,
		Stat: func(of engine.Owner, name string) *engine.Stat {
			if of == engine.OfCombatant && rt.combatants.Methods[name] != nil || of == engine.OfFight && (fight.Methods[name] != nil || fight.Fixed(name)) {
				return nil
			}
			return rt.fight.Book().Stat(of, name)
		},
		Field: func(name string) *engine.Field {
			if name == "cancelled" || rt.records.Methods[name] != nil {
				return nil
			}
			return rt.fight.Book().FindField(name)
		},
	})
	inRules := func(name string) *lua.LFunction { return sandbox.Member(rules, name).(*lua.LFunction) }
	for _, name := range []string{"watched", "is_condition", "is_action"} {
		rt.quick.Fix(inRules(name))
	}
	rt.quick.Shorten(inRules("fire"), rt.shortFire)
	rt.quick.Shorten(sandbox.Member(dice, "roll_until").(*lua.LFunction), rt.shortRollUntil)
	rt.quick.Shorten(sandbox.Builtin("math.random"), rt.shortRandom)
	for name, shortener := range rt.fightShortcuts() {
		rt.quick.Shorten(fight.Methods[name].(*lua.LFunction), shortener)
	}
	for _, methods := range []shorteners{rt.combatantShortcuts(), rt.recordShortcuts()} {
		for name, shortener := range methods {
			rt.quick.ShortenMethod(name, shortener)
		}
	}
}

// fromQuick is fromLua for a value of the quick path.
func (rt *Runtime) fromQuick(v quick.Value) (engine.Value, error) {
	if v.Kind() >= engine.KindRecord {
		return rt.fromLua(rt.quick.ToLua(v))
	}
	return v, nil
}
