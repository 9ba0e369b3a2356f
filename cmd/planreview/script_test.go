package main

import (
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"planreview": main})
}

// TestScripts runs the stories in testdata/script. They find real plans under
// $PLANS and $INPUTS, and have only planreview on $BARE_PATH.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "script"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("PLANS", absolute("../../testdata/plans"))
			env.Setenv("INPUTS", absolute("../../testdata/inputs"))
			env.Setenv("DOCS", absolute("../../docs"))
			env.Setenv("BARE_PATH", filepath.SplitList(env.Getenv("PATH"))[0])
			env.Setenv("TERRAFORM", os.Getenv("TERRAFORM"))
			env.Setenv("GIT_CONFIG_NOSYSTEM", "1")
			// Under any other name, the screen asks a terminal that never answers for its colours.
			env.Setenv("TERM", "screen")
			return nil
		},
		Condition: func(name string) (bool, error) {
			if name != "terraform" {
				return false, errors.New("unknown condition " + name)
			}
			return os.Getenv("TERRAFORM") != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "paste": paste, "recipes": recipes},
	})
}

// exits runs a program, and wants exactly one exit code: exits CODE PROGRAM [ARGUMENT...]
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if failure, ok := errors.AsType[*exec.ExitError](err); ok {
		code, err = failure.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// paste gives each command in the last output to a shell, as a reader would.
func paste(ts *testscript.TestScript, _ bool, _ []string) {
	commands := regexp.MustCompile(`(?m)^ +planreview .*$`).FindAllString(ts.ReadFile("stdout"), -1)
	if len(commands) == 0 {
		ts.Fatalf("there is no command to paste")
	}
	for _, command := range commands {
		if err := ts.Exec("sh", "-c", command); err != nil {
			ts.Fatalf("%s: %s", command, cmp.Or(ts.ReadFile("stderr"), err.Error()))
		}
	}
}
