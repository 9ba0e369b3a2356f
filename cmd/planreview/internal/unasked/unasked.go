// Package unasked keeps Bubble Tea from asking the terminal for its colours before
// main starts. A terminal that never answers would stall every command for five seconds.
//
// The question is skipped where CI is set, so this package sets it while the others
// start. It must import only os: Go starts the packages that are ready in the order
// of their paths, which puts this one before text/template, and Bubble Tea waits for that.
package unasked

import "os"

// placeholder tells this package's value from one that the user set.
const placeholder = "planreview is starting"

func init() {
	if os.Getenv("CI") == "" {
		_ = os.Setenv("CI", placeholder)
	}
}

// Restore takes the variable back. main calls it first.
func Restore() {
	if os.Getenv("CI") == placeholder {
		_ = os.Unsetenv("CI")
	}
}
