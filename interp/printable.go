package interp

import "houserule/engine/fault"

// Printable replaces whatever could drive a terminal with U+FFFD. Line breaks and tabs stay.
// Events hold a rule file's words as it gave them, so put those through it before showing them.
func Printable(text string) string { return fault.Printable(text) }
