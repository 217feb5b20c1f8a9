package rulesets

import "io/fs"

// Has reports whether a file of this name is among Files.
func Has(name string) bool {
	_, err := fs.Stat(Files, name)
	return err == nil
}
