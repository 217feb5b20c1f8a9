package main

import (
	"os"
	"strings"

	"golang.org/x/term"
)

// fitted breaks long lines between words, where the terminal would break them in the middle of one.
func fitted(text string) string {
	width, _, err := term.GetSize(int(os.Stdout.Fd()))
	if err != nil {
		return text
	}
	return wrap(text, width)
}

func wrap(text string, width int) string {
	const hanging, narrowest = "    ", 40
	const arrow, gluedArrow = " -> ", "\u00a0->\u00a0" // hit points before and after are read as one
	if width < narrowest {
		return text
	}
	var out strings.Builder
	for line := range strings.Lines(strings.ReplaceAll(text, arrow, gluedArrow)) {
		column := 0
		for i, word := range strings.Split(line, " ") {
			length := shownWidth(word)
			switch {
			case i == 0:
			case length > 0 && column > len(hanging) && column+1+length > width:
				out.WriteString("\n" + hanging)
				column = len(hanging)
			case column < width:
				out.WriteString(" ")
				column++
			}
			out.WriteString(word)
			column += length
		}
	}
	return strings.ReplaceAll(out.String(), gluedArrow, arrow)
}
