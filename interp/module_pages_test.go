package interp_test

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"houserule/rulesets"
)

func TestTheManualGivesEveryModuleAndOption(t *testing.T) {
	page := contents(t, "../docs/modules.md")
	files, err := fs.Glob(rulesets.Files, "*.lua")
	if err != nil {
		t.Fatal(err)
	}
	found := 0
	for _, file := range files {
		module := strings.TrimSuffix(file, ".lua")
		if !strings.Contains(page, "\n## "+module+"\n") || !strings.Contains(page, "(#"+module+")") {
			t.Errorf("docs/modules.md has no section for %s, or no link to it", module)
		}
		listing := play(t, newGame(t, ""), "use "+module+"\nrules "+module)
		for _, option := range regexp.MustCompile(`(`+module+`\.\w+) = (\S+)`).FindAllStringSubmatch(listing, -1) {
			found++
			if row := "| `" + option[1] + "` | " + option[2] + " |"; !strings.Contains(page, row) {
				t.Errorf("docs/modules.md has no row that begins %s", row)
			}
		}
	}
	if listed := len(regexp.MustCompile("(?m)^\\| `[\\w-]+\\.\\w+` \\|").FindAllString(page, -1)); found == 0 || listed != found {
		t.Errorf("the modules have %d options, and docs/modules.md lists %d", found, listed)
	}
}

func TestHelpOnAModuleGivesItsSectionOfTheManual(t *testing.T) {
	game := newGame(t, "")
	// "morale" is the name of a hook too.
	for module, want := range map[string]string{"stun": "Smolensk", "morale": "add 6 goblin", "matrix": "Gygax"} {
		wantAll(t, play(t, game, "help "+module), want)
	}
}
