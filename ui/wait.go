package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

// loadedMsg is what Load came to.
type loadedMsg struct {
	report *report.Report
	review *review.Review
	err    error
}

type stageMsg string

// signalDelay is how long a signal may take to arrive.
const signalDelay = 50 * time.Millisecond

// waiting is the model that runs until the plan is loaded.
//
// Terraform, at the other end of the pipe, may print an error to this terminal.
// It must survive, so waiting stays off the alternate screen, and only ever
// rewrites the line that the cursor is on.
type waiting struct {
	output *os.File
	result loadedMsg
}

func waitFor(ctx context.Context, options Options, signals <-chan os.Signal) loadedMsg {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	restore, err := unbufferKeys(options.Output)
	if err != nil {
		return loadedMsg{err: fmt.Errorf("preparing the terminal: %w", err)}
	}
	defer restore()

	w := &waiting{output: options.Output}
	defer w.show("")
	program := tea.NewProgram(w, tea.WithContext(ctx), tea.WithoutRenderer(), tea.WithoutSignalHandler())
	go func() {
		r, rv, err := options.Load(ctx, func(stage string) { program.Send(stageMsg(stage)) })
		if err != nil {
			// A ctrl+c ends Terraform too. Its signal, not the empty pipe, is the reason.
			time.Sleep(signalDelay)
		}
		program.Send(loadedMsg{r, rv, err})
	}()
	go func() {
		select {
		case received := <-signals:
			program.Send(loadedMsg{err: signalMsg{received}.asError()})
		case <-ctx.Done():
		}
	}()
	if _, err := program.Run(); err != nil {
		return loadedMsg{err: fmt.Errorf("reading keys from the terminal: %w", err)}
	}
	return w.result
}

func (w *waiting) Init() tea.Cmd { return nil }

// Update drops every key but those that give up: no one can mean to decide on a
// plan that they have not seen.
func (w *waiting) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case stageMsg:
		w.show(report.Printable(string(msg)) + "… (ctrl+c stops) ")
	case loadedMsg:
		if w.result.err == nil {
			w.result = msg
		}
		return w, tea.Quit
	case tea.KeyMsg:
		if msg.Type == tea.KeyCtrlC || !msg.Paste && slices.Contains(msg.Runes, 'q') {
			w.result.err = errors.New("stopped before the plan was read")
			return w, tea.Quit
		}
	}
	return w, nil
}

func (w *waiting) View() string { return "" }

func (w *waiting) show(status string) { fmt.Fprint(w.output, "\r", ansi.EraseLineRight, status) }
