package sandbox

import (
	"errors"
	"regexp"
	"strings"
	"testing"

	"houserule/engine/fault"
	"houserule/stdlib/internal/luatest"
)

var goWords = regexp.MustCompile(`0x[0-9a-f]{6}|\*lua\.|runtime error|goroutine|non-function|non-table|%!|\((nil|store|concat|value \d)\)\(`)

// expectFault checks an error's line, and that its message or fix says each of the phrases.
func expectFault(t *testing.T, err error, line int, phrases ...string) fault.Error {
	t.Helper()
	problem, ok := errors.AsType[*fault.Error](err)
	if !ok {
		t.Fatalf("got %v, want a fault that says %q", err, phrases)
	}
	if problem.Place.File != "test.lua" || problem.Place.Line != line {
		t.Errorf("want test.lua:%d, got %v", line, err)
	}
	words := problem.Message + "\n" + problem.Fix
	for _, phrase := range phrases {
		if !strings.Contains(words, phrase) {
			t.Errorf("want %q in: %v", phrase, err)
		}
	}
	if goWords.MatchString(words) {
		t.Errorf("not plain words: %v", err)
	}
	return *problem
}

func TestSyntaxErrors(t *testing.T) {
	for _, c := range []struct {
		source       string
		line, column int
		says         string
	}{
		{"if a != b then end", 1, 6, `"~="`},
		{"if !a then end", 1, 4, `"not"`},
		{"if a && b then end", 1, 6, `"and"`},
		{"if a <> b then end", 1, 6, `"~="`},
		{"local x = 1\nx += 1", 2, 3, "x = x + 1"},
		{"t.x -= 1", 1, 5, "x = x - 1"},
		{"x++", 1, 2, "x = x + 1"},
		{"print('é', “hit”)", 1, 12, "straight quotes"},
		{"x = 1 – 2", 1, 7, "minus"},
		{"if a = 1 then end", 1, 6, `"=="`},
		{"if a => 1 then end", 1, 6, `">="`},
		{"a == 1", 1, 3, `assign with "="`},
		{"local function f()\n  if x then\n    y()\n  z()\nend\n\nf()\n", 2, 3, `this "if" is never closed`},
		{"for i = 1, 2 do\n  f()\n", 1, 1, `this "for" is never closed`},
		{"on('x', function()\n  if a then\n    b()\nend)", 2, 3, `add its "end"`},
		{"on('x', function()\n  b()\nend\n", 1, 3, `add its ")"`},
		{"repeat f() end", 1, 1, `"until"`},
		{"f()\nend", 2, 1, "nothing to close"},
		{"if a > 1\n  f()\nend", 1, 9, `"then" is missing`},
		{"while a f() end", 1, 8, `"do" is missing`},
		{"t = {\n  a = 1\n  b = 2\n}", 3, 3, "comma"},
		{"x = 'open\ny = 1", 1, 5, "closing quote"},
		{"x = 1\n--[[ open\n\n", 2, 1, "comment never ends"},
		{"x = [[ open\n\n", 1, 5, "string never ends"},
		{"x =", 1, 3, "file ends"},
		{"// note", 1, 1, `"--"`},
		{"f()\n# note", 2, 1, `"--"`},
		{"locl x = 1", 1, 1, `did you mean "local"`},
		{"f(2d6)", 1, 3, `"2d6"`},
		{"x = 2d6\nf()", 1, 5, `"2d6"`},
		{"x = t.end", 1, 7, `["end"]`},
		{"\xff\xfex\x00", 1, 1, "UTF-8"},
		{"\ufeffx = 1\r\ny = = 2\r\n", 2, 5, `after "="`},
		{"for i = 1, 2 do\ngoto on\n::on:: end", 2, 0, "not part of Lua 5.1"},
		{"\nbreak", 2, 0, "not inside a loop"},
		{"function f()\nreturn ... end", 2, 0, "parameters"},
		{"x = 1e+z", 1, 0, "not a number"},
	} {
		t.Run(c.source, func(t *testing.T) {
			_, err := Compile("test.lua", c.source, Script)
			problem := expectFault(t, err, c.line, c.says)
			if problem.Place.Column != c.column || problem.Source == "" {
				t.Errorf("want column %d and the line's text in: %v", c.column, err)
			}
		})
	}
}

