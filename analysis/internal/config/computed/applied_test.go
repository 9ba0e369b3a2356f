package computed

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	yaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/input"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the random expressions")
	stacks = flag.String("stacks", "", "a pattern of folders with before/ and after/, each of which is applied and compared")
)

// forms holds, for text, lists of text and maps of text, the expressions that give one.
// S, L and M stand for another expression of each type. The first few have no such part.
var forms = map[byte][]string{
	'S': {
		`terraform_data.a.id`, `terraform_data.b["k"].id`, `"plain"`, `module.pass.text`, `terraform_data.copy.output.text`, `""`,
		`"arn:${S}/*"`, `"%{for x in L}<${x}>%{endfor}"`, `format("%s=%q", S, S)`, `format("%40s", S)`, `join(",", L)`, `upper(S)`, `sha256(S)`,
		`jsonencode(M)`, `jsonencode({ a = L, b = S, n = length(L) })`, `yamlencode({ a = L, b = M })`, `base64encode("#!/bin/sh ${S}")`, `trimspace(" ${S} ")`,
		`replace(S, "a", "A")`, `replace("x-text", "text", S)`, `coalesce(S, "else")`, `try(L[1], "none")`, `try(M.a, S)`, `lookup(M, "b", "none")`,
		`(S == "" ? "empty" : S)`, `(S != null ? S : "null")`, `(length(L) > 2 ? S : 7)`, `(contains(L, "plain") ? "yes" : "no")`, `substr(S, 0, 3)`,
		`element(concat(L, ["last"]), 1)`, `templatefile("list.tftpl", { title = S, items = L })`, `tostring(can(regex("^pl", S)))`, `base64decode(base64encode(S))`,
	},
	'L': {
		`["one", "two"]`, `split("-", terraform_data.a.id)`, `terraform_data.c[*].id`, `module.pass.typed.list`, `[]`, `terraform_data.copy.output.list`,
		`[S, S]`, `concat(L, L)`, `flatten([L, [S]])`, `compact(L)`, `distinct(L)`, `sort(L)`, `reverse(L)`, `tolist(toset(L))`, `values(M)`, `keys(M)`,
		`[for x in L : "${x}!"]`, `[for i, x in L : "${i}:${x}"]`, `[for x in L : x if x != "one"]`, `formatlist("<%s>", L)`, `slice(concat(L, ["a", "b"]), 0, 2)`,
		`coalescelist(L, ["none"])`, `split(":", S)`, `(S == "plain" ? L : [])`,
	},
	'M': {
		`{ a = "1", b = "2" }`, `{ for k, v in terraform_data.b : k => v.id }`, `{}`, `module.pass.typed.map`, `tomap({ a = terraform_data.a.id })`, `{ b = "" }`,
		`{ a = S, b = S }`, `merge(M, M)`, `{ for k, v in M : k => "${k}=${v}" }`, `zipmap(["a", "b"], [S, S])`, `jsondecode(jsonencode(M))`,
	},
}

func randomExpression(random *rand.Rand, kind byte, depth int) string {
	const plain = 6
	choices := forms[kind][:plain]
	if depth > 0 {
		choices = forms[kind][plain-1:]
	}
	var code strings.Builder
	form := choices[random.IntN(len(choices))]
	for i := range len(form) {
		if forms[form[i]] != nil {
			code.WriteString("(" + randomExpression(random, form[i], random.IntN(depth)) + ")")
		} else {
			code.WriteByte(form[i])
		}
	}
	return code.String()
}

const upstream = `
resource "terraform_data" "a" {}
resource "terraform_data" "b" { for_each = toset(["k", "l"]) }
resource "terraform_data" "c" { count = 2 }
resource "terraform_data" "copy" { input = { text = "id-${terraform_data.a.id}", list = compact(["", terraform_data.a.id]) } }
module "pass" {
  source = "./pass"
  given  = { list = split("-", terraform_data.a.id), map = { a = terraform_data.a.id }, size = length(terraform_data.a.id) }
}
`

const passModule = `
variable "given" {
  type = object({ list = list(string), map = map(string), size = number, tier = optional(string, "gold") })
}
output "typed" { value = var.given }
output "text" { value = "${var.given.tier}-${var.given.size}" }
`

func TestEveryComputedPartIsWhatTerraformApplies(t *testing.T) {
	stack, random := plantest.NewStack(t), rand.New(rand.NewPCG(*seed, 0))
	code := upstream
	for i := range 300 {
		// The encoding hides all of the value from Terraform once a part is unknown.
		code += fmt.Sprintf("resource \"terraform_data\" \"r%d\" {\n  triggers_replace = jsonencode([%s])\n}\n", i, randomExpression(random, "SSLM"[i%4], 4))
	}
	stack.Write("main.tf", code)
	stack.Write("pass/main.tf", passModule)
	stack.Write("list.tftpl", "# ${title}\n%{ for item in items ~}\n- ${item}\n%{ endfor ~}\n")
	stack.Terraform("init")
	if seen, all := applyAndCompare(t, stack); seen < all/3 {
		t.Errorf("only %d of %d unknown values are seen into", seen, all)
	}
}

