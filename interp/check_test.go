package interp_test

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"houserule/interp"
)

var rewrite = flag.Bool("rewrite", false, "rewrite testdata/mistakes.txt with what check now says")

func checkText(t testing.TB, name, text string) interp.Findings {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return interp.Check(name, interp.Options{Seed: 1})
}

func said(found interp.Findings) string {
	if all := errors.Join(slices.Concat(found.Faults, found.Warnings)...); all != nil {
		return all.Error() + "\n"
	}
	return ""
}

var jargon = regexp.MustCompile(`(?i)\b(token|lexer|participle|nil|EOF|string|bool|int|struct|syntax|unexpected)\b|\b(expr|engine|rulefile)\.|%!`)

func TestBeginnersMistakes(t *testing.T) {
	path, _ := filepath.Abs("testdata/mistakes.txt")
	all, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	sections := strings.Split(string(all), "\n-- ")
	for i, section := range sections[1:] {
		name, rest, _ := strings.Cut(section, " --\n")
		text, want, _ := strings.Cut(rest+"\n", "==>\n")
		got := said(checkText(t, "mine.rules", text))
		sections[i+1] = name + " --\n" + text + "==>\n" + got
		if !strings.HasPrefix(got, "mine.rules:") || !strings.Contains(got, "^") || jargon.MatchString(got) || got+"\n" != want && !*rewrite {
			t.Errorf("%s: check says\n%swant\n%s", name, got, want)
		}
	}
	if *rewrite {
		if err := os.WriteFile(path, []byte(strings.Join(sections, "\n-- ")), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// An example that passes with the rest of its file taken away shows nothing.
func TestCookbook(t *testing.T) {
	files, _ := filepath.Glob("../scripts/cookbook/*.rules")
	reference, err := os.ReadFile("../docs/house-rules.md")
	if err != nil || len(files) < 19 {
		t.Fatal(len(files), err)
	}
	for _, file := range files {
		name := strings.TrimSuffix(filepath.Base(file), ".rules")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if found := interp.Check("cookbook/"+name, interp.Options{Seed: 1}); said(found) != "" || found.Examples == 0 {
				t.Errorf("%d examples passed\n%s", found.Examples, said(found))
			}
			text, _ := os.ReadFile(file)
			examples := string(text[strings.Index(string(text), "\nexample "):])
			if found := checkText(t, filepath.Join(t.TempDir(), "bare.rules"), examples); found.Examples > 0 {
				t.Error("an example passes without the rule")
			}
			if !strings.Contains(string(reference), "`"+name+"`") {
				t.Error("the manual does not list it")
			}
		})
	}
}

func permutations(items []string) [][]string {
	if len(items) < 2 {
		return [][]string{items}
	}
	var all [][]string
	for i, first := range items {
		for _, rest := range permutations(slices.Concat(items[:i], items[i+1:])) {
			all = append(all, append([]string{first}, rest...))
		}
	}
	return all
}

func TestHouseRulesCombineInAnyOrder(t *testing.T) {
	// The ogre's 6+2 less chain's 2 fells the guard. Its cleave, 6+6+1 less plate's 3,
	// would fell Hild, who loses her shield instead. Its next blow is 3 less 3, so 1.
	const script = `add ogre hd=4 hp=30 damage=1d6
		add guard class=fighter level=1 hp=6 armor=chain
		add Hild class=fighter level=1 hp=9 armor=plate shield=yes
		ogre attacks guard rolled attack 15 damage [6 2] attack 18 damage [6 6 1]
		expect guard.hp == 0 and Hild.hp == 9 and Hild has no shield
		ogre attacks Hild rolled 18 3
		expect Hild.hp == 8
		add 6 orc hd=1 hp=4 armor=leather shield=yes role=henchman
		add Tor class=fighter level=6 hp=40 weapon=long-sword armor=scale shield=yes
		orc attacks Tor
		Tor attacks orc6
		next
		orc attacks Tor
		Tor attacks orc5
		status`
	var first string
	for _, order := range permutations([]string{"cleave", "exploding-damage", "armour-soaks", "splintered-shields"}) {
		game := newGame(t, "")
		play(t, game, "use cookbook/"+strings.Join(order, ", cookbook/"))
		if printed := play(t, game, script); first == "" {
			first = printed
		} else if printed != first {
			t.Fatalf("in the order %v:\n%s\nbut in the first order:\n%s", order, printed, first)
		}
	}
}

func TestAskingThePlayer(t *testing.T) {
	answers, asked := []string{"perhaps", "Y", ""}, []string{}
	game, err := interp.New(interp.Options{Rules: []string{"cookbook/splintered-shields"}, Ask: func(question string) (string, error) {
		asked = append(asked, question)
		return answers[len(asked)-1], nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	play(t, game, `add 2 hero class=fighter level=1 hp=8 shield=yes
		add orc hd=1 hp=5
		orc attacks hero1 rolled 18 3
		orc attacks hero2 rolled 18 3
		expect hero1.hp == 8 and hero1 has no shield and hero2.hp == 5 and hero2 has shield`)
	if len(asked) != 3 || asked[0] != "Does hero1 give up the shield to stop 3 damage? [no]" {
		t.Errorf("asked %q", asked)
	}
}

func TestCheckCatchesLuaThatRemembers(t *testing.T) {
	t.Chdir(t.TempDir())
	module := checkText(t, "tally.lua", `local m = rules.module("tally")
		local seen = {}
		local function count(t) t[#t + 1] = true return #t end
		m:rule("Tally", "wound", function(e) e:add("amount", count(seen)) end)`)
	found := checkText(t, "mine.rules", "use tally.lua\nexample \"one\"\nadd orc hd=1 hp=9\nhurt orc 1\nend\n")
	if said(module) != "" || !strings.Contains(said(found), `mine.rules:2: the example "one" goes differently`) {
		t.Errorf("check says: %s%s", said(module), said(found))
	}
}

func TestCheckGoesOnThroughAScript(t *testing.T) {
	t.Chdir(t.TempDir())
	found := checkText(t, "a.fight", "add orc hd=1 hp=9\nhurt ork 1\nexpect orc.hp == 8\nexport out.md\nexpect orc.hpp == 8\norc atacks orc\n")
	var lines []string
	for _, problem := range found.Faults {
		lines = append(lines, strings.Split(problem.Error(), ":")[1])
	}
	if _, err := os.Stat("out.md"); strings.Join(lines, " ") != "2 5 6" || err == nil {
		t.Errorf("check says:\n%s", said(found))
	}
}

func FuzzRulesFile(f *testing.F) {
	files, _ := filepath.Glob("../scripts/cookbook/*.rules")
	for _, file := range files {
		text, _ := os.ReadFile(file)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, problem := range checkText(t, filepath.Join(t.TempDir(), "mine.rules"), text).Faults {
			if first, _, _ := strings.Cut(problem.Error(), "\n"); !strings.Contains(first, ".rules") && !strings.Contains(first, ".lua") {
				t.Errorf("a fault with no place: %v", problem)
			}
		}
	})
}

func TestLanguageByExamples(t *testing.T) {
	files, _ := filepath.Glob("testdata/house-rules/*.rules")
	if files == nil {
		t.Fatal("there are no files")
	}
	for _, file := range files {
		if found := interp.Check(file, interp.Options{Seed: 1}); said(found) != "" || found.Examples == 0 {
			t.Errorf("%s: %d examples passed\n%s", file, found.Examples, said(found))
		}
	}
}

func TestHouseRuleLimits(t *testing.T) {
	t.Chdir(t.TempDir())
	const example = "example \"one\"\nadd 200 orc hd=1 hp=1000\nhurt orc1 1\nend\n"
	loops := "for each a in everyone\nfor each b in everyone\nfor each c in everyone\nadd 0 to amount\nend\nend\nend\n"
	forks := "when amount < 30\nhurt target amount + 1\nset target.hp = 1000\nhurt target amount + 1\nset target.hp = 1000\n"
	for text, want := range map[string]string{
		"rule \"Deep\" on wound\n" + strings.Repeat("if yes\n", 5000) + "end\n":       "the limit is 100 levels",
		"rule \"Loops\" on wound\n" + loops + "end\n" + example:                       "the limit is 1,000,000 lines",
		"rule \"Forks\" on wound\n" + forks + "end\n" + example:                       "limit",
		"table again d2\n1-2 roll on again\nend\nexample \"one\"\nroll on again\nend": "roll on each other without end",
		"stat loop = it.loop + 1\nexample \"one\"\nadd orc\nprint orc.loop\nend":      "worked out from itself",
		"example \"one\"\nforce export out.md\nend":                                   "cannot export",
		strings.Repeat("nonsense\n", 5000):                                            "4900 more faults",
	} {
		if got := said(checkText(t, "mine.rules", text)); !strings.Contains(got, want) {
			t.Errorf("%.40q: check says %.300s", text, got)
		}
	}
}
