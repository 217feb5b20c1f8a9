// Package word decides when two spellings are the same name.
package word

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Key is the form in which names are compared: "Long Sword", "long-sword",
// "long_sword" and "longsword" share one. Accents count.
func Key(name string) string {
	if isKey(name) {
		return name
	}
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '-' || r == '_' {
			return -1
		}
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFC.String(name))
}

func isKey(name string) bool {
	for i := range len(name) {
		if c := name[i]; c >= utf8.RuneSelf || c == ' ' || c == '-' || c == '_' || 'A' <= c && c <= 'Z' {
			return false
		}
	}
	return true
}

// Blank reports whether a name's Key is empty.
func Blank(name string) bool { return strings.Trim(name, " -_") == "" }

// Hash is cheap, and good enough to tell most short names apart in a small cache.
func Hash(name string) uint {
	n := len(name)
	if n == 0 {
		return 0
	}
	return uint(n)*41 + uint(name[0])*17 + uint(name[n/2])*5 + uint(name[n-1])
}

// Same reports whether two spellings are one name.
func Same(a, b string) bool {
	if a == b {
		return true
	}
	if a != "" && b != "" && isLetter(a[0]) && isLetter(b[0]) && a[0]|caseBit != b[0]|caseBit {
		return false // most names part at once
	}
	return Key(a) == Key(b)
}

const caseBit = 'a' - 'A'

func isLetter(c byte) bool { return 'a' <= c|caseBit && c|caseBit <= 'z' }

// These letters have no accent to strip, but an English keyboard lacks them.
var keyboardLetters = strings.NewReplacer("ð", "d", "þ", "th", "æ", "ae", "œ", "oe", "ø", "o", "ß", "ss", "ł", "l", "đ", "d")

// Loose is Key without accents, for matching what is typed in a hurry.
func Loose(name string) string {
	key := Key(name)
	if isKey(key) {
		return key
	}
	return keyboardLetters.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, norm.NFD.String(key)))
}

// Join lists words as prose: "a, b and c".
func Join(words []string, conjunction string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " " + conjunction + " " + words[last]
}
