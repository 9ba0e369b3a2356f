package load

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// The limits on a source, each far above what real ones reach.
const (
	// maxUnpackedSize and maxMembers bound a saved plan.
	maxUnpackedSize = 512 << 20
	maxMembers      = 50_000
	// maxFileSize bounds one file of code, and maxCodeSize that of all module calls.
	maxFileSize = 4 << 20
	maxCodeSize = 128 << 20
	// maxNesting and maxOperators bound one expression. HCL's parser recurses on
	// both, and Go cannot recover from a stack overflow.
	maxNesting   = 200
	maxOperators = 5000
	// maxExponentDigits keeps 1e999999999 from being spelled out.
	maxExponentDigits = 3
)

func errFileTooLarge(name string) error {
	return fmt.Errorf("%s is larger than %d MiB, which is the limit", name, maxFileSize>>20)
}

// bracket is an open bracket, with the operators of the item being read in it.
type bracket struct {
	closer    hclsyntax.TokenType
	operators int
}

// checkComplexity refuses code that is too deep to parse safely.
func checkComplexity(f *file, lex func([]byte, string, hcl.Pos) (hclsyntax.Tokens, hcl.Diagnostics)) error {
	tokens, _ := lex([]byte(f.text), f.path, hcl.InitialPos) // The parser reports these errors.
	open := []bracket{{closer: hclsyntax.TokenNil}}
	operators := 0
	for _, token := range tokens {
		innermost := &open[len(open)-1]
		switch {
		case token.Type == hclsyntax.TokenComma, token.Type == hclsyntax.TokenEqual, token.Type == innermost.closer:
			operators -= innermost.operators
			innermost.operators = 0
		case isOperator(token.Type):
			operators++
			innermost.operators++
		}
		if closer, opens := closerOf(token.Type); opens {
			open = append(open, bracket{closer: closer})
		} else if token.Type == innermost.closer && len(open) > 1 {
			open = open[:len(open)-1]
		}
		switch {
		case len(open) > maxNesting:
			return fmt.Errorf("%s: the code is nested over %d deep, which is the limit", f.at(token.Range), maxNesting)
		case operators > maxOperators:
			return fmt.Errorf("%s: an expression has over %d operators, which is the limit", f.at(token.Range), maxOperators)
		case token.Type == hclsyntax.TokenNumberLit && hasLongExponent(string(token.Bytes)):
			return fmt.Errorf("%s: an exponent has over %d digits, which is the limit", f.at(token.Range), maxExponentDigits)
		}
	}
	return nil
}

func hasLongExponent(number string) bool {
	_, exponent, _ := strings.Cut(strings.ToLower(number), "e")
	return len(strings.TrimLeft(exponent, "+-0")) > maxExponentDigits
}

func closerOf(token hclsyntax.TokenType) (closer hclsyntax.TokenType, opens bool) {
	switch token {
	case hclsyntax.TokenOParen:
		return hclsyntax.TokenCParen, true
	case hclsyntax.TokenOBrack:
		return hclsyntax.TokenCBrack, true
	case hclsyntax.TokenOBrace:
		return hclsyntax.TokenCBrace, true
	case hclsyntax.TokenOQuote:
		return hclsyntax.TokenCQuote, true
	case hclsyntax.TokenOHeredoc:
		return hclsyntax.TokenCHeredoc, true
	case hclsyntax.TokenTemplateInterp, hclsyntax.TokenTemplateControl:
		return hclsyntax.TokenTemplateSeqEnd, true
	}
	return hclsyntax.TokenNil, false
}

// isOperator reports whether the token can deepen the syntax tree for longer
// than a bracket stays open.
func isOperator(token hclsyntax.TokenType) bool {
	switch token {
	case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar, hclsyntax.TokenSlash,
		hclsyntax.TokenPercent, hclsyntax.TokenQuestion, hclsyntax.TokenAnd, hclsyntax.TokenOr,
		hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq,
		hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq, hclsyntax.TokenOBrack, hclsyntax.TokenTemplateControl:
		return true
	}
	return false
}
