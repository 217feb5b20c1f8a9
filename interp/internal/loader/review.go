package loader

import (
	"houserule/engine/fault"
	"houserule/interp/internal/rulefile"
)

// Examples lists the example blocks of a file that has been read.
func (l *Loader) Examples(source Source) []rulefile.Example {
	if f := l.files[source]; f != nil && f.rules != nil {
		return f.rules.Examples()
	}
	return nil
}

// Warnings lists what is probably not meant in the .rules files of a book.
func (l *Loader) Warnings(rules Rules) []*fault.Error {
	var review rulefile.Review
	for _, loaded := range rules.Modules {
		if f := l.files[loaded.Source]; f != nil && f.rules != nil {
			review.Add(f.rules, loaded.Name, rules.Book)
		}
	}
	return review.Warnings()
}
