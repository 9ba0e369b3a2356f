package applylog

import (
	"regexp"
	"strings"
)

var (
	withLine = regexp.MustCompile(`^\s+with (\S.*),$`)
	onLine   = regexp.MustCompile(`^\s+on (.+) line (\d+)(?:, in (.*))?:$`)
	// sourceLine is quoted code, or a value that the code uses.
	sourceLine = regexp.MustCompile(`^(?:\s+\d+|\d{4,}):(?: |$)|^\s+(?:[^[:ascii:]]|\|)|^\s+\(source code not available\)`)
	blockName  = regexp.MustCompile(`^(resource|data) "([^"]+)" "([^"]+)"`)
	// namedInText finds the instance in the errors that have no "with" line.
	namedInText = regexp.MustCompile(
		`(?:When expanding the plan for|When applying changes to|planned an invalid value for|^Instance) (\S+?(?:\["(?:[^"\\]|\\.)*"\]\S*?)*)(?:, provider| to include| has lifecycle|: )`)
	blameOnProvider = regexp.MustCompile(`\s*This is a bug in the provider, which should be reported in the provider's own\s+issue tracker\.`)
)

// draft is a diagnostic that is still being read.
type draft struct {
	Error
	// margin stands before each of its lines.
	margin  string
	isError bool
	detail  strings.Builder
	// isWrapping means that the next line may go on with the last one.
	isWrapping bool
}

func (d *draft) isBoxed() bool { return strings.Trim(d.margin, " \t*") != "" }

// take adds a line, unless it lacks the margin and so is not the diagnostic's.
func (d *draft) take(text string) bool {
	text = strings.TrimRight(text, " ")
	rest, hasMargin := strings.CutPrefix(text+" ", d.margin)
	if !hasMargin && text != "" {
		return false
	}
	rest = strings.TrimRight(rest, " ")
	if match := withLine.FindStringSubmatch(rest); match != nil && d.Address == "" {
		d.Address = match[1]
	} else if match := onLine.FindStringSubmatch(rest); match != nil && d.Position == "" {
		d.Position, d.Block = match[1]+":"+match[2], blockOf(match[3])
	} else if d.Position == "" || !sourceLine.MatchString(rest) {
		d.write(rest)
	}
	return true
}

// write undoes Terraform's wrapping, which leaves indented lines alone.
func (d *draft) write(text string) {
	words := strings.TrimLeft(text, " \t")
	isProse := words == text
	switch {
	case words == "" || d.detail.Len() == 0:
	case d.isWrapping && isProse:
		d.detail.WriteByte(' ')
	default:
		d.detail.WriteByte('\n')
	}
	d.detail.WriteString(words)
	d.isWrapping = isProse && words != ""
}

func (d *draft) finish() Error {
	d.Detail = d.detail.String()
	return completed(d.Error)
}

// completed drops the sentence that blames the provider, which tells nothing,
// and finds an address that only the text gives.
func completed(e Error) Error {
	e.Detail = strings.TrimSpace(blameOnProvider.ReplaceAllString(e.Detail, ""))
	if match := namedInText.FindStringSubmatch(e.Detail); match != nil && e.Address == "" {
		e.Address = match[1]
	}
	return e
}

// blockOf reads a context such as `resource "aws_vpc" "main"`.
func blockOf(context string) string {
	match := blockName.FindStringSubmatch(context)
	switch {
	case match == nil:
		return ""
	case match[1] == "data":
		return "data." + match[2] + "." + match[3]
	}
	return match[2] + "." + match[3]
}
