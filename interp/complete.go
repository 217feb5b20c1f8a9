package interp

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"houserule/engine"
	"houserule/engine/word"
	"houserule/interp/internal/command"
	"houserule/interp/internal/names"
	"houserule/interp/internal/textfile"
)

// Complete lists the ways to finish the last word of a line. Each is to be put after head.
func (g *Game) Complete(text string) (head string, choices []string) {
	from := strings.LastIndexAny(text, " ,=") + 1
	head, begun := text[:from], text[from:]
	line, err := command.Parse(textfile.Plain(head))
	if err != nil {
		return head, nil
	}
	for _, choice := range g.choicesAfter(line, begun) {
		if strings.HasPrefix(word.Loose(choice), word.Loose(begun)) && Printable(choice) == choice {
			choices = append(choices, choice)
		}
	}
	for i, choice := range choices {
		switch {
		case strings.ContainsAny(choice, "./"+string(filepath.Separator)) && strings.Contains(choice, " "):
			choices[i] = `"` + choice + `"`
		case strings.HasSuffix(choice, "=") || strings.HasSuffix(choice, string(filepath.Separator)):
		default:
			choices[i] = strings.ReplaceAll(choice, " ", "-") + " "
		}
	}
	if choices == nil && line.Starts("add") {
		return head, []string{begun + " "} // a tab in a pasted stat line
	}
	slices.Sort(choices)
	return head, slices.Compact(choices)
}

func (g *Game) choicesAfter(line command.Line, begun string) []string {
	book := g.fight.Book()
	if line.Empty() {
		return slices.Concat(g.commandNames(), g.everyName())
	}
	line, _, _ = g.spellOut(line) // a line that makes no sense is left as it is
	if line.Starts("force") {
		return g.choicesAfter(line.From(1), begun)
	}
	if line.Starts("expect", "refused") {
		return g.choicesAfter(line.From(2), begun)
	}
	if action := command.FindCommand(book, line.Words[0]); action != nil {
		return g.choicesIn(action, nil, line.From(1))
	}
	if g.isCommand(line) {
		return g.choicesOfBuiltin(line, begun)
	}
	for at := 1; at < len(line.Words); at++ {
		if action := command.FindVerb(book, line.Words[at]); action != nil {
			actor, _ := names.One(g.fight, line.To(at).Name()) // a group has no items of its own
			return g.choicesIn(action, actor, line.From(at+1))
		}
	}
	verbs := command.Names(book, true)
	if last := line.Words[len(line.Words)-1]; last.Is(",") || last.Is("and") {
		return g.everyName()
	} else if begun == "" {
		return verbs
	}
	return slices.Concat(verbs, g.everyName())
}

// everyName has each combatant, each group that is numbered after one name, and each side.
func (g *Game) everyName() []string {
	var all []string
	for _, c := range g.fight.Combatants() {
		all = append(all, c.Name(), strings.TrimRight(c.Name(), "0123456789"))
	}
	for _, side := range g.fight.Sides() {
		all = append(all, side.Name())
	}
	return all
}

func (g *Game) choicesIn(action *engine.Action, actor *engine.Combatant, typed command.Line) []string {
	var choices []string
	for _, part := range command.NextParts(action, typed) {
		switch {
		case part.Word != "":
			choices = append(choices, part.Word)
		case part.Syntax == engine.SyntaxCombatant || part.Syntax == engine.SyntaxCombatants || part.Syntax == engine.SyntaxSide:
			choices = append(choices, g.everyName()...)
		case part.Syntax == engine.SyntaxItem && actor != nil:
			choices = slices.Concat(choices, actor.Items(), g.fight.Ground(actor.Hex()))
		case part.Syntax == engine.SyntaxWord && part.Field.Name == "goal":
			for _, step := range g.fight.Steps() {
				choices = append(choices, step.Field("name").String())
			}
		case part.Syntax == engine.SyntaxItem || part.Syntax == engine.SyntaxWord:
			choices = append(choices, g.catalogued(func(c *engine.Category) bool { return c.Items })...)
			if part.Syntax == engine.SyntaxWord {
				choices = append(choices, namesOfEntries(g.conditionEntries(), "")...)
			}
		default:
			choices = slices.Concat(choices, part.Choices, g.catalogued(func(c *engine.Category) bool { return c.Name == string(part.Syntax) }))
		}
	}
	return choices
}

