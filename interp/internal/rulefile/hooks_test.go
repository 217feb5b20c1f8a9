package rulefile_test

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"houserule/engine"
	"houserule/interp/internal/expr"
	"houserule/interp/internal/loader"
	"houserule/stdlib"
)

var update = flag.Bool("update", false, "rewrite docs/hooks.md")

const hooksIntroduction = `# Hooks

A hook is a moment at which [house rules](house-rules.md) run. A rule can read all of its hook's fields, as they
stood when the hook began, and change those in **bold**. In a name, a hyphen and an underscore are the same.

<!-- Made from the modules' declarations by: go test ./interp/internal/rulefile -run Hooks -update -->
`

func bookWith(t testing.TB, source loader.Source) *engine.Book {
	l := loader.New(engine.NewFight(1), stdlib.Host{}, "")
	l.Lua().Renew()
	rules, err := l.Build(loader.Request{Setup: loader.Setup{{Verb: "use", Sources: []loader.Source{source}}}})
	if err != nil {
		t.Fatal(err)
	}
	return rules.Book
}

type page struct{ strings.Builder }

func (p *page) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

func (p *page) row(cells ...string) { p.line("| %s |", strings.Join(cells, " | ")) }

func (p *page) table(headings ...string) {
	p.line("")
	p.row(headings...)
	p.line("%s|", strings.Repeat("|---", len(headings)))
}

func (p *page) hook(h *engine.Hook) {
	p.line("\n### %s\n\n%s", h.Name, h.About)
	if h.Extends != "" {
		p.line("It can also read all that [%[1]s](#%[1]s) has.", h.Extends)
	}
	if h.Cancels != "" {
		p.line("After `cancel`, %s.", h.Cancels)
	}
	if len(h.Reads)+len(h.Takes) > 0 {
		p.table("Field", "Holds", "Meaning")
	}
	for _, field := range h.Reads {
		p.row("`"+field.Name+"`", expr.Noun(field.Type), field.About)
	}
	for _, field := range h.Takes {
		p.row("**`"+field.Name+"`**", expr.Noun(field.Type), field.About)
	}
}

func inCore(origin engine.Origin) bool { return origin.Module == "" || origin.Module == "core" }

func (p *page) vocabulary(book *engine.Book) {
	p.line("\n## What a rule can ask about\n\nThese come with `core`. Other modules add their own.\n\n### A combatant's stats")
	p.table("Stat", "Holds", "Meaning")
	for _, stat := range book.Stats(engine.OfCombatant) {
		if stat.About != "" && inCore(stat.Origin) {
			p.row("`"+stat.Name+"`", expr.Noun(stat.Type), stat.About)
		}
	}
	p.line("\n### Conditions")
	p.table("Condition", "Meaning")
	for _, condition := range book.Conditions() {
		if !condition.Hidden && inCore(condition.Origin) {
			p.row("`"+condition.Name+"`", condition.About)
		}
	}
	p.line("\n### Things, and the last result")
	p.table("Field", "Holds", "Meaning")
	for _, category := range book.Categories() {
		for _, field := range category.AllFields()[1:] {
			p.row("`"+category.Name+"."+field.Name+"`", expr.Noun(field.Type), field.About)
		}
	}
	for _, field := range book.Results() {
		p.row("`last."+field.Name+"`", expr.Noun(field.Type), field.About)
	}
}

func TestHooksPage(t *testing.T) {
	const path = "../../../docs/hooks.md"
	var p page
	p.WriteString(hooksIntroduction)
	var described []string
	for _, source := range append([]loader.Source{loader.Start}, loader.Shipped()...) {
		if !source.IsLua() && source != loader.Start {
			continue
		}
		for _, module := range bookWith(t, source).Modules() {
			if len(module.Hooks) == 0 || slices.Contains(described, module.Name) {
				continue
			}
			described = append(described, module.Name)
			p.line("\n## Hooks of %s", module.Name)
			for i := range module.Hooks {
				p.hook(&module.Hooks[i])
			}
		}
	}
	p.vocabulary(bookWith(t, loader.Start))
	if *update {
		if err := os.WriteFile(path, []byte(p.String()), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(path); err != nil || string(saved) != p.String() {
		t.Error("docs/hooks.md is out of date; run: go test ./interp/internal/rulefile -run Hooks -update")
	}
}
