package main

import (
	"slices"
	"strings"
)

// spell completes a subcommand, such as "approve --all", into a command for a
// POSIX shell that works on the same plans, source and review as this run.
func (a *app) spell(subcommand string) string {
	words := []string{"planreview"}
	if subcommand != "" {
		words = append(words, subcommand)
	}
	add := func(flag, value string) {
		if value != "" {
			words = append(words, flag, shellQuote(value))
		}
	}
	// A workspace's file is named, since the next shell may be in another workspace.
	if path := a.reviewPath(); a.reviewFile != "" || path != defaultReviewFile {
		add("--review", path)
	}
	add("--source", string(a.source))
	for _, skip := range a.skipRules {
		add("--skip-rule", skip)
	}
	if !slices.Equal(a.plans, []string{stdinArgument}) {
		for _, plan := range a.plans {
			if plan != stdinArgument && strings.HasPrefix(plan, "-") {
				plan = "./" + plan
			}
			words = append(words, shellQuote(plan))
		}
	}
	return strings.Join(words, " ")
}

// resumeCommand spells what the same reviewer may run after the screen.
func (a *app) resumeCommand(subcommand string) string {
	if subcommand == "" && a.reviewer != "" {
		subcommand = "--as " + shellQuote(string(a.reviewer))
	}
	if a.readsStdin() {
		return "terraform show -json tfplan | " + a.spell(subcommand)
	}
	return a.spell(subcommand)
}

func (a *app) readsStdin() bool { return slices.Contains(a.plans, stdinArgument) }

func shellQuote(word string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%="
	if word != "" && strings.Trim(word, plain) == "" {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
