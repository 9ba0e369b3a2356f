package cause

import (
	"cmp"
	"slices"
	"testing"

	"planreview/analysis/internal/cause/graph"
	"planreview/analysis/internal/config/computed"
	"planreview/analysis/internal/config/diff"
	"planreview/analysis/internal/config/load"
	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/config/whatif"
	"planreview/analysis/internal/delta"
	"planreview/analysis/internal/input"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

func viewOf(t *testing.T, want stepCase) *graph.View {
	t.Helper()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	c, data := plantest.In(t, cmp.Or(want.folder, "plans"), want.plan), want.constructed.JSON()
	if want.plan != "" {
		data = c.JSON(t)
	}
	if want.text != "" {
		data = plantest.Named(t, want.text).Read(t, "plan.txt")
	}
	found, _, err := input.Read("plan", data)
	must(err)
	decoded := found[0].Plan
	var edits *whatif.Trials
	if want.hasSource {
		decoded, err = new(load.Versions).Apply(c.SavedPlan(), decoded)
		must(err)
		decoded.Source.Computed = computed.Of(decoded)
	}
	if want.hasBase {
		decoded, err = new(load.Versions).Apply(c.SavedPlan(), decoded)
		must(err)
		must(load.AttachFolder(decoded, c.NewCode(), diff.LocalDirs(decoded.Root)))
		code, err := diff.New(decoded, new(load.Versions), load.FilesAround(c.OldCode()))
		must(err)
		edits = whatif.New(code)
	}
	p := prepared.New(decoded, refgraph.New(decoded), &report.Unit{}, secret.Collect(decoded))
	search := NewSearch(p)
	for i := range p.Planned() {
		before, after := p.Secrets.Values(p.Changes[i].Entry)
		search.Observe(i, delta.Compare(p, p.Changes[i], before, after))
	}
	return graph.NewView(p, edits, search.changes)
}

// readyFor returns a step, and a view on which only what it builds on has run.
func readyFor(t *testing.T, name string, want stepCase) (graph.AnyStep, *graph.View) {
	t.Helper()
	all, needed := steps(), map[string]bool{name: true}
	for _, step := range slices.Backward(all) {
		if own, after := step.Place(); needed[own] {
			for _, earlier := range after {
				needed[earlier] = true
			}
		}
	}
	v := viewOf(t, want)
	for _, step := range all {
		if own, _ := step.Place(); own == name {
			return step, v
		} else if needed[own] {
			step.Apply(v)
		}
	}
	t.Fatalf("no step is called %q", name)
	return nil, nil
}

func editsAt(v *graph.View, address string) []*graph.AttrChange {
	return slices.Collect(v.Edits(func(e *graph.AttrChange) bool { return e.Change.Address().Text == address }))
}

func hasEvidence(v *graph.View, address string, kind graph.EvidenceKind) bool {
	return slices.ContainsFunc(editsAt(v, address), func(e *graph.AttrChange) bool {
		return e.HiddenBy != nil && kind == graph.HiddenEdit || e.IsUncovered && kind == graph.ComputedEdit || e.Code().Edits != nil && kind == graph.NoEvidence ||
			slices.ContainsFunc(e.Links(), func(l *graph.Link) bool { return l.Evidence.Kind == kind })
	})
}

func shareCause(v *graph.View, a, b string) bool {
	return slices.ContainsFunc(editsAt(v, a), func(own *graph.AttrChange) bool {
		return own.Cause() != nil && slices.ContainsFunc(editsAt(v, b), func(other *graph.AttrChange) bool { return own != other && other.Cause() == own.Cause() })
	})
}

// stepCase says what one step alone finds in a plan: a kind of evidence at an
// address, or that the address has the same cause as another.
type stepCase struct {
	folder, plan, address string
	hasBase, hasSource    bool
	// text names a plan that is read from its text.
	text string
	// constructed stands in where no plan is named.
	constructed plantest.Constructed
	evidence    graph.EvidenceKind
	with        string
}

func stepCases() map[string]stepCase {
	return map[string]stepCase{
		"computed edit": {plan: "hazard-create-first-fixed-name", hasBase: true, address: `aws_security_group.web`, evidence: graph.ChangedByCode},
		"impure": {address: "app.a", evidence: graph.Recurs, constructed: plantest.Constructed{
			Entries:    []plantest.Entry{{Address: "app.a", Actions: `["update"]`, Before: `{"built": "2026-01-01T00:00:00Z"}`, After: `{}`, Unknown: `{"built": true}`}},
			RootModule: `{"resources": [{"address": "app.a", "expressions": {"built": {}}}]}`,
		}},
		"old code":        {plan: "hazard-create-first-fixed-name", hasBase: true, address: `aws_security_group.web`, evidence: graph.NoEvidence},
		"computed value":  {plan: "policies-look-unchanged", hasSource: true, address: `aws_iam_policy.auditor`, evidence: graph.ComputedEdit},
		"option":          {folder: "causes", plan: "switch-and-option", hasBase: true, address: `terraform_data.backup[0]`, evidence: graph.ShapedByCode},
		"uncomputed edit": {plan: "alerting-module-upgraded", hasBase: true, address: `module.alerting.aws_cloudwatch_event_rule.state_change`, evidence: graph.InSwappedModule},
		"guessed edit":    {folder: "causes", plan: "uncomputable-edits", hasBase: true, address: `terraform_data.labels`, evidence: graph.DrawsOnCode},
		"one edit":        {folder: "pull-requests", plan: "module-upgrade", hasBase: true, address: `module.enrich.module.role.aws_iam_policy.logs`, with: `module.cron["reconcile"].module.role.aws_iam_policy.logs`},
		"recurring":       {folder: "causes", plan: "resolved-alias", address: `aws_instance.jump`, evidence: graph.Recurs},
		"read back": {address: "app.a", evidence: graph.ReadBack, constructed: plantest.Constructed{Entries: []plantest.Entry{
			{Address: "app.a", Before: `{"host": "example.com."}`, After: `{"host": "example.com"}`},
		}}},
		"spelling": {address: "app.a", evidence: graph.Respelled, constructed: plantest.Constructed{Entries: []plantest.Entry{
			{Address: "app.a", Before: `{"hosts": null}`, After: `{"hosts": []}`},
		}}},
		"statement": {plan: "deposed", address: `aws_s3_bucket.cache`, evidence: graph.Deposed},
		"first creation": {address: "app.a", evidence: graph.FirstCreation, constructed: plantest.Constructed{Entries: []plantest.Entry{
			{Address: "app.a", Actions: `["create"]`, Before: "null", After: "{}"},
		}}},
		"drift":             {plan: "bundle-read-deferred", address: `local_file.notice`, evidence: graph.DeletedOutside},
		"index shift":       {plan: "target-group-port-changed", address: `aws_lb_listener_rule.redirect[0]`, evidence: graph.TakesNeighbour},
		"rename":            {plan: "bastion-keys-refactored", address: `random_password.break_glass`, evidence: graph.RenamedFrom},
		"same readdressing": {plan: "map-entries-come-and-go", address: `null_resource.probe["basket"]`, with: `random_password.token["basket"]`},
		"unknown value":     {plan: "hidden-edit", address: `aws_iam_policy.orders["auditor"]`, evidence: graph.WaitsFor},
		"deferred read":     {plan: "hidden-edit", address: `data.aws_iam_policy_document.orders["auditor"]`, evidence: graph.ReadRefersTo},
		"trigger":           {plan: "forced-replacements", address: `null_resource.announce_key["webhook"]`, evidence: graph.TriggerInState},
		"hidden edit":       {plan: "hidden-edit", address: `aws_iam_policy.orders["auditor"]`, evidence: graph.HiddenEdit},
		"copied value":      {plan: "secrets", address: `terraform_data.mailer`, evidence: graph.Repeats},
		"lookup":            {plan: "dns-records-follow-lookup", address: `module.records.aws_route53_record.this["blog CNAME"]`, evidence: graph.FollowsLookup},
		"variable":          {plan: "errored", address: `random_uuid.replica[2]`, evidence: graph.CountedByInput},
		"default tags":      {plan: "standby-provider-retagged", address: `module.standby.aws_ecr_repository.app`, evidence: graph.DefaultTags},
		"module upgrade":    {plan: "alerting-module-upgraded", address: `module.alerting.aws_cloudwatch_event_rule.state_change`, evidence: graph.BlockNew},
		"existence":         {plan: "lambda-source-repacked", address: `module.refund.aws_cloudwatch_log_group.this`, evidence: graph.NewBlock},
		"listed entry":      {plan: "two-causes-one-document", address: `aws_iam_policy.reader`, evidence: graph.ListsEntry},
		"own edit":          {plan: "errored", address: `terraform_data.dashboard`, evidence: graph.OwnEdit},
		"dependency":        {plan: "cluster-token-left-deposed", address: `local_sensitive_file.agent["data"]`, evidence: graph.DependsOnChange},
		"same entry":        {plan: "lambda-source-repacked", address: `module.refund.aws_cloudwatch_log_group.this`, with: `module.refund.aws_lambda_function.this`},
		"same edit":         {plan: "policy-and-user-data", address: `aws_launch_template.agent["mail"]`, with: `aws_launch_template.agent["render"]`},
		"shared value": {address: "app.list", with: "app.script", constructed: plantest.Constructed{Entries: []plantest.Entry{
			{Address: "app.list", Actions: `["update"]`, Before: `{"peers": ["a"]}`, After: `{"peers": ["a", "10.20.30.40/32"]}`},
			{Address: "app.script", Actions: `["update"]`, Before: `{"run": "start\nend\n"}`, After: `{"run": "start\nallow from 10.20.30.40/32\nend\n"}`},
		}}},
		"same places": {plan: "steady-inputs", address: `terraform_data.shard[0]`, with: `terraform_data.shard[1]`},

		"printed value":     {text: "one-subnet", address: `module.zone["b"].aws_network_interface.probe`, evidence: graph.HeldPrintedValue},
		"printed alike":     {text: "deposed", address: `module.builder["amd64"].aws_ssm_parameter.setting["timeout"]`, with: `module.builder["arm64"].aws_ssm_parameter.setting["timeout"]`},
		"printed neighbour": {text: "hidden-edit", address: `aws_iam_policy.orders["auditor"]`, evidence: graph.BesideRead},
	}
}

func TestEachStepAloneFindsWhatItIsFor(t *testing.T) {
	for _, listed := range steps() {
		name, _ := listed.Place()
		t.Run(name, func(t *testing.T) {
			want, ok := stepCases()[name]
			if !ok {
				t.Fatal("the step has no case")
			}
			step, v := readyFor(t, name, want)
			isFound := func() bool {
				if want.with != "" {
					return shareCause(v, want.address, want.with)
				}
				return hasEvidence(v, want.address, want.evidence)
			}
			if isFound() {
				t.Fatal("an earlier step finds it already")
			}
			if step.Apply(v); !isFound() {
				t.Errorf("the step finds nothing at %s", want.address)
			}
		})
	}
}

func TestEachStepRunsAfterThoseThatItBuildsOn(t *testing.T) {
	done := map[string]bool{}
	for _, step := range steps() {
		name, after := step.Place()
		if done[name] || slices.ContainsFunc(after, func(earlier string) bool { return !done[earlier] }) {
			t.Errorf("%q is listed twice, or before one of %q", name, after)
		}
		done[name] = true
	}
}
