package main

import "runtime/debug"

// release is set by .ci/release.
var release string

// version is the release, or else what the Go toolchain knows of the source.
func version() string {
	if release != "" {
		return release
	}
	if build, ok := debug.ReadBuildInfo(); ok && build.Main.Version != "" && build.Main.Version != "(devel)" {
		return build.Main.Version
	}
	return "unreleased"
}
