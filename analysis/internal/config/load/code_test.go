package load_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/plan"
)

func TestCodeWithoutAPlanDeclaresWhatThePlanDoes(t *testing.T) {
	outline := func(root *plan.Module) (lines []string) {
		for module := range root.All() {
			for name, block := range module.Blocks {
				lines = append(lines, fmt.Sprint(module.Qualify(name), block.Address, module.Dir, module.Depth, len(block.Provisioners), block.Count != nil))
				for argument, expr := range block.Arguments {
					lines = append(lines, fmt.Sprint(block.Address, argument, texts(expr)))
				}
			}
			lines = append(lines, fmt.Sprint(module.Path, len(module.Locals), len(module.Variables), len(module.Outputs)))
		}
		slices.Sort(lines)
		return lines
	}
	code, err := new(load.Versions).Read(load.FilesAround(copyOfCode(t)))
	root := code.Root
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outline(root), outline(everySyntaxApplied(t).Root); !slices.Equal(got, want) {
		t.Errorf("got %q\nwant %q", got, want)
	}
}

func TestAModuleThatCallsItselfEnds(t *testing.T) {
	tree := fstest.MapFS{"main.tf": {Data: []byte(`module "a" { source = "./" }`)}}
	if _, err := new(load.Versions).Read(plan.Files{Tree: tree, Dir: "."}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestCodeReadsOnlyItsRepository(t *testing.T) {
	top := t.TempDir()
	for _, name := range []string{"outside.txt", "repo/.git/config", "repo/common.txt", "repo/stack/own.txt"} {
		write(t, top, name, "text")
	}
	stack := filepath.Join(top, "repo", "stack")
	for link, target := range map[string]string{"out": "../../outside.txt", "git": "../.git", "in": "../common.txt"} {
		if err := os.Symlink(target, filepath.Join(stack, link)); err != nil {
			t.Skipf("needs symbolic links: %v", err)
		}
	}
	files := load.FilesAround(stack)
	for name, want := range map[string]bool{
		"own.txt": true, "../common.txt": true, "in": true,
		"../../outside.txt": false, "out": false, "../.git/config": false, "git/config": false,
	} {
		if _, err := load.ReadFile(files.Tree, path.Join(files.Dir, name)); (err == nil) != want || errors.Is(err, fs.ErrNotExist) {
			t.Errorf("reading %s: %v", name, err)
		}
	}
}

func TestASavedPlanHasFilesOnlyBesideItsOwnCode(t *testing.T) {
	c, dir := everySyntax(t), copyOfCode(t)
	write(t, dir, "tfplan", string(c.Read(t, "plan.tfplan")))
	if applied(t, c, filepath.Join(dir, "tfplan")).Source.Files.Tree == nil {
		t.Error("the folder of the plan's own code is not used")
	}
	edit(t, dir, "main.tf", "locals", "\nlocals")
	if applied(t, c, filepath.Join(dir, "tfplan")).Source.Files.Tree != nil {
		t.Error("a folder that was edited since is used")
	}
}

func TestATrialDeclaresWhatTheWholeTextDoes(t *testing.T) {
	lines := []string{
		"resource \"a\" \"one\" {\n  x = 1\n}\n", "resource \"a\" \"one\" {\n  x = 2\n}\n", "resource \"a\" \"two\" { x = local.l }\n",
		"locals {\n  l = 1\n}\n", "locals {\n  m = [2]\n}\n", "output \"o\" { value = 1 } # said\n", "# a comment\n", "\n",
		"/*\n", "*/\n", "locals {\n  text = <<EOT\n", "EOT\n}\n", "resource \"a\" \"outer\" {\n", "}\n",
	}
	outline := func(code load.Code, err error) (all []string) {
		if err != nil {
			return []string{"unreadable"}
		}
		for name, block := range code.Root.Blocks {
			for argument, expr := range block.Arguments {
				all = append(all, fmt.Sprint(name, argument, texts(expr)))
			}
			all = append(all, string(block.Address))
		}
		for name, local := range code.Root.Locals {
			all = append(all, name+string(local.Span.Text))
		}
		slices.Sort(all)
		return append(all, fmt.Sprint(len(code.Root.Outputs)))
	}
	random, versions, readable := rand.New(rand.NewPCG(1, 2)), new(load.Versions), 0
	for range 3000 {
		var text string
		for range random.IntN(6) {
			text += lines[random.IntN(len(lines))]
		}
		files := plan.Files{Tree: fstest.MapFS{"main.tf": {Data: []byte(text)}}, Dir: "."}
		want := outline(new(load.Versions).Read(files))
		if got := outline(versions.ReadTrial(files)); !slices.Equal(got, want) {
			t.Fatalf("%s\ngot %q, want %q", text, got, want)
		}
		if want[0] != "unreadable" {
			readable++
		}
	}
	if readable < 500 {
		t.Errorf("only %d texts could be read", readable)
	}
}
