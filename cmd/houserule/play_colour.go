package main

import (
	"io"
	"os"

	"github.com/charmbracelet/lipgloss"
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
	const red, green, yellow, magenta, cyan = lipgloss.Color("1"), lipgloss.Color("2"), lipgloss.Color("3"), lipgloss.Color("5"), lipgloss.Color("6")
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(termenv.ANSI)
	plain := renderer.NewStyle()
	styles := map[interp.Tone]lipgloss.Style{
		interp.ToneHeading: plain.Bold(true),
		interp.TonePlayer:  plain.Foreground(cyan),
		interp.ToneMonster: plain.Foreground(magenta),
		interp.ToneHarm:    plain.Foreground(red),
		interp.ToneFall:    plain.Foreground(red).Bold(true),
		interp.ToneHealing: plain.Foreground(green),
		interp.ToneWarning: plain.Foreground(yellow),
		interp.ToneFaint:   plain.Faint(true),
	}
	return func(tone interp.Tone, text string) string { return styles[tone].Render(text) }
}
