// Package hazard owns the list of rules that foresee failing applies and
// dangerous changes, and runs them. Each package below it holds the rules of
// one kind of finding, or what they share.
package hazard

import (
	"sync"

	"planreview/analysis/internal/hazard/access"
	"planreview/analysis/internal/hazard/disruption"
	"planreview/analysis/internal/hazard/failure"
	"planreview/analysis/internal/hazard/loss"
	"planreview/analysis/internal/hazard/planstate"
	"planreview/analysis/internal/hazard/refactor"
	"planreview/analysis/internal/hazard/rule"
	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/prepared"
	"planreview/analysis/report"
)

// rules is in the order of docs/rules.md.
var rules = []rule.Rule{
	failure.CollapsedSet,
	failure.PlaceholderBlock,
	failure.StaleMergedTags,
	failure.UnknownDefaultTags,
	failure.DroppedArgument,
	failure.UncorrelatedSet,
	failure.UpdateBecomesReplace,
	failure.StaleVersion,
	failure.RewrittenFile,
	failure.WholeResource,
	failure.NameTaken,
	failure.NameRace,
	failure.ProtectedDelete,
	failure.UnnamedSnapshot,
	failure.RefusedUpdate,
	failure.VersionLowered,
	failure.DeleteInUse,

	loss.DataDestroyed,
	loss.PartDropped,
	loss.ProtectionOff,
	loss.RetentionCut,
	loss.ExpiryWidened,
	loss.ReplacementDeleted,
	loss.TwoOwners,
	loss.ChildLost,
	loss.ImportReplaced,
	loss.LeftBehind,
	loss.DestroyProvisioner,
	loss.CompleteDeployment,

	disruption.ServiceReplaced,
	disruption.ServiceStopped,
	disruption.Restart,
	disruption.CapacityReverted,
	disruption.InlineRules,
	disruption.CaseOnly,
	disruption.SpellingOnly,

	access.PolicyWidened,
	access.PolicyEquivalent,
	access.GrantWidened,
	access.AdminGranted,
	access.OpenToWorld,
	access.MadePublic,
	access.GuardRemoved,
	access.AuditOff,
	access.PrivilegedContainer,
	access.ExclusiveGrant,

	refactor.Rename,
	refactor.IndexShift,

	planstate.Errored,
	planstate.Incomplete,
	planstate.FlawedText,
	planstate.FailedCheck,
	planstate.UnpinnedModule,
	planstate.NewestLookup,
}

// Names lists the rules.
func Names() []string {
	names := make([]string, len(rules))
	for i, r := range rules {
		names[i] = r.Name
	}
	return names
}

// Judge runs the rules on one plan.
type Judge struct{ plan *rule.Plan }

// NewJudge takes a plan whose causes have been found.
func NewJudge(p *prepared.Plan) Judge { return Judge{rule.NewPlan(p)} }

// Changes runs every rule on what the plan does. Unjudged holds the changes that
// destroy an object of a type that no rule knows.
func (j Judge) Changes() (findings []*report.Finding, unjudged map[*report.Change]bool) {
	var ofWhole []*report.Finding
	var beside sync.WaitGroup
	beside.Go(func() { ofWhole = judgeWhole(j.plan.Apart()) })
	findings, unjudged = judgeEach(j.plan)
	beside.Wait()
	return append(findings, ofWhole...), unjudged
}

func judgeEach(p *rule.Plan) (findings []*report.Finding, unjudged map[*report.Change]bool) {
	unjudged = map[*report.Change]bool{}
	for c := range p.ManagedIn(new(plan.Scratch)) {
		if c.Destroys() && !c.Facts().KnowsDestroying {
			unjudged[c.Shown] = true
		}
		var own []*report.Finding
		for _, r := range rules {
			if r.OnChange == nil {
				continue
			}
			if finding := r.OnChange(c); finding != nil {
				own = append(own, allowForText(c, sign(p, r, c.Owns(finding))))
			}
		}
		findings = append(findings, withComputed(c, own)...)
	}
	return findings, unjudged
}

func judgeWhole(p *rule.Plan) (findings []*report.Finding) {
	for _, r := range rules {
		if r.OnPlan != nil {
			for _, finding := range r.OnPlan(p) {
				findings = append(findings, sign(p, r, finding))
			}
		}
	}
	return findings
}

// failureTitle puts what will happen before the reason, which is all that a rule gives.
func failureTitle(finding *report.Finding) string {
	if finding.Confidence == report.Possible {
		return "The apply may fail: " + finding.Title
	}
	return "The apply will fail: " + finding.Title
}

// sign names the rule in its finding. Rules mask each value that they quote;
// masking the sentences again catches a secret in a file name or a map key.
func sign(p *rule.Plan, r rule.Rule, finding *report.Finding) *report.Finding {
	finding.Rule, finding.Kind = r.Name, r.Kind
	if r.Kind == report.ApplyFailure {
		finding.Title = failureTitle(finding)
	}
	finding.Message, finding.Remedy = p.Secrets.Text(plan.Text(finding.Message)), p.Secrets.Text(plan.Text(finding.Remedy))
	for i, evidence := range finding.Evidence {
		finding.Evidence[i] = p.Secrets.Text(plan.Text(evidence))
	}
	return finding
}
