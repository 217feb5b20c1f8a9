package sandbox

import (
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func stringLibrary() map[string]lua.LValue {
	return goFunctions(map[string]lua.LGFunction{
		"byte": stringByte, "char": stringChar, "format": stringFormat, "rep": stringRep, "sub": stringSub,
		"gmatch": stringGmatch, "gsub": stringGsub,
		"find":    func(state *lua.LState) int { return search(state, true) },
		"match":   func(state *lua.LState) int { return search(state, false) },
		"len":     func(state *lua.LState) int { return give(state, Number(len(stringArg(state, 1)))) },
		"lower":   bytewise(func(text []byte) { shiftLetters(text, 'A', 'a') }),
		"upper":   bytewise(func(text []byte) { shiftLetters(text, 'a', 'A') }),
		"reverse": bytewise(slices.Reverse[[]byte]),
	})
}

// scannedArg is a string whose every byte will be looked at.
func scannedArg(state *lua.LState, n int) string {
	text := stringArg(state, n)
	charge(state, costOfCall+len(text)/bytesScannedPerStep)
	return text
}

func bytewise(change func([]byte)) lua.LGFunction {
	return func(state *lua.LState) int {
		text := []byte(scannedArg(state, 1))
		change(text)
		return give(state, lua.LString(text))
	}
}

func shiftLetters(text []byte, from, to byte) {
	for i, c := range text {
		if c >= from && c <= from+'z'-'a' {
			text[i] = c - from + to
		}
	}
}

// fromStart resolves a position that may count from the end.
func fromStart(position, length int) int {
	if position < 0 {
		return max(position+length+1, 0)
	}
	return position
}

func substring(text string, first, last int) string {
	first, last = max(fromStart(first, len(text)), 1), min(fromStart(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(state *lua.LState) int {
	charge(state, costOfCall)
	return give(state, lua.LString(substring(stringArg(state, 1), intArg(state, 2), optionalInt(state, 3, -1))))
}

func stringByte(state *lua.LState) int {
	first := optionalInt(state, 2, 1)
	part := substring(stringArg(state, 1), first, optionalInt(state, 3, first))
	reserveResults(state, len(part))
	for i := range len(part) {
		state.Push(Number(int(part[i])))
	}
	return len(part)
}

func stringChar(state *lua.LState) int {
	text := make([]byte, state.GetTop())
	charge(state, costOfCall+len(text))
	for i := range text {
		code := intArg(state, i+1)
		if code < 0 || code > math.MaxUint8 {
			badArgument(state, i+1, "from 0 to 255")
		}
		text[i] = byte(code)
	}
	return give(state, lua.LString(text))
}

func stringRep(state *lua.LState) int {
	text, count := stringArg(state, 1), min(max(intArg(state, 2), 0), maxStringBytes+1)
	reserve(state, int(min(int64(len(text))*int64(count), maxStringBytes+1)))
	return give(state, lua.LString(strings.Repeat(text, count)))
}

// search is string.find, which gives positions, and string.match.
func search(state *lua.LState, positions bool) int {
	m := newMatcher(state, stringArg(state, 1), scannedArg(state, 2))
	from := min(max(fromStart(optionalInt(state, 3, 1), len(m.text))-1, 0), len(m.text))
	if positions && (lua.LVAsBool(state.Get(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-")) {
		offset := strings.Index(m.text[from:], m.pattern)
		if offset < 0 {
			charge(state, (len(m.text)-from)/bytesScannedPerStep)
			return give(state, lua.LNil)
		}
		charge(state, offset/bytesScannedPerStep)
		return give(state, Number(from+offset+1), Number(from+offset+len(m.pattern)))
	}
	m.pattern, m.anchored = strings.CutPrefix(m.pattern, "^")
	switch {
	case !m.find(from):
		return give(state, lua.LNil)
	case positions:
		return give(state, Number(m.start+1), Number(m.end)) + m.giveCaptures(m.count)
	}
	return m.giveCaptures(max(m.count, 1))
}

func stringGmatch(state *lua.LState) int {
	text, pattern, from := stringArg(state, 1), stringArg(state, 2), 0
	charge(state, costOfCall)
	return give(state, goFunction(func(state *lua.LState) int {
		m := newMatcher(state, text, pattern)
		if !m.find(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return m.giveCaptures(max(m.count, 1))
	}))
}

func stringGsub(state *lua.LState) int {
	m := newMatcher(state, stringArg(state, 1), stringArg(state, 2))
	m.pattern, m.anchored = strings.CutPrefix(m.pattern, "^")
	if with := state.Get(3); !lua.LVCanConvToString(with) && with.Type() != lua.LTTable && with.Type() != lua.LTFunction {
		badArgument(state, 3, "a string, a table or a function")
	}
	most := optionalInt(state, 4, len(m.text)+1)
	var result strings.Builder
	count, copied := 0, 0
	for from := 0; count < most && m.find(from); from = max(m.end, m.start+1) {
		extend(state, &result, m.text[copied:m.start])
		m.replace(&result, state.Get(3))
		count, copied = count+1, m.end
		if m.anchored {
			break
		}
	}
	extend(state, &result, m.text[copied:])
	return give(state, lua.LString(result.String()), Number(count))
}

// replace writes what stands in for the current match.
func (m *matcher) replace(result *strings.Builder, with lua.LValue) {
	state := m.state
	if template, ok := toText(state, with); ok {
		m.expand(result, template)
		return
	}
	var value lua.LValue
	if with.Type() == lua.LTTable {
		value = state.GetTable(with, m.captured(0))
	} else {
		state.Push(with)
		state.Call(m.giveCaptures(max(m.count, 1)), 1)
		value = state.Get(-1)
		state.Pop(1)
	}
	text, ok := toText(state, value)
	if lua.LVIsFalse(value) {
		text = m.text[m.start:m.end]
	} else if !ok {
		fail(state, "string.gsub cannot put %s into a string", named("", value.Type().String()))
	}
	extend(state, result, text)
}

func (m *matcher) expand(result *strings.Builder, template string) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		extend(m.state, result, plain)
		switch {
		case !escaped:
			return
		case rest == "":
			fail(m.state, `the replacement ends in a lone "%%": write "%%%%"`)
		case rest[0] == '0':
			extend(m.state, result, m.text[m.start:m.end])
		case isDigit(rest[0]):
			extend(m.state, result, plainText(m.captured(int(rest[0]-'1'))))
		default:
			extend(m.state, result, rest[:1])
		}
		template = rest[1:]
	}
}
