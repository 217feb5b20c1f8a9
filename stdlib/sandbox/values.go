package sandbox

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"houserule/engine/fault"
)

const leastBoxed, mostBoxed = -128, 1024

var boxed = func() (numbers [mostBoxed - leastBoxed + 1]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i + leastBoxed)
	}
	return numbers
}()

// Number is lua.LNumber(n), but allocates nothing for a small whole number.
func Number[N int | float64](n N) lua.LValue {
	if n >= leastBoxed && n <= mostBoxed && N(int(n)) == n {
		return boxed[int(n)-leastBoxed]
	}
	return lua.LNumber(n)
}

// formatNumber is C's "%.14g".
func formatNumber(n float64) string {
	const digits, firstWithExponent = 14, 1e14
	switch {
	case math.IsNaN(n):
		return "nan"
	case math.IsInf(n, 1):
		return "inf"
	case math.IsInf(n, -1):
		return "-inf"
	case n == math.Trunc(n) && math.Abs(n) < firstWithExponent:
		return strconv.FormatInt(int64(n), 10)
	}
	return strconv.FormatFloat(n, 'g', digits, 64)
}

const spaces = " \t\n\v\f\r"

var hexadecimal = regexp.MustCompile(`^[-+]?0[xX][0-9a-fA-F]+$`)

func parseNumber(text string) (float64, bool) {
	text = strings.Trim(text, spaces)
	if strings.Trim(text, "0123456789+-.eE") != "" {
		if !hexadecimal.MatchString(text) {
			return 0, false
		}
		text += "p0"
	}
	n, err := strconv.ParseFloat(text, 64)
	return n, err == nil || errors.Is(err, strconv.ErrRange)
}

func toNumber(L *lua.LState, value lua.LValue) (float64, bool) {
	switch v := value.(type) {
	case lua.LNumber:
		return float64(v), true
	case lua.LString:
		charge(L, costOfCall+len(v))
		vmOf(L).blamable = true // the tiniest numbers are slow to read
		return parseNumber(string(v))
	}
	return 0, false
}

// toText converts only strings and numbers.
func toText(L *lua.LState, value lua.LValue) (string, bool) {
	switch v := value.(type) {
	case lua.LString:
		return string(v), true
	case lua.LNumber:
		charge(L, costOfCall)
		return formatNumber(float64(v)), true
	}
	return "", false
}

// plainText shows any value, without an address: that would differ between runs.
func plainText(value lua.LValue) string {
	switch v := value.(type) {
	case lua.LNumber:
		return formatNumber(float64(v))
	case lua.LString, lua.LBool:
		return v.String()
	}
	return value.Type().String()
}

func callValue(L *lua.LState, fn lua.LValue, args ...lua.LValue) lua.LValue {
	L.Push(fn)
	for _, arg := range args {
		L.Push(arg)
	}
	L.Call(len(args), 1)
	result := L.Get(-1)
	L.Pop(1)
	return result
}

func charge(L *lua.LState, steps int) { L.Context().(*meter).charge(steps) }

// reserve pays for a string before it is made.
func reserve(L *lua.LState, bytes int) {
	checkLength(L, bytes)
	charge(L, costOfCall+bytes/bytesCopiedPerStep)
}

func checkLength(L *lua.LState, bytes int) {
	if bytes > maxStringBytes {
		Raise(L, overLimit("this string would be longer than the limit of %d MiB", maxStringBytes>>20))
	}
}

// reserveResults pays for a function's results.
func reserveResults(L *lua.LState, count int) {
	if count > maxResults {
		Raise(L, overLimit("this would give more than the limit of %d results at once", maxResults))
	}
	charge(L, max(count, 0))
}

func give(L *lua.LState, results ...lua.LValue) int {
	for _, result := range results {
		L.Push(result)
	}
	return len(results)
}

func badArgument(L *lua.LState, n int, wanted string) {
	got := "nothing"
	if value := L.Get(n); value.Type() == lua.LTNumber {
		got = plainText(value)
	} else if n <= L.GetTop() {
		got = named("", value.Type().String())
	}
	name := ""
	if at, _ := frameAt(L, 1); at.call {
		name = at.operand(1)
	}
	if strings.Contains(name, ":") && n > 1 {
		n-- // the writer does not count the string before the colon
	}
	Raise(L, fault.New("argument %d of %s must be %s, but is %s", n, cmp.Or(name, "the function"), wanted, got))
}

func anyArg(L *lua.LState, n int) lua.LValue {
	if n > L.GetTop() {
		badArgument(L, n, "a value")
	}
	return L.Get(n)
}

func numberArg(L *lua.LState, n int) float64 {
	number, ok := toNumber(L, L.Get(n))
	if !ok {
		badArgument(L, n, "a number")
	}
	return number
}

// intArg drops any fraction, and clamps so that every platform agrees.
func intArg(L *lua.LState, n int) int {
	number := numberArg(L, n)
	if math.IsNaN(number) {
		return 0
	}
	return int(max(min(number, math.MaxInt32), math.MinInt32))
}

func optionalInt(L *lua.LState, n, otherwise int) int {
	if L.Get(n) == lua.LNil {
		return otherwise
	}
	return intArg(L, n)
}

func stringArg(L *lua.LState, n int) string {
	text, ok := toText(L, L.Get(n))
	if !ok {
		badArgument(L, n, "a string")
	}
	return text
}

// tableArg is a table to read: a library gives its members.
func tableArg(L *lua.LState, n int) *lua.LTable {
	table, ok := L.Get(n).(*lua.LTable)
	if !ok {
		badArgument(L, n, "a table")
	}
	vmOf(L).blamable = true // finding a table's end, or its next key, has a cost that cannot be counted
	if members := membersOf(table); members != nil {
		return members
	}
	return table
}

func changeableArg(L *lua.LState, n int) *lua.LTable {
	table := tableArg(L, n)
	if table != L.Get(n) {
		Raise(L, cannotChange("this table"))
	}
	return table
}
