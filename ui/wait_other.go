//go:build !unix

package ui

import "os"

// unbufferKeys does nothing here: while the plan loads, ctrl+c is a signal.
func unbufferKeys(*os.File) (restore func(), err error) { return func() {}, nil }
