//go:build unix

package review_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"planreview/analysis/review"
)

// another runs a role of TestAnotherProcess in a process of its own.
func another(t *testing.T, role, path, author string) *exec.Cmd {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestAnotherProcess$")
	cmd.Env = append(os.Environ(), "REVIEW_ROLE="+role, "REVIEW_PATH="+path, "REVIEW_AUTHOR="+author)
	return cmd
}

const notesEach = 25

func TestAnotherProcess(t *testing.T) {
	role := os.Getenv("REVIEW_ROLE")
	if role == "" {
		t.Skip("runs only as a child of the tests below")
	}
	d := open(t, small(t), os.Getenv("REVIEW_PATH"), os.Getenv("REVIEW_AUTHOR"))
	switch role {
	case "writer":
		fmt.Println("ready")
		_, _ = fmt.Scanln() // Returns when the parent closes the pipe.
		for i := range notesEach {
			must(t, d.Note(d.pick(orders), strconv.Itoa(i)))
		}
	case "endless writer":
		for {
			must(t, d.Note(d.pick(orders), strings.Repeat("long ", 10_000)))
			fmt.Println("saved")
		}
	case "full disk":
		fillTheDisk(t, d)
	case "read-only":
		// Root may write anywhere.
		const nobody = 65534
		if os.Geteuid() == 0 {
			must(t, syscall.Seteuid(nobody))
			defer func() { must(t, syscall.Seteuid(0)) }()
		}
		expectError(t, d.Approve(d.All(), "Typed with care."), "permission denied", "mend the permissions")
		d.expect(orders, review.Pending)
	}
}

// fillTheDisk lets a write stop halfway, as a full disk does.
func fillTheDisk(t *testing.T, d desk) {
	t.Helper()
	before := read(t, d.Path())
	var usual syscall.Rlimit
	must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	signal.Ignore(syscall.SIGXFSZ)
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 500, Max: usual.Max}))
	expectError(t, d.Approve(d.All(), "Typed with care."), d.Path(), "free some space")
	must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual))
	if d.expect(orders, review.Pending); read(t, d.Path()) != before {
		t.Error("the file changed")
	}
	must(t, d.Approve(d.All(), "Typed with care."))
}

func run(t *testing.T, cmd *exec.Cmd) {
	t.Helper()
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

func TestProcessesThatWriteAtOnceLoseNothing(t *testing.T) {
	path := newPath(t)
	gate, release, err := os.Pipe()
	must(t, err)
	defer gate.Close()
	writers := []*exec.Cmd{another(t, "writer", path, ana), another(t, "writer", path, ben)}
	for _, cmd := range writers {
		cmd.Stdin = gate
		output, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		bufio.NewScanner(output).Scan()
	}
	must(t, release.Close())
	for _, cmd := range writers {
		must(t, cmd.Wait())
	}

	d := open(t, small(t), path, ana)
	notes := d.ChangeNotes(d.change(orders))
	if len(notes) != 2*notesEach || d.Warnings() != nil {
		t.Fatalf("%d notes, with the warnings %v", len(notes), d.Warnings())
	}
	for i, note := range notes[1:] {
		if !note.At.After(notes[i].At) {
			t.Errorf("note %d is not dated after the one before", i+1)
		}
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAKillAtAnyMomentLosesNothingThatWasShown(t *testing.T) {
	path, plan, shown := newPath(t), small(t), 0
	for round := range 8 {
		cmd := another(t, "endless writer", path, ana)
		output, err := cmd.StdoutPipe()
		must(t, err)
		must(t, cmd.Start())
		lines := bufio.NewScanner(output)
		for first := true; lines.Scan() && lines.Text() == "saved"; first = false {
			if shown++; first {
				time.AfterFunc(time.Duration(round)*300*time.Microsecond, func() { _ = cmd.Process.Kill() })
			}
		}
		expectError(t, cmd.Wait(), "killed")

		d := open(t, plan, path, ben)
		if saved := len(d.ChangeNotes(d.change(orders))); saved < shown {
			t.Fatalf("%d notes were shown, and %d saved", shown, saved)
		}
		must(t, d.Approve(d.pick(policy), ""))
	}
}

func TestAFullDiskChangesNothingAndTheActionCanBeTriedAgain(t *testing.T) {
	d := open(t, small(t), newPath(t), ana)
	must(t, d.Note(d.pick(orders), "Earlier."))
	run(t, another(t, "full disk", d.Path(), ana))
	d = open(t, d.plan, d.Path(), ana)
	if d.expect(orders, review.Approved); d.Warnings() != nil {
		t.Errorf("the warnings are %v", d.Warnings())
	}
}

func TestAReadOnlyFolderGetsAClearError(t *testing.T) {
	path := newPath(t)
	must(t, os.Chmod(filepath.Dir(path), 0o555))
	run(t, another(t, "read-only", path, ana))
}
