package forge_test

import (
	"fmt"
	"strings"
	"testing"

	"planreview/analysis/internal/forge"
)

// These are constructed after the keys that each tool documents.
const (
	fromGH = `{"comments": [
		{"author": {"login": "ana"}, "authorAssociation": "MEMBER", "body": "a", "createdAt": "2026-03-02T12:00:00Z", "includesCreatedEdit": false},
		{"author": {"login": "bo"}, "authorAssociation": "CONTRIBUTOR", "body": "b", "createdAt": "2026-03-02T12:01:00Z", "includesCreatedEdit": true},
		{"author": null, "body": "c", "createdAt": "2026-03-02T12:02:00Z", "includesCreatedEdit": false, "isMinimized": true}]}`
	fromREST = `[{"user": {"login": "ana"}, "author_association": "OWNER", "body": "a",
		"created_at": "2026-03-02T12:00:00Z", "updated_at": "2026-03-02T12:00:00Z"}]`
	fromGitLab = `[{"author": {"username": "bo"}, "body": "b", "created_at": "2026-03-02T12:01:00.100Z", "updated_at": "2026-03-02T12:01:00.200Z"},
		{"author": {"username": "bo"}, "body": "s", "system": true, "created_at": "2026-03-02T12:00:30Z", "updated_at": "2026-03-02T12:00:30Z"}]
		[{"author": {"username": "ana"}, "body": "a", "created_at": "2026-03-02T13:00:00+01:00", "updated_at": "2026-03-02T12:00:00Z"}]`
)

func TestEachForgesShape(t *testing.T) {
	for text, want := range map[string]string{
		fromGH:              "ana:a member; bo:b altered; :c altered; ",
		"\uFEFF" + fromREST: "ana:a member; ",
		fromGitLab:          "ana:a; bo:b altered; ",
		`{"comments": []}`:  "",
	} {
		comments, err := forge.Read("c.json", []byte(text))
		var got strings.Builder
		for _, c := range comments {
			fmt.Fprintf(&got, "%s:%s%s%s; ", c.Login, c.Body, map[bool]string{true: " member"}[c.Member], map[bool]string{true: " altered"}[c.Altered])
		}
		if err != nil || got.String() != want {
			t.Errorf("got %q and the error %v, want %q", &got, err, want)
		}
	}
}

func TestWhatIsNoListOfCommentsIsAnError(t *testing.T) {
	for text, want := range map[string]string{
		" \n":                          "is empty",
		`{"message": "404 Not Found"}`: `has no "comments"`,
		"null":                         `has no "comments"`,
		fromGH[:200]:                   "is damaged",
		fromREST + "\n[":               "is damaged",
		fromREST + "\nHTTP 502":        "from line 2",
		strings.Replace(fromGH, `, "includesCreatedEdit": true`, "", 1): "comment 2, lacks",
	} {
		if _, err := forge.Read("c.json", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v, want one with %q", text, err, want)
		}
	}
}

func FuzzComments(f *testing.F) {
	for _, text := range []string{fromGH, fromREST, fromGitLab} {
		f.Add([]byte(text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, err := forge.Read("c.json", data); err != nil && !strings.Contains(err.Error(), "Write it again") {
			t.Errorf("the error names no fix: %v", err)
		}
	})
}
