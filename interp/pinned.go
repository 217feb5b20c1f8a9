package interp

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"houserule/engine"
	"houserule/engine/dice"
	"houserule/interp/internal/command"
	"houserule/interp/internal/gamefile"
)

// mostPinnedFaces keeps a line of script short. Past it, a roll is pinned by its total.
const mostPinnedFaces = 100

// plainAnswer matches the answers that need no quotes.
var plainAnswer = regexp.MustCompile(`^(?i:y|ye|yes|n|no|default|-?\d+)$`)

// pinned gives a command with the step's dice and answers written out, in the place of any that it had.
func (s *step) pinned(text string) string {
	line, err := command.Parse(text)
	if err != nil {
		return text
	}
	line, _ = cutAnswered(line)
	if rolls := s.rolls(); rolls != nil {
		if full, changed := withRolled(line); changed {
			line, _ = command.Parse(full)
		}
		if bare, _, err := line.CutRolled(); err == nil {
			line = bare
		}
		text = line.Text() + " rolled"
		for _, roll := range rolls {
			text += " " + dice.PurposeWord(roll.Purpose) + " " + asTyped(roll)
		}
	} else {
		text = line.Text()
	}
	if s.answers != nil {
		text += " answered"
	}
	for _, answer := range s.answers {
		text += " " + answerWord(answer.Typed)
	}
	return text
}

func asTyped(roll engine.Rolled) string {
	if len(roll.Thrown) == 0 || len(roll.Thrown) > mostPinnedFaces || len(roll.Thrown) == 1 && roll.Thrown[0] == roll.Total {
		return strconv.Itoa(roll.Total)
	}
	return fmt.Sprint(roll.Thrown)
}

func answerWord(typed string) string {
	switch typed = strings.TrimSpace(typed); {
	case typed == "":
		return "default"
	case plainAnswer.MatchString(typed):
		return typed
	}
	return `"` + strings.ReplaceAll(typed, `"`, "'") + `"`
}

// cutAnswered takes "answered" and its answers off the end of a line.
func cutAnswered(line command.Line) (command.Line, []gamefile.Answer) {
	at := line.Index("answered")
	if at < 1 || line.Unforced().Starts("fix") { // those of a fix are its correction's
		return line, nil
	}
	var answers []gamefile.Answer
	for _, w := range line.From(at + 1).Words {
		switch {
		case w.Is(","):
		case w.Is("default"):
			answers = append(answers, gamefile.Answer{})
		case w.Quoted || plainAnswer.MatchString(w.Text):
			answers = append(answers, gamefile.Answer{Typed: w.Text})
		default:
			return line, nil
		}
	}
	if answers == nil {
		return line, nil
	}
	return line.To(at), answers
}

// prepareAnswered prepares a command that ends in its answers.
func (g *Game) prepareAnswered(whole, bare command.Line, answers []gamefile.Answer) (*prepared, error) {
	inner, err := g.prepare(strings.Repeat(" ", bare.Words[0].Column-1) + bare.Text())
	if err != nil {
		return nil, err
	}
	p := *inner
	p.text, p.answers = whole.Text(), answers
	return &p, nil
}

// answering runs a command whose rules may ask, and notes what they are told.
// An answer given beforehand goes to its own question, or to the next if it has none.
func (g *Game) answering(given []gamefile.Answer, run func() error) error {
	referee := g.fight.Ask
	if g.answers = nil; referee == nil && given == nil {
		return run()
	}
	given = slices.Clone(given)
	g.fight.Ask = func(question string) (typed string, err error) {
		at := slices.IndexFunc(given, func(a gamefile.Answer) bool { return a.Question == question || a.Question == "" })
		if at >= 0 {
			typed = given[at].Typed
			given = slices.Delete(given, at, at+1)
		} else if referee != nil {
			typed, err = referee(question)
		}
		g.answers = append(g.answers, gamefile.Answer{Question: question, Typed: typed})
		return typed, err
	}
	defer func() { g.fight.Ask = referee }()
	err := run()
	for _, answer := range given {
		if err == nil && answer.Question == "" {
			g.tell("warning", "no question was asked for the answer "+answerWord(answer.Typed))
		}
	}
	return err
}
