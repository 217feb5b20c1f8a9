package interp

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/command"
	"houserule/interp/internal/gamefile"
	"houserule/interp/internal/loader"
	"houserule/interp/internal/render"
)

func init() {
	// These keep "rolled" to refuse it before they move: no rollback would bring them back.
	builtins["undo"] = builtin{usage: "undo", about: "Takes back the last command that changed anything.", prepare: simple((*Game).undo), aside: true, ownRolled: true}
	builtins["redo"] = builtin{usage: "redo", about: "Does again what was undone.", prepare: simple((*Game).redo), aside: true, ownRolled: true}
	builtins["why"] = builtin{usage: "why [all]", about: "Shows the working of the last command.", prepare: simple((*Game).why), aside: true}
	builtins["history"] = builtin{usage: "history [N|all]", about: "Numbers the latest commands, for fix.", prepare: simple((*Game).listHistory), aside: true}
}

// A step is a command that was carried out.
type step struct {
	command string
	folder  string // the whole path that its files were looked for in, if it names any
	answers []gamefile.Answer
	change  engine.Change

	told   []Event         // read through events
	unread json.RawMessage // the events of a resumed game, until they are wanted
}

// events gives what the command told. After a resume, each number in their Data is a float64.
func (s *step) events() []Event {
	if s.unread != nil {
		if json.Unmarshal(s.unread, &s.told) != nil {
			s.told = nil // the state does not depend on them
		}
		s.unread = nil
	}
	return s.told
}

func (s *step) rolls() []engine.Rolled {
	var rolls []engine.Rolled
	for _, event := range s.events() {
		rolls = append(rolls, event.Rolls...)
	}
	return rolls
}

// onlyRereads marks the note that rule files were read again, which there is no need to repeat.
func (s *step) onlyRereads() bool { return s.change.Empty() && strings.EqualFold(s.command, "reload") }

// A move is what one undo takes back: a command with the narration after it, or a fix.
type move struct {
	command string
	fix     bool
	at      int     // where its steps begin
	other   []*step // what stands there on the other side of the move
	before  int     // how many steps stood there when it was undone
}

// history has the steps in force, and the moves that can be undone and redone.
type history struct {
	opening      loader.Setup // the rules that the game began with
	done         []*step
	made, undone []*move
}

// add notes a step whose change has been made.
func (h *history) add(s *step) {
	if !s.change.Empty() {
		h.made, h.undone = append(h.made, &move{command: s.command, at: len(h.done)}), nil
	}
	h.done = append(h.done, s)
}

// replace puts other steps in the place of those from at onwards, as one move.
func (h *history) replace(fight *engine.Fight, command string, at int, steps []*step) {
	m := &move{command: command, fix: true, at: at, other: steps}
	h.swap(fight, m)
	h.made, h.undone = append(h.made, m), nil
}

func (h *history) swap(fight *engine.Fight, m *move) {
	out := slices.Clone(h.done[m.at:])
	unwind(fight, out)
	wind(fight, m.other)
	h.done, m.other = append(h.done[:m.at], m.other...), out
}

func unwind(fight *engine.Fight, steps []*step) {
	for _, s := range slices.Backward(steps) {
		fight.Undo(s.change)
	}
}

func wind(fight *engine.Fight, steps []*step) {
	for _, s := range steps {
		fight.Redo(s.change)
	}
}

// undo needs a move to have been made.
func (h *history) undo(fight *engine.Fight) *move {
	m := h.made[len(h.made)-1]
	h.swap(fight, m)
	m.before = len(h.done) - m.at
	h.made, h.undone = h.made[:len(h.made)-1], append(h.undone, m)
	return m
}

// redo needs a move to have been undone. Narration since the undo is kept.
func (h *history) redo(fight *engine.Fight) *move {
	m := h.undone[len(h.undone)-1]
	if m.fix {
		m.other = slices.Concat(m.other, h.done[min(m.at+m.before, len(h.done)):])
	} else {
		m.at = len(h.done)
	}
	h.swap(fight, m)
	h.made, h.undone = append(h.made, m), h.undone[:len(h.undone)-1]
	return m
}

// latest gives the events of the last step that had any.
func (h *history) latest() []Event {
	for _, s := range slices.Backward(h.done) {
		if events := s.events(); len(events) > 0 {
			return events
		}
	}
	return nil
}

func (g *Game) undo(rest command.Line) error {
	return g.travel(rest, gamefile.Undo, "Undone: ", g.history.made, g.history.undo)
}

func (g *Game) redo(rest command.Line) error {
	return g.travel(rest, gamefile.Redo, "Redone: ", g.history.undone, g.history.redo)
}

// travel saves an undo or a redo, and only then takes the last of its moves.
func (g *Game) travel(rest command.Line, kind, report string, moves []*move, take func(*engine.Fight) *move) error {
	if err := rest.Nothing(kind); err != nil {
		return err
	}
	if len(moves) == 0 {
		return fault.New("there is nothing to %s", kind)
	}
	if err := g.saveEntry(gamefile.Entry{Kind: kind, Step: gamefile.Step{Command: kind}}); err != nil {
		return err
	}
	m := take(g.fight)
	g.latest = g.history.latest()
	g.tell(kind, report+m.command)
	return nil
}

func (g *Game) listHistory(rest command.Line) error {
	const usualLength = 12
	count, err := strconv.Atoi(rest.Text())
	switch {
	case rest.Empty():
		count = usualLength
	case len(rest.Words) == 1 && rest.Starts("all"):
		count = len(g.history.done)
	case err != nil || count < 1:
		return rest.Blame(fault.New("how many commands?").WithFix(`as in "history 50" or "history all"`))
	}
	if len(g.history.done) == 0 {
		g.show("Nothing has happened yet.")
		return nil
	}
	if count < len(g.history.done) {
		g.show(`("history all" lists the earlier ones.)`)
	}
	g.tellHistory(count)
	return nil
}

// tellHistory lists the last commands, each with the first thing that it told.
func (g *Game) tellHistory(count int) {
	done := g.history.done
	width := len(strconv.Itoa(len(done)))
	for i := max(len(done)-count, 0); i < len(done); i++ {
		g.tell("history", fmt.Sprintf("%*d  %s", width, i+1, done[i].command))
		if told := sentences(done[i].events()); len(told) > 0 && told[0].Kind != "say" {
			indent := []engine.Span{{Text: strings.Repeat(" ", width+2)}}
			g.fight.Tell(Event{Kind: "history", Minor: true, Spans: append(indent, told[0].Spans...)})
		}
	}
}

// sentences joins the events that share a line, and leaves out those that are no sentence.
func sentences(events []Event) []Event {
	var lines []Event
	for i, event := range events {
		switch {
		case event.Kind == "text" || event.Kind == "warning" || len(event.Spans) == 0:
		case event.Kind == "round" && i+1 < len(events) && events[i+1].Kind == "step":
		case event.Continues && lines != nil:
			last := &lines[len(lines)-1]
			last.Spans = slices.Concat(last.Spans, []engine.Span{{Text: " "}}, event.Spans)
		default:
			lines = append(lines, Event{Kind: event.Kind, Spans: event.Spans})
		}
	}
	return lines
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
	g.show(render.Why(g.forScreen(g.latest), func(module string) bool { return all || g.rules.isHouseRule(module) }))
	return nil
}
