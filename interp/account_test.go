package interp_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"html"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	goldhtml "github.com/yuin/goldmark/renderer/html"

	"houserule/interp"
)

const corridor = "../scripts/gutboy.fight"

func published(t *testing.T, script string, account interp.Account) string {
	t.Helper()
	var out strings.Builder
	if err := newGame(t, "").Publish(script, account, &out); err != nil {
		t.Fatal(err)
	}
	if account.Output != "" {
		return contents(t, account.Output)
	}
	return out.String()
}

// holds wants the parts in the text, in order.
func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("no %q in its place in:\n%s", part, text)
		}
	}
}

func TestTheCorridorInProse(t *testing.T) {
	text := published(t, corridor, interp.Account{Format: "markdown"})
	holds(t, text, "# Gutboy", "| Barjin | B | fighter/mage 4/5 | 21 | 10 | hand axe |", "## Round 1",
		"Gutboy throws the dagger at Arkayn at medium range and hits (rolling 15, good for AC 1). Arkayn takes 2 damage, dropping from 24 hp to 22.",
		"## Round 2", "Arkayn draws the mace and moves 2 hexes to 1202.", "*What if?* Barjin moves 1 hex to 1401.",
		"Arkayn is stunned (6 of 22 hp) and falls back to 1103.", "House rule: Stun", "## Round 3", "and misses", "Alexis Smolensk")
	if strings.Count(text, "House rule: Stun") != 1 || strings.Contains(text, "Disengaging") || strings.Contains(text, "->") {
		t.Errorf("a note is out of place, or shorthand is left:\n%s", text)
	}
}

func TestProse(t *testing.T) {
	const setup = "add Hild class=fighter level=4 hp=30\nadd orc hd=1 hp=5 ac=6\n"
	for script, want := range map[string][]string{
		"say “Wait — it’s “him”, {Hild.hp – 1}…” # a “comment”": {"Wait — it’s “him”, 29…\n"},
		"hurt Hild 9\nheal Hild 2":                           {"Hild regains 2 hit points, rising from 21 to 23."},
		"Hild saves death rolled 2":                          {"Hild fails to save against", "(rolling 2, needing 13)."},
		"start rolled 5 2\nkill orc\nstop":                   {"rolls are 5 for the party and 2 for the monsters.", "The orc is dead.", "## The end", "cost the life of"},
		"roll 2d6+1 rolled 7":                                {"A roll of 2d6+1 comes to 8."},
		"hurt Hild 1\nnext\nhurt Hild 2":                     {"| orc |", "## Round 1", "takes 1", "## Round 2", "takes 2"},
		"hurt Hild 1\nundo\nredo":                            {"\n\nHild takes 1 damage, dropping from 30 hp to 29.\n"},
		"hurt Hild 1\nfix 3 hurt Hild 4":                     {"|\n\nHild takes 4 damage, dropping from 30 hp to 26.\n\n---"},
		"give orc held\nforce orc attacks Hild rolled 2":     {"The referee allows it, although orc is held and cannot act"},
		"use morale\nmorale monsters rolled 2":               {"Morale is checked for side monsters (rolling 2 against"},
		"status":                                             {"```text\n", "30/30"},
		"use stun\noption stun.fraction = 1/3\nhurt Hild 10": {"House rule: Stun", "fraction is 1/3 rather than 1/4. Source: Alexis Smolensk."},
	} {
		holds(t, published(t, writeScript(t, "a.fight", setup+script), interp.Account{Format: "markdown"}), want...)
	}
}

func TestOneCommandOfManyRoundsHasBarsForEach(t *testing.T) {
	script := writeScript(t, "a.fight", "add Hild class=fighter level=1 hp=40\nadd ogre hd=4 hp=40 damage=1d6\nauto fight\n")
	page := published(t, script, interp.Account{Format: "html"})
	hp, checked := map[string]string{"Hild": "40", "ogre": "40"}, 0
	for _, round := range strings.Split(page, "<h2")[1:] {
		for _, wound := range regexp.MustCompile(`(\w+)</span> takes \d+ damage, dropping from \d+ hp to (-?\d+)`).FindAllStringSubmatch(round, -1) {
			hp[wound[1]] = wound[2]
		}
		for _, bar := range regexp.MustCompile(`(\w+)</span></span> <span class="hp">(-?\d+)/`).FindAllStringSubmatch(round, -1) {
			if checked++; bar[2] != hp[bar[1]] {
				t.Fatalf("the bar of %s is at %s, but the words leave %s", bar[1], bar[2], hp[bar[1]])
			}
		}
	}
	if checked < 8 {
		t.Errorf("only %d bars", checked)
	}
}

