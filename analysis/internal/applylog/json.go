package applylog

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
)

// event is a line of `apply -json`, or of Terragrunt's JSON log.
type event struct {
	Message    string `json:"@message"`
	Diagnostic struct {
		Severity string `json:"severity"`
		Summary  string `json:"summary"`
		Detail   string `json:"detail"`
		Address  string `json:"address"`
		Range    struct {
			Filename string `json:"filename"`
			Start    struct {
				Line int `json:"line"`
			} `json:"start"`
		} `json:"range"`
		Snippet struct {
			Context string `json:"context"`
		} `json:"snippet"`
	} `json:"diagnostic"`

	Wrapped string `json:"msg"`
	Folder  string `json:"working-dir"`
	Program string `json:"tf-path"`
}

// readJSON reports whether the line is an event.
func (p *parser) readJSON(l line) bool {
	var e event
	if json.Unmarshal([]byte(l.text), &e) != nil || e.Message+e.Wrapped == "" {
		return false
	}
	unit := cmp.Or(l.unit, unitName(e.Folder))
	switch d := e.Diagnostic; {
	case e.Wrapped != "":
		isFirst := true
		for text := range strings.Lines(e.Wrapped) {
			inner := line{text: bare(text).text, unit: unit, isTerragrunts: isFirst && e.Program == ""}
			if !strings.HasPrefix(inner.text, `{"@`) || !p.readJSON(inner) {
				p.read(inner)
			}
			isFirst = false
		}
	case d.Severity == "error":
		found := Error{Unit: unit, Summary: d.Summary, Detail: d.Detail, Address: d.Address, Block: blockOf(d.Snippet.Context), Line: p.number}
		if d.Range.Filename != "" {
			found.Position = d.Range.Filename + ":" + strconv.Itoa(d.Range.Start.Line)
		}
		p.addError(completed(found))
	default:
		p.noteFailedAction(unit, e.Message)
		p.readProgress(unit, e.Message)
	}
	return true
}
