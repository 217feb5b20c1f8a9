package fault

import "testing"

//nolint:misspell // the slip is what is tested
func TestAnErrorShowsItsLineWithACaret(t *testing.T) {
	problem := New("attacker has no %q", "levle").Suggesting("levle", []string{"level", "hp"}).AtColumn(17)
	const want = `house.rules:7:17: attacker has no "levle"
    when attacker.levle > 3
                  ^ did you mean "level"?`
	if got := problem.In("house.rules", 7, "  when attacker.levle > 3").Error(); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestControlCodesNeverReachTheTerminal(t *testing.T) {
	if got := New("a\x1b[2J\u202eb\xff").Error(); got != "a\ufffd[2J\ufffdb\ufffd" {
		t.Errorf("got %q", got)
	}
}

//nolint:misspell // the slips are what is tested
func TestNearest(t *testing.T) {
	known := []string{"level", "hp", "long sword", "stunned", "ac"}
	for typed, want := range map[string]string{"levle": "level", "LongSwrod": "long sword", "stun": "stunned", "hq": "hp", "x": "", "torch": ""} {
		if got, _ := Nearest(typed, known); got != want {
			t.Errorf("%q suggests %q, want %q", typed, got, want)
		}
	}
}
