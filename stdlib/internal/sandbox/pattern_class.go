package sandbox

import "strings"

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }

const caseBit, deleteCode = 'a' - 'A', 0x7f

// inClass tests c against the letter or symbol that follows a "%".
func inClass(class, c byte) bool {
	if !isLetter(class) {
		return class == c
	}
	var member bool
	switch class | caseBit {
	case 'a':
		member = isLetter(c)
	case 'c':
		member = c < ' ' || c == deleteCode
	case 'd':
		member = isDigit(c)
	case 'l':
		member = isLower(c)
	case 'p':
		member = c > ' ' && c < deleteCode && !isLetter(c) && !isDigit(c)
	case 's':
		member = strings.IndexByte(spaces, c) >= 0
	case 'u':
		member = isUpper(c)
	case 'w':
		member = isLetter(c) || isDigit(c)
	case 'x':
		member = isDigit(c) || c|caseBit >= 'a' && c|caseBit <= 'f'
	case 'z':
		member = c == 0
	default:
		return class == c
	}
	return member != isUpper(class)
}

// inSet tests c against a well-formed "[...]".
func inSet(set string, c byte) bool {
	items, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for items != "" {
		width, member := 1, items[0] == c
		switch {
		case items[0] == '%' && len(items) > 1:
			width, member = 2, inClass(items[1], c)
		case len(items) > 2 && items[1] == '-':
			width, member = 3, items[0] <= c && c <= items[2]
		}
		if member {
			return !negated
		}
		items = items[width:]
	}
	return negated
}