func TestRuntimeErrors(t *testing.T) {
	for source, says := range map[string]string{
		"return t.who.hp":                    `cannot reach "hp" in t.who (nil)`,
		"t.who.hp = 1":                       `cannot reach "hp" in t.who (nil)`,
		"t.who[n] = 1":                       `cannot reach "1" in t.who (nil)`,
		"return n[t]":                        `cannot reach "table" in n (a number)`,
		"t.who:hit()":                        `cannot reach "hit" in t.who (nil)`,
		"t.hit()":                            "cannot call t.hit",
		"return t:hit()":                     "cannot call t:hit",
		"return n + t.bonus":                 "arithmetic on t.bonus (nil)",
		"return s + 1":                       "arithmetic on s (a string)",
		"return 2 * s":                       "arithmetic on s (a string)",
		"return -t":                          "cannot negate t",
		"return #t.list":                     "length of t.list",
		"return t.hp > n":                    "cannot compare n (a number) with t.hp (nil)",
		"return s .. t.name .. s":            "cannot join t.name (nil)",
		"return s .. s .. t":                 "cannot join t (a table)",
		"t[t.key] = 1":                       "key cannot be nil",
		"for i = 1, t.count do end":          "loop's end must be a number",
		"for k in t do end":                  "ipairs(list)",
		"for k in ipairs(t.list) do end":     "argument 1 of ipairs must be a table, but is nil",
		"math.floor(s)":                      "argument 1 of math.floor must be a number, but is a string",
		"s:rep()":                            "argument 1 of s:rep must be a number, but is nothing",
		"s:uper()":                           `did you mean "upper"`,
		"table.sort({t, t})":                 "cannot compare a table with a table",
		"error('50% off')":                   "50% off",
		"error({})":                          "a table in place of a message",
		"assert(t.x, 'no x')":                "no x",
		"return function() pritn(1) end":     `did you mean "print"`,
		"local bonus; return bonsu":          `did you mean "bonus"`,
		"return function() math.flor(1) end": `did you mean "floor"`,
		"local m = math; m.flor(1)":          `did you mean "floor"`,
		"os.exit()":                          `"os" is not available`,
		"math.floor = nil":                   "cannot be changed",
		"string[s] = 1":                      "cannot be changed",
		"rawset(math, 'pi', 3)":              "cannot be changed",
		"table.insert(table, 1)":             "cannot be changed",
		"setmetatable(math, nil)":            "cannot be changed",
		"getmetatable('').__index = t":       "cannot reach",
		"math.random(0)":                     "no number to give",
		"math.random(6)":                     "no dice",
	} {
		t.Run(source, func(t *testing.T) {
			_, err := printed("local t, n, s = {}, 1, 'text'\n" + source)
			if problem := expectFault(t, err, 2, says); problem.Source != source {
				t.Errorf("the line's text is %q", problem.Source)
			}
		})
	}
}

func TestModulesKeepNothingBetweenCalls(t *testing.T) {
	const start = "local count, seen, handle = 0, {}, print() memo = {}\n"
	for _, body := range []string{
		"count = count + 1", "total = 1", "local a; a, count = 1, 2", "function helper() end", "seen.x = 1", "seen[x].y = 1",
		"memo.x = 1", "table.insert(seen, 1)", "rawset(seen, 1, 1)", "function seen:m() end", "return function() count = 1 end",
	} {
		source := start + "local function rule(x) " + body + " end"
		_, err := Compile("test.lua", source, Module)
		expectFault(t, err, 2, "may not", "declare a stat")
		if _, err := Compile("test.lua", source, Script); err != nil {
			t.Errorf("a script may: %v", err)
		}
	}
	for _, allowed := range []string{
		"count = 1 seen.x = 1 total = 2 function seen.f() end for i = 1, 2 do seen[i] = i end",
		"local function rule(count, seen) count = 1 seen.x = 2 end",
		"local function rule() local n = 0 return function() n = n + 1 end end",
		"local function rule(x) handle[x] = seen[x] end",
	} {
		if _, err := Compile("test.lua", start+allowed, Module); err != nil {
			t.Error(err)
		}
	}
}

func FuzzAnySourceGivesAResultOrAPlacedFault(f *testing.F) {
	for _, program := range luatest.Programs(false)[:3] {
		f.Add(strings.TrimPrefix(program, luatest.Prelude))
	}
	for _, source := range []string{"", "x = {1, 'a', [2] = f(...)}", "print(('a'):gsub('(a)', '%1'), ('%5s'):format(1))", "if a = b then", "('x').y = 1"} {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		vm := New(Host{})
		vm.Budget(20_000)
		if _, err := runOn(vm, source); err != nil {
			if problem, ok := errors.AsType[*fault.Error](err); !ok || problem.Place.Line < 1 || strings.Contains(problem.Fix, "please report") {
				t.Fatalf("%v: %v", err, errors.Unwrap(err))
			}
		}
	})
}
