package docs

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	fenced      = regexp.MustCompile("(?ms)^````.*?^````$|^```.*?^```$")
	codeSpan    = regexp.MustCompile("`[^`]*`")
	link        = regexp.MustCompile(`\]\(([^)]*)\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	notInAnchor = regexp.MustCompile(`[^\w -]`)
	projectPath = regexp.MustCompile("`((?:\\.ci|cmd|docs|engine|interp|rulesets|scripts|stdlib)/[\\w./*-]+)`")
)

// manual goes to the project's folder, and lists the pages from there.
func manual(t *testing.T) []string {
	t.Chdir("..")
	pages, err := filepath.Glob("docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("no pages:", err)
	}
	return append(pages, "README.md")
}

func prose(t *testing.T, page string) string {
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	return fenced.ReplaceAllString(string(text), "")
}

// anchors are those that GitHub gives to headings.
func anchors(text string) (all []string) {
	for _, found := range heading.FindAllStringSubmatch(text, -1) {
		all = append(all, strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return all
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	followed := 0
	for _, page := range manual(t) {
		for _, found := range link.FindAllStringSubmatch(codeSpan.ReplaceAllString(prose(t, page), ""), -1) {
			if strings.HasPrefix(found[1], "https://") {
				continue
			}
			followed++
			file, anchor, _ := strings.Cut(found[1], "#")
			target := page
			if file != "" {
				target = filepath.Join(filepath.Dir(page), file)
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s links to %s, which is missing", page, file)
			} else if anchor != "" && !slices.Contains(anchors(prose(t, target)), anchor) {
				t.Errorf("%s links to #%s, which is no heading of %s", page, anchor, target)
			}
		}
	}
	if followed == 0 {
		t.Error("no links were found")
	}
}

func TestEveryFileThatIsNamedExists(t *testing.T) {
	for _, page := range manual(t) {
		for _, found := range projectPath.FindAllStringSubmatch(prose(t, page), -1) {
			if files, _ := filepath.Glob(found[1]); files == nil {
				t.Errorf("%s names %s, which is missing", page, found[1])
			}
		}
	}
}

func TestTheReadmeLeadsToEveryPage(t *testing.T) {
	pages := manual(t)
	readme := prose(t, "README.md")
	for _, page := range pages {
		if page != "README.md" && !strings.Contains(readme, "("+filepath.ToSlash(page)+")") {
			t.Errorf("README.md has no link to %s", page)
		}
	}
}
