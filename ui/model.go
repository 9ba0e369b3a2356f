package ui

import (
	"cmp"
	"io"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
	"planreview/ui/internal/tree"
)

// mode says who gets the keys, so that typing q in a note never quits.
type mode uint8

const (
	browsing mode = iota
	searching
	noting
	confirming
	choosing
	reading
)

// reloadEvery is how soon other people's decisions show.
const reloadEvery = 2 * time.Second

// model is the root of the screen. It owns mode, focus and layout, and leaves
// the rest to the panes.
type model struct {
	report   *report.Report
	review   *review.Review
	theme    *text.Theme
	keys     []binding
	terminal io.Writer
	mouse    bool
	command  func(subcommand string) string

	mode          mode
	detailFocused bool
	width, height int
	layout        layout

	standings *standings
	builder   tree.Builder
	// whole keeps each view of the whole report, as the reviewer left it.
	whole  map[view]list
	header header
	list   list
	detail detail
	search search
	filter filter
	note   note
	// drafts are the notes that were closed unsaved.
	drafts []note
	// sheet is the question, menu or page that is open.
	sheet sheet
	// message stands in the footer until the next key.
	message text.Line

	// trail holds the places that jumps started from.
	trail []place
	// busy is set while a slow job runs. Keys wait in queued.
	busy   bool
	queued []tea.KeyMsg
	// editing is set while the editor has the terminal.
	editing   bool
	quitting  bool
	stoppedBy error
}

func newModel(r *report.Report, rv *review.Review, theme *text.Theme, options Options) *model {
	m := &model{
		report: r, review: rv, theme: theme, keys: keyTable(),
		terminal: options.Output, mouse: options.Mouse, command: options.Command,
		standings: newStandings(rv), header: newHeader(r, rv), search: newSearch(),
	}
	m.builder = tree.NewBuilder(r, func(c *report.Change) bool { return m.standings.progress.Stale > 0 && rv.Status(c) == review.Stale })
	m.whole = map[view]list{}
	m.detail = detail{syntax: text.NewSyntax(), store: diffStore{}}
	m.rearrange(causeView)
	m.moveOnIfReviewed()
	return m
}

type reloadMsg struct{}

// continueMsg carries the rest of a job that was waiting for something.
type continueMsg func(*model) tea.Cmd

func (m *model) Init() tea.Cmd { return tea.Batch(m.captureMouse(), awaitReload()) }

func awaitReload() tea.Cmd {
	return tea.Tick(reloadEvery, func(time.Time) tea.Msg { return reloadMsg{} })
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var cmd tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		// A terminal that does not know its size reports none.
		m.width, m.height = cmp.Or(msg.Width, 80), cmp.Or(msg.Height, 24)
	case tea.KeyMsg:
		cmd = m.pressAll(separate(msg, m.mode))
	case tea.MouseMsg:
		m.point(msg)
	case tea.ResumeMsg:
		cmd = m.captureMouse()
	case continueMsg:
		cmd = msg(m)
	case reloadMsg:
		m.reload()
		cmd = awaitReload()
	case signalMsg:
		// A ctrl+c in the editor is meant for the editor.
		if !m.editing || msg.signal != os.Interrupt {
			m.stoppedBy, cmd = msg.asError(), m.quit()
		}
	}
	m.arrange()
	return m, tea.Batch(cmd, m.detail.awaitDiff())
}

// quit also stops the keys that were typed after it from deciding anything.
func (m *model) quit() tea.Cmd {
	m.quitting = true
	return tea.Quit
}

// reload takes in what other reviewers have written.
func (m *model) reload() {
	switch news, err := m.review.Reload(); {
	case err != nil:
		m.fail(err)
	case news:
		m.reviewChanged()
	}
}

func (m *model) reviewChanged() {
	m.standings.refresh()
	m.detail.outdated = true
}

func (m *model) say(format string, args ...any) { m.message = text.Strong.Textf(format, args...) }

func (m *model) fail(err error) { m.message = text.Danger.Text(err.Error()) }
