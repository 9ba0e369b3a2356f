package secret

import (
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/plan"
)

// Code returns a piece of the source with its secrets covered. Short ones are
// covered too: every literal that sets a sensitive attribute, variable or
// output, that has a secret's name, or that is passed to sensitive().
func (m *Masker) Code(span *plan.Span) string {
	tokens := lex(string(span.Text))
	regions := append(m.secretExpressions(span), sensitiveCalls(tokens)...)
	regions = append(regions, secretAssignments(tokens)...)
	ranges := append(m.Find(span.Text), literalsIn(tokens, merge(regions))...)
	ranges = append(ranges, matchedRanges(string(span.Text), sourceCredential)...)
	return cover(string(span.Text), merge(ranges))
}

// lex never fails: a piece of a file need not be whole, and tokens are enough.
func lex(text string) hclsyntax.Tokens {
	tokens, _ := hclsyntax.LexConfig([]byte(text+"\n"), "", hcl.InitialPos)
	return tokens
}

// secretExpressions returns where span overlaps an expression that sets a secret.
func (m *Masker) secretExpressions(span *plan.Span) []Range {
	lineStarts := []int{0}
	for line := range strings.Lines(string(span.Text)) {
		lineStarts = append(lineStarts, lineStarts[len(lineStarts)-1]+len(line))
	}
	var regions []Range
	for _, secret := range m.spans[span.File] {
		line := secret.Line - span.Line
		if line <= 0 && -line <= strings.Count(string(secret.Text), "\n") && strings.Contains(string(secret.Text), string(span.Text)) {
			return []Range{{0, len(span.Text)}}
		}
		if line < 0 || line >= len(lineStarts)-1 {
			continue
		}
		// The span may end before the expression does.
		firstLine, _, _ := strings.Cut(string(secret.Text), "\n")
		if at := strings.LastIndex(string(span.Text[lineStarts[line]:lineStarts[line+1]]), firstLine); at >= 0 {
			start := lineStarts[line] + at
			regions = append(regions, Range{start, start + len(secret.Text)})
		}
	}
	return regions
}

func sensitiveCalls(tokens hclsyntax.Tokens) []Range {
	var regions []Range
	for i := 1; i < len(tokens); i++ {
		if tokens[i-1].Type == hclsyntax.TokenOParen && i > 1 && string(tokens[i-2].Bytes) == "sensitive" {
			regions = append(regions, callArguments(tokens[i-1:]))
		}
	}
	return regions
}

// secretAssignments returns the values that are given a secret's name, and the
// default or value of a block that declares itself sensitive.
func secretAssignments(tokens hclsyntax.Tokens) []Range {
	var regions, declared []Range
	isSensitive := false
	for i := 1; i < len(tokens)-1; i++ {
		if tokens[i].Type != hclsyntax.TokenEqual {
			continue
		}
		name := string(tokens[i-1].Bytes)
		if tokens[i-1].Type == hclsyntax.TokenCQuote && i > 1 {
			name = string(tokens[i-2].Bytes)
		}
		switch {
		case name == "sensitive" || name == "ephemeral":
			isSensitive = isSensitive || string(tokens[i+1].Bytes) == "true"
		case name == "default" || name == "value":
			declared = append(declared, expressionAt(tokens[i+1:]))
		case meaningOf(name) != ordinary && !isPlural(name):
			regions = append(regions, expressionAt(tokens[i+1:]))
		}
	}
	if isSensitive {
		return append(regions, declared...)
	}
	return regions
}

// expressionAt returns the extent of the expression that tokens start with.
func expressionAt(tokens hclsyntax.Tokens) Range {
	depth, last := 0, tokens[0]
	for _, token := range tokens {
		last = token
		depth += nesting(token.Type)
		endsItem := token.Type == hclsyntax.TokenNewline || token.Type == hclsyntax.TokenComma || token.Type == hclsyntax.TokenComment
		if depth < 0 || depth == 0 && endsItem {
			break
		}
	}
	return Range{tokens[0].Range.Start.Byte, last.Range.Start.Byte}
}

