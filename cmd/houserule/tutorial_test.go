package main

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"houserule/interp"
)

// TestTutorial follows the tutorial: it saves its rules, types its commands, and looks for what it shows.
func TestTutorial(t *testing.T) {
	page, err := os.ReadFile("../../docs/tutorial.md")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	game, err := interp.New(interp.Options{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	rules, shown := "", 0
	for _, block := range regexp.MustCompile("(?ms)^```([\\w-]*)\n(.*?)^```$").FindAllStringSubmatch(string(page), -1) {
		if block[1] == "rules" {
			rules = ""
		}
		if !strings.HasSuffix(block[1], "rules") {
			shown += followSession(t, game, block[2])
			continue
		}
		rules += block[2]
		if err := os.WriteFile("house.rules", []byte(rules), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if shown == 0 {
		t.Error("the tutorial shows no output")
	}
}

func followSession(t *testing.T, game *interp.Game, session string) (shown int) {
	var printed strings.Builder
	for line := range strings.SplitSeq(strings.TrimSpace(session), "\n") {
		if args, ok := strings.CutPrefix(line, "$ houserule "); ok {
			printed.Reset()
			root := newRoot()
			root.SetOut(&printed)
			root.SetErr(&printed)
			root.SetArgs(strings.Fields(args))
			_ = root.Execute() // one check is meant to fail, and what it prints is compared
		} else if typed, ok := strings.CutPrefix(line, "> "); ok {
			result, err := game.Do(typed)
			if err != nil {
				t.Fatalf("%s: %v", typed, err)
			}
			printed.Reset()
			printed.WriteString(result.Text())
		} else if shown++; !strings.Contains(printed.String(), line) {
			t.Errorf("the tutorial shows\n%s\nbut what is printed is\n%s", line, printed.String())
		}
	}
	return shown
}
