// Package suite sets how the tests of every folder run. Only tests import it.
package suite

import (
	"flag"
	"os"
)

// Size is full when the environment has CI=true, and otherwise quick.
func Size(quick, full int) int {
	if os.Getenv("CI") == "true" {
		return full
	}
	return quick
}

// SeedRapid makes rapid try the same samples on every run. Call it from init.
// Pass -rapid.seed=0 for fresh ones.
func SeedRapid() {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
}
