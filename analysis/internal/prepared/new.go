package prepared

import (
	"slices"
	"strings"
	"sync"

	tfjson "github.com/hashicorp/terraform-json"

	"planreview/analysis/internal/config/refgraph"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/runs"
	"planreview/analysis/internal/secret"
	"planreview/analysis/report"
)

// New prepares p, to which any source must already be applied. The graph and the
// secrets must be its own.
func New(p *plan.Plan, graph *refgraph.Graph, unit *report.Unit, secrets *secret.Masker) *Plan {
	prepared := &Plan{
		Plan: p, Unit: unit, Graph: graph, Secrets: secrets,
		byEntry:   make(map[*plan.Change]*Change, len(p.Resources)+len(p.Drift)),
		scratches: &sync.Pool{New: func() any { return new(plan.Scratch) }},
	}
	prepared.describeUnit()
	prepared.add(report.Resource, p.Resources)
	prepared.add(report.Invocation, p.Invocations)
	prepared.planned = len(prepared.Changes)
	finder := runs.Marking(p, secrets.Values)
	for _, c := range prepared.Planned() {
		c.Runs = finder.Of(c.Entry)
	}
	prepared.add(report.Output, p.Outputs)
	prepared.add(report.Drift, p.Drift)
	prepared.markLeftBehind()

	drifted := make(map[string]*plan.Change, len(p.Drift))
	for _, entry := range p.Drift {
		if c := prepared.ChangeOf(entry); entry.Deposed == "" && (c == nil || c.Shown.LeftIn == "") {
			drifted[entry.Address.Text] = entry
		}
	}
	// The outputs come after the changes that they would otherwise go with.
	hasDecision := false
	for _, c := range prepared.Changes {
		switch c.Shown.Subject {
		case report.Resource:
			c.Shown.NeedsDecision = c.Shown.Action != report.Read || len(c.Runs) > 0
			hasDecision = hasDecision || c.Shown.NeedsDecision
			if c.Entry.Deposed == "" {
				c.Drift = drifted[c.Entry.Address.Text]
			}
		case report.Invocation:
			c.Shown.NeedsDecision, hasDecision = true, true
		case report.Output:
			c.Shown.NeedsDecision = !hasDecision
		case report.Drift:
		}
	}
	return prepared
}

func (p *Plan) add(subject report.Subject, entries []*plan.Change) {
	entries = slices.DeleteFunc(slices.Clone(entries), func(entry *plan.Change) bool {
		return !entry.Matters() || subject == report.Output && p.isUnchangedOutput(entry)
	})
	changes, shown := make([]Change, len(entries)), make([]report.Change, len(entries))
	for i, entry := range entries {
		shown[i] = p.show(subject, entry)
		changes[i] = Change{Entry: entry, Block: p.Block(entry.Address), Shown: &shown[i]}
		p.Changes, p.byEntry[entry] = append(p.Changes, &changes[i]), &changes[i]
	}
}

// isUnchangedOutput sees through Terraform 0.12 and 0.13, which plan every
// output as a creation.
func (p *Plan) isUnchangedOutput(entry *plan.Change) bool {
	stored, exists := p.StateOutputs[strings.TrimPrefix(entry.Address.Text, "output.")]
	isOld := strings.HasPrefix(p.TerraformVersion, "0.12.") || strings.HasPrefix(p.TerraformVersion, "0.13.")
	return isOld && exists && entry.Actions.Create() && stored.Equal(entry.After().Get("value"))
}

func (p *Plan) show(subject report.Subject, entry *plan.Change) report.Change {
	shown := report.Change{
		Unit: p.Unit, Subject: subject,
		Address: entry.Address.Text, Module: string(entry.Address.Module), Deposed: entry.Deposed, Type: entry.Type,
		Actions: make([]string, len(entry.Actions)), Reason: string(entry.Reason),
		MovedFrom: entry.PreviousAddress, Deferred: entry.DeferredReason,
	}
	for i, action := range entry.Actions {
		shown.Actions[i] = string(action)
	}
	if entry.Importing != nil {
		shown.Import = p.describeImport(entry.Importing)
	}
	switch {
	case entry.Replaces():
		shown.Action = report.Replace
		shown.CreateFirst = entry.Actions[0] == tfjson.ActionCreate
		shown.KeepsOld = entry.Does(tfjson.ActionForget)
	case entry.LeavesAlone() && entry.Importing != nil:
		shown.Action = report.Import
	case entry.LeavesAlone():
		shown.Action = report.Move
	default:
		shown.Action = report.Action(strings.Join(shown.Actions, "+"))
	}
	return shown
}

func (p *Plan) describeImport(importing *plan.Value) string {
	if id := importing.Get("id").Scalar(); id != "" {
		return p.Secrets.Text(id)
	}
	if identity := importing.Get("identity"); identity != nil {
		return p.Secrets.Show(identity)
	}
	return "(id not known yet)"
}
