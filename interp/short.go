package interp

import (
	"slices"
	"strings"

	"houserule/engine/fault"
	"houserule/engine/word"
	"houserule/interp/internal/command"
	"houserule/interp/internal/expr"
	"houserule/interp/internal/names"
)

// unsaidVerb is the verb of a line that has only names and numbers. The rules say what it does.
const unsaidVerb = "go"

// helpCommand is the one command that a verb may follow.
const helpCommand = "help"

// otherWords are what people try first, in other programs' habits.
var otherWords = map[string]string{"?": "help", "exit": "quit"}

// spellOut completes a command or verb that was cut short, and puts in the
// words that the short way leaves out. A name always wins over either.
func (g *Game) spellOut(line command.Line) (full command.Line, changed bool, err error) {
	switch {
	case line.Empty():
		return line, false, nil
	case line.Starts("force"):
		forced := slices.IndexFunc(line.Words, func(w command.Word) bool { return !w.Is("force") })
		if forced < 0 {
			return line, false, nil
		}
		rest, changed, err := g.spellOut(line.From(forced))
		return line.Splice(forced, rest), changed, err
	case g.isCommand(line) || expr.StartsWithDice(line.Text()):
		return line, false, nil
	}
	actors := 1
	for len(line.Words) > actors+1 && (line.Words[actors].Is(",") || line.Words[actors].Is("and")) {
		actors += 2
	}
	first := line.Words[0]
	hasVerb := actors < len(line.Words) && command.FindVerb(g.fight.Book(), line.Words[actors]) != nil
	switch {
	case hasVerb && !strings.EqualFold(first.Text, helpCommand[:min(len(first.Text), len(helpCommand))]):
		return line, false, nil
	case names.Mentioned(g.fight, first.Text):
		if hasVerb {
			return line, false, nil
		}
		return g.spellOutAction(line, actors)
	}
	name, err := g.commandBegunBy(first)
	if name == "" || hasVerb && name != helpCommand {
		return line, false, err
	}
	full, _, err = g.spellOut(line.Respell(0, name))
	return full, true, err
}

func (g *Game) isCommand(line command.Line) bool {
	if _, ok := findBuiltin(line); ok || slices.ContainsFunc(command.Words(), line.Words[0].Is) {
		return true
	}
	action := command.FindCommand(g.fight.Book(), line.Words[0])
	return action != nil && !action.Hidden
}

// commandBegunBy gives "" for a word that begins no command. A file is written only by a command typed in full.
func (g *Game) commandBegunBy(typed command.Word) (string, error) {
	if name := otherWords[strings.ToLower(typed.Text)]; builtins[name].prepare != nil && !typed.Quoted {
		return name, nil
	}
	if command.FindVerb(g.fight.Book(), typed) != nil {
		return "", nil
	}
	name, err := begunBy(typed, g.commandNames())
	if name == "export" {
		return "", typed.Blame(fault.New("export writes a file, so it is not cut short").WithFix("type it in full"))
	}
	return name, err
}

func begunBy(typed command.Word, known []string) (string, error) {
	var found []string
	for _, name := range known {
		if !typed.Quoted && strings.HasPrefix(name, strings.ToLower(typed.Text)) && !slices.Contains(found, name) {
			found = append(found, name)
		}
	}
	switch len(found) {
	case 0:
		return "", nil
	case 1:
		return found[0], nil
	}
	slices.Sort(found)
	return "", typed.Blame(fault.New("%q could be %s", typed.Text, word.Join(found, "or")).WithFix("type more of it"))
}

// spellOutAction deals with a line whose first words name its actors, and which has no verb after them.
func (g *Game) spellOutAction(line command.Line, actors int) (command.Line, bool, error) {
	rest := line.From(actors)
	if rest.Empty() {
		return line, false, nil
	}
	if rest.Words[0].IsWhole() {
		return g.shortWay(line, actors, actors)
	}
	if _, _, err := names.Group(g.fight, line.To(actors+1).Name()); err == nil { // a name with a space in it
		return g.spellOutAction(line, actors+1)
	}
	if command.FindVerb(g.fight.Book(), rest.Words[0]) != nil {
		return line, false, nil
	}
	numberFollows := len(rest.Words) > 1 && rest.Words[1].IsWhole()
	isName := names.Mentioned(g.fight, rest.Words[0].Text)
	if numberFollows && isName {
		return g.shortWay(line, actors, actors+1)
	}
	if isName && (len(rest.Words) == 1 || rest.Words[1].Is("rolled")) {
		problem := fault.New("what does %s do to %s?", line.To(actors).Name(), rest.To(1).Name())
		return line, false, rest.Blame(problem.WithFix("add the total rolled, or put a verb between them"))
	}
	verb, err := begunBy(rest.Words[0], command.Names(g.fight.Book(), true))
	switch {
	case verb != "":
		return line.Respell(actors, verb), true, nil
	case err == nil && numberFollows && strings.ContainsAny(rest.Words[0].Text, "0123456789"):
		return g.shortWay(line, actors, actors+1) // so that the missing target is the error
	}
	return line, false, err
}

// shortWay reads NAME [TARGET] TOTAL [DAMAGE], given where the target and the total stand.
func (g *Game) shortWay(line command.Line, target, total int) (command.Line, bool, error) {
	if members, _, err := names.Group(g.fight, line.To(target).Name()); len(members) > 1 || err != nil && line.To(target).Index(",") > 0 {
		problem := fault.New("one total cannot stand for the attacks of several")
		return line, false, line.Blame(problem.WithFix("name one of them, or let the dice be rolled: %s %s", line.To(target).Text(), unsaidVerb))
	}
	if damage := total + 1; damage < len(line.Words) && line.Words[damage].IsWhole() {
		line = line.Insert(damage, "for")
	}
	return line.Insert(total, "total").Insert(target, unsaidVerb), true, nil
}

// withRolled reads the numbers that end "n 5 2" as dice, and gives the line in full.
func withRolled(line command.Line) (full string, changed bool) {
	if !line.Starts("n") && !line.Starts("next") && !line.Starts("start") || line.Index("rolled") > 0 {
		return "", false
	}
	from := len(line.Words)
	for line.Words[from-1].IsWhole() && !line.Words[from-2].Is("to") {
		from--
	}
	if from == len(line.Words) {
		return "", false
	}
	return line.To(from).Text() + " rolled " + line.From(from).Text(), true
}
