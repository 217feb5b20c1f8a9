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
		"find":    func(L *lua.LState) int { return search(L, true) },
		"match":   func(L *lua.LState) int { return search(L, false) },
		"len":     func(L *lua.LState) int { return give(L, Number(len(stringArg(L, 1)))) },
		"lower":   bytewise(func(text []byte) { shiftLetters(text, 'A', 'a') }),
		"upper":   bytewise(func(text []byte) { shiftLetters(text, 'a', 'A') }),
		"reverse": bytewise(slices.Reverse[[]byte]),
	})
}

// scannedArg is a string whose every byte will be looked at.
func scannedArg(L *lua.LState, n int) string {
	text := stringArg(L, n)
	charge(L, costOfCall+len(text)/bytesScannedPerStep)
	return text
}

func bytewise(change func([]byte)) lua.LGFunction {
	return func(L *lua.LState) int {
		text := []byte(scannedArg(L, 1))
		change(text)
		return give(L, lua.LString(text))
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

func stringSub(L *lua.LState) int {
	charge(L, costOfCall)
	return give(L, lua.LString(substring(stringArg(L, 1), intArg(L, 2), optionalInt(L, 3, -1))))
}

func stringByte(L *lua.LState) int {
	first := optionalInt(L, 2, 1)
	part := substring(stringArg(L, 1), first, optionalInt(L, 3, first))
	reserveResults(L, len(part))
	for i := range len(part) {
		L.Push(Number(int(part[i])))
	}
	return len(part)
}

func stringChar(L *lua.LState) int {
	text := make([]byte, L.GetTop())
	charge(L, costOfCall+len(text))
	for i := range text {
		code := intArg(L, i+1)
		if code < 0 || code > math.MaxUint8 {
			badArgument(L, i+1, "from 0 to 255")
		}
		text[i] = byte(code)
	}
	return give(L, lua.LString(text))
}

func stringRep(L *lua.LState) int {
	text, count := stringArg(L, 1), min(max(intArg(L, 2), 0), maxStringBytes+1)
	reserve(L, int(min(int64(len(text))*int64(count), maxStringBytes+1)))
	return give(L, lua.LString(strings.Repeat(text, count)))
}

// search is string.find, which gives positions, and string.match.
func search(L *lua.LState, positions bool) int {
	m := newMatcher(L, stringArg(L, 1), scannedArg(L, 2))
	from := min(max(fromStart(optionalInt(L, 3, 1), len(m.text))-1, 0), len(m.text))
	if positions && (lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-")) {
		offset := strings.Index(m.text[from:], m.pattern)
		if offset < 0 {
			charge(L, (len(m.text)-from)/bytesScannedPerStep)
			return give(L, lua.LNil)
		}
		charge(L, offset/bytesScannedPerStep)
		return give(L, Number(from+offset+1), Number(from+offset+len(m.pattern)))
	}
	m.pattern, m.anchored = strings.CutPrefix(m.pattern, "^")
	switch {
	case !m.find(from):
		return give(L, lua.LNil)
	case positions:
		return give(L, Number(m.start+1), Number(m.end)) + m.giveCaptures(m.count)
	}
	return m.giveCaptures(max(m.count, 1))
}

func stringGmatch(L *lua.LState) int {
	text, pattern, from := stringArg(L, 1), stringArg(L, 2), 0
	charge(L, costOfCall)
	return give(L, goFunction(func(L *lua.LState) int {
		m := newMatcher(L, text, pattern)
		if !m.find(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return m.giveCaptures(max(m.count, 1))
	}))
}

func stringGsub(L *lua.LState) int {
	m := newMatcher(L, stringArg(L, 1), stringArg(L, 2))
	m.pattern, m.anchored = strings.CutPrefix(m.pattern, "^")
	if with := L.Get(3); !lua.LVCanConvToString(with) && with.Type() != lua.LTTable && with.Type() != lua.LTFunction {
		badArgument(L, 3, "a string, a table or a function")
	}
	most := optionalInt(L, 4, len(m.text)+1)
	var result strings.Builder
	count, copied := 0, 0
	for from := 0; count < most && m.find(from); from = max(m.end, m.start+1) {
		extend(L, &result, m.text[copied:m.start])
		m.replace(&result, L.Get(3))
		count, copied = count+1, m.end
		if m.anchored {
			break
		}
	}
	extend(L, &result, m.text[copied:])
	return give(L, lua.LString(result.String()), Number(count))
}

// replace writes what stands in for the current match.
func (m *matcher) replace(result *strings.Builder, with lua.LValue) {
	L := m.state
	if template, ok := toText(L, with); ok {
		m.expand(result, template)
		return
	}
	var value lua.LValue
	if with.Type() == lua.LTTable {
		value = L.GetTable(with, m.captured(0))
	} else {
		L.Push(with)
		L.Call(m.giveCaptures(max(m.count, 1)), 1)
		value = L.Get(-1)
		L.Pop(1)
	}
	text, ok := toText(L, value)
	if lua.LVIsFalse(value) {
		text = m.text[m.start:m.end]
	} else if !ok {
		fail(L, "string.gsub cannot put %s into a string", named("", value.Type().String()))
	}
	extend(L, result, text)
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
