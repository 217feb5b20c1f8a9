package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// matcher matches Lua patterns by backtracking, and pays for every step.
type matcher struct {
	state         *lua.LState
	meter         *meter
	text, pattern string
	anchored      bool
	start, end    int // of the last match
	depth, count  int
	captures      [maxCaptures]capture
}

type capture struct{ start, length int }

const (
	noMatch = -1
	// Lengths of captures that hold no text.
	stillOpen    = -1
	onlyPosition = -2
)

func newMatcher(state *lua.LState, text, pattern string) matcher {
	return matcher{state: state, meter: &vmOf(state).meter, text: text, pattern: pattern}
}

// find looks for the first match that starts at or after from.
func (m *matcher) find(from int) bool {
	m.meter.charge(costOfCall)
	for m.start = from; m.start <= len(m.text); m.start++ {
		m.count = 0
		if m.end = m.match(m.start, 0); m.end != noMatch || m.anchored {
			return m.end != noMatch
		}
	}
	return false
}

// match matches pattern[p:] at text[t:], and returns where the match ends.
func (m *matcher) match(t, p int) int {
	if m.depth++; m.depth > maxPatternDepth {
		raise(m.state, overLimit("this pattern has more than the limit of %d repeated or captured parts", maxPatternDepth))
	}
	for t != noMatch && p < len(m.pattern) {
		m.meter.charge(1)
		t, p = m.step(t, p)
	}
	m.depth--
	return t
}

// step matches one element. One that may backtrack matches all the rest too.
func (m *matcher) step(t, p int) (nextT, nextP int) {
	rest, done := m.pattern[p:], len(m.pattern)
	switch {
	case strings.HasPrefix(rest, "()"):
		return m.openCapture(t, p+2, onlyPosition), done
	case rest[0] == '(':
		return m.openCapture(t, p+1, stillOpen), done
	case rest[0] == ')':
		return m.closeCapture(t, p+1), done
	case rest == "$":
		return when(t == len(m.text), t), done
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(t, rest[2:]), p + 4
	case strings.HasPrefix(rest, "%f"):
		return m.frontier(t, p+2)
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.repeatCapture(t, int(rest[1])-'1'), p + 2
	}
	class := m.classAt(p)
	p += len(class)
	if p < done && strings.IndexByte("?*+-", m.pattern[p]) >= 0 {
		return m.repeated(t, class, m.pattern[p], p+1), done
	}
	return when(m.accepts(class, t), t+1), p
}

func when(matched bool, end int) int {
	if matched {
		return end
	}
	return noMatch
}

func (m *matcher) repeated(t int, class string, how byte, p int) int {
	if how == '-' {
		for ; ; t++ {
			if end := m.match(t, p); end != noMatch || !m.accepts(class, t) {
				return end
			}
		}
	}
	count, fewest := 0, 0
	for (how != '?' || count == 0) && m.accepts(class, t+count) {
		count++
	}
	if how == '+' {
		fewest = 1
	}
	for ; count >= fewest; count-- {
		if end := m.match(t+count, p); end != noMatch {
			return end
		}
	}
	return noMatch
}

func (m *matcher) malformed(why string) {
	fail(m.state, "the pattern %q %s", shortened(m.pattern), why)
}

func (m *matcher) openCapture(t, p, length int) int {
	if m.count == maxCaptures {
		raise(m.state, overLimit("this pattern has more than the limit of %d captures", maxCaptures))
	}
	m.captures[m.count] = capture{t, length}
	m.count++
	end := m.match(t, p)
	if end == noMatch {
		m.count--
	}
	return end
}

func (m *matcher) closeCapture(t, p int) int {
	for i := m.count - 1; i >= 0; i-- {
		if open := &m.captures[i]; open.length == stillOpen {
			open.length = t - open.start
			end := m.match(t, p)
			if end == noMatch {
				open.length = stillOpen
			}
			return end
		}
	}
	m.malformed(`has a ")" too many: write "%)" for the bracket itself`)
	return noMatch
}

func (m *matcher) repeatCapture(t, index int) int {
	if index < 0 || index >= m.count || m.captures[index].length == stillOpen {
		m.malformed("refers to a capture that it has not made")
	}
	earlier := m.captures[index]
	if earlier.length == onlyPosition {
		return noMatch
	}
	m.meter.charge(earlier.length / bytesCopiedPerStep)
	return when(strings.HasPrefix(m.text[t:], m.text[earlier.start:][:earlier.length]), t+earlier.length)
}

func (m *matcher) balanced(t int, pair string) int {
	if len(pair) < 2 {
		m.malformed(`needs two characters after "%b"`)
	}
	if t >= len(m.text) || m.text[t] != pair[0] {
		return noMatch
	}
	for depth := 1; t+1 < len(m.text); {
		m.meter.charge(1)
		switch t++; m.text[t] {
		case pair[1]:
			if depth--; depth == 0 {
				return t + 1
			}
		case pair[0]:
			depth++
		}
	}
	return noMatch
}

func (m *matcher) frontier(t, p int) (nextT, nextP int) {
	if !strings.HasPrefix(m.pattern[p:], "[") {
		m.malformed(`needs a "[" after "%f"`)
	}
	set := m.classAt(p)
	var before, after byte
	if t > 0 {
		before = m.text[t-1]
	}
	if t < len(m.text) {
		after = m.text[t]
	}
	return when(!inSet(set, before) && inSet(set, after), t), p + len(set)
}

// classAt returns the element that stands for one character: x, %x or [...].
func (m *matcher) classAt(p int) string {
	rest := m.pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.malformed(`ends in a lone "%": write "%%"`)
		}
		return rest[:2]
	case '[':
		first := 1
		if strings.HasPrefix(rest, "[^") {
			first++
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				m.meter.charge(i / bytesScannedPerStep)
				return rest[:i+1]
			}
		}
		m.meter.charge(len(rest) / bytesScannedPerStep)
		m.malformed(`has a "[" with no "]"`)
	}
	return rest[:1]
}

func (m *matcher) accepts(class string, t int) bool {
	if t >= len(m.text) {
		return false
	}
	m.meter.charge(1 + len(class)/bytesScannedPerStep)
	switch class[0] {
	case '.':
		return true
	case '%':
		return inClass(class[1], m.text[t])
	case '[':
		return inSet(class, m.text[t])
	}
	return class[0] == m.text[t]
}

// captured gives the whole match as the first capture of a pattern with none.
func (m *matcher) captured(index int) lua.LValue {
	if index == 0 && m.count == 0 {
		return lua.LString(m.text[m.start:m.end])
	}
	if index >= m.count {
		m.malformed("has fewer captures than the replacement uses")
	}
	found := m.captures[index]
	switch found.length {
	case stillOpen:
		m.malformed(`has a "(" with no ")": write "%(" for the bracket itself`)
	case onlyPosition:
		return Number(found.start + 1)
	}
	return lua.LString(m.text[found.start:][:found.length])
}

func (m *matcher) giveCaptures(count int) int {
	m.meter.charge(count * costOfCall)
	for index := range count {
		m.state.Push(m.captured(index))
	}
	return count
}
