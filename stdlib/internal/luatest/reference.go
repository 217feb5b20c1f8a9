package luatest

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Printed runs each script in the reference interpreter.
func Printed(t *testing.T, sources ...string) []string {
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
	return strings.Split(string(out), separator)[:len(sources)]
}
