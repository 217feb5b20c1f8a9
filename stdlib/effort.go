package stdlib

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine"
	"houserule/engine/fault"
)

// What passing between Lua and the game costs, in the engine's steps of work.
const (
	costOfPrimitive = 2
	costOfItem      = 4  // of a list, either way
	costOfField     = 12 // of a table, either way
	costOfTable     = 32
	costOfFraction  = 40
	costOfName      = 50 // that is weighed as a suggestion
	costOfFault     = 5000
	costOfFile      = 5000
	costOfCommand   = 200
	costOfLetter    = 20 // of a command, or of dice
)

// settle ends a call from Lua into the game, and stops a command that has used up its allowance.
func (rt *Runtime) settle(result lua.LValue, err error) (lua.LValue, error) {
	if err != nil {
		return result, rt.failed(err)
	}
	return result, rt.fight.Overspent()
}

// failed charges for an error, since most come with a search for a suggestion,
// and moves the blame for a runaway from the shipped rules to the line that called them.
func (rt *Runtime) failed(err error) error {
	if _, refused := errors.AsType[*engine.Refusal](err); !refused {
		rt.fight.Spend(costOfFault)
	}
	if overspent := rt.fight.Overspent(); overspent != nil && !fault.IsLimit(err) {
		return overspent
	}
	if rt.host.Shipped == nil || !fault.IsLimit(err) || rt.host.Shipped(rt.vm.Where().File) {
		return err
	}
	return fault.Unplaced(err, rt.host.Shipped)
}
