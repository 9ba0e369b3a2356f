package review

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"planreview/analysis/internal/forge"
)

// Comments is the comments of a pull request, as GitHub or GitLab gives them. The
// sign-offs among them count beside the review file, under their authors' logins.
type Comments struct {
	// Name is what messages call the file.
	Name string
	Data []byte
	// Alone leaves the review file only its rejections and the texts of its notes.
	// Set it where the pull request could have written that file, under any name.
	Alone bool
}

// signed is what the sign-offs of a pull request hold.
type signed struct {
	// records is in the order of the comments.
	records []*record
	alone   bool
	// uncounted holds, for each reason, whose sign-offs it holds for.
	uncounted map[string][]string
	// otherNames holds the names of the reviews that other sign-offs are for.
	otherNames []string
	// known holds the records that a repeated sign-off sends again, and latest the
	// approval that it replaces.
	known  map[authored]bool
	latest map[authored]*record
}

type authored struct{ by, id string }

// The reasons for which a sign-off approves nothing.
const (
	notNamed  = "does not count, since the team file does not name its author"
	notMember = "does not count, since the forge does not call its author a member: name who may approve in the team file"
	altered   = "was edited or hidden, so only its rejections count: post it again"
)

func (r *Review) readComments(file *Comments) error {
	comments, err := forge.Read(file.Name, file.Data)
	if err != nil {
		return err
	}
	r.signed = signed{alone: file.Alone, uncounted: map[string][]string{}, known: map[authored]bool{}, latest: map[authored]*record{}}
	tables := r.tables()
	for _, comment := range comments {
		if !strings.Contains(comment.Body, signOffStart) {
			continue
		}
		// A stranger's comment is never decoded, so it cannot stop the gate either.
		if reason := r.distrust(comment); reason != "" {
			r.signed.uncounted[reason] = append(r.signed.uncounted[reason], comment.Login)
			continue
		}
		for _, line := range signOffLines(comment.Body) {
			s, err := decodeSignOff(line)
			switch {
			case err != nil:
				return fmt.Errorf("%s, comment %d: the sign-off by %s of %s %w",
					file.Name, comment.Number, comment.Login, comment.At.UTC().Format(time.RFC3339), err)
			case s.Name == validText(r.report.Name):
				r.takeSignOff(s, comment, tables)
			default:
				r.signed.otherNames = append(r.signed.otherNames, fmt.Sprintf("%q", s.Name))
			}
		}
	}
	return nil
}

// distrust says why someone's sign-offs do not count, and is empty where they do.
func (r *Review) distrust(c forge.Comment) string {
	switch team := r.report.Team; {
	case team != nil && (isAmong(c.Login, team.From) || isAmong(c.Login, team.Owners)):
		return ""
	case team != nil && team.From != nil:
		return notNamed
	case !c.Member || c.Login == "":
		return notMember
	}
	return ""
}

// signOffLines passes over a sign-off in a quotation or in code, which is someone
// else's word or a plan's text.
func signOffLines(body string) (lines []string) {
	source := []byte(body)
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		if block.Kind() != ast.KindHTMLBlock {
			continue
		}
		for line := range strings.Lines(string(block.Lines().Value(source))) {
			if line = strings.TrimSpace(line); strings.HasPrefix(line, signOffStart) {
				lines = append(lines, line)
			}
		}
	}
	return lines
}

func (r *Review) takeSignOff(s *signOff, c forge.Comment, tables map[string][]*entry) {
	origin := authored{c.Login, s.Origin}
	if earlier := r.signed.latest[origin]; earlier != nil {
		earlier.replaced, earlier.Note = true, nil
	}
	for _, sent := range s.Records {
		id := authored{c.Login, sent.ID}
		if r.signed.known[id] || c.Altered && sent.Action != reject || sent.Action == override && r.isProposer(c.Login) {
			continue
		}
		if sent.Note = sent.Note.withoutAnswers(); sent.Note != nil && r.report.Mask != nil {
			sent.Note.Text = r.report.Mask(sent.Note.Text)
		}
		r.signed.known[id] = true
		r.signed.add(&sent, c)
	}
	if c.Altered {
		r.signed.uncounted[altered] = append(r.signed.uncounted[altered], c.Login)
		return
	}
	r.signed.latest[origin] = marksAsRecords(s, tables)
	r.signed.add(r.signed.latest[origin], c)
}

// add gives a record the login and the time that the forge vouches for.
func (s *signed) add(r *record, c forge.Comment) {
	r.By, r.At, r.vouched = c.Login, c.At, true
	if n := len(s.records); n > 0 && !r.At.After(s.records[n-1].At) {
		r.At = s.records[n-1].At.Add(time.Nanosecond)
	}
	s.records = append(s.records, r)
}

// join merges the sign-offs into the file's round. A close in the file ends their
// approvals, but not their rejections: anyone may have written it.
func (s *signed) join(round []*record, closed *record) []*record {
	if s.records == nil && !s.alone {
		return round
	}
	var all []*record
	inFile := map[string]bool{}
	for _, r := range round {
		if inFile[r.ID] = !s.alone; s.alone {
			r = unvouched(*r)
		}
		all = append(all, r)
	}
	for _, r := range withoutUndone(s.records) {
		isClosed := closed != nil && r.At.Before(closed.At)
		if isClosed || inFile[r.ID] {
			bare := *r
			if r = &bare; r.Action != override {
				r.Note = nil
			}
			r.replaced = r.replaced || isClosed
		}
		all = append(all, r)
	}
	slices.SortStableFunc(all, compareRecords)
	return all
}

// unvouched returns what is left of a record that anyone may have written. The
// name that it gets is no login, so it takes back nothing that a login said.
func unvouched(r record) *record {
	r.By, r.Note, r.doubted = r.By+" (in the review file)", r.Note.withoutAnswers(), true
	if r.Action == approve {
		r.Action = reset
	}
	return &r
}

func (r *Review) signOffWarnings() (warnings []string) {
	s := &r.signed
	for _, reason := range []string{notNamed, notMember, altered} {
		if logins := s.uncounted[reason]; logins != nil {
			warnings = append(warnings, "a sign-off by "+listSome(unique(logins))+" "+reason)
		}
	}
	if s.records == nil && s.otherNames != nil {
		warnings = append(warnings, fmt.Sprintf("no sign-off is for the review named %q, but some are for %s: the bundle and the gate need the same --name",
			r.report.Name, listSome(unique(s.otherNames))))
	}
	if s.alone && slices.ContainsFunc(r.log.records, func(r *record) bool { return r.Action == approve }) {
		warnings = append(warnings, "the approvals in "+r.log.path+" do not count beside --comments, since a pull request can write any name there: "+
			"if the file is protected, name it with --review")
	}
	return warnings
}
