// Package forge owns reading the comments of a pull request, as GitHub's and
// GitLab's tools print them.
package forge

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"planreview/analysis/internal/textfile"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Comment is what a forge vouches for.
type Comment struct {
	// Number is its place in the file, from 1.
	Number int
	// Login is empty for an account that was deleted.
	Login, Body string
	At          time.Time
	// Altered means that it was edited or hidden after it was posted.
	Altered bool
	// Member means that GitHub calls its author an owner, member or collaborator.
	// GitLab's notes do not say.
	Member bool
}

// comment has the keys of gh, of GitHub's REST API and of GitLab's notes.
type comment struct {
	Body   *string `json:"body"`
	Author struct {
		Login    string `json:"login"`
		Username string `json:"username"`
	} `json:"author"`
	User struct {
		Login string `json:"login"`
	} `json:"user"`

	Association string    `json:"authorAssociation"`
	Created     time.Time `json:"createdAt"`
	Edited      *bool     `json:"includesCreatedEdit"`
	Hidden      bool      `json:"isMinimized"`

	RESTAssociation string    `json:"author_association"`
	RESTCreated     time.Time `json:"created_at"`
	RESTUpdated     time.Time `json:"updated_at"`
	// System is set on a note that GitLab wrote in someone's name.
	System bool `json:"system"`
}

const fix = "Write it again with: gh pr view --json comments, or: glab api --paginate projects/ID/merge_requests/IID/notes"

// Read returns the comments, the earliest first. Errors call the file by name.
func Read(name string, data []byte) ([]Comment, error) {
	all, err := pages(data)
	if err != nil {
		return nil, fmt.Errorf("%s %w\n%s", name, err, fix)
	}
	var comments []Comment
	for i, c := range all {
		at := cmp.Or(c.Created, c.RESTCreated)
		if c.Body == nil || at.IsZero() || c.Edited == nil && c.RESTUpdated.IsZero() {
			return nil, fmt.Errorf("%s, comment %d, lacks its body, its time, or whether it was edited\n%s", name, i+1, fix)
		}
		if !c.System {
			comments = append(comments, Comment{
				Number: i + 1, Login: cmp.Or(c.Author.Login, c.Author.Username, c.User.Login), Body: *c.Body, At: at,
				Altered: c.Hidden || c.Edited != nil && *c.Edited || !c.RESTUpdated.Equal(c.RESTCreated),
				Member:  slices.Contains([]string{"OWNER", "MEMBER", "COLLABORATOR"}, cmp.Or(c.Association, c.RESTAssociation)),
			})
		}
	}
	slices.SortStableFunc(comments, func(a, b Comment) int { return a.At.Compare(b.At) })
	return comments, nil
}

// pages reads one JSON document after another, as --paginate prints them.
func pages(data []byte) (all []comment, err error) {
	text, err := textfile.Decode(data)
	if err != nil {
		return nil, err
	}
	if len(bytes.TrimSpace(text)) == 0 {
		return nil, errors.New("is empty, so the command that wrote it probably failed")
	}
	decoder := jsontext.NewDecoder(bytes.NewReader(text), jsontext.AllowInvalidUTF8(true))
	for {
		var page struct {
			Comments []comment `json:"comments"`
		}
		if decoder.PeekKind() == '[' {
			err = json.UnmarshalDecode(decoder, &page.Comments)
		} else {
			err = json.UnmarshalDecode(decoder, &page)
		}
		switch {
		case errors.Is(err, io.EOF):
			return all, nil
		case err != nil:
			line := 1 + bytes.Count(text[:decoder.InputOffset()], []byte("\n"))
			return nil, fmt.Errorf("is damaged or is no list of comments, from line %d, byte %d", line, decoder.InputOffset())
		case page.Comments == nil:
			return nil, errors.New(`has no "comments", and may be the forge's error message`)
		}
		all = append(all, page.Comments...)
	}
}
