package main

import "testing"

func TestWrapCountsNoColour(t *testing.T) {
	const text = "\n  \x1b[36mHild\x1b[0m attacks  the gnoll with the sword: 9 damage (13 -> 4).\nshort\n"
	const want = "\n  \x1b[36mHild\x1b[0m attacks  the gnoll with the sword: 9\n    damage (13 -> 4).\nshort\n"
	if got := wrap(text, 43); got != want {
		t.Errorf("got %q", got)
	}
}
