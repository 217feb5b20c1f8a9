package interp_test

import (
	"os"
	"regexp"
	"testing"
)

var fencedBlock = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

func blocksOf(t *testing.T, page string) [][]string {
	text, err := os.ReadFile("../docs/" + page)
	blocks := fencedBlock.FindAllStringSubmatch(string(text), -1)
	if err != nil || len(blocks) == 0 {
		t.Fatalf("%s has no examples: %v", page, err)
	}
	t.Chdir(t.TempDir())
	return blocks
}

func TestHouseRulesReference(t *testing.T) {
	for _, block := range blocksOf(t, "house-rules.md") {
		if found := checkText(t, "mine.rules", block[2]); said(found) != "" || found.Examples == 0 {
			t.Errorf("%s%d examples passed\n%s", block[2], found.Examples, said(found))
		}
	}
}
