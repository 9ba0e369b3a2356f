package export_test

import (
	"bytes"
	"fmt"
	"html"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"

	"planreview/analysis/export"
	"planreview/analysis/report"
)

// rendered passes HTML through, as GitHub does before it sanitizes.
func rendered(t *testing.T, markdown string) string {
	t.Helper()
	var page bytes.Buffer
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM, extension.Footnote), goldmark.WithRendererOptions(markup.WithUnsafe()))
	must(t, renderer.Convert([]byte(markdown), &page))
	return page.String()
}

var (
	codeElement = regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`)
	tag         = regexp.MustCompile(`<[^>]*>`)
	// linked is what GitHub or GitLab turn into a link, a ping or a picture.
	linked = regexp.MustCompile(`[@#!~&$%]\w|GH-\d|://\w|www\.\w|:[a-z_+0-9]+:`)
)

// structure lists a page's tags, without the code that stands for words.
func structure(page string) []string {
	tags := tag.FindAllString(codeElement.ReplaceAllString(page, ""), -1)
	return slices.DeleteFunc(tags, func(tag string) bool { return tag == "<br>" })
}

func awkwardText(random *rand.Rand) string {
	pieces := []string{
		"`", "``", "```", "~~~", strings.Repeat("`", 90), "\n", "\n\n", "\r\n", "\r", "\t", " ", " ", "    ", "|", " | ", "\\", "*", "**", "_", "~~",
		"<img src=x>", "</details>", "<!--", "&amp;", "&#64;", "[a](b)", "![a](b)", "[^1]", "[a]: b", "- [x] ", "# ", "> ", "1. ", "2) ", "---", "===",
		"@someone", "#12", "GH-7", "a/b#3", "http://example.com", "www.example.com", "a@example.com", ":tada:", "$x$", "!5",
		"\x1b[31m", "\u202e", "\u2028", "\u0085", "\u00a0", "\x00", "\xff", "漢", "word", "(", ")", `"`, "'", ".", ":", "!", "7",
	}
	var text strings.Builder
	for range 1 + random.IntN(6) {
		text.WriteString(pieces[random.IntN(len(pieces))])
	}
	return text.String()
}

// exportsFilledWith writes a reviewed report whose every text comes from next.
func exportsFilledWith(t *testing.T, next func() string) map[string]string {
	r := filledWith(next)
	// Units of which the same is said share a line.
	r.Units[1].Incomplete = true
	rv := reviewBy(t, r, "a"+next(), "")
	must(t, rv.Reject(groups(r.Groups[0]), next()+"a"+next()))
	exports := map[string]string{}
	for _, format := range export.Formats() {
		exports[format] = written(t, format, r, rv, export.Options{Diffs: true})
	}
	var why strings.Builder
	must(t, export.Why(&why, r.Changes[0]))
	exports["why"] = why.String()
	return exports
}

func TestTextFromAPlanOrANoteStaysText(t *testing.T) {
	want := structure(rendered(t, exportsFilledWith(t, func() string { return "word" })["markdown"]))
	random := rand.New(rand.NewPCG(3, 4))
	for range 150 {
		exports := exportsFilledWith(t, func() string { return awkwardText(random) })
		for format, text := range exports {
			if flat := strings.ReplaceAll(text, "\n", ""); report.Printable(flat) != flat {
				t.Fatalf("%s holds a character that could drive a terminal:\n%q", format, text)
			}
		}
		page := rendered(t, exports["markdown"])
		if got := structure(page); !slices.Equal(got, want) {
			t.Fatalf("the text changed the note's structure:\n%s\ngot  %v\nwant %v", exports["markdown"], got, want)
		}
		outsideCode := html.UnescapeString(tag.ReplaceAllString(codeElement.ReplaceAllString(page, " "), " "))
		if found := linked.FindString(outsideCode); found != "" {
			t.Fatalf("%q would be linked in:\n%s", found, exports["markdown"])
		}
	}
}

func TestANoteKeepsEveryCharacter(t *testing.T) {
	r, random := manyChanges(1), rand.New(rand.NewPCG(5, 6))
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	for range 500 {
		note := "a " + strings.ToValidUTF8(awkwardText(random), "")
		rv := unreviewed(t, r)
		must(t, rv.Note(groups(r.Groups[0]), note))
		page := rendered(t, written(t, "markdown", r, rv, export.Options{}))
		inOrder(t, squeeze(html.UnescapeString(tag.ReplaceAllString(page, ""))), report.Printable(squeeze(note)))
	}
}

func TestTheNoteReadsFromVerdictToWhatIsLeft(t *testing.T) {
	r := named(t, "stateful-knock-on")
	rv := unreviewed(t, r)
	must(t, rv.Approve(groups(r.Groups[0]), "The index is rebuilt\nat night."))
	must(t, rv.Reject(groups(r.Groups[1]), "Not this week."))
	inOrder(t, written(t, "markdown", r, rv, export.Options{Diffs: true}),
		"## Plan review: Rejected", "A rejection blocks the whole plan", "7 to add, 3 to change, 7 to destroy", r.Digest,
		"**Rejected**", ": Not this week.", "### Findings", "aws_ebs_volume.index",
		"### Destroyed or replaced: 7", "aws_subnet.indexer", "`availability_zone` forces replacement",
		"### Changes by cause", "**Approved**", "Approved by `dev@example.com` (2026-03-01 10:00 UTC)", "> The index is rebuilt\\\n> at night.",
		"<details><summary>Diffs</summary>", "```diff\n~", "**Rejected**", "> Not this week.",
		"### Not yet reviewed", "1 not reviewed")
}

func TestALargeNoteFitsACommentAndCountsWhatItLeavesOut(t *testing.T) {
	const changes = 3000
	r := manyChanges(changes)
	rv := unreviewed(t, r)
	must(t, rv.Reject(groups(r.Groups[2]), "The last group's note."+strings.Repeat(" Long.", 2000)))
	note := written(t, "markdown", r, rv, export.Options{Diffs: true})
	if len(note) >= 60000 || len(note) < 55000 {
		t.Errorf("the note has %d bytes", len(note))
	}
	inOrder(t, note, "Cause 2, by", "The last group's note.", "characters left out", "### Not yet reviewed", "was shortened")

	_, losses, _ := strings.Cut(note, fmt.Sprint("### Destroyed or replaced: ", changes))
	losses, _, _ = strings.Cut(losses, "### ")
	accounted := strings.Count(losses, "aws_sqs_queue")
	for _, match := range regexp.MustCompile(`(\d+) more changes? left out`).FindAllStringSubmatch(losses, -1) {
		n, _ := strconv.Atoi(match[1])
		accounted += n
	}
	if accounted != changes {
		t.Errorf("%d of %d destroys are shown or counted", accounted, changes)
	}
	if page := rendered(t, note); strings.Count(page, "<details>") != strings.Count(page, "</details>") {
		t.Error("shortening left a block open")
	}
}

func TestHugeTextsCannotPushTheNotePastItsLimit(t *testing.T) {
	huge := strings.Repeat("a.b \x1b", 4000)
	if note := exportsFilledWith(t, func() string { return huge })["markdown"]; len(note) >= 60000 {
		t.Errorf("the note has %d bytes", len(note))
	}
}

func TestSeveralUnitsAreListedAfterTheCauses(t *testing.T) {
	r := asUnits(t, "empty", "stateful-knock-on")
	inOrder(t, written(t, "markdown", r, unreviewed(t, r), export.Options{}),
		"2 units", "stateful-knock-on:aws_ebs_volume.index", "### Changes by cause", "Only in stateful-knock-on.", "### Units", "empty: no resource changes")
	inOrder(t, written(t, "text", r, unreviewed(t, r), export.Options{}),
		"2 units", "\n  root module", "\nUnits", "empty: no resource changes", "stateful-knock-on: ~3 ±7")
}
