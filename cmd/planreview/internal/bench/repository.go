//go:build unix

package main

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/go-json-experiment/json"
)

// editedLocals is a stack whose blocks each read one of 50 local values, of which 20 are edited.
func editedLocals() shape {
	const locals, edits = 50, 20
	local := func(i, version int) string {
		if i%locals >= edits {
			version = 1
		}
		return word(i%locals, version)
	}
	input := func(i, version int) string { return fmt.Sprintf(`{"n":%d,"name":"%s-%[1]d"}`, i, local(i, version)) }
	entry := func(i int) string {
		address, old := fmt.Sprint("terraform_data.r", i), fmt.Sprintf(`{"id":%q,"input":%s,"output":%[2]s}`, word(i, 0), input(i, 1))
		if i%locals >= edits {
			return change(address, "no-op", old, old, "")
		}
		return change(address, "update", old, fmt.Sprintf(`{"id":%q,"input":%s}`, word(i, 0), input(i, 2)), `"output":true`)
	}
	return shape{
		name: "1,000 blocks and 20 edits", file: "edits", count: 1_000, hasBase: true,
		write: func(out *bufio.Writer, count int) {
			blocks := listed(count, func(i int) string {
				return block(fmt.Sprint("terraform_data.r", i), "input", fmt.Sprint("local.v", i%locals))
			})
			writePlan(out, listed(count, entry), blocks, "", "")
		},
		configuration: func(count, version int) string {
			var code strings.Builder
			code.WriteString("locals {\n")
			for i := range locals {
				fmt.Fprintf(&code, "  v%d = %q\n", i, local(i, version))
			}
			code.WriteString("}\n")
			for i := range count {
				fmt.Fprintf(&code, "resource \"terraform_data\" \"r%d\" {\n  input = { name = \"${local.v%d}-%[1]d\", n = %[1]d }\n}\n", i, i%locals)
			}
			return code.String()
		},
	}
}

// writeRepository commits a shape's old code, edits it on a branch, and returns the plan beside it.
func (b *bench) writeRepository(s shape) (plan string) {
	folder := b.writeCode(s, 1, 1)
	git := func(args ...string) {
		b.run("git", append([]string{"-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@example.com", "-c", "commit.gpgsign=false"}, args...)...)
	}
	b.err = cmp.Or(b.err, os.RemoveAll(filepath.Join(folder, ".git")))
	git("init", "-b", "main")
	git("add", "main.tf")
	git("commit", "-m", "Old code")
	git("switch", "-c", "edits")
	written, _ := b.write(s, 1)
	plan = filepath.Join(folder, "plan.json")
	b.err = cmp.Or(b.err, os.Rename(filepath.Join(b.writeCode(s, 1, 2), "main.tf"), filepath.Join(folder, "main.tf")), os.Rename(filepath.Join(b.dir, written), plan))
	b.err = cmp.Or(b.err, b.checkFound(s, plan))
	return plan
}

// checkFound keeps a search that gives up early from passing for a fast one.
func (b *bench) checkFound(s shape, plan string) error {
	exported, err := exec.Command(b.binary, "export", "--format", "json", "--review", filepath.Join(b.dir, "none.jsonl"), plan).Output()
	if err != nil {
		return err
	}
	var r struct {
		Units [1]struct {
			HasSource bool   `json:"has_source"`
			Base      string `json:"base"`
		} `json:"units"`
	}
	if err := json.Unmarshal(exported, &r); err != nil {
		return err
	}
	if !r.Units[0].HasSource || s.hasBase && r.Units[0].Base == "" {
		return fmt.Errorf("the code of %s was not found", s.name)
	}
	return nil
}
