package eval_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"planreview/analysis/internal/addr"
	"planreview/analysis/internal/config/eval"
	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/plantest"
)

func withSource(t *testing.T, c plantest.Case) *plan.Plan {
	t.Helper()
	p, _, err := plan.Decode(c.JSON(t))
	if err == nil {
		p, err = new(load.Versions).Apply(c.SavedPlan(), p)
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func codeOf(t testing.TB, tree fs.FS) *plan.Module {
	t.Helper()
	read, err := new(load.Versions).Read(plan.Files{Tree: tree, Dir: "."})
	root := read.Root
	if err != nil {
		t.Fatal(err)
	}
	return root
}

func evaluatorOf(t testing.TB, tree fs.FS, variables map[string]*plan.Value) *eval.Evaluator {
	t.Helper()
	return eval.Over(&plan.Plan{}, eval.Inputs{Root: codeOf(t, tree), Variables: variables, Files: plan.Files{Tree: tree, Dir: "."}})
}

func mainTF(code string) fstest.MapFS { return fstest.MapFS{"main.tf": {Data: []byte(code)}} }

func compute(t *testing.T, scope eval.Scope, code string) eval.Result {
	t.Helper()
	syntax, problems := hclsyntax.ParseExpression([]byte(code), "test.tf", hcl.InitialPos)
	if problems.HasErrors() {
		t.Fatal(problems)
	}
	return scope.Expr(&plan.Expr{Syntax: syntax, Span: &plan.Span{Text: plan.Text(code)}})
}

// spell writes a value much as JSON does, with ? for what is unknown.
func spell(v *plan.Value) string {
	var items []string
	for item := range v.All() {
		items = append(items, strings.TrimPrefix(item.Key+":"+spell(item), ":"))
	}
	switch v.Kind {
	case plan.Null:
		return "null"
	case plan.Unknown:
		return "?"
	case plan.String:
		return strconv.Quote(string(v.Text))
	case plan.List:
		return "[" + strings.Join(items, ",") + "]"
	case plan.Object:
		return "{" + strings.Join(items, ",") + "}"
	}
	return string(v.Text)
}

func TestWhatIsComputedOfARealPlanIsWhatItPlans(t *testing.T) {
	compared := 0
	for _, c := range plantest.All(t) {
		if c.SavedPlan() == "" {
			continue
		}
		p := withSource(t, c)
		evaluator := eval.New(p)
		for _, entry := range p.Resources {
			if !entry.Actions.Create() {
				continue // An existing object may keep a value that the code no longer gives.
			}
			for planned := range entry.After().All() {
				got := evaluator.Argument(entry.Address, plan.Path{plan.Attr(planned.Key)}).Value()
				// A provider rewrites documents, and keeps only a hash of user data.
				if got.Text == "" || planned.EmbeddedJSON() != nil || planned.Key == "user_data" {
					continue
				}
				if compared++; got.Text != planned.Text {
					t.Errorf("%s: %s.%s gives %s, and is planned as %s", c.Name, entry.Address.Text, planned.Key, spell(got), spell(planned))
				}
			}
		}
	}
	if compared < 200 {
		t.Errorf("only %d arguments could be computed", compared)
	}
}

func TestWhatCannotBeKnownIsNeverTakenForAnError(t *testing.T) {
	scope := evaluatorOf(t, mainTF(`
		variable "required" {}
		module "remote" { source = "example/vpc/aws" }
		resource "a" "b" { count = 2 }
		locals {
		  a = local.b
		  b = local.a
		}`), nil).In("")
	for _, code := range []string{
		`provider::aws::arn_parse("a")`, `abspath(".")`, `path.cwd`, `terraform.workspace`, `var.required`, `local.a`,
		`file("/elsewhere")`, `file("../elsewhere")`, `file("~/elsewhere")`, `fileexists("../elsewhere")`, `fileset("..", "*")`,
		`module.remote.id`, `keys(module.remote)`, `a.b[1].id`, `a.b[0].id == 3`, `each.key`,
		`ephemeralasnull([sensitive(1)])`, `issensitive(sensitive([1]))`, `rsadecrypt("a", "b")`,
	} {
		if got := compute(t, scope, `try(`+code+`, "fallback")`); !got.GaveUp() {
			t.Errorf("%s gives %s", code, spell(got.Value()))
		}
	}
}

func TestAConversionThatDoesNotFitFails(t *testing.T) {
	scope := eval.New(&plan.Plan{Root: codeOf(t, os.DirFS(consoleDir(t)))}).In("")
	for _, code := range []string{`tolist("a")`, `tolist([1, [2]])`, `tomap(["a"])`} {
		if got := spell(compute(t, scope, "can("+code+")").Value()); got != "false" {
			t.Errorf("can(%s) gives %s", code, got)
		}
	}
}

func TestUnknownValuesAreNotAssumedToDiffer(t *testing.T) {
	scope := eval.New(withSource(t, plantest.Named(t, "hazard-asg-tags-module"))).In(`module.node_group["batch"]`)
	for code, want := range map[string]string{`var.subnet_ids`: "[?,?]", `distinct(var.subnet_ids)`: "?", `toset(var.subnet_ids)`: "?"} {
		if got := compute(t, scope, code); spell(got.Value()) != want || got.GaveUp() {
			t.Errorf("%s gives %s, want %s", code, spell(got.Value()), want)
		}
	}
}

const fleet = `
	variable "names" { default = ["a"] }
	resource "fleet" "this" {
	  for_each = { for i, name in var.names : name => i }
	  name     = "${each.key}-${each.value}"
	  rule { port = 22 }
	  dynamic "rule" {
	    for_each = var.names
	    iterator = name
	    content {
	      port = 80 + name.key
	      dynamic "peer" {
	        for_each = toset([name.value, each.key])
	        content { id = upper(peer.key) }
	      }
	    }
	  }
	}`

func TestOtherVariablesGiveOtherInstancesAndArguments(t *testing.T) {
	names, _ := plan.ParseJSON(`["b", "a"]`)
	for _, test := range []struct {
		variables         map[string]*plan.Value
		keys, name, rules string
	}{
		{nil, `[["a"]]`, `"a-0"`, `[{port:22},{peer:[{id:"A"}],port:80}]`},
		{
			map[string]*plan.Value{"names": names}, `[["a"] ["b"]]`, `"a-1"`,
			`[{port:22},{peer:[{id:"A"},{id:"B"}],port:80},{peer:[{id:"A"}],port:81}]`,
		},
		{map[string]*plan.Value{"names": {Kind: plan.Unknown}}, `[]`, `?`, `?`},
	} {
		root := codeOf(t, mainTF(fleet))
		evaluator := eval.Over(&plan.Plan{}, eval.Inputs{Root: root, Variables: test.variables})
		argument := func(name string) string {
			return spell(evaluator.Argument(addr.Parse(`fleet.this["a"]`), plan.Path{plan.Attr(name)}).Value())
		}
		keys, _ := evaluator.In("").Keys(root.Blocks["fleet.this"].Repetition)
		if fmt.Sprint(keys) != test.keys || argument("name") != test.name || argument("rule") != test.rules {
			t.Errorf("got %v, %s and %s, want %+v", keys, argument("name"), argument("rule"), test)
		}
	}
}

func TestTheOldCodeGivesTheOldValues(t *testing.T) {
	c := plantest.Named(t, "deep-cascade")
	p := withSource(t, c)
	old := eval.Over(p, eval.Inputs{Root: codeOf(t, os.DirFS(filepath.Join(c.Dir, "before"))), Variables: p.Variables, Objects: func(at addr.Instance) *plan.Value {
		if i := slices.IndexFunc(p.Resources, func(entry *plan.Change) bool { return entry.Address == at }); i >= 0 {
			return p.Resources[i].Before()
		}
		return nil
	}})
	edited := 0
	for _, entry := range p.Resources {
		for before, after := range plan.Members(entry.Before(), entry.After()) {
			if before.Scalar() == "" || before.Equal(after) || before.EmbeddedJSON() != nil {
				continue
			}
			if got := old.Argument(entry.Address, plan.Path{plan.Attr(before.Key)}); got.Known() {
				if edited++; got.Value().Text != before.Text {
					t.Errorf("%s.%s was %s, but the old code gives %s", entry.Address.Text, before.Key, spell(before), spell(got.Value()))
				}
			}
		}
	}
	if edited < 5 {
		t.Errorf("only %d edited arguments could be computed", edited)
	}
}

func TestAnEarlierReadCanTakeThePlaceOfThePlans(t *testing.T) {
	p := withSource(t, plantest.Named(t, "newer-ami"))
	inputs, ref := eval.InputsOf(p), plan.ParseRef("data.aws_ami.batch.id")
	earlier, _ := plan.ParseJSON(`{"id": "ami-earlier"}`)
	inputs.Objects = func(addr.Instance) *plan.Value { return earlier }
	then, _ := eval.Over(p, inputs).In("").Reference(ref).Text()
	if now, _ := eval.New(p).In("").Reference(ref).Text(); then != "ami-earlier" || now != "ami-b42dee434abc68ce1" {
		t.Errorf("the lookup gave %s, and gives %s", string(then), string(now))
	}
}

func TestRunawayCodeIsUnknown(t *testing.T) {
	const levels = 40
	code, aliases := `locals {
		text0 = "a"
		list0 = [1]
	`, "l0: &l0 [1]\n"
	for i := range levels {
		code += fmt.Sprintf("text%d = \"${local.text%d}${local.text%[2]d}\"\nlist%[1]d = [local.list%[2]d, local.list%[2]d]\n", i+1, i)
		aliases += fmt.Sprintf("l%d: &l%[1]d [*l%d, *l%[2]d]\n", i+1, i)
	}
	tree := mainTF(code + "}")
	tree["aliases.yaml"] = &fstest.MapFile{Data: []byte(aliases)}
	tree["itself.tftpl"] = &fstest.MapFile{Data: []byte(`${templatefile("itself.tftpl", {})}`)}
	tree["deep.json"] = &fstest.MapFile{Data: []byte(strings.Repeat("[", 100_000))}
	scope := evaluatorOf(t, tree, nil).In("")
	for _, code := range []string{
		`local.text40`, `local.list21`, `yamldecode(file("aliases.yaml"))`, `templatefile("itself.tftpl", {})`, `jsondecode(file("deep.json"))`,
		`setproduct(range(1000), range(1000), range(1000))`,
		`[for a in range(1000) : [for b in range(1000) : [for c in range(1000) : c if a < 0] if b < 1000]]`,
	} {
		if got := compute(t, scope, code); !got.GaveUp() {
			t.Errorf("%s was computed", code)
		}
	}
}

// readers has as many blocks, and instances of one more, as a local has keys.
func readers(size int) fstest.MapFS {
	var entries, blocks strings.Builder
	for i := range size {
		fmt.Fprintf(&entries, "k%d = upper(\"v%[1]d\")\n", i)
		fmt.Fprintf(&blocks, "resource \"a\" \"b%d\" { x = try(lookup(local.m, \"k%[1]d\", null), local.m.k%[1]d) }\n", i)
	}
	return mainTF("locals {\nm = {\n" + entries.String() + "}\n}\n" + blocks.String() + `
		resource "a" "counted" {
		  count = length(local.m)
		  x     = local.m[element(keys(local.m), count.index)]
		}`)
}

func readAll(t testing.TB, root *plan.Module, size int) {
	evaluator := eval.Over(&plan.Plan{}, eval.Inputs{Root: root})
	var workers sync.WaitGroup
	for _, format := range []string{"a.b%d", "a.counted[%d]"} {
		workers.Go(func() {
			for i := range size {
				if address := fmt.Sprintf(format, i); !evaluator.Argument(addr.Parse(address), plan.Path{plan.Attr("x")}).Known() {
					t.Errorf("%s is not known", address)
				}
			}
		})
	}
	workers.Wait()
}

// Allocations stand in for time, and do not depend on the machine.
func TestTheWorkOnOneLargeLocalGrowsLinearly(t *testing.T) {
	work := func(size int) float64 {
		root := codeOf(t, readers(size))
		return testing.AllocsPerRun(1, func() { readAll(t, root, size) })
	}
	if small, large := work(100), work(1000); large > 12*small {
		t.Errorf("ten times the size takes %.0f times the work", large/small)
	}
}
