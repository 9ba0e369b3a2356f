package text

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"
	"pgregory.net/rapid"
)

func anyLine() *rapid.Generator[Line] {
	piece := rapid.SampledFrom([]string{"a", "word ", ".", " ", "名", "e\u0301", "👍", "İ", "\x1b[2J", "\u202e", "\n", "\xff", `"`, "#"})
	return rapid.Custom(func(t *rapid.T) Line {
		var line Line
		for range rapid.IntRange(0, 5).Draw(t, "spans") {
			tone := rapid.SampledFrom([]Tone{Plain, Danger, Code}).Draw(t, "tone")
			line = Cat(line, tone.Text(strings.Join(rapid.SliceOfN(piece, 0, 12).Draw(t, "text"), "")))
		}
		return line
	})
}

func TestWrappingLosesNothingAndKeepsToTheWidth(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, width := anyLine().Draw(t, "line"), rapid.IntRange(2, 30).Draw(t, "width")
		wrapped := line.Wrap(width, 0)
		for _, part := range wrapped {
			if ansi.StringWidth(part.String()) > width {
				t.Fatalf("%q is wider than %d", part, width)
			}
		}
		if whole := Cat(wrapped...).String(); whole != line.String() {
			t.Fatalf("%q became %q", line, whole)
		}
	})
}

func TestAFilledLineTakesExactlyItsWidthOnTheTerminal(t *testing.T) {
	theme := NewTheme(termenv.ANSI256, false)
	rapid.Check(t, func(t *rapid.T) {
		line, width := anyLine().Draw(t, "line"), rapid.IntRange(0, 30).Draw(t, "width")
		for _, filled := range []Line{line.Fill(width), line.CutStart(width).Fill(width).Selected()} {
			if got := ansi.StringWidth(theme.Render(filled)); got != width {
				t.Fatalf("%q takes %d cells, want %d", filled, got, width)
			}
		}
	})
}

func TestMarkingAndHighlightingChangeNoText(t *testing.T) {
	syntax := NewSyntax()
	rapid.Check(t, func(t *rapid.T) {
		line := anyLine().Draw(t, "line")
		language := rapid.SampledFrom([]string{"json", "yaml", "hcl", "shell", "xml", "cobol"}).Draw(t, "language")
		if got := syntax.Highlight(line, language).Mark("a").String(); got != line.String() {
			t.Fatalf("%q became %q", line, got)
		}
	})
}

func TestHighlightingLeavesChangedWordsMarked(t *testing.T) {
	line := Cat(Code.Text(`image: "app:`), AddedWord.Text("2.0"), Code.Text(`" # pinned`))
	tones := map[string]Tone{}
	for _, s := range NewSyntax().Highlight(line, "yaml") {
		tones[s.text] = s.tone
	}
	for word, want := range map[string]Tone{"image": Keyword, `"app:`: Literal, "2.0": AddedWord, "# pinned": Comment} {
		if tones[word] != want {
			t.Errorf("%q has tone %d, want %d", word, tones[word], want)
		}
	}
}

func TestWrappingKeepsRemarksAndKeysWhole(t *testing.T) {
	for whole, want := range map[string]string{
		`name = "general" → (known after apply)`:  "(known after apply)",
		`aws_ec2_tag.primary_group["CostCenter"]`: `["CostCenter"]`,
	} {
		if wrapped := Plain.Text(whole).Wrap(30, 0); wrapped[1].String() != want {
			t.Errorf("%q is wrapped as %q", whole, wrapped)
		}
	}
}
