package interp_test

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"houserule/docs"
	"houserule/rulesets"
)

func TestTheManualNamesEveryModuleAndOption(t *testing.T) {
	index, err := fs.ReadFile(docs.Pages, "modules.md")
	if err != nil {
		t.Fatal(err)
	}
	files, err := fs.Glob(rulesets.Files, "*.lua")
	if err != nil {
		t.Fatal(err)
	}
	found := 0
	for _, file := range files {
		module := strings.TrimSuffix(file, ".lua")
		if !regexp.MustCompile(`(?m)^\| .` + module + `\W`).Match(index) {
			t.Errorf("docs/modules.md has no row for %s", module)
		}
		listing := play(t, newGame(t, ""), "use "+module+"\nrules "+module)
		for _, option := range regexp.MustCompile(`(`+module+`\.\w+) = `).FindAllStringSubmatch(listing, -1) {
			found++
			page, err := fs.ReadFile(docs.Pages, "module-"+module+".md")
			if err != nil || !regexp.MustCompile(regexp.QuoteMeta(option[1])+`\b`).Match(page) {
				t.Errorf("docs/module-%s.md does not name the option %s", module, option[1])
			}
		}
	}
	if found == 0 {
		t.Error("no module lists any option")
	}
}
