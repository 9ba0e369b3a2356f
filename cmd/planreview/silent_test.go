//go:build unix

package main

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/creack/pty"
)

func TestACommandAsksTheTerminalNothing(t *testing.T) {
	cmd := exec.Command("planreview", "--version")
	cmd.Env = []string{"TERM=xterm-256color", "PATH=" + os.Getenv("PATH")}
	terminal, err := pty.Start(cmd)
	if err != nil {
		t.Skip("needs a pseudo-terminal:", err)
	}
	defer terminal.Close()
	printed, _ := io.ReadAll(terminal) // It ends with an error when the program does.
	if err := cmd.Wait(); err != nil || !strings.HasPrefix(string(printed), "planreview version") {
		t.Errorf("it printed %q, and ended with %v", printed, err)
	}
}
