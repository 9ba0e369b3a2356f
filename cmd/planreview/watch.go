package main

import (
	"bytes"
	"regexp"
	"strings"

	"planreview/analysis/report"
)

const waitingStage = "Waiting for Terraform"

var (
	colour = regexp.MustCompile("\x1b\\[[0-9;]*m")
	// activity leaves out the id that follows, which may be a secret.
	activity = regexp.MustCompile(`(\S+): (?:Refreshing state|Reading|Still reading|Preparing import)\.\.\.`)
)

// watcher tells what Terraform is doing at the other end of the pipe, since its
// own lines no longer reach the terminal.
type watcher struct {
	progress func(stage string)
	tail     []byte
}

const (
	tailLength = 512
	// widestAddress keeps the stage on one line of 80 columns.
	widestAddress = 30
)

// Write looks only at the end of what has come, so it costs a large plan nothing.
func (w *watcher) Write(data []byte) (int, error) {
	w.tail = append(w.tail, data[max(0, len(data)-tailLength):]...)
	w.tail = w.tail[max(0, len(w.tail)-tailLength):]
	text := bytes.TrimSpace(colour.ReplaceAll(w.tail, nil))
	last := string(text[bytes.LastIndexByte(text, '\n')+1:])
	if strings.HasSuffix(last, "Enter a value:") {
		w.progress("Terraform asks a question: rerun it with -input=false")
	} else if match := activity.FindStringSubmatch(last); match != nil {
		address := []rune(match[1])
		if extra := len(address) - widestAddress; extra > 0 {
			address = append([]rune("…"), address[extra+1:]...)
		}
		w.progress(waitingStage + ": reading " + report.Printable(string(address)))
	}
	return len(data), nil
}
