package text

import (
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"
	"github.com/muesli/termenv"
)

// Tone is what a piece of text means. A theme says how that looks.
type Tone uint8

// The tones. Outside code, colour means an action or a danger and nothing else.
const (
	Plain Tone = iota
	Strong
	Muted
	// Rule is for lines that only frame or divide.
	Rule
	Added
	Updated
	Replaced
	Removed
	Danger
	Caution
	// AddedWord and RemovedWord are the words that differ in a line of code.
	AddedWord
	RemovedWord
	// Code is coloured by [Syntax.Highlight], with the three tones after it.
	Code
	Keyword
	Literal
	Comment
	// Match is what a search found; Caret is the cursor of a text field.
	Match
	Caret
	tones
)

// Theme turns lines into what a terminal prints.
type Theme struct {
	normal, selected [tones]paint
}

// NewTheme makes the theme for a terminal with so many colours, on a dark or a
// light background. Without colours it still uses bold and reverse, as NO_COLOR
// allows.
func NewTheme(profile termenv.Profile, dark bool) *Theme {
	renderer := lipgloss.NewRenderer(io.Discard)
	renderer.SetColorProfile(min(profile, termenv.ANSI))
	// Not every terminal tells its background, so the dark theme's colours are
	// mid-tones that can be read on white too.
	pick := func(onDark, onLight string) lipgloss.TerminalColor {
		switch {
		case profile == termenv.Ascii:
			return lipgloss.NoColor{}
		case dark:
			return lipgloss.Color(onDark)
		}
		return lipgloss.Color(onLight)
	}
	plain := renderer.NewStyle()
	in := func(onDark, onLight string) lipgloss.Style { return plain.Foreground(pick(onDark, onLight)) }
	red, green, yellow, grey := in("203", "160"), in("71", "28"), in("178", "130"), in("246", "242")

	theme, styles := &Theme{}, [tones]lipgloss.Style{
		Plain: plain, Strong: plain.Bold(true), Muted: grey, Rule: in("240", "249"),
		Added: green, Updated: yellow, Replaced: in("176", "127"), Removed: red,
		Danger: red.Bold(true), Caution: in("208", "166"),
		AddedWord: green.Reverse(true), RemovedWord: red.Reverse(true),
		Code: plain, Keyword: in("74", "25"), Literal: in("109", "30"), Comment: grey.Italic(true),
		Match: plain.Reverse(true).Bold(true), Caret: plain.Reverse(true),
	}
	for tone, style := range styles {
		theme.normal[tone] = paintOf(style)
		theme.selected[tone] = paintOf(style.Inherit(in("255", "232").Background(pick("237", "254"))))
	}
	return theme
}

// paint is the escape sequences around a text. They are worked out once, since
// lipgloss takes a fifth of a frame's time to do so for each span.
type paint struct{ start, end string }

func paintOf(style lipgloss.Style) paint {
	const sample = "x"
	start, end, _ := strings.Cut(style.Render(sample), sample)
	return paint{start, end}
}

// Render is the line with its escape sequences.
func (t *Theme) Render(line Line) string {
	var rendered strings.Builder
	for _, s := range line {
		p := t.normal[s.tone]
		if s.selected {
			p = t.selected[s.tone]
		}
		rendered.WriteString(p.start + s.text + p.end)
	}
	return rendered.String()
}
