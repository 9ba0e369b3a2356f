package rule

import (
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"planreview/analysis/internal/plan"
	"planreview/analysis/report"
)

// Show writes a value for a sentence, masked.
func (p *Plan) Show(v *plan.Value) string { return p.Secrets.Show(v) }

// Word is Show without the quotes around a string that holds no secret.
func (p *Plan) Word(v *plan.Value) string {
	if v.Is(plan.String) && v.Text != "" && len(v.Text) <= longestWord && !p.Secrets.Holds(v) {
		return string(v.Text)
	}
	return p.Show(v)
}

// longestWord has room for an ARN.
const longestWord = 120

// Words lists values for a sentence, masked.
func (p *Plan) Words(values []*plan.Value) string {
	words := make([]string, len(values))
	for i, v := range values {
		words[i] = p.Word(v)
	}
	return List(words)
}

// longestList is as many items as a sentence can carry.
const longestList = 4

// List joins items as "a, b and c", and counts those beyond the first few.
func List(items []string) string {
	switch last := len(items) - 1; {
	case last < 1:
		return strings.Join(items, "")
	case last < longestList:
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return fmt.Sprintf("%s and %d more", strings.Join(items[:longestList-1], ", "), len(items)-longestList+1)
}

// Count writes a number with the right form of its noun.
func Count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// Capital starts text, which is one of the program's own, with a capital.
func Capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// CreatesFirst is the evidence for a replacement that makes its new object first.
const CreatesFirst = "create_before_destroy is in force, here or on something that depends on this."

// MatchCase is the remedy for a replacement that only letter case forces.
func MatchCase(attribute string) string {
	return "Write " + attribute + " in the letter case that the state has."
}

// Fate is "replaced" or "destroyed".
func (c *Change) Fate() string {
	if c.Shown.Action == report.Replace {
		return "replaced"
	}
	return "destroyed"
}

// Apply writes the command that applies with one flag for each address, such
// as -target, quoted for a POSIX shell.
func (p *Plan) Apply(flag string, addresses ...string) string {
	command := "terraform apply"
	if p.Unit.Tool == "OpenTofu" {
		command = "tofu apply"
	}
	for _, address := range addresses {
		command += " " + flag + "=" + report.ShellQuote(address)
	}
	return command
}

// Moved writes a moved block for the root module.
func Moved(from, to string) string {
	return "moved {\n  from = " + from + "\n  to   = " + to + "\n}\n"
}

// Quote writes text as an HCL string.
func Quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }
