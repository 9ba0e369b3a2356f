//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"regexp"
	"strings"
)

// textShape is the first shape as Terraform prints it, made from the text beside the seed.
func textShape(seed string, count int) (shape, error) {
	text, err := os.ReadFile(strings.TrimSuffix(seed, ".json") + ".txt")
	if err != nil {
		return shape{}, err
	}
	const intro = "Terraform will perform the following actions:\n"
	_, body, _ := strings.Cut(string(text), intro)
	body, total, _ := strings.Cut(body, "Plan: ")
	var adds, changes, destroys int
	if _, err := fmt.Sscanf(total, "%d to add, %d to change, %d to destroy.", &adds, &changes, &destroys); err != nil {
		return shape{}, fmt.Errorf("the text of %s has no summary: %w", seed, err)
	}
	header := regexp.MustCompile(`(?m)^  # ([a-z])`)
	perCopy := len(header.FindAllString(body, -1))
	// Terraform colours its signs even on a pipe.
	template := regexp.MustCompile(`(?m)^( *)([-+~]) `).ReplaceAllString(nest(header.ReplaceAllString(body, "  # module.stack[@COPY@].$1")), "$1\x1b[33m$2\x1b[0m\x1b[0m ")
	return shape{file: "text", count: count, write: func(out *bufio.Writer, count int) {
		copies := (count + perCopy - 1) / perCopy
		printf(out, "%s", intro)
		for i := range copies {
			_, _ = copyNumber(i).WriteString(out, template)
		}
		printf(out, "Plan: %d to add, %d to change, %d to destroy.\n", copies*adds, copies*changes, copies*destroys)
	}}, nil
}
