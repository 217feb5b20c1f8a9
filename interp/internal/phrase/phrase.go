// Package phrase words counts and ranges alike everywhere, and finds wording in what others have printed.
package phrase

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// Count gives "1 fight" or "1,000 fights".
func Count(n int, noun string) string {
	digits := strconv.Itoa(n)
	for at := len(digits) - 3; at > 0; at -= 3 {
		digits = digits[:at] + "," + digits[at:]
	}
	if n != 1 {
		noun = Plural(noun)
	}
	return digits + " " + noun
}

// Plural is only for regular nouns.
func Plural(noun string) string {
	if strings.HasSuffix(noun, "ss") {
		return noun + "es"
	}
	return noun + "s"
}

// Range gives "3 to 5", or "3" if both ends are the same.
func Range(low, high int) string {
	if low == high {
		return strconv.Itoa(low)
	}
	return strconv.Itoa(low) + " to " + strconv.Itoa(high)
}

// Pattern ignores case, and is compiled on first use to keep start-up quick.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile("(?i)" + expression) })
}
