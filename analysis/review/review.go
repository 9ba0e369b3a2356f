// Package review owns decisions and notes: what reviewers said of a report's
// changes, whether it still holds after a re-plan, and the file that keeps it.
//
// Authors, notes and addresses come from a file that anyone may have edited, so
// pass them through [report.Printable] before they reach a terminal.
package review

import (
	"errors"
	"time"

	"planreview/analysis/report"
)

// Options says where a review is kept, and who is reviewing.
type Options struct {
	// Path is the review file, which the first decision creates. With an empty
	// Path the review lives in memory only.
	Path string
	// Author signs new records. It is needed only to write.
	Author string
	// Now is the clock. It defaults to time.Now.
	Now func() time.Time
}

// Review is a report with what has been decided about it. It is not safe for
// concurrent use, but any number of reviews may share one file.
type Review struct{ options Options }

// Open reads the review file, if there is one, and writes nothing.
func Open(r *report.Report, options Options) (*Review, error) { return &Review{options}, nil }

// Path is the review file, or empty for a review in memory.
func (r *Review) Path() string { return r.options.Path }

// Author is who signs new records.
func (r *Review) Author() string { return r.options.Author }

// Warnings tells of the lines of the file that were skipped.
func (r *Review) Warnings() []string { return nil }

// Reload takes in what others have written, and reports whether there was
// anything. It costs one stat call when there was not.
func (r *Review) Reload() (bool, error) { return false, nil }

// Status says where a change, or a set of changes, stands.
type Status string

// The statuses. Partial is for sets only.
const (
	Pending  Status = "pending"
	Approved Status = "approved"
	Rejected Status = "rejected"
	// Carried was approved exactly as it is, but in a different plan.
	Carried Status = "carried"
	// Stale was approved, and has changed since.
	Stale Status = "stale"
	// None needs no decision.
	None Status = "none"
	// Partial is approved in part.
	Partial Status = "partial"
)

// Status is the status of one change. It is a map lookup.
func (r *Review) Status(c *report.Change) Status { return Pending }

// StatusOf is the status of a set of changes. It is one lookup for each.
func (r *Review) StatusOf(changes []*report.Change) Status { return Pending }

// GroupStatus is the status of the changes that a decision on the group stamps.
// It is a map lookup.
func (r *Review) GroupStatus(g *report.Group) Status { return Pending }

// Differences names what differs between a stale change and what was approved:
// top-level attributes, and other parts in brackets, such as "(provisioners)".
func (r *Review) Differences(c *report.Change) []string { return nil }

// Decision is what one author's latest word on some changes amounts to now.
type Decision struct {
	// Status is Approved, Carried, Stale or Rejected.
	Status Status
	By     string
	At     time.Time
}

// Decisions lists who decided what on the changes: one entry for each author
// and status, with its latest time, the earliest first.
func (r *Review) Decisions(changes ...*report.Change) []Decision { return nil }

// Progress counts what needs a decision. Reviewed means approved or rejected.
type Progress struct {
	Groups, GroupsReviewed   int
	Changes, ChangesReviewed int
	// These add up to Changes.
	Pending, Approved, Rejected, Carried, Stale int
}

// Progress says how far the review has come.
func (r *Review) Progress() Progress { return Progress{} }

// Note is a remark on a group, or on some changes.
type Note struct {
	Text string
	By   string
	At   time.Time
	// About is the group's title, or the changes' addresses, as they were when
	// the note was written.
	About string
	// OnGroup is set for a note on a whole group.
	OnGroup bool
}

// GroupNotes lists the notes on a group and on the changes that it owns, the
// earliest first.
func (r *Review) GroupNotes(g *report.Group) []Note { return nil }

// ChangeNotes lists the notes on a change itself, the earliest first.
func (r *Review) ChangeNotes(c *report.Change) []Note { return nil }

// OrphanNotes lists the notes whose group or changes are gone from the plan.
func (r *Review) OrphanNotes() []Note { return nil }

// Override is the lifting of other people's rejections.
type Override struct {
	Reason string
	By     string
	At     time.Time
	// Lifted names the authors whose rejections were lifted.
	Lifted  []string
	Changes []*report.Change
}

// Overrides lists the overrides on the plan's changes, the earliest first.
func (r *Review) Overrides() []Override { return nil }

// Answered reports whether a note was written while the finding was there.
func (r *Review) Answered(f *report.Finding) bool { return false }

// Selection is what an action works on. A note belongs to each of the Groups,
// and to the Changes.
type Selection struct {
	Groups  []*report.Group
	Changes []*report.Change
}

// Stamped lists, once each, the changes that a decision on the selection
// stamps: those that need one. A group stands for those that it owns or, if
// there are none, for its "also here" rows.
func (s Selection) Stamped() []*report.Change { return s.Changes }

// Select resolves --select values: each a group id, a module or a resource
// address, with "UNIT:" before it if need be. Its errors suggest what to type.
func Select(r *report.Report, selectors []string) (Selection, error) { return Selection{}, nil }

// Selector is a --select value that names the change.
func Selector(c *report.Change) string { return c.Address }

// All selects every group.
func (r *Review) All() Selection { return Selection{} }

// Carried selects the carried changes. To approve it is to confirm them.
func (r *Review) Carried() Selection { return Selection{} }

// ErrNothingToDo is wrapped by the error of an action that would record nothing.
var ErrNothingToDo = errors.New("nothing to do")

// Approve approves the selection, with a note unless that is empty. Like every
// action, it is on disk when it returns, or else has changed nothing. Another
// author's rejection still stands afterwards.
func (r *Review) Approve(s Selection, note string) error { return nil }

// Reject rejects the selection, with a note unless that is empty.
func (r *Review) Reject(s Selection, note string) error { return nil }

// Note adds a note to the selection, which answers its present findings.
func (r *Review) Note(s Selection, text string) error { return nil }

// Reset withdraws the author's own decisions on the selection, with a note
// unless that is empty.
func (r *Review) Reset(s Selection, note string) error { return nil }

// Override is Reset that also lifts other authors' rejections. It needs a reason.
func (r *Review) Override(s Selection, reason string) error { return nil }

// Undo takes back the last action on this Review that is not yet undone. It
// returns what that was, such as "approval of 3 changes", and its selection.
func (r *Review) Undo() (what string, s Selection, err error) { return "", s, ErrNothingToDo }

// CheckOptions relaxes the gate.
type CheckOptions struct {
	// FindingsOnly ignores decisions and notes, and fails on any high-severity finding.
	FindingsOnly bool
	// AcceptCarried lets carried approvals pass.
	AcceptCarried bool
}

// Blocker is one thing that keeps the gate shut.
type Blocker struct {
	// Status is that of the Changes. It is empty for a finding or an errored plan.
	Status Status
	// Text says in one sentence what blocks.
	Text string
	// Group is nil where the blocker is not about one group.
	Group    *report.Group
	Changes  []*report.Change
	Findings []*report.Finding
	// Command clears the blocker. It is quoted for a POSIX shell, and lacks the
	// program's name, --review and the plans: "approve --select 3fa9c1". It is
	// empty where no command of this program helps.
	Command string
	// Key does the same on the screen, or is empty.
	Key string
	// Advice says what else there is to know about clearing it, or is empty.
	Advice string
}

// Check lists what keeps the gate shut, the gravest first. It passes if that
// is nothing.
func (r *Review) Check(options CheckOptions) []Blocker { return nil }
