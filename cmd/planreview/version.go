package main

import (
	"cmp"
	"runtime/debug"
)

// release is set by the linker in a release build.
var release string

// version names the release and, where Go recorded it, the commit.
func version() string {
	text := cmp.Or(release, "development")
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return text
	}
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			text += ", commit " + setting.Value[:min(len(setting.Value), 12)]
		case setting.Key == "vcs.modified" && setting.Value == "true":
			text += " with local edits"
		}
	}
	return text
}
