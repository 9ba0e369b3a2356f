package secret

import "planreview/analysis/internal/plan"

// policy decides which values count as secret. There are two: [current],
// which may learn more in any release, and [released], which fingerprints
// depend on. The rest of the package serves both, so a change to it must leave
// the golden fingerprints as they are.
type policy interface {
	// unmarked returns the policy for a place where Terraform marks nothing.
	unmarked() policy
	// isSecret reports whether its name makes a value a secret. The value is nil
	// for an expression that is no constant.
	isSecret(name string, value *plan.Value) bool
	// mayHold reports whether an object's JSON may hold a secret that nothing
	// marks. It errs towards yes, and is far cheaper than parsing.
	mayHold(resourceType, json string) bool
	// markNamed marks the secrets that the names inside v betray.
	markNamed(v *plan.Value)
	// markObject marks the secrets of a resource's or data source's value.
	markObject(resourceType string, v *plan.Value)
	// mirrored returns the attribute whose marks the named one lacks, or "".
	mirrored(name string) string
	// learn adds what is to be sought elsewhere of a value with its marks in place.
	learn(into *spellings, v *plan.Value, from origin)
	// learnSecret adds a text that is known to be a secret.
	learnSecret(into *spellings, secret string)
	// learnReplaced adds a text that stood where a secret now does, and reports
	// whether it counts as one.
	learnReplaced(into *spellings, text string) bool
}

// origin says where a value stands.
type origin struct {
	// resourceType is empty for a variable, an output or a constant.
	resourceType string
	// argument names the argument that a constant sets.
	argument string
	// isDeclared is set for the value of a variable.
	isDeclared bool
	// mayHold is what [policy.mayHold] said of the object.
	mayHold bool
}
