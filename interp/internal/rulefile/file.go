// Package rulefile reads .rules files and compiles them to modules of the rulebook.
package rulefile

import (
	"errors"
	"strings"

	"houserule/engine"
	"houserule/engine/fault"
	"houserule/interp/internal/textfile"
)

// File is a parsed .rules file. It is immutable, so games may share one.
type File struct {
	title      string
	directives []Directive
	examples   []Example
}

// Directive is a use, drop or option line, which is read like the typed command.
type Directive struct {
	Verb  string
	Text  string // the whole line, without any comment
	Place fault.Place
}

// Example is a block of commands to run in a fresh game under the file's rules.
type Example struct {
	Name  string
	Place fault.Place
	Lines []Line
}

// Line is a line of a file.
type Line struct {
	Number int
	Text   string
}

// Parse reads a file's text, and returns every fault in it, joined.
func Parse(file, text string) (*File, error) {
	parsed := &File{}
	var faults []error
	for i, line := range strings.Split(text, "\n") {
		line, _, _ = strings.Cut(textfile.Plain(line)+" ", "# ")
		verb, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch verb = strings.ToLower(verb); {
		case verb == "" || verb[0] == '#':
		case verb == "title":
			parsed.title = strings.Trim(rest, `" `)
		case verb == "use" || verb == "drop" || verb == "option":
			parsed.directives = append(parsed.directives, Directive{verb, strings.TrimRight(line, " "), fault.Place{File: file, Line: i + 1}})
		default:
			faults = append(faults, fault.New("a line cannot begin with %q", verb).In(file, i+1, line))
		}
	}
	return parsed, errors.Join(faults...)
}

// Title is empty if the file has none.
func (f *File) Title() string { return f.title }

// Directives lists the file's use, drop and option lines, in order.
func (f *File) Directives() []Directive { return f.directives }

// Examples lists the file's example blocks.
func (f *File) Examples() []Example { return f.examples }

// Declare makes a fresh module of the file's declarations, or nil if it has
// none. Once the module is linked, bind compiles its bodies against the book.
func (f *File) Declare(string) (module *engine.Module, bind func(*engine.Book) error) {
	return nil, func(*engine.Book) error { return nil }
}
