// Package render turns events into text for people.
package render

import (
	"fmt"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
)

// Text writes events as a referee's notes, a line for each thing done.
func Text(events []engine.Event) string {
	var lines []string
	var rolls []engine.Rolled // of the last line, which may yet be continued
	endLine := func() {
		if note := generated(rolls); note != "" && lines != nil {
			lines[len(lines)-1] += "  " + note
		}
		rolls = nil
	}
	for i, event := range events {
		text := event.Text()
		switch {
		case event.Kind == "round" && i+1 < len(events) && events[i+1].Kind == "step":
			continue
		case event.Continues && i > 0 && (events[i-1].Continues || !events[i-1].Minor):
			lines[len(lines)-1] += " " + text
			rolls = append(rolls, event.Rolls...)
			continue
		}
		endLine()
		switch {
		case event.Kind == "round" || event.Kind == "step":
			text = "\n" + text
		case event.Kind == "warning":
			text = "Warning: " + text
		case event.Minor:
			text = "  " + text
		}
		if rolls = event.Rolls; event.Kind == "roll" {
			text, rolls = rollLine(event), nil
		}
		lines = append(lines, text)
	}
	if endLine(); lines == nil {
		return ""
	}
	return fault.Printable(strings.Join(lines, "\n") + "\n")
}

// rollLine puts the dice before the total, which ends the line.
func rollLine(event engine.Event) string {
	text := event.Text()
	if at := strings.LastIndex(text, " = "); at >= 0 {
		if note := generated(event.Rolls); note != "" {
			return text[:at] + " " + note + text[at:]
		}
	}
	return text
}

// generated lists the dice that the program rolled, which tells them from typed ones.
func generated(rolls []engine.Rolled) string {
	const mostShown = 12
	var notes []string
	for _, roll := range rolls {
		if roll.Typed {
			continue
		}
		faces := fmt.Sprint(roll.Total)
		if len(roll.Thrown) > 1 && len(roll.Thrown) <= mostShown {
			faces = strings.Trim(fmt.Sprint(roll.Thrown), "[]")
		}
		notes = append(notes, roll.Dice+": "+faces)
	}
	if len(notes) > mostShown {
		notes = append(notes[:mostShown], "...")
	}
	if notes == nil {
		return ""
	}
	return "[rolled " + strings.Join(notes, ", ") + "]"
}
