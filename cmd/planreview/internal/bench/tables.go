//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
)

func (b *bench) printTargets(s, asText shape) {
	plan, size := b.write(s, 1)
	text, textSize := b.write(asText, 1)
	approveAll := func() cost {
		_ = os.Remove(filepath.Join(b.dir, "all.jsonl"))
		return b.run(b.binary, "approve", "--all", "--as", "bench", "--review", "all.jsonl", plan)
	}
	c := b.medians(b.jq(plan), b.export(plan), b.screen(plan, "none.jsonl"), b.bundle(plan), b.export(plan, "--against", plan),
		approveAll, b.screen(plan, "all.jsonl"), b.screen(text, "none.jsonl"))
	jq, export, screen := c[0], c[1], c[2]

	fmt.Printf("| %s (%.0f MB) | Measured | Ratio |\n| --- | --- | --- |\n", s.name, megabytes(size))
	row := func(name string, c, base cost, of string) {
		fmt.Printf("| %s | %s | %.2f × %s |\n", name, c, c.per(base), of)
	}
	row("`jq length`", jq, jq, "jq")
	row("`export --format json`", export, jq, "jq")
	row("The first full screen", screen, jq, "jq")
	fmt.Printf("| Peak memory of the export | %.0f MB | %.2f × the file |\n", megabytes(export.peak), float64(export.peak)/float64(size))
	row("A bundle", c[3], export, "the export")
	row("The export with `--against` the same plan", c[4], export, "the export")
	row("Approving all changes", c[5], screen, "the first screen")
	row("Opening the approved plan again", c[6], screen, "the first screen")
	row(fmt.Sprintf("The first screen from text (%.0f MB)", megabytes(textSize)), c[7], screen, "the first screen")
}

func (b *bench) printKinds(all []shape) {
	fmt.Print("\n| Plan | Size | Export | Against jq | A bundle against the export |\n| --- | --- | --- | --- | --- |\n")
	for _, s := range all {
		plan, size := b.write(s, 1)
		c := b.medians(b.jq(plan), b.export(plan), b.bundle(plan))
		fmt.Printf("| %s | %.0f MB | %s | %.2f × | %.1f × |\n", s.name, megabytes(size), c[1], c[1].per(c[0]), c[2].per(c[1]))
	}
}

// printFoundCode times the first screen from the JSON alone, and in a repository that has the code.
func (b *bench) printFoundCode(all ...shape) {
	fmt.Print("\n| The first screen of | From the JSON alone | With the code found |\n| --- | --- | --- |\n")
	for _, s := range all {
		plan := b.writeRepository(s)
		c := b.medians(b.screen(plan, "none.jsonl", "--plan-only"), b.screen(plan, "none.jsonl"))
		fmt.Printf("| %s | %s | %s |\n", s.name, c[0], c[1])
	}
}

func (b *bench) printScaling(all []shape) {
	fmt.Print("\n| Shape | Export | Memory | Ten times that: time | Ten times that: memory |\n| --- | --- | --- | --- | --- |\n")
	for _, s := range all {
		c := b.medians(b.exportShape(s, 1), b.exportShape(s, 10))
		if b.err != nil {
			return
		}
		fmt.Printf("| %s | %s | %.0f MB | %.1f × | %.1f × |\n", s.name, c[0], megabytes(c[0].peak), c[1].per(c[0]), float64(c[1].peak)/float64(c[0].peak))
	}
}

func megabytes(bytes int64) float64 { return float64(bytes) / 1e6 }