func TestComputedPartsOfGivenStacksAreWhatTerraformApplies(t *testing.T) {
	folders, _ := filepath.Glob(*stacks)
	if folders == nil {
		t.Skip("name folders with -stacks")
	}
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) {
			stack := plantest.NewStack(t, os.Environ()...)
			for _, side := range []string{"before", "after"} {
				old, _ := filepath.Glob(filepath.Join(stack.Dir, "*"))
				for _, name := range old {
					if _, err := os.Stat(filepath.Join(folder, "before", filepath.Base(name))); err == nil {
						_ = os.RemoveAll(name)
					}
				}
				if err := os.CopyFS(stack.Dir, os.DirFS(filepath.Join(folder, side))); err != nil {
					t.Fatal(err)
				}
				stack.Terraform("init", "-upgrade")
				applyAndCompare(t, stack)
			}
		})
	}
}

// applyAndCompare counts the unknown documents that the code sets, and those of which something is computed.
func applyAndCompare(t *testing.T, stack plantest.Stack) (seen, all int) {
	t.Helper()
	read := func() *plan.Plan {
		found, _, err := input.Read("plan", stack.Plan())
		if err != nil {
			t.Fatal(err)
		}
		return found[0].Plan
	}
	p, err := new(load.Versions).Apply(stack.Dir, read())
	if err != nil {
		t.Fatal(err)
	}
	computed := Of(p)
	stack.Terraform("apply", stack.SavedPlan())
	applied := map[string]*plan.Value{}
	for _, stored := range read().State {
		applied[stored.Address.Text] = stored.Values()
	}
	for _, entry := range p.Resources {
		object, open := applied[entry.Address.Text], entry.After()
		if c := computed[entry]; c != nil {
			open = c.Open.After()
			compareComputed(t, p, entry, c, object)
		}
		for attribute := range entry.After().All() {
			block := p.Block(entry.Address)
			isSet := block != nil && !entry.Address.IsData() && block.Arguments[attribute.Key] != nil
			if actual := object.Get(attribute.Key); isSet && attribute.Kind == plan.Unknown && (contentOf(actual) != nil || actual.Scalar().Contains("\n")) {
				all++
				if text := open.Get(attribute.Key).Text; text != "" && !text.IsOpenPart() && !plan.Text(strings.Trim(string(text), `[]"`)).IsOpenPart() {
					seen++
				}
			}
		}
	}
	t.Logf("%d of %d unknown documents are seen into", seen, all)
	return seen, all
}

func compareComputed(t *testing.T, p *plan.Plan, entry *plan.Change, c *plan.Computed, object *plan.Value) {
	t.Helper()
	open := c.Open.After()
	for _, path := range c.Paths {
		// The provider stores a document in its own spelling, and a set in its own order.
		value, actual := open.Get(path.Attribute()), object.Get(path.Attribute())
		if entry.Type != "terraform_data" {
			(&speller{attribute: path.Attribute(), settles: !value.Text.HasOpenPart()}).value(value, actual)
		}
		if !fits(value, actual) {
			t.Errorf("%s.%s is computed as\n%s\nand applied as\n%s\nfrom %s", entry.Address.Text, path, value.AppendJSON(nil), actual.AppendJSON(nil),
				string(p.Block(entry.Address).Arguments[path.Attribute()].Span.Text))
		}
	}
}

// contentOf returns what a string encodes, or nil.
func contentOf(v *plan.Value) *plan.Value {
	text := string(v.Scalar())
	if inner := v.EmbeddedJSON(); inner != nil {
		return inner
	}
	if decoded, ok := (plan.Allowance{}).Decode(text); ok {
		return &plan.Value{Kind: plan.String, Text: plan.Text(decoded)}
	}
	if document, err := yaml.Standard.Unmarshal([]byte(text), cty.DynamicPseudoType); err == nil && strings.HasPrefix(text, `"`) && document.Type().IsObjectType() {
		spelled, _ := ctyjson.Marshal(document, document.Type())
		inner, _ := plan.ParseJSON(string(spelled))
		return inner
	}
	return nil
}

// unquoted allows for an open part that is written as a string, and turns out to be a list.
var unquoted = strings.NewReplacer(`: "‹`, ":‹", `\"‹`, "‹", `›\"`, "›", `"‹`, "‹", `›"`, "›")

// fits reports whether some values of the open parts make a computed value the applied one.
func fits(computed, applied *plan.Value) bool {
	isOpen := func(v plan.Value) bool {
		return v.Any(func(v *plan.Value) bool {
			return v.Kind == plan.Unknown || v.Text.HasOpenPart() || contentOf(v).Scalar().HasOpenPart()
		})
	}
	switch {
	case computed.Is(plan.Unknown), computed.Scalar().IsOpenPart(), computed.Equal(applied),
		computed.Is(plan.Number) && computed.Text == applied.Scalar(): // An open part cannot lend a conditional its type.
		return true
	case computed.Is(plan.String):
		a, b := contentOf(computed), contentOf(applied)
		return plan.Text(unquoted.Replace(string(computed.Text))).Fits(applied.Scalar()) || a != nil && b != nil && fits(a, b)
	case computed.Is(plan.Object) && applied.Is(plan.Object):
		for a, b := range plan.Members(computed, applied) {
			if !fits(a, b) {
				return false
			}
		}
		return true
	case computed.Is(plan.List) && applied.Is(plan.List) && isOpen(*computed):
		// An open element may be several or none, and may stand elsewhere in a set.
		has := func(list *plan.Value, test func(*plan.Value) bool) bool {
			return slices.ContainsFunc(list.Items, func(v plan.Value) bool { return test(&v) })
		}
		return !has(computed, func(a *plan.Value) bool {
			return !isOpen(*a) && !has(applied, func(b *plan.Value) bool { return fits(a, b) })
		}) &&
			!has(applied, func(b *plan.Value) bool { return !has(computed, func(a *plan.Value) bool { return fits(a, b) }) })
	}
	return false
}
