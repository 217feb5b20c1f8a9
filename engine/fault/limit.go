package fault

import "errors"

// errLimit is the cause of every fault that Limit makes.
var errLimit error = limitReached{}

type limitReached struct{}

func (limitReached) Error() string { return "limit reached" }

// Uncatchable tells a script's host that no script may carry on after it.
func (limitReached) Uncatchable() bool { return true }

// Limit returns the error that stops a runaway.
func Limit(format string, args ...any) *Error {
	problem := New(format, args...)
	problem.Cause = errLimit
	return problem
}

// IsLimit reports whether Limit made err.
func IsLimit(err error) bool { return errors.Is(err, errLimit) }

// Unplaced takes the place off a Limit that struck in a trusted file, so that
// the line which set that file to work can take the blame. Other errors stay as they are.
func Unplaced(err error, trusted func(file string) bool) error {
	if !IsLimit(err) || !trusted(From(err).Place.File) {
		return err
	}
	problem := From(err)
	return &Error{Message: problem.Message, Fix: problem.Fix, Cause: errLimit}
}

// Internal is what a referee is told of a mistake in the program itself.
func Internal() *Error {
	return New("something went wrong inside houserule").WithFix("please report it, with this command and your rule files")
}
