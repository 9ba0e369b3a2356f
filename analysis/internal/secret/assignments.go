package secret

import (
	"iter"
	"regexp"
	"strings"
)

// assignment is a place where a script, a settings file, a connection string or
// a URL gives a name a value.
type assignment struct {
	name  string
	value Range
}

var (
	// nextAssignment ends a value inside a connection string or a query.
	nextAssignment = regexp.MustCompile(`[;&,][\w .-]+=|&&|[;,)]+$`)
	// placedPassword matches what is a secret by its place: in a URL, a database's
	// address, a header, or the options of a few commands.
	placedPassword = regexp.MustCompile(`://[^/\s:@]*:([^/\s"']+)@|\b\w+:([^\s"'/]+)@tcp\(` +
		`|(?i:authorization)["']?[:=] ?["']?(?:Bearer|Basic|[Tt]oken) ([^\s"']+)|\bBearer ([\w.+/=-]{16,})` +
		`|\bcurl\b.* (?:-u|--user) ["']?[^\s:]+:([^\s"']+)|\bmysql\w*\b.* -u.* -p["']?([^\s"']+)|\blogin\b.* -p ["']?([^\s"']+)`)
)

// placedPasswords first looks for what every match of the pattern has, which is far cheaper.
func placedPasswords(text string) []Range {
	for _, sign := range [...]string{"@", " -u", " --user", " -p", "Bearer ", "Basic ", "oken "} {
		if strings.Contains(text, sign) {
			return matchedRanges(text, placedPassword)
		}
	}
	return nil
}

// assignments yields those in a text, in order.
func assignments(text string) iter.Seq[assignment] {
	return func(yield func(assignment) bool) {
		offset := 0
		for line := range strings.Lines(text) {
			for name, end := nextName(line, 0); end > 0; name, end = nextName(line, end) {
				value := valueAt(line[:min(len(line), end+longestValue)], name, end)
				if !yield(assignment{line[name.Start:name.End], Range{offset + value.Start, offset + value.End}}) {
					return
				}
			}
			offset += len(line)
		}
	}
}

// nextName finds the first name from a place on that is given a value: before "=" or ":", as
// an option such as "--password", or as a tag. End is where its value starts, or 0 if there is none.
func nextName(text string, from int) (name Range, end int) {
	const digestPrefix = "checksum"
	for at := from; at < len(text); {
		if text[at] == '<' {
			if end = at + 1 + nameLength(text[at+1:]); end > at+1 && strings.HasPrefix(text[end:], ">") {
				return Range{at + 1, end}, end + 1
			}
		}
		name = Range{at, dottedEnd(text, at)}
		word := text[at:name.End]
		if at = max(name.End, at+1); word == "" {
			continue
		}
		if end = afterSeparator(text, at); end > 0 {
			return name, end
		}
		if next := dottedEnd(text, at+1); strings.HasSuffix(word, digestPrefix) && next > at+1 && text[at] == '/' && afterSeparator(text, next) > 0 {
			return Range{at - len(digestPrefix), next}, afterSeparator(text, next)
		}
		word = word[strings.LastIndexByte(word, '.')+1:]
		if _, option, _ := strings.Cut(word, "--"); option != "" && afterBlanks(text, at) > at {
			return Range{at - len(option) - len("--"), at}, afterBlanks(text, at)
		}
	}
	return Range{}, 0
}

func dottedEnd(text string, at int) int {
	for at < len(text) && (isNamePart(text[at]) || text[at] == '.') {
		at++
	}
	return at
}

func afterBlanks(text string, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\t') {
		at++
	}
	return at
}

// afterSeparator returns the end of what parts a name from its value, or 0. Without a quote
// or a space, a colon is more often a part of an ARN.
func afterSeparator(text string, at int) int {
	skip := func(at int, b byte) int {
		if at < len(text) && text[at] == b {
			return at + 1
		}
		return at
	}
	unquoted := max(skip(at, '"'), skip(at, '\''))
	if sign := afterBlanks(text, skip(unquoted, ']')); skip(sign, '=') > sign {
		return afterBlanks(text, skip(sign+1, '>'))
	}
	if sign := afterBlanks(text, unquoted); unquoted > at && skip(sign, ':') > sign {
		return afterBlanks(text, sign+1)
	}
	if end := afterBlanks(text, at+1); skip(at, ':') > at && end > at+1 {
		return end
	}
	return 0
}

// longestValue keeps the work on a long line linear.
const longestValue = 4096

// valueAt returns the extent of the value that starts at start, as the syntax
// around its name has it.
func valueAt(line string, name Range, start int) Range {
	line = strings.TrimRight(line, " \t\r\n")
	if start >= len(line) {
		return Range{}
	}
	before, separator, rest := line[:name.Start], line[name.End:start], line[start:]
	upTo := func(ends string) Range {
		if at := strings.IndexAny(rest, ends); at >= 0 {
			return Range{start, start + at}
		}
		return Range{start, len(line)}
	}
	switch {
	case rest[0] == '"' || rest[0] == '\'':
		return Range{start + 1, start + 1 + quotedLength(rest)}
	case strings.HasSuffix(before, "<"):
		return upTo("<")
	case rest[0] == '-' && strings.TrimSpace(separator) == "":
		return Range{}
	case strings.HasSuffix(before, ";") && strings.Contains(rest, ";"):
		return upTo(`;"`)
	case strings.Trim(before, " \t-\"'") == "" && strings.HasSuffix(separator, " ") && strings.TrimSpace(separator) != "":
		// YAML and INI files give a name the rest of its line.
		value, _, _ := strings.Cut(rest, " #")
		return Range{start, start + len(strings.TrimRight(value, " \t,;"))}
	}
	word := upTo(" \t" + openQuote(before))
	if next := nextAssignment.FindStringIndex(line[word.Start:word.End]); next != nil {
		word.End = word.Start + next[0]
	}
	return word
}

// quotedLength returns the length of what the quote at the start of text encloses.
func quotedLength(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return i - 1
		}
		if text[i] == '\\' && text[0] == '"' {
			i++
		}
	}
	return len(text) - 1
}

// openQuote returns the quote that is still open at the end of text, or "".
func openQuote(text string) string {
	text = text[max(0, len(text)-longestValue):]
	for _, quote := range []string{`"`, `'`} {
		if strings.Count(text, quote)%2 == 1 {
			return quote
		}
	}
	return ""
}
