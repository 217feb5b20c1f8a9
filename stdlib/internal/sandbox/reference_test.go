package sandbox

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// printed runs a script on a new VM.
func printed(source string) (string, error) {
	var out strings.Builder
	_, err := runOn(New(Host{Print: func(line string) { out.WriteString(line + "\n") }}), source)
	return out.String(), err
}

func runOn(vm *VM, source string) (any, error) {
	chunk, err := Compile("test.lua", source, Script)
	if err != nil {
		return nil, err
	}
	return vm.Run(chunk)
}

// printedByReference runs each script in the reference interpreter.
func printedByReference(t *testing.T, sources ...string) []string {
	t.Helper()
	program, err := exec.LookPath("lua5.1")
	if err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal("lua5.1 is not installed")
		}
		t.Skip("lua5.1 is not installed")
	}
	const separator = "-- next script --\n"
	var driver strings.Builder
	for _, source := range sources {
		driver.WriteString("assert(loadstring([=====[\n" + source + "]=====], '@test.lua'))()\nio.write([[" + separator + "]])\n")
	}
	command := exec.CommandContext(t.Context(), program, "-")
	command.Stdin = strings.NewReader(driver.String())
	command.Stderr = t.Output()
	out, err := command.Output()
	if err != nil {
		t.Fatalf("lua5.1: %v, in:\n%s", err, sources[strings.Count(string(out), separator)])
	}
	return strings.Split(string(out), separator)
}

func expectSameOutput(t *testing.T, source, want string) {
	t.Helper()
	got, err := printed(source)
	if err != nil {
		t.Fatalf("%v", err)
	}
	if want == "" {
		t.Fatal("the script prints nothing")
	}
	gotLines, wantLines := strings.Split(got, "\n"), strings.Split(want, "\n")
	for i := range min(len(gotLines), len(wantLines)) {
		if gotLines[i] != wantLines[i] {
			t.Errorf("output line %d:\n got %q\nwant %q", i+1, gotLines[i], wantLines[i])
		}
	}
	if len(gotLines) != len(wantLines) {
		t.Errorf("printed %d lines, want %d", len(gotLines), len(wantLines))
	}
}

func TestScriptsPrintWhatTheReferencePrints(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.lua")
	if len(files) == 0 {
		t.Fatal("no scripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			expectSameOutput(t, string(source), printedByReference(t, string(source))[0])
		})
	}
}
