package interp

import (
	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/command"
	"houserule/interp/internal/render"
)

func init() {
	builtins["undo"] = builtin{usage: "undo", about: "Takes back the last command that changed anything.", prepare: simple((*Game).undo), aside: true}
	builtins["redo"] = builtin{usage: "redo", about: "Does again what was undone.", prepare: simple((*Game).redo), aside: true}
	builtins["why"] = builtin{usage: "why [all]", about: "Shows the working of the last command.", prepare: simple((*Game).why), aside: true}
}

// A step is a command that was carried out.
type step struct {
	command string
	events  []Event
	change  engine.Change
}

// history has the steps in force, and those undone since the last change.
type history struct {
	done   []step
	undone [][]step // each is a step that changed something, and the narration after it
}

func (h *history) add(s step) {
	if !s.change.Empty() {
		h.undone = nil
	}
	if !s.change.Empty() || len(s.events) > 0 {
		h.done = append(h.done, s)
	}
}

func (h *history) undo(fight *engine.Fight) (step, bool) {
	for i := len(h.done) - 1; i >= 0; i-- {
		if s := h.done[i]; !s.change.Empty() {
			fight.Undo(s.change)
			h.undone, h.done = append(h.undone, append([]step(nil), h.done[i:]...)), h.done[:i]
			return s, true
		}
	}
	return step{}, false
}

func (h *history) redo(fight *engine.Fight) (step, bool) {
	if len(h.undone) == 0 {
		return step{}, false
	}
	steps := h.undone[len(h.undone)-1]
	fight.Redo(steps[0].change)
	h.undone, h.done = h.undone[:len(h.undone)-1], append(h.done, steps...)
	return steps[0], true
}

func (g *Game) undo(rest command.Line) error {
	if err := rest.Nothing("undo"); err != nil {
		return err
	}
	s, ok := g.history.undo(g.fight)
	if !ok {
		return fault.New("there is nothing to undo")
	}
	if g.latest = nil; len(g.history.done) > 0 {
		g.latest = g.history.done[len(g.history.done)-1].events
	}
	g.tell("undo", "Undone: "+s.command)
	return nil
}

func (g *Game) redo(rest command.Line) error {
	if err := rest.Nothing("redo"); err != nil {
		return err
	}
	s, ok := g.history.redo(g.fight)
	if !ok {
		return fault.New("there is nothing to redo")
	}
	g.latest = s.events
	g.tell("redo", "Redone: "+s.command)
	return nil
}

// why lists the house rules that did not apply, and with "all" the shipped ones too.
func (g *Game) why(rest command.Line) error {
	all := rest.Starts("all")
	if all {
		rest = rest.From(1)
	}
	if err := rest.Nothing(builtins["why"].usage); err != nil {
		return err
	}
	if g.latest == nil {
		return fault.New("nothing has happened yet")
	}
	g.show(render.Why(g.latest, func(module string) bool { return all || g.rules.isHouseRule(module) }))
	return nil
}
