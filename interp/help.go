package interp

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"houserule/docs"
	"houserule/engine"
	"houserule/engine/fault"
	"houserule/engine/word"
	"houserule/interp/internal/command"
	"houserule/interp/internal/loader"
	"houserule/interp/internal/manual"
	"houserule/interp/internal/names"
	"houserule/interp/internal/phrase"
	"houserule/interp/internal/render"
)

func init() {
	builtins["help"] = builtin{usage: "help [TOPIC]", about: "Explains a command, verb, key, module or page of the manual.", prepare: simple((*Game).help), aside: true}
}

const (
	guidePage   = "playing.md" // its first section is what plain "help" prints
	modulesPage = "modules.md" // it has a section for each module
)

// An entry is something that can be typed, with each way to type it.
type entry struct {
	name, about string
	usages      []string
	aliases     []string
	module      string // empty for a builtin
}

// languageEntries are the commands that the table shares with .rules files.
var languageEntries = []entry{
	{name: "force", usages: []string{"force COMMAND"}, about: "Overrules a refusal, and says so."},
	{name: "print", usages: []string{"print EXPR"}, about: "Shows a value."},
	{name: "roll", usages: []string{"roll EXPR", "roll on TABLE [+N] [for NAME]"}, about: "Rolls dice, or on a table. Dice alone, such as 2d6+1, are a roll too."},
	{name: "say", usages: []string{`say "TEXT"`}, about: "Narrates, with each {EXPR} filled in."},
}

func actionEntries(book *engine.Book, commands bool) []entry {
	var entries []entry
	for _, action := range book.Actions() {
		if action.Command == commands && !action.Hidden {
			usages := strings.Split(command.Usage(action), "\n    or: ")
			entries = append(entries, entry{action.Origin.Name, action.About, usages, action.Aliases, action.Origin.Module})
		}
	}
	return sortedEntries(entries)
}

func sortedEntries(entries []entry) []entry {
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.name, b.name) })
	return entries
}

func (g *Game) commandEntries() []entry {
	entries := slices.Concat(languageEntries, actionEntries(g.fight.Book(), true))
	for name, b := range builtins {
		entries = append(entries, entry{name: name, about: b.about, usages: strings.Split(b.usage, " | ")})
	}
	return sortedEntries(entries)
}

func (g *Game) verbEntries() []entry { return actionEntries(g.fight.Book(), false) }

func (g *Game) keyEntries() []entry {
	var entries []entry
	for _, stat := range g.fight.Book().Stats(engine.OfCombatant) {
		if !stat.Hidden {
			entries = append(entries, entry{stat.Name, stat.About, []string{stat.Name + "="}, stat.Aliases, stat.Origin.Module})
		}
	}
	return sortedEntries(entries)
}

func (g *Game) conditionEntries() []entry {
	var entries []entry
	for _, condition := range g.fight.Book().Conditions() {
		if !condition.Hidden {
			entries = append(entries, entry{name: condition.Name, about: condition.About, usages: []string{"NAME is " + condition.Name}, module: condition.Origin.Module})
		}
	}
	return sortedEntries(entries)
}

func (g *Game) entries() []entry {
	return slices.Concat(g.commandEntries(), g.verbEntries(), g.keyEntries(), g.conditionEntries())
}

// helpLists are the topics that list others.
func (g *Game) helpLists() map[string]func() (string, error) {
	plain := func(text func() string) func() (string, error) {
		return func() (string, error) { return text(), nil }
	}
	list := func(entries func() []entry) func() (string, error) {
		return plain(func() string { return listEntries(entries()) })
	}
	lists := map[string]func() (string, error){
		"commands": list(g.commandEntries), "verbs": list(g.verbEntries), "keys": list(g.keyEntries),
		"conditions": list(g.conditionEntries), "pages": list(pageEntries), "modules": ShippedRules,
	}
	for _, category := range g.fight.Book().Categories() {
		if plural := phrase.Plural(category.Name); lists[plural] == nil {
			lists[plural] = plain(func() string { return listCategory(category) })
		}
	}
	return lists
}

func listCategory(category *engine.Category) string {
	var page render.Page
	page.Wrap(0, strings.Join(slices.Sorted(slices.Values(category.Names())), ", "))
	return cmp.Or(page.Text(), "The rules in force list none.")
}

func pageEntries() []entry {
	files, _ := fs.Glob(docs.Pages, "*.md") // the pattern is sound
	entries := make([]entry, len(files))
	for i, file := range files {
		text, _ := docs.Pages.ReadFile(file)
		entries[i] = entry{name: file, about: manual.Title(string(text))}
	}
	return entries
}

func (g *Game) moduleTopics() []string {
	topics := moduleNames(g.rules.Rules, engine.Settled, engine.Leaving, engine.Arriving)
	for _, source := range loader.Shipped() {
		topics = append(topics, source.Name())
	}
	return topics
}

func (g *Game) helpTopics() []string {
	topics := slices.Concat(slices.Collect(maps.Keys(g.helpLists())), g.moduleTopics())
	for _, e := range g.entries() {
		topics = append(append(topics, e.name), e.aliases...)
	}
	for _, page := range pageEntries() {
		topics = append(topics, strings.TrimSuffix(page.name, ".md"))
	}
	return slices.Compact(slices.Sorted(slices.Values(topics)))
}

func (g *Game) help(rest command.Line) error {
	text, err := g.helpOn(strings.ToLower(rest.Name()))
	if err == nil {
		g.show(strings.Trim(text, "\n"))
	}
	return rest.Blame(err)
}

func (g *Game) helpOn(typed string) (string, error) {
	if page, err := docs.Pages.ReadFile(cmp.Or(typed, guidePage)); err == nil {
		if typed == "" {
			return manual.FirstSection(string(page)), nil
		}
		return manual.Plain(string(page)), nil
	}
	topic, err := names.Among("help topic", typed, g.helpTopics())
	if err != nil {
		if verb := command.FindVerb(g.fight.Book(), command.Word{Text: typed}); verb != nil {
			return g.helpOn(verb.Origin.Name)
		}
		if section := findSection(typed); section != "" {
			return section, nil
		}
		if problem := fault.From(err); problem.Fix == "" {
			return "", problem.WithFix("try help commands, verbs, keys, modules or pages")
		}
		return "", err
	}
	return g.explainTopic(topic)
}

// explainTopic gives all that goes by one name, since "move" is both a verb and a key.
func (g *Game) explainTopic(topic string) (string, error) {
	var parts []string
	if list := g.helpLists()[topic]; list != nil {
		text, err := list()
		if err != nil {
			return "", err
		}
		parts = append(parts, text)
	}
	for _, e := range g.entries() {
		if e.name == topic || slices.Contains(e.aliases, topic) {
			parts = append(parts, e.describe())
		}
	}
	if slices.Contains(g.moduleTopics(), topic) {
		text, err := g.explainModule(topic)
		if err != nil {
			return "", err
		}
		parts = append(parts, text)
	}
	if page, err := docs.Pages.ReadFile(topic + ".md"); err == nil && parts == nil {
		return manual.Plain(string(page)), nil
	} else if err == nil {
		parts = append(parts, `The manual has a page on it: "help `+topic+`.md".`)
	}
	return strings.Join(parts, "\n\n"), nil
}

// explainModule lists the options and rules of one that is in force.
func (g *Game) explainModule(name string) (string, error) {
	var rows [][]string
	for _, module := range g.rules.Modules {
		if module.Name == name {
			rows = g.describeModule(module, true)
		}
	}
	text := render.Columns(rows)
	if rows == nil {
		about, _, err := g.describeShipped(name)
		if err != nil {
			return "", err
		}
		text = name + "  " + about + "\nSay \"use " + name + "\" to play by it, and \"rules\" to see what is in force."
	}
	if section := sectionOf(modulesPage, name); section != "" {
		text += "\n\n" + section
	}
	return text, nil
}

func (g *Game) describeShipped(name string) (about, slot string, err error) {
	shipped := loader.Shipped()
	return g.loader.Describe(shipped[slices.IndexFunc(shipped, func(source loader.Source) bool { return source.Name() == name })])
}

// findSection looks through the manual for a heading.
func findSection(heading string) string {
	for _, page := range pageEntries() {
		if section := sectionOf(page.name, heading); section != "" {
			return section
		}
	}
	return ""
}

func sectionOf(page, heading string) string {
	text, _ := docs.Pages.ReadFile(page) // a missing page has no sections
	return manual.Section(string(text), heading)
}

func (e entry) meaning() string {
	if e.aliases == nil {
		return e.about
	}
	return strings.TrimSuffix(e.about, ".") + ". Also: " + word.Join(e.aliases, "or") + "."
}

func (e entry) describe() string {
	const indent = 4
	var page render.Page
	for _, usage := range e.usages {
		page.Break()
		page.Wrap(2*indent, usage)
	}
	page.Break()
	page.Tab(indent)
	page.Wrap(indent, e.meaning())
	return page.Text()
}

func listEntries(entries []entry) string {
	indent := 0
	for _, e := range entries {
		indent = max(indent, len(e.name)+2)
	}
	var page render.Page
	for _, e := range entries {
		page.Break()
		page.Write(e.name)
		page.Tab(indent)
		page.Wrap(indent, e.about)
	}
	return page.Text()
}
