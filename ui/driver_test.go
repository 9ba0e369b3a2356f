package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"planreview/analysis"
	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/label"
	"planreview/ui/internal/text"
)

func planDir(t testing.TB, name string) string {
	t.Helper()
	dir, err := filepath.Abs(filepath.Join("..", "testdata", "plans", name))
	must(t, err)
	return dir
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path ...string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return data
}

func analyze(t testing.TB, inputs ...analysis.Input) *report.Report {
	t.Helper()
	r, err := analysis.Analyze(inputs, analysis.Options{})
	must(t, err)
	return r
}

// planned is a real plan, after each pair of old and new text is replaced in it.
func planned(t testing.TB, name string, edits ...string) analysis.Input {
	t.Helper()
	data := strings.NewReplacer(edits...).Replace(string(readFile(t, planDir(t, name), "plan.json")))
	return analysis.Input{Name: "plan.json", Data: []byte(data)}
}

// fromCorpus is a plan that cannot be part of the project.
func fromCorpus(t testing.TB, name string) analysis.Input {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "shared", "corpus", name, "plan.json"))
	if err != nil {
		t.Skipf("needs ../shared/corpus/%s beside the project", name)
	}
	return analysis.Input{Name: "plan.json", Data: data}
}

// driver plays a reviewer at a screen.
type driver struct {
	t testing.TB
	*model
	sent bytes.Buffer
	quit bool
}

// open starts ana's review of the plans, at 140×45 and with no file.
func open(t testing.TB, inputs ...analysis.Input) *driver {
	t.Helper()
	return openAs(t, review.Options{Author: "ana"}, analyze(t, inputs...))
}

func openAs(t testing.TB, as review.Options, r *report.Report) *driver {
	t.Helper()
	rv, err := review.Open(r, as)
	must(t, err)
	command := func(subcommand string) string {
		return strings.Join(strings.Fields("planreview "+subcommand+" plan.json"), " ")
	}
	d := &driver{t: t, model: newModel(r, rv, text.NewTheme(termenv.ANSI256, true), Options{Command: command})}
	d.terminal = &d.sent
	return d.resize(140, 45)
}

// send delivers a message, and those that its commands lead to.
func (d *driver) send(msg tea.Msg) *driver {
	switch msg := msg.(type) {
	case tea.QuitMsg:
		d.quit = true
	case tea.BatchMsg:
		for _, cmd := range msg {
			d.send(cmd())
		}
	default:
		if _, cmd := d.Update(msg); cmd != nil {
			d.send(cmd())
		}
	}
	return d
}

func (d *driver) resize(width, height int) *driver {
	return d.send(tea.WindowSizeMsg{Width: width, Height: height})
}

func keyNamed(name string) tea.KeyMsg {
	if name == "space" {
		return tea.KeyMsg{Type: tea.KeySpace, Runes: []rune{' '}}
	}
	name, alt := strings.CutPrefix(name, "alt+")
	for kind := tea.KeyF20; kind <= tea.KeyBackspace; kind++ {
		if kind != tea.KeyRunes && kind.String() == name {
			return tea.KeyMsg{Type: kind, Alt: alt}
		}
	}
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name), Alt: alt}
}

// keys presses the keys that are named, as the key table names them.
func (d *driver) keys(names string) *driver {
	for name := range strings.FieldsSeq(names) {
		d.send(keyNamed(name))
	}
	return d
}

func (d *driver) types(typed string) *driver {
	return d.send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(typed)})
}

// goTo searches for an address, and leaves the cursor on it in the whole list.
func (d *driver) goTo(address string) *driver {
	d.t.Helper()
	d.keys("/").types(address).keys("enter")
	for range d.list.Rows() {
		if c := d.list.Change(); c == nil || c.Address != address || c.Subject == report.Drift {
			d.keys("n")
		}
	}
	return d.keys("esc").isOn(address)
}

func (d *driver) screen() string { return ansi.Strip(d.View()) }

func (d *driver) sees(wanted ...string) *driver {
	d.t.Helper()
	for _, words := range wanted {
		if !strings.Contains(d.screen(), words) {
			d.t.Fatalf("%q is not on the screen:\n%s", words, d.screen())
		}
	}
	return d
}

func (d *driver) misses(unwanted string) *driver {
	d.t.Helper()
	if strings.Contains(d.screen(), unwanted) {
		d.t.Fatalf("%q is on the screen:\n%s", unwanted, d.screen())
	}
	return d
}

// isOn checks that the name of the row under the cursor holds the words.
func (d *driver) isOn(words string) *driver {
	d.t.Helper()
	if row := d.list.Current(); row == nil || !strings.Contains(label.Row(row), words) {
		d.t.Fatalf("the cursor is not on %q:\n%s", words, d.screen())
	}
	return d
}

// decided checks how many changes are approved and rejected.
func (d *driver) decided(approved, rejected int) *driver {
	d.t.Helper()
	if p := d.review.Progress(); p.Approved != approved || p.Rejected != rejected {
		d.t.Fatalf("%d approved and %d rejected, want %d and %d:\n%s", p.Approved, p.Rejected, approved, rejected, d.screen())
	}
	return d
}
