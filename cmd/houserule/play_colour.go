package main

import (
	"os"
	"regexp"

	"github.com/mattn/go-runewidth"
	"github.com/muesli/termenv"

	"houserule/interp"
)

// painter uses only the terminal's own palette, which suits a light or a dark
// background alike. So the terminal is never asked about itself, which can take seconds.
func painter() func(interp.Tone, string) string {
	if os.Getenv("NO_COLOR") != "" || os.Getenv("TERM") == "dumb" || !isTerminal(os.Stdout) {
		return func(_ interp.Tone, text string) string { return text }
	}
	if _, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(os.Stdout)); err != nil {
		return func(_ interp.Tone, text string) string { return text } // an old Windows console
	}
	plain := termenv.ANSI.String()
	styles := map[interp.Tone]termenv.Style{
		interp.ToneHeading: plain.Bold(),
		interp.TonePlayer:  plain.Foreground(termenv.ANSICyan),
		interp.ToneMonster: plain.Foreground(termenv.ANSIMagenta),
		interp.ToneHarm:    plain.Foreground(termenv.ANSIRed),
		interp.ToneFall:    plain.Bold().Foreground(termenv.ANSIRed),
		interp.ToneHealing: plain.Foreground(termenv.ANSIGreen),
		interp.ToneWarning: plain.Foreground(termenv.ANSIYellow),
		interp.ToneFaint:   plain.Faint(),
	}
	return func(tone interp.Tone, text string) string { return styles[tone].Styled(text) }
}

// colourCode matches what painter puts around a run of text.
var colourCode = regexp.MustCompile("\x1b\\[[0-9;]*m")

// shownWidth is the number of columns that painted text takes.
func shownWidth(painted string) int {
	return runewidth.StringWidth(colourCode.ReplaceAllString(painted, ""))
}
