//go:build unix

package ui

import (
	"os"

	"github.com/charmbracelet/x/termios"
	"golang.org/x/term"
)

// unbufferKeys has the terminal pass keys on at once, without showing them.
// Unlike raw mode, it leaves other programs' lines straight, and lets ctrl+c
// stop the whole pipeline.
func unbufferKeys(terminal *os.File) (restore func(), err error) {
	fd := int(terminal.Fd())
	before, err := term.GetState(fd)
	if err != nil {
		return nil, err
	}
	settings, err := termios.GetTermios(fd)
	if err != nil {
		return nil, err
	}
	//nolint:unconvert // The speeds have other types on other systems.
	err = termios.SetTermios(fd, uint32(settings.Ispeed), uint32(settings.Ospeed),
		nil, nil, nil, nil, map[termios.L]bool{termios.ICANON: false, termios.ECHO: false})
	return func() { _ = term.Restore(fd, before) }, err
}
