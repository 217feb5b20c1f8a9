package names

import "houserule/engine"

// Mentioned reports whether typed names anyone, or begins the names of several.
func Mentioned(f *engine.Fight, typed string) bool {
	_, _, err := Group(f, typed)
	return err == nil || len(candidates(f, typed)) > 0
}
