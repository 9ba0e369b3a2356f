package main

import (
	"io"
	"slices"
	"testing"
)

func TestTheStageFollowsTerraformAndShowsNoID(t *testing.T) {
	var stages []string
	w := &watcher{progress: func(stage string) { stages = append(stages, stage) }}
	for _, piece := range []string{
		"\x1b[1mrandom_string.key: Refreshing", " state... [id=hunter2]\x1b[0m\n",
		"module.network.module.subnets.data.aws_subnet.private: Reading...\n",
		"var.region\n  \x1b[1mEnter a value:\x1b[0m ",
	} {
		_, _ = io.WriteString(w, piece)
	}
	want := []string{
		"Waiting for Terraform: reading random_string.key",
		"Waiting for Terraform: reading …bnets.data.aws_subnet.private",
		"Terraform asks a question: rerun it with -input=false",
	}
	if !slices.Equal(stages, want) {
		t.Errorf("got %q, want %q", stages, want)
	}
}
