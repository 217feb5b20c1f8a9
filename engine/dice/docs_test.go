package dice

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
)

// documented gives the rows of the manual's tables that have the given header.
func documented(t *testing.T, header string) (rows [][]string) {
	t.Helper()
	page, err := os.ReadFile("../../docs/commands.md")
	if err != nil {
		t.Fatal(err)
	}
	for block := range strings.SplitSeq(string(page), "\n\n") {
		lines := strings.Split(strings.TrimSpace(block), "\n")
		if lines[0] != header {
			continue
		}
		for _, line := range lines[2:] {
			rows = append(rows, strings.Split(strings.Trim(strings.ReplaceAll(line, "`", ""), "| "), " | "))
		}
	}
	if len(rows) == 0 {
		t.Fatalf("no table is headed %s", header)
	}
	return rows
}

func TestDocumentedRolls(t *testing.T) {
	for _, row := range documented(t, "| Meaning | Roll | Rolled | Total |") {
		if total, _, err := rollTyped(parsed(t, row[1]), row[2]); err != nil || strconv.Itoa(total) != row[3] {
			t.Errorf("%q: got %d (%v)", row, total, err)
		}
	}
}

func TestDocumentedRanges(t *testing.T) {
	for _, row := range documented(t, "| Printed | Dice |") {
		var low, high int
		_, err := fmt.Sscanf(row[0], "%d-%d", &low, &high)
		if f, ok := FromRange(low, high); err != nil || !ok || f.String() != row[1] {
			t.Errorf("%q: got %v (%v)", row, f, err)
		}
	}
}
