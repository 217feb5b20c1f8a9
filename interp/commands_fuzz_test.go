package interp_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// A fault placed in a shipped module, or naming a Go type, is ours and not the referee's.
var ourFault = regexp.MustCompile(`(?m)^[\w/-]+\.lua:\d+|inside houserule|in a hurry|%!\w|\b(engine|lua|command|expr|dice)\.[A-Z]\w+[{ ]`)

// One writes files and the other takes its time, under any prefix of their names.
var unfuzzed = regexp.MustCompile(`(?i)^\W*(force\W+|fix\W+\d+\W+)*(expo|sim?\b)`)

// FuzzCommands plays lines into a fight, each also under force. Any may fail, but only with a plain message.
func FuzzCommands(f *testing.F) {
	scripts, _ := filepath.Glob("testdata/acceptance/*.fight")
	for _, script := range append(scripts, "../scripts/gutboy.fight") {
		text, err := os.ReadFile(script)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, script string) {
		const mostLines = 150
		game := newGame(t, t.TempDir())
		lines := strings.Split(script, "\n")
		for _, line := range lines[:min(len(lines), mostLines)] {
			if unfuzzed.MatchString(line) {
				continue
			}
			_, err := game.Do(line)
			if err != nil && !ourFault.MatchString(err.Error()) {
				line = "force " + line
				_, err = game.Do(line)
			}
			if err != nil && ourFault.MatchString(err.Error()) && !ourFault.MatchString(line) {
				t.Fatalf("%s: %v", line, err)
			}
		}
	})
}
