package sandbox

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func manual(t *testing.T) string {
	t.Helper()
	page, err := os.ReadFile("../../../docs/lua.md")
	if err != nil {
		t.Fatal(err)
	}
	_, section, _ := strings.Cut(string(page), "## The language\n")
	return section
}

// The manual's list is the promise: a name that leaves it breaks someone's rules.
func TestManualListsEveryGlobal(t *testing.T) {
	var listed []string
	for _, row := range regexp.MustCompile("(?m)^\\| (?:\\(globals\\)|`(\\w+)`) \\| (`.*`) \\|$").FindAllStringSubmatch(manual(t), -1) {
		prefix := ""
		if row[1] != "" {
			listed, prefix = append(listed, row[1]), row[1]+"."
		}
		for name := range strings.FieldsSeq(strings.ReplaceAll(row[2], "`", "")) {
			listed = append(listed, prefix+name)
		}
	}
	slices.Sort(listed)
	if !slices.Equal(listed, Globals()) {
		t.Errorf("the manual lists\n%v\nbut there are\n%v", listed, Globals())
	}
	for _, name := range listed {
		if got, err := printed("print(" + name + " ~= nil)"); got != "true\n" {
			t.Errorf("%s: %q, %v", name, got, err)
		}
	}
}

func TestManualExamples(t *testing.T) {
	examples := regexp.MustCompile("(?s)```lua\n(.*?)```\n\n```text\n(.*?)\n```").FindAllStringSubmatch(manual(t), -1)
	if len(examples) == 0 || len(examples) != strings.Count(manual(t), "```lua") {
		t.Fatal("each example needs its output")
	}
	for _, example := range examples {
		chunk, err := Compile("house.lua", example[1], Module)
		if err == nil {
			_, err = New(Host{}).Run(chunk)
		}
		if err == nil || err.Error() != example[2] {
			t.Errorf("got\n%v\nwant\n%s", err, example[2])
		}
	}
}
