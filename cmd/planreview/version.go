package main

import "runtime/debug"

// version is what the Go toolchain stamped from git: a tag, or a commit's time
// and hash.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
