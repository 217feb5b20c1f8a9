package stdlib

import (
	"houserule/engine"
	"houserule/stdlib/internal/quick"
)

func (rt *Runtime) recordShortcuts() shorteners {
	all := shorteners{
		"fire": func(args []quick.Operand) quick.Shortcut {
			self, hook := args[0].At, named(args, 1, rt.fight.Book().Hook)
			if hook == nil {
				return nil
			}
			return func() (quick.Value, error) {
				r := self.Record()
				if r == nil {
					return unusual()
				}
				err := r.Fire(hook)
				return engine.Flag(!r.Cancelled()), err
			}
		},
		"settle": rt.withField(func(r *engine.Record, field *engine.Field, opening engine.Value) (quick.Value, error) {
			value, err := r.Settle(field, opening)
			return rt.quick.Admit(value), err
		}),
		"report": func(args []quick.Operand) quick.Shortcut {
			self, report := args[0].At, rt.shortReport(args[1:])
			if report == nil {
				return nil
			}
			return func() (quick.Value, error) {
				if self.Record() == nil {
					return unusual()
				}
				return report()
			}
		},
	}
	for name, operation := range contributions {
		all[name] = rt.withField(func(r *engine.Record, field *engine.Field, value engine.Value) (quick.Value, error) {
			return quick.Value{}, r.Contribute(field, operation, value)
		})
	}
	return all
}

// withField shortens a method that takes the name of a field, and a value.
func (rt *Runtime) withField(do func(*engine.Record, *engine.Field, engine.Value) (quick.Value, error)) quick.Shortener {
	return func(args []quick.Operand) quick.Shortcut {
		field := named(args, 1, orNil(rt.fight.Book().FindField))
		if field == nil || len(args) != 3 {
			return nil
		}
		self, value := args[0].At, args[2].At
		return func() (quick.Value, error) {
			if r := self.Record(); r != nil && plain(*value) {
				if own := r.Own(field); own != nil {
					return do(r, own, *value)
				}
			}
			return unusual()
		}
	}
}

// shortReport builds no text, as nothing is recorded.
func (rt *Runtime) shortReport(args []quick.Operand) quick.Shortcut {
	if len(args) == 0 {
		return nil
	}
	kind, ok := args[0].Name()
	if !ok {
		return nil
	}
	return func() (quick.Value, error) { return quick.Value{}, rt.fight.Report(kind, nil, "") }
}
