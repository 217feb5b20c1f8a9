// Package fault is the one kind of error that a referee is shown: where, what
// is wrong, and the likely fix.
package fault

import (
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
)

// Place is a position in a file. Lines and columns count from 1, columns in
// characters; zero means unknown. A line typed at the prompt has no File.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

func (p Place) String() string {
	switch {
	case p.File == "" || p.Line == 0:
		return p.File
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", p.File, p.Line)
	}
	return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column)
}

// Error is a fault in a referee's input.
type Error struct {
	Place   Place
	Message string
	Fix     string // the likely fix, if one is known
	Source  string // the text of the offending line, if known
	Cause   error  // what errors.Is and errors.As see, if anything
}

// New returns an error with no place yet.
func New(format string, args ...any) *Error {
	return &Error{Message: fmt.Sprintf(format, args...)}
}

// From returns the Error inside err, or wraps err in a new one.
func From(err error) *Error {
	if known, ok := errors.AsType[*Error](err); ok {
		return known
	}
	return &Error{Message: err.Error(), Cause: err}
}

// WithFix sets the likely fix.
func (e *Error) WithFix(format string, args ...any) *Error {
	e.Fix = fmt.Sprintf(format, args...)
	return e
}

// AtColumn sets the column, unless the error already has a position.
func (e *Error) AtColumn(column int) *Error {
	if e.Place == (Place{}) {
		e.Place.Column = column
	}
	return e
}

// In places the error on a line of a file. An error that already names a file
// keeps it, since the innermost place is the one to mend.
func (e *Error) In(file string, line int, source string) *Error {
	if e.Place.File == "" {
		e.Place.File, e.Place.Line, e.Source = file, line, source
	}
	return e
}

func (e *Error) Unwrap() error { return e.Cause }

// Error gives "file:line:column: message", the line, a caret and the fix.
func (e *Error) Error() string {
	var out strings.Builder
	if place := e.Place.String(); place != "" {
		out.WriteString(place + ": ")
	}
	out.WriteString(e.Message)
	source, before := excerpt(e.Source, e.Place.Column)
	if source != "" {
		out.WriteString("\n    " + source)
	}
	switch {
	case source != "" && e.Place.Column > 0:
		caret := strings.Repeat(" ", runewidth.StringWidth(before)) + "^ " + e.Fix
		out.WriteString("\n    " + strings.TrimRight(caret, " "))
	case e.Fix != "":
		out.WriteString("\n    " + e.Fix)
	}
	return Printable(out.String())
}

// excerpt trims a line to what fits a screen around the column, and also
// returns the part of that which comes before the column.
func excerpt(line string, column int) (shown, before string) {
	const margin = 100
	chars := []rune(strings.ReplaceAll(strings.TrimRight(line, " \t\r\n"), "\t", " "))
	at := min(max(column-1, 0), len(chars))
	start := max(at-margin, 0)
	for start < len(chars) && chars[start] == ' ' && (start < at || column == 0) {
		start++
	}
	end := min(max(at, start)+margin, len(chars))
	return string(chars[start:end]), string(chars[start:max(at, start)])
}

// Printable replaces what could drive a terminal (control codes, direction
// overrides, broken UTF-8) with U+FFFD. Line breaks and tabs stay.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
