package main

import (
	"os"
	"strings"
	"testing"
)

func TestNoPromisedSubcommandOrFlagIsGone(t *testing.T) {
	text, err := os.ReadFile("testdata/promises.txt")
	if err != nil {
		t.Fatal(err)
	}
	root := newRoot()
	root.InitDefaultCompletionCmd()
	root.InitDefaultVersionFlag()
	for line := range strings.Lines(string(text)) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		path, flags, _ := strings.Cut(strings.TrimSpace(line), ":")
		cmd, _, err := root.Find(strings.Fields(path)[1:])
		if err != nil || cmd.CommandPath() != path {
			t.Errorf("%q is gone", path)
			continue
		}
		usage := cmd.UsageString()
		for flag := range strings.FieldsSeq(flags) {
			if !strings.Contains(usage, " "+flag+" ") && !strings.Contains(usage, " "+flag+",") {
				t.Errorf("%s has lost %s", path, flag)
			}
		}
	}
}