// callArguments returns the extent of the parentheses that tokens start with.
func callArguments(tokens hclsyntax.Tokens) Range {
	depth := 0
	end := slices.IndexFunc(tokens, func(token hclsyntax.Token) bool {
		depth += nesting(token.Type)
		return depth == 0 || token.Type == hclsyntax.TokenEOF
	})
	return Range{tokens[0].Range.Start.Byte, tokens[max(end, 0)].Range.End.Byte}
}

func nesting(token hclsyntax.TokenType) int {
	switch token {
	case hclsyntax.TokenOParen, hclsyntax.TokenOBrack, hclsyntax.TokenOBrace, hclsyntax.TokenOQuote,
		hclsyntax.TokenOHeredoc, hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		return 1
	case hclsyntax.TokenCParen, hclsyntax.TokenCBrack, hclsyntax.TokenCBrace, hclsyntax.TokenCQuote,
		hclsyntax.TokenCHeredoc, hclsyntax.TokenTemplateSeqEnd:
		return -1
	}
	return 0
}

// literalsIn returns the strings and numbers inside regions, which are in order.
// An index, as in secret["name"], is no value and stays.
func literalsIn(tokens hclsyntax.Tokens, regions []Range) []Range {
	var literals []Range
	for i, token := range tokens {
		start := token.Range.Start.Byte
		for len(regions) > 0 && regions[0].End <= start {
			regions = regions[1:]
		}
		isLiteral := token.Type == hclsyntax.TokenQuotedLit || token.Type == hclsyntax.TokenStringLit || token.Type == hclsyntax.TokenNumberLit
		if len(regions) == 0 || start < regions[0].Start || !isLiteral || isIndex(tokens[:i]) {
			continue
		}
		if text := strings.TrimRight(string(token.Bytes), "\r\n"); text != "" {
			literals = append(literals, Range{start, start + len(text)})
		}
	}
	return literals
}

func isIndex(preceding hclsyntax.Tokens) bool {
	if n := len(preceding); n > 0 && preceding[n-1].Type == hclsyntax.TokenOQuote {
		preceding = preceding[:n-1]
	}
	n := len(preceding)
	return n > 2 && preceding[n-1].Type == hclsyntax.TokenOBrack &&
		preceding[n-2].Type == hclsyntax.TokenIdent && preceding[n-3].Type == hclsyntax.TokenDot
}

// sensitiveLiterals returns the whole strings that span passes to sensitive().
// A piece of a template, or a path given to file(), is no secret by itself.
func sensitiveLiterals(span *plan.Span) []string {
	if span == nil || !strings.Contains(string(span.Text), "sensitive(") {
		return nil
	}
	return matchedTexts(string(span.Text), sensitiveString)
}

var sensitiveString = regexp.MustCompile(`\bsensitive\(\s*"([^"$\\]+)"\s*\)`)

// Including returns a masker that also knows the secrets which their names betray
// in some files. The old code may hold ones that the plan no longer does.
func (m *Masker) Including(files []plan.Text) *Masker {
	found := newSpellings(m.index.allowance)
	for _, text := range files {
		if mayHoldSecret(string(text)) {
			reader{into: found, isCode: true}.read(string(text))
		}
	}
	wider := *m
	wider.index = newIndex(append(found.patterns, m.index.patterns...), m.index.allowance)
	wider.index.sums = m.index.sums
	return &wider
}

// IsSecretName reports whether a name makes a value, as it is written in code, a secret.
func IsSecretName(name string, code plan.Text) bool {
	return isSecretUnder(meaningOf(name), strings.Trim(string(code), `"`)) && !codeReference.MatchString(string(code))
}

var codeReference = regexp.MustCompile(`^(?:(?:var|local|module|data|each|[a-z0-9]+_\w+)\.[a-zA-Z_][\w.\[\]"-]*$|[a-z0-9]+\()`)