func TestMapsShowEachRound(t *testing.T) {
	folder := t.TempDir()
	text := published(t, corridor, interp.Account{Format: "markdown", Output: filepath.Join(folder, "the hall.md")})
	holds(t, text, "(the%20hall-map-1.svg)", "## Round 1", "map-2.svg", "## Round 2", "map-3.svg", "## Round 3", "map-4.svg")
	const hit, miss, ring = `stroke="#c2261b"`, `stroke-dasharray="5 4"`, `stroke="#f2b200"`
	for number, want := range map[string]struct {
		arkayn              string
		hits, misses, rings int
	}{"1": {"1002<", 0, 0, 0}, "2": {"1002<", 2, 1, 0}, "3": {"1103, stunned", 1, 0, 1}, "4": {"1002, stunned", 1, 1, 1}} {
		svg := contents(t, filepath.Join(folder, "the hall-map-"+number+".svg"))
		holds(t, svg, "<title>Arkayn at "+want.arkayn)
		if strings.Count(svg, hit) != want.hits || strings.Count(svg, miss) != want.misses || strings.Count(svg, ring) != want.rings {
			t.Errorf("map %s should have %+v:\n%s", number, want, svg)
		}
	}
}

var awkwardWords = []string{
	"<b>x</b>", "a|b", "*x*", "_x_", "```", "`x`", "<!-- end houserule output -->", "[a](b)", "![a](b)", "&amp; D&D", `a\*b\`,
	"# x", "- x", "1. x", "> x", "---", "===", "~~x~~", "</title></svg><i>", "    x",
}

// awkwardScript has each of the awkward words as narration, and some as a name, side and deed.
func awkwardScript(t *testing.T) string {
	script := "use tao1988\nmap 6x3\nadd \"<b>\" side=\"*x*\" hp=9 at=0101\nadd \"a|b`\" side=\"</svg>\" hp=9 at=0201\nstart rolled 3 3\n\"<b>\" attacks \"a|b`\" rolled 19 1\n"
	for _, words := range awkwardWords {
		script += `say "` + words + "\"\n"
	}
	return writeScript(t, "a.fight", script)
}

var tags = regexp.MustCompile(`</?(\w+)[^>]*>`)

// readsPlainly checks HTML for any element but the expected ones, and for the words as they were typed.
func readsPlainly(t *testing.T, page, elements string, words ...string) {
	t.Helper()
	for _, tag := range tags.FindAllStringSubmatch(page, -1) {
		if !slices.Contains(strings.Fields(elements), tag[1]) {
			t.Errorf("unexpected %s", tag[0])
		}
	}
	for _, want := range words {
		holds(t, html.UnescapeString(tags.ReplaceAllString(page, "")), strings.TrimSpace(want))
	}
}

func TestNamesAndNarrationStayPlain(t *testing.T) {
	script, folder := awkwardScript(t), t.TempDir()
	words := append([]string{"<b> attacks a|b`", "</svg>"}, awkwardWords...)

	var rendered bytes.Buffer
	markdown := published(t, script, interp.Account{Format: "markdown", Title: "<i>*x* #", Output: filepath.Join(folder, "a.md")})
	if err := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(goldhtml.WithUnsafe())).Convert([]byte(markdown), &rendered); err != nil {
		t.Fatal(err)
	}
	readsPlainly(t, rendered.String(), "h1 h2 p strong blockquote table thead tbody tr th td img hr", append(words, "<i>*x* #")...)
	holds(t, rendered.String(), "<td>a|b`</td>\n<td>&lt;/svg&gt;</td>")

	page := strings.ReplaceAll(published(t, script, interp.Account{Format: "html", Fragment: true}), "<b>House rule", "<p>")
	const drawing = "svg title rect g path circle text "
	readsPlainly(t, strings.ReplaceAll(page, ".</b>", "."), drawing+"article section h2 h3 p span div aside details summary figure figcaption footer table thead tbody tr th td", words...)

	svg := contents(t, filepath.Join(folder, "a-map-2.svg"))
	readsPlainly(t, svg, drawing, "<b> at 0101")
	if err := xml.Unmarshal([]byte(svg), new(struct{})); err != nil {
		t.Error(err)
	}
}

