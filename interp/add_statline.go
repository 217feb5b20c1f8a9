package interp

import (
	"strconv"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/command"
	"houserule/interp/internal/names"
	"houserule/interp/internal/statline"
)

// prepareStatLine takes the printed line as the whole truth: the bestiary adds nothing to it unasked.
func (g *Game) prepareStatLine(rest command.Line) (func() error, error) {
	var name command.Word
	if _, err := strconv.Atoi(rest.To(1).Text()); err == nil && rest.From(1).Starts("as") {
		return nil, rest.Blame(fault.New("the number goes after the name, with the stat line").WithFix("as in: add as guard 4 Orcs: AC 6; HD 1; hp 5"))
	}
	if rest.Starts("as") {
		if len(rest.Words) < 3 {
			return nil, rest.Blame(fault.New("add as needs a name and then a stat line").WithFix("as in: add as guard 4 Orcs: AC 6; HD 1; hp 5"))
		}
		name, rest = rest.Words[1], rest.From(2)
		name.Text = strings.TrimSuffix(name.Text, ":")
	}
	printed, err := statline.Parse(rest.Text())
	if err != nil {
		return nil, rest.Blame(err)
	}
	column := rest.Words[0].Column
	if name.Text == "" {
		if name = (command.Word{Text: printedName(printed), Column: column}); name.Text == "" {
			return nil, rest.Blame(fault.New("this stat line names nobody").WithFix("write: add as NAME, and then the line"))
		}
		if err := g.checkName(name.Text, printed.Count > 1); err != nil {
			return nil, rest.Blame(fault.From(err).WithFix("write: add as NAME, and then the line"))
		}
	}
	keys := make([]command.Key, len(printed.Keys))
	for i, key := range printed.Keys {
		keys[i] = command.Key{Name: command.Word{Text: key.Name, Column: column}, Value: command.Word{Text: key.Value, Column: column}}
	}
	r, err := g.recruitLike(nil, name, printed.Count, keys)
	for _, hp := range printed.HitPoints {
		r.each = append(r.each, setting{stat: g.fight.Book().Stat(engine.OfCombatant, "hp"), value: command.Word{Text: strconv.Itoa(hp), Column: column}})
	}
	return func() error {
		if _, err := g.enlist(r); err != nil {
			return err
		}
		g.tellReadings(printed)
		return nil
	}, err
}

// printedName is one word, so that it can be typed without quotes.
func printedName(printed statline.Line) string {
	name := printed.Name
	if printed.Count > 1 {
		name = names.Singular(name)
	}
	return strings.Join(strings.Fields(name), "-")
}

func (g *Game) tellReadings(printed statline.Line) {
	var keys []string
	for _, key := range printed.Keys {
		if strings.ContainsAny(key.Value, " ,") {
			key.Value = `"` + key.Value + `"`
		}
		keys = append(keys, key.Name+"="+key.Value)
	}
	for _, text := range append([]string{"Read as " + strings.Join(keys, " ")}, printed.Readings...) {
		g.fight.Tell(Event{Kind: "reading", Minor: true, Spans: []engine.Span{{Text: text}}})
	}
}
