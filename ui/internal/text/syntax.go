package text

import (
	"slices"

	"github.com/alecthomas/chroma/v2"
)

// Syntax highlights code, one line at a time.
//
// It has small lexers of its own because importing chroma's would add 14 ms to
// the start of every command, and a diff shows lines out of their context anyway.
type Syntax struct{ lexers map[string]chroma.Lexer }

// NewSyntax knows JSON, YAML, HCL, shell and XML. In any other language it
// finds strings and comments.
func NewSyntax() *Syntax {
	rule := func(pattern string, token chroma.TokenType) chroma.Rule {
		return chroma.Rule{Pattern: pattern, Type: token}
	}
	comment := rule(`(?<!\S)#.*`, chroma.Comment)
	quoted := rule(`"(\\.|[^"\\])*"|(?<!\w)'[^']*'`, chroma.LiteralString)
	constant := rule(`(true|false|null|-?\d+(\.\d+)?)(?![\w.-])`, chroma.LiteralNumber)
	rest := rule(`[\w-]+|\s+|.`, chroma.Text)
	lexer := func(rules ...chroma.Rule) chroma.Lexer {
		return chroma.MustNewLexer(&chroma.Config{}, func() chroma.Rules {
			return chroma.Rules{"root": append(rules, quoted, rest)}
		})
	}
	shell := lexer(comment, rule(`\$(\w+|\{[^}]*\})`, chroma.Keyword),
		rule(`(if|then|elif|else|fi|for|while|until|do|done|case|esac|function|export|set)(?![\w-])`, chroma.Keyword))
	return &Syntax{map[string]chroma.Lexer{
		"":     lexer(comment),
		"json": lexer(rule(`"(\\.|[^"\\])*"(?=\s*:)`, chroma.Keyword), constant),
		"yaml": lexer(comment, rule(`"?\w[\w./-]*"?(?=:(\s|$))`, chroma.Keyword), constant),
		"hcl": lexer(comment, rule(`(?<!\S)//.*`, chroma.Comment), constant,
			rule(`\w+(?=\(|\s*\{)|(var|local|module|data|each|count)(?=\.)|(for|in|if)(?=\s)`, chroma.Keyword)),
		"xml":  lexer(rule(`<!--.*?-->`, chroma.Comment), rule(`</?[\w:-]+|/?>`, chroma.Keyword)),
		"bash": shell, "shell": shell, "sh": shell,
	}}
}

// Highlight colours the line's Code, and leaves its other tones as they are.
func (x *Syntax) Highlight(line Line, language string) Line {
	start := slices.IndexFunc(line, func(s span) bool { return s.tone == Code })
	if start < 0 {
		return line
	}
	lexer, known := x.lexers[language]
	if !known {
		lexer = x.lexers[""]
	}
	coloured, rest := slices.Clone(line[:start]), slices.Clone(line[start:])
	tokens, err := lexer.Tokenise(nil, rest.String())
	if err != nil {
		return line
	}
	for token := range tokens.Stdlib() {
		for _, s := range rest.take(len(token.Value)) {
			if s.tone == Code {
				s.tone = toneOf(token.Type)
			}
			coloured = append(coloured, s)
		}
	}
	return append(coloured, rest...)
}

func toneOf(token chroma.TokenType) Tone {
	switch token.Category() {
	case chroma.Keyword:
		return Keyword
	case chroma.Literal:
		return Literal
	case chroma.Comment:
		return Comment
	}
	return Plain
}