func TestAResumedGameHasTheSameTranscript(t *testing.T) {
	folder := t.TempDir()
	path, options := filepath.Join(folder, "a.game"), interp.Options{Seed: 1, Folder: folder}
	for _, script := range []string{contents(t, corridor) + "export live.html\nexport live.md", "export resumed.html\nexpect Arkayn.hp == 12"} {
		game, _, err := interp.Open(path, options)
		if err != nil {
			t.Fatal(err)
		}
		play(t, game, script)
		if err := game.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if live := contents(t, filepath.Join(folder, "live.html")); live != contents(t, filepath.Join(folder, "resumed.html")) || strings.Count(live, "<svg") != 4 {
		t.Error("the transcripts differ, or lack maps")
	}
	text := contents(t, filepath.Join(folder, "live.md"))
	if holds(t, text, "| Arkayn | A | cleric 4 | 24 |", "## Round 3", "from 16 hp to 12"); strings.Contains(text, "1401") {
		t.Error("an undone move is told")
	}
}

// The names here are promised for ever. Add to them, but change none.
const jsonFields = "ac by class combatants command conditions data dice file helpless hex hexes hit_dice hook hp kind level line max_hp " +
	"minor module name names purpose rolls round side standing step text thrown total typed version weapon who why"

func TestJSONKeepsToItsSchema(t *testing.T) {
	script := writeScript(t, "a.fight", contents(t, corridor)+"add orc hd=1\nroll 2d6\n")
	lines := published(t, script, interp.Account{Format: "json"})
	seen := map[string]bool{}
	var walk func(any)
	walk = func(value any) {
		list, _ := value.([]any)
		for _, item := range list {
			walk(item)
		}
		object, _ := value.(map[string]any)
		for key, inner := range object {
			if seen[key] = true; key != "data" && key != "hexes" {
				walk(inner)
			}
		}
	}
	for line := range strings.Lines(lines) {
		var event any
		if err := json.Unmarshal([]byte(line), &event); err != nil {
			t.Fatal(err)
		}
		walk(event)
	}
	if got := strings.Join(slices.Sorted(maps.Keys(seen)), " "); got != jsonFields {
		t.Errorf("the fields are: %s", got)
	}
	_, schema, _ := strings.Cut(contents(t, "../docs/formats.md"), "## Events")
	schema, _, _ = strings.Cut(schema, "\n## ")
	for field := range seen {
		holds(t, schema, "`"+field+"`")
	}
	holds(t, lines, `"kind":"attack"`, `"hexes":{"Arkayn":"1002","Gutboy":"1601"}`, `"attacker":"Gutboy"`, `"hit":true`, `"natural":15`, `"target":"Arkayn"`, `"total":`, `"kind":"end"`)
}

func TestHandout(t *testing.T) {
	own := writeScript(t, "own.rules", "title \"Our <b> table\"\nuse stun, triple-criticals\noption stun.fraction = 1/3\ndisable \"Natural 1\"\n"+
		"rule \"Luck\" on attack\n  about \"All have +1.\"\n  add 1 to bonus\nend\nrule \"Bare\" on save\n  if round > 1\n    add 1 to bonus\n  end\nend\n"+
		"table scars d6\n  1-5 \"a|b\"\n  6 \"{1d4} teeth\"\nend\n")
	game, err := interp.New(interp.Options{Rules: []string{own}})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := game.Handout(interp.Account{Format: "markdown"}, &out); err != nil {
		t.Fatal(err)
	}
	holds(t, out.String(), "# Our &lt;b&gt; table", "## Stun", "| 1/3 | 1/4 |", "Source: Alexis Smolensk.", "**Natural 20.**",
		"**Luck.** All have +1.", "rule \"Bare\" on save", "  end\nend\n```", "| 1–5 | a&#124;b |", "| 6 | 1d4 teeth |")
	if strings.Contains(out.String(), "**Natural 1.**") {
		t.Error("a disabled rule is in the handout")
	}
}
