package interp_test

import (
	"strings"
	"testing"
)

func TestWhyLeavesOutTheWording(t *testing.T) {
	game := newGame(t, "")
	play(t, game, "use target20, level-criticals\nadd Hild class=fighter level=4\nadd ogre\nHild attacks ogre rolled 20 1 confirm 5")
	working := play(t, game, "why")
	if !strings.Contains(working, "to confirm the critical") || strings.ContainsAny(working, "{<") {
		t.Errorf("why printed:\n%s", working)
	}
}
