//go:build unix

// Command bench measures a planreview binary on large plans, beside `jq length`
// on the same files, and prints the tables of docs/performance.md.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

func main() {
	binary := flag.String("binary", "bin/planreview", "the program to measure")
	runs := flag.Int("runs", 5, "how often each command runs; the median counts")
	keep := flag.String("keep", "", "write the plans to this folder, and leave them there")
	only := flag.String("only", "", "measure only how the shapes scale whose names match this pattern")
	flag.Parse()
	if err := measureAll(*binary, *keep, *runs, *only); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func measureAll(binary, dir string, runs int, only string) error {
	binary, err := filepath.Abs(binary)
	if err != nil {
		return err
	}
	if dir == "" {
		if dir, err = os.MkdirTemp("", "planreview-bench"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }()
	} else if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	b := &bench{binary: binary, dir: dir, runs: runs}
	const seed = "testdata/plans/deep-cascade/plan.json"
	changes := b.must(scaled("10,000 changes", seed, 10_000))
	kinds := []shape{
		b.must(scaled("Large resources, many of them unchanged", "testdata/plans/target-group-port-changed/plan.json", 4_000)),
		b.must(scaled("Google roles and firewalls", "testdata/speed/google-roles-and-firewalls.json", 4_000)),
		b.must(scaled("Helm releases, each with its own secrets", "testdata/speed/helm-credentials-rotated.json", 4_000)),
	}
	units := b.must(unitsOf("500 units with secrets", "testdata/plans/secrets/plan.json", 500))
	text := b.must(textShape(seed, changes.count))
	if b.err != nil {
		return b.err
	}
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if only == "" {
		b.printTargets(changes, text)
		b.printKinds(append(kinds, units))
		b.printFoundCode(editedLocals(), unknownPolicies())
	}
	b.runs = (runs + 1) / 2 // The large plans take long.
	all := slices.Concat([]shape{changes, units}, kinds, constructed(), []shape{editedLocals(), unknownPolicies()})
	b.printScaling(slices.DeleteFunc(all, func(s shape) bool { return !wanted.MatchString(s.name) }))
	return b.err
}

func (b *bench) must(s shape, err error) shape {
	b.err = cmp.Or(b.err, err)
	return s
}