func (g *Game) catalogued(wanted func(*engine.Category) bool) []string {
	var all []string
	for _, category := range g.fight.Book().Categories() {
		if wanted(category) {
			all = append(all, category.Names()...)
		}
	}
	return all
}

func namesOfEntries(entries []entry, ending string) []string {
	all := make([]string, len(entries))
	for i, e := range entries {
		all[i] = e.name + ending
	}
	return all
}

func (g *Game) choicesOfBuiltin(line command.Line, begun string) []string {
	name, first := strings.ToLower(line.Words[0].Text), len(line.Words) == 1
	switch {
	case name == "add" || name == "set":
		return g.choicesOfKeys(line, begun)
	case name == "help":
		return g.helpTopics()
	case name == "use":
		return append(g.moduleTopics(), g.fileNames(begun, ".rules", ".lua")...)
	case name == "drop" || name == "rules":
		return moduleNames(g.rules.Rules, engine.Settled, engine.Arriving)
	case name == "import":
		return g.fileNames(begun, ".csv")
	case name == "option" && first:
		return g.optionNames()
	case line.Starts("roll", "on"):
		var tables []string
		for _, table := range g.fight.Book().Tables() {
			tables = append(tables, table.Origin.Name)
		}
		return tables
	case line.Index("after") > 0:
		return g.choicesAfter(line.From(line.Index("after")+1), begun)
	case name == "fix" && !first:
		return g.choicesAfter(line.From(2), begun)
	}
	return g.choicesOfUsage(name, first)
}

// choicesOfUsage offers the plain words that may follow a builtin, and names if it takes any.
func (g *Game) choicesOfUsage(name string, first bool) []string {
	var choices []string
	for _, e := range g.commandEntries() {
		for _, usage := range e.usages {
			words := strings.Fields(strings.NewReplacer("[", "", "]", "").Replace(usage))
			if e.name != name || len(words) < 2 {
				continue
			}
			literal := words[1] == strings.ToLower(words[1])
			if literal && first {
				choices = append(choices, strings.Split(words[1], "|")...)
			} else if strings.Contains(usage, "NAME") || strings.Contains(usage, "EXPR") {
				choices = append(choices, g.everyName()...)
			}
		}
	}
	return choices
}

func (g *Game) optionNames() []string {
	var all []string
	for _, module := range g.rules.Modules {
		for _, option := range g.fight.Book().Options(module.Name) {
			all = append(all, module.Name+"."+option.Name)
		}
	}
	return all
}

// choicesOfKeys takes a key's values from the catalogue that is named like it.
func (g *Game) choicesOfKeys(line command.Line, begun string) []string {
	last := len(line.Words) - 1
	if line.Words[last].Is("=") || line.Words[last].Is(",") {
		for last > 1 && !line.Words[last].Is("=") {
			last--
		}
		key := line.Words[last-1]
		if key.Is("side") {
			return g.everyName()
		}
		return g.catalogued(func(c *engine.Category) bool {
			return key.Is(c.Name) || key.Is(c.Name+"s") || c.Templates && key.Is("kind") || c.Items && key.Is("gear")
		})
	}
	switch named := last > 1 || last == 1 && !line.Words[1].IsWhole(); {
	case named && (line.Index("=") > 0 || last < 3 && begun == strings.ToLower(begun) && !strings.ContainsAny(line.Text(), ":(")):
		return namesOfEntries(g.keyEntries(), "=")
	case named:
		return nil // a stat line
	case line.Starts("set"):
		return g.everyName()
	}
	return g.templateNames()
}

// fileNames lists the folders, and the files with one of the endings, in the folder that begun is in.
func (g *Game) fileNames(begun string, endings ...string) []string {
	typed, _ := filepath.Split(begun)
	folder := typed
	if !filepath.IsAbs(folder) {
		folder = filepath.Join(g.options.Folder, typed, ".")
	}
	listed, _ := os.ReadDir(folder) // a folder that cannot be read offers nothing
	var found []string
	for _, file := range listed {
		switch {
		case strings.HasPrefix(file.Name(), "."):
		case file.IsDir():
			found = append(found, typed+file.Name()+string(filepath.Separator))
		case slices.Contains(endings, strings.ToLower(filepath.Ext(file.Name()))):
			found = append(found, typed+file.Name())
		}
	}
	return found
}
