package interp

import (
	"fmt"
	"strings"

	"houserule/engine"
	"houserule/interp/internal/command"
	"houserule/interp/internal/loader"
	"houserule/interp/internal/names"
	"houserule/interp/internal/render"
)

func init() {
	builtins["rules"] = builtin{
		usage: "rules [all|MODULE]", about: "Lists the modules in force with their changed options, or every option and rule.",
		prepare: simple((*Game).listRules), aside: true,
	}
}

func (g *Game) listRules(rest command.Line) error {
	only := ""
	if !rest.Empty() && !rest.Starts("all") {
		var err error
		if only, err = names.Among("module in force", rest.Name(), moduleNames(g.rules.Rules, engine.Settled, engine.Leaving, engine.Arriving)); err != nil {
			return rest.Blame(err)
		}
	}
	var rows [][]string
	for _, module := range g.rules.Modules {
		if only == "" || module.Name == only {
			rows = append(rows, g.describeModule(module, !rest.Empty())...)
		}
	}
	g.show(render.Columns(rows))
	return nil
}

func (g *Game) describeModule(module loader.Loaded, whole bool) [][]string {
	about := module.About + [...]string{"", " (until the round ends)", " (from the next round)"}[module.Tenure]
	if !module.Source.Shipped() {
		about = strings.TrimSpace(about + " (" + module.Source.String() + ")")
	}
	rows := [][]string{{module.Name, about}}
	for _, option := range g.rules.Book.Options(module.Name) {
		setting := fmt.Sprintf("  %s.%s = %s", module.Name, option.Name, option.Value)
		if !option.Value.Equal(option.Default) {
			rows = append(rows, []string{setting, fmt.Sprintf("%s (default %s)", option.About, option.Default)})
		} else if whole {
			rows = append(rows, []string{setting, option.About})
		}
	}
	for _, rule := range g.rules.Book.Rules() {
		if rule.Origin.Module == module.Name && (whole || g.rules.isHouseRule(module.Name)) {
			rows = append(rows, []string{fmt.Sprintf("  %q", rule.Origin.Name), fmt.Sprintf("on %s, %s", rule.Hook, rule.Origin.Place)})
		}
	}
	return rows
}
