package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"houserule/interp"
)

// BenchmarkTenfold reports how many times as long ten times the input takes, with the time to start a game left out.
func BenchmarkTenfold(b *testing.B) {
	repeat := func(n int, format string) string {
		var text strings.Builder
		for i := range n {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	const duel = "add a hp=99999 side=A\nadd b hp=99999 side=B\n"
	for _, input := range []struct {
		name  string
		usual int
		files func(n int) (script, other string)
	}{
		{"script", 1000, func(n int) (string, string) {
			return duel + repeat(n/4, "a attacks b\nb attacks a\nsay \"Blow %d.\"\nnext\n"), ""
		}},
		{"roster", 100, func(n int) (string, string) {
			return "import other.csv\nstatus\n", "name,class,level,hp,weapon\n" + repeat(n, "Guard%d,fighter,2,9,spear\n")
		}},
		{"adds", 100, func(n int) (string, string) { return strings.Repeat("add orc\n", n), "" }},
		{"rules", 50, func(n int) (string, string) {
			rule := "rule \"Rule %[1]d\" on attack\n  when attacker.hp > %[1]d\n  add 1 to bonus\nend\n"
			return "use other.rules\n" + duel + strings.Repeat("a attacks b\n", 10), repeat(n, rule)
		}},
	} {
		b.Run(input.name, func(b *testing.B) {
			var usual, tenfold time.Duration
			for b.Loop() {
				script, other := input.files(input.usual)
				usual += timeScript(b, script, other)
				script, other = input.files(10 * input.usual)
				tenfold += timeScript(b, script, other)
			}
			b.ReportMetric(float64(tenfold)/float64(usual), "times-as-long")
		})
	}
}

func timeScript(b *testing.B, script, other string) time.Duration {
	folder := b.TempDir()
	for name, text := range map[string]string{"main.fight": script, "other.csv": other, "other.rules": other} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	game, start := newGame(b, folder), time.Now()
	if err := game.RunFile(filepath.Join(folder, "main.fight"), func(result interp.Result) { result.Text() }); err != nil {
		b.Fatal(err)
	}
	return time.Since(start)
}
