package interp

import (
	"cmp"
	"errors"
	"io"

	"houserule/engine/fault"
	"houserule/interp/internal/textfile"
)

// Lines reads commands from a pipe as any file is read, whatever its encoding
// and line ends. The function gives each line as it arrives, and then io.EOF.
func Lines(name string, input io.Reader) func() (string, error) {
	return textfile.NewStream(name, input).Line
}

// OnLine places the error of a command that came from a line of a pipe.
func OnLine(err error, name string, line int, text string) error {
	at, text := fault.Place{File: name, Line: line}, textfile.Plain(text)
	if problem, ok := err.(*fault.Error); ok && problem.Place.File == "" { //nolint:errorlint // faults that were joined are in files of their own
		return placed(problem, cmp.Or(problem.Source, text), at)
	}
	return errors.Join(err, placed(fault.New("the fault above was found by this command"), text, at))
}
