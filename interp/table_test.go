package interp_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"houserule/interp"
)

func wantAll(t *testing.T, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("there is no %q in:\n%s", part, text)
		}
	}
}

func saveIn(t *testing.T, folder, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestARoundTakesFewKeys(t *testing.T) {
	const most = 130
	script, err := os.ReadFile("../scripts/eight-against-twelve.fight")
	if err != nil {
		t.Fatal(err)
	}
	setup, round, _ := strings.Cut(string(script), "\nstart\n")
	round, _, _ = strings.Cut(round, "\nexpect")
	round = strings.TrimSpace(round) + "\n"
	guide, _ := os.ReadFile("../docs/playing.md")
	if keys := len(round); keys > most || !strings.Contains(string(guide), fmt.Sprint(keys, " keys")) {
		t.Errorf("the round takes %d keys: it may take %d, and the guide must give the figure", keys, most)
	}
	game := newGame(t, "")
	play(t, game, setup+"\nstart")
	printed := play(t, game, round)
	wantAll(t, printed, "Hild attacks", "Osric attacks", "Ulf attacks", "Bede attacks", "Leof attacks", "Tuck attacks",
		"Wynn shoots", "Edda casts", "goblin12 attacks", "Round 2")
}

func TestThirtyOrcsFitAScreen(t *testing.T) {
	game := newGame(t, "")
	play(t, game, "map 20x10\nadd 8 guard side=party class=fighter hp=10\nadd 30 orc hp=12 at=1005\ngive orc7 held for 2 rounds\nstart")
	status := play(t, game, "status")
	lines := strings.Split(strings.TrimSpace(status), "\n")
	if len(lines) > 23 || slices.ContainsFunc(lines, func(line string) bool { return len(line) >= 80 }) {
		t.Errorf("this does not fit 80 by 24:\n%s", status)
	}
	for n := 1; n <= 30; n++ {
		wantAll(t, status, fmt.Sprintf("orc%d 12/12", n))
		wantAll(t, play(t, game, fmt.Sprintf("hurt o%d 1", n)), fmt.Sprintf("orc%d takes 1 damage (12 -> 11)", n))
	}
	play(t, game, "kill orc1-3")
	wantAll(t, play(t, game, "status"), "27 of 30 standing", "fallen: orc1-3", "held (2)")
}

func TestQuittingInMidRoundTwice(t *testing.T) {
	path, state := filepath.Join(t.TempDir(), "tuesday.game"), ""
	const look = "status\nprint step\nprint Hild.initiative\nprint goblin2.initiative"
	for _, commands := range []string{
		"use dark-ages\nadd Hild class=fighter level=4 hp=25 weapon=long-sword\nadd 3 goblin hp=9\nstart\nn 2 5\nhurt g1 3",
		"n melee\nhi g2 17 4",
		"hi g2 17 4",
	} {
		game, _, err := interp.Open(path, interp.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if state != "" && play(t, game, look) != state {
			t.Errorf("it was left as\n%s\nand resumed as\n%s", state, play(t, game, look))
		}
		if commands == "hi g2 17 4" {
			if _, err := game.Do(commands); !interp.Refused(err) {
				t.Errorf("a second attack after resuming gave %v", err)
			}
		} else {
			play(t, game, commands)
		}
		state = play(t, game, look)
		if err := game.Close(); err != nil {
			t.Fatal(err)
		}
	}
	wantAll(t, state, "step 10", "goblin1  6/9", "goblin2  5/9")
}

func TestAGapInATableIsNamed(t *testing.T) {
	folder := t.TempDir()
	saveIn(t, folder, "gap.rules", "table luck d6\n  1-3 \"bad\"\n  5-6 \"good\"\nend\n")
	_, err := newGame(t, folder).Do("use gap.rules")
	wantAll(t, fmt.Sprint(err), "gap.rules:", "no row for 4")
}

func TestARollWithNoTargetClaimsNoArmorClass(t *testing.T) {
	if printed := play(t, newGame(t, ""), "d20+2 rolled 15"); printed != "d20+2 = 17\n" {
		t.Errorf("it printed %q", printed)
	}
}

// askedGame answers questions in order, and then fails as Ctrl-C would.
func askedGame(t *testing.T, answers ...string) (*interp.Game, *[]string) {
	t.Helper()
	var questions []string
	game, err := interp.New(interp.Options{Seed: 1, Ask: func(question string) (string, error) {
		if questions = append(questions, question); len(questions) > len(answers) {
			return "", errors.New("cancelled")
		}
		return answers[len(questions)-1], nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	play(t, game, "use dark-ages\nadd Hild class=fighter level=4 hp=25 weapon=long-sword\nadd ogre hd=4 hp=90 ac=5")
	return game, &questions
}

func TestDiceAskReachesIntoRules(t *testing.T) {
	game, questions := askedGame(t, "21", "twenty", "20", "00", "")
	printed := play(t, game, "dice ask party\nogre attacks Hild\nHild attacks ogre")
	asked := *questions
	if len(asked) != 5 || asked[0] != "Hild: attack 1d20?" || asked[3] != "Hild: confirm 1d100?" || asked[4] != "Hild: damage 1d12?" {
		t.Fatalf("it asked %q", asked)
	}
	wantAll(t, asked[1], "cannot come to 21", asked[0])
	wantAll(t, asked[2], `"twenty" is not what the dice show`)
	wantAll(t, printed, "with the long sword: 20", "d100 100", "[rolled 1d12: ")
	play(t, game, "dice auto\nHild attacks ogre")
}

func TestDiceAskTakesTypedNumbersFirstAndCanBeCancelled(t *testing.T) {
	game, questions := askedGame(t, "5", "2")
	play(t, game, "dice ask\nstart\nn melee\nexpect Hild.initiative == 5 and ogre.initiative == 2")
	if game.Waiting(); !slices.Equal(*questions, []string{"side party: initiative 1d6?", "side monsters: initiative 1d6?"}) {
		t.Errorf("it asked %q", *questions)
	}
	if _, err := game.Do("Hild attacks ogre rolled 19"); fmt.Sprint(err) != "cancelled" {
		t.Errorf("the error is: %v", err)
	}
	play(t, game, "expect ogre.hp == 90\nHild attacks ogre rolled 19 3\nexpect ogre.hp == 87")
}

func TestWhoHasYetToAct(t *testing.T) {
	game := newGame(t, "")
	for _, c := range []struct{ commands, prompt, waiting string }{
		{"use dark-ages\nadd Hild class=fighter hp=25 weapon=mace\nadd Wynn class=fighter hp=9 weapon=long-bow\nadd 3 rat hp=9 damage=1", "> ", ""},
		{"start\nn 5 2", "round 1, step 3 missiles> ", "Yet to act: Wynn"},
		{"wy r1 3", "round 1, step 3 missiles> ", `Nobody is waiting to act; "n" goes on.`},
		{"n", "round 1, step 4 move> ", "Yet to act: Hild, Wynn"},
		{"hi engages r1\nwy waits\nn", "round 1, step 5 move> ", "Yet to act: rat2-3"},
		{"remove Wynn\nn", "round 1, step 7 move> ", "Yet to act: rat2-3"},
		{"n melee\nhi 3", "round 1, melee> ", "Yet to act: rat1-3"},
		{"give rat3 fleeing", "round 1, melee> ", "Yet to act: rat1-2"},
	} {
		play(t, game, c.commands)
		before := play(t, game, "status\nstatus hi\nhistory")
		if prompt, waiting := game.Prompt(), game.Waiting(); prompt != c.prompt || waiting != c.waiting {
			t.Errorf("after %q: %q and %q, want %q and %q", c.commands, prompt, waiting, c.prompt, c.waiting)
		}
		if after := play(t, game, "status\nstatus hi\nhistory"); after != before {
			t.Errorf("asking changed\n%s\nto\n%s", before, after)
		}
	}
}

func TestHiddenNumbersStayHidden(t *testing.T) {
	for _, rules := range []string{"adnd", "dark-ages", "tao1988"} {
		game, shown := newGame(t, ""), ""
		for line := range strings.Lines("use " + rules + `
			screen players
			add Hild class=fighter level=4 hp=25 weapon=long-sword
			add as ogre Ogre: AC -7; HD 4; hp 777; D 1-2
			add troll hp=1d2+7770
			hi ogre 40 300
			why
			set ogre hp=477
			undo
			heal ogre 300
			status
			status ogre
			history
			ogre attacks Hild rolled 19 2`) {
			result, err := game.Do(strings.TrimSpace(line))
			if err != nil {
				t.Fatal(err)
			}
			shown += game.Display(result, func(_ interp.Tone, text string) string { return text })
		}
		if strings.Contains(shown, "77") || strings.Contains(shown, "-7") || strings.Contains(shown, "1d2: ") {
			t.Errorf("under %s a secret shows in:\n%s", rules, shown)
		}
		wantAll(t, shown, "300 damage", "(25 -> 23)", "25/25", "unhurt")
		wantAll(t, play(t, game, "screen referee\nstatus"), "777/777")
	}
}

func TestMonstersSumsStayHidden(t *testing.T) {
	const cast = "add Hild class=fighter level=4 hp=90 ac=3\nadd ogre hp=90 str=18 morale=7\nadd cutthroat side=others weapon=dagger\nscreen players"
	for _, c := range []struct{ rules, command, want string }{
		{"adnd", "ogre attacks Hild +1 rolled 15 3", "ogre attacks Hild. A hit. 5 damage (90 -> 85).\n"},
		{"adnd", "ogre attacks Hild total 3", "ogre attacks Hild. A miss.\n"},
		{"adnd", "cutthroat throws dagger at Hild rolled 2", "cutthroat throws the dagger at Hild. A miss.\n"},
		{"target20", "ogre attacks Hild rolled 15 3", "ogre attacks Hild. A hit. 5 damage (90 -> 85).\n"},
		{"level-criticals", "ogre attacks Hild rolled 20 3 confirm 99", "ogre attacks Hild. A hit. 5 damage (90 -> 85).\n"},
		{"adnd", "ogre saves death +2 rolled 19", "ogre saves against death. Saved.\n"},
		{"morale", "morale monsters rolled 11", "Morale of side monsters. ogre flees.\n"},
		{"adnd", "Hild attacks ogre rolled 2", "Hild attacks ogre: 2. A miss.\n"},
	} {
		game := newGame(t, "")
		play(t, game, "use "+c.rules+"\n"+cast)
		shown := func(line string) string {
			result, err := game.Do(line)
			if err != nil {
				t.Fatal(err)
			}
			return game.Display(result, func(_ interp.Tone, text string) string { return text })
		}
		if got := shown(c.command); got != c.want {
			t.Errorf("under %s, %s shows %q, want %q", c.rules, c.command, got, c.want)
		}
		wantAll(t, shown("history 1"), c.want)
		wantAll(t, shown("why"), c.want)
	}
}

func TestARosterImportsAsItWasExported(t *testing.T) {
	folder := t.TempDir()
	first, second := newGame(t, folder), newGame(t, folder)
	play(t, first, `use dark-ages
		map 9x9
		add Hild class=fighter level=4 hp=25 armor=chain shield=yes str=18/00 weapon="long sword +1, dagger" gear="oil, oil" at=0102
		add Éadgyð class=fighter/mage level=4/5 hp=19 ac=2 shield=yes spells=sleep role=henchman notes="=owes 5, maybe 6"
		add 2 goblin
		add as orc Orc: AC 14; HD 1/2; D 1-4/1-4; SZ L
		add horse hd=3+1 side=party
		hurt Hild 27
		ea casts sleep at g1
		take shield from ea
		stop
		rest
		ea casts sleep at g2
		export all.csv`)
	play(t, second, "use dark-ages\nmap 9x9\nimport all.csv\nexport again.csv")
	for _, name := range []string{"Hild", "Éadgyð", "goblin1", "orc", "horse"} {
		sheet := func(game *interp.Game) string {
			_, stats, _ := strings.Cut(play(t, game, "status "+name), "\n")
			return stats
		}
		if sheet(first) != sheet(second) {
			t.Errorf("%s went out as\n%s\nand came back as\n%s", name, sheet(first), sheet(second))
		}
	}
	play(t, second, "expect Hild is down and Hild.max_hp == 25 and Éadgyð.ac == 3\nexpect refused ea casts sleep at g1")
}

func TestImportNamesTheRowAndAddsNobody(t *testing.T) {
	folder := t.TempDir()
	game := newGame(t, folder)
	saveIn(t, folder, "party.csv", "Name,Class,Player\nHild,fighter,Sam\nBede,clerk,Jo\n")
	_, err := game.Do("import party.csv")
	wantAll(t, fmt.Sprint(err), "party.csv:3:", "clerk", "cleric")
	wantAll(t, play(t, game, "status"), "Nobody is here yet")
	saveIn(t, folder, "party.csv", "Name,Class,Player\nHild,fighter,Sam\norc,,Jo\n")
	wantAll(t, play(t, game, "import party.csv\nexpect orc.ac == 6"), `no rule uses the column "Player"`)
}

func TestTheMap(t *testing.T) {
	game := newGame(t, "")
	play(t, game, "map 4x2\nadd Hild hp=5 at=0101\nadd Hilda hp=5 at=0201\nadd 2 orc hp=5\nset orc1 at=0302\nset orc2 at=0402\nkill orc2\nwall 0301")
	want := `    01 02 03 04
01  Hild  ##
       Hilda .
02  .     o1
       .     x
`
	if got := play(t, game, "map"); !strings.HasPrefix(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	wantAll(t, play(t, game, "undo"), "Undone: wall 0301")
	play(t, game, "map 99x99\nset orc1 at=6002")
	for line := range strings.Lines(play(t, game, "map")) {
		if len(line) > 80 {
			t.Errorf("too wide: %s", line)
		}
	}
}

func TestCompletion(t *testing.T) {
	folder := t.TempDir()
	saveIn(t, folder, "party.csv", "")
	game := newGame(t, folder)
	play(t, game, "use dark-ages\nadd Hild class=fighter hp=9 gear=hand-axe\nadd Éadgyð class=mage\nadd 2 goblin\nstart")
	for typed, want := range map[string]string{
		"stat": "status ", "hil": "Hild ", "ead": "Éadgyð ", "hi att": "hi attack ", "hi attacks gob": "hi attacks goblin |hi attacks goblin1 |hi attacks goblin2 ",
		"hi attacks g1 fl": "hi attacks g1 flank ", "hi draw ": "hi draw hand-axe ", "ea ca magic-m": "ea ca magic-missile ",
		"ea casts sleep at g1, hi": "ea casts sleep at g1, Hild ", "force hurt hil": "force hurt Hild ", "give hi pro": "give hi prone ",
		"use action-p": "use action-points ", "drop philo": "drop philotomy ", "option core.death": "option core.death_at ", "n mel": "n melee ",
		"add hobg": "add hobgoblin ", "add Bede wea": "add Bede weapon=", "add Bede class=cle": "add Bede class=cleric ", "import p": "import party.csv ",
		"help verb": "help verbs ", "dice a": "dice ask |dice auto ", "status ead": "status Éadgyð ", "add Orcs: AC 6; HD": "add Orcs: AC 6; HD ", `"`: "",
	} {
		head, choices := game.Complete(typed)
		for i := range choices {
			choices[i] = head + choices[i]
		}
		if got := strings.Join(choices, "|"); got != want {
			t.Errorf("%q completes to %q, want %q", typed, got, want)
		}
	}
}

func TestHelp(t *testing.T) {
	game := newGame(t, "")
	for topic, want := range map[string]string{
		"": "hi g2 17 6", "commands": "undo", "verbs": "shoot", "keys": "armour class", "modules": "philotomy", "pages": "playing.md",
		"casts": "NAME cast SPELL", "strike": "NAME attack", "hurt": "hurt TARGET AMOUNT", "stun": `"use stun"`, "matrix": "Attack table",
		"spells": "magic missile", "playing": "THE SHORT WAY", "commands.md": "explode", "dice notation": "explode", "limits": "runaway", "the short way": "gob go", "prone": "lying",
		"rolled": "REAL DICE", "nat": "nat 20", "dice": "help dice notation", "orc": "hd=1", "long-sword": "damage=1d8", "magic missile": "level=1",
		"cleave": "A kill in melee", "cookbook/cleave": "A kill in melee", "cookbook": "A kill in melee",
	} {
		wantAll(t, play(t, game, "help "+topic), want)
	}
	_, topics := game.Complete("help ")
	for _, topic := range topics {
		if text := play(t, game, "help "+topic); strings.Contains(text, "\n```") || len(text) < 10 {
			t.Errorf("help %s gives:\n%s", topic, text)
		}
	}
	_, err := game.Do("help atack")
	wantAll(t, fmt.Sprint(err), `did you mean "attack"`)
}
