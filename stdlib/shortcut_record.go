package stdlib

import (
	"houserule/engine"
	"houserule/stdlib/internal/quick"
)

func (rt *Runtime) recordShortcuts() shorteners {
	all := shorteners{"fire": rt.shortFireOn, "settle": rt.shortSettle, "report": rt.shortReportOn}
	for name, operation := range contributions {
		all[name] = func(args []quick.Operand) quick.Shortcut { return rt.shortContribution(operation, args) }
	}
	return all
}

func (rt *Runtime) shortFireOn(args []quick.Operand) quick.Shortcut {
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
}

func (rt *Runtime) shortReportOn(args []quick.Operand) quick.Shortcut {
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
}

func (rt *Runtime) shortContribution(operation engine.Operation, args []quick.Operand) quick.Shortcut {
	field := named(args, 1, orNil(rt.fight.Book().FindField))
	if field == nil || len(args) != 3 {
		return nil
	}
	self, value := args[0].At, args[2].At
	return func() (quick.Value, error) {
		if r := self.Record(); r != nil && native(*value) {
			if own := r.Own(field); own != nil {
				return quick.Value{}, r.Contribute(own, operation, *value)
			}
		}
		return unusual()
	}
}

func (rt *Runtime) shortSettle(args []quick.Operand) quick.Shortcut {
	field := named(args, 1, orNil(rt.fight.Book().FindField))
	if field == nil || len(args) != 3 {
		return nil
	}
	return func() (quick.Value, error) {
		r, opening := args[0].At.Record(), *args[2].At
		if r == nil || !native(opening) || r.Own(field) == nil {
			return unusual()
		}
		value, err := r.Settle(r.Own(field), opening)
		return rt.quick.Admit(value), err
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
