package interp

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/command"
	"houserule/interp/internal/loader"
	"houserule/interp/internal/names"
	"houserule/interp/internal/render"
	"houserule/interp/internal/textfile"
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

// ShippedRules lists the presets, modules and house rules that are in the binary, with what each does.
func ShippedRules() (string, error) {
	g, err := New(Options{})
	if err != nil {
		return "", err
	}
	var rows [][]string
	for _, source := range loader.Shipped() {
		about, slot, err := g.loader.Describe(source)
		if err != nil {
			return "", err
		}
		heading := "Presets"
		switch {
		case source.IsLua():
			heading = "\nModules"
		case strings.Contains(source.Name(), "/"):
			heading = "\nHouse rules"
		}
		if !slices.ContainsFunc(rows, func(row []string) bool { return row[0] == heading }) {
			rows = append(rows, []string{heading})
		}
		if slot != "" {
			about += " (" + slot + ")"
		}
		rows = append(rows, []string{"  " + source.Name(), about})
	}
	return render.Columns(rows) + "\n", nil
}

// RuleText returns the text of a module, preset or rule file, with that of a shipped module's further files.
func RuleText(name string, options Options) (string, error) {
	source, err := loader.Finder{Folder: options.Folder, Personal: options.RulesFolder}.Find(name)
	if err != nil {
		return "", err
	}
	var whole strings.Builder
	for i, part := range source.Parts() {
		text, err := part.Read()
		if err != nil {
			return "", err
		}
		if i > 0 {
			fmt.Fprintf(&whole, "\n-- ==== %s ====\n", part)
		}
		whole.WriteString(text)
	}
	return fault.Printable(whole.String()), nil
}

// CopyRules copies a module, preset or house rule into options.Folder to be edited,
// and returns the files written, the one to use first. It overwrites nothing.
func CopyRules(name string, options Options) ([]string, error) {
	source, err := loader.Finder{Folder: options.Folder, Personal: options.RulesFolder}.Find(name)
	if err != nil {
		return nil, err
	}
	parts := source.Parts()
	paths := make([]string, len(parts))
	for i, part := range parts {
		if paths[i] = filepath.FromSlash(part.String()); i == 0 {
			paths[i] = filepath.Base(paths[i])
		}
		paths[i] = filepath.Join(options.Folder, paths[i])
		if _, err := os.Lstat(paths[i]); err == nil {
			return nil, fault.New("there is already a %s here", paths[i]).WithFix("rename or delete it first, if you want a fresh copy")
		}
	}
	for i, part := range parts {
		text, err := part.Read()
		if err != nil {
			return nil, err
		}
		if err := os.MkdirAll(filepath.Dir(paths[i]), 0o777); err != nil {
			return nil, textfile.Explain("write", paths[i], err)
		}
		if err := textfile.WriteAtomic(paths[i], []byte(text)); err != nil {
			return nil, err
		}
	}
	return paths, nil
}
