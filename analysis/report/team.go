package report

// Team is what a team file asks of a review.
type Team struct {
	// File is the team file's name, without its folder.
	File string
	// Required is how many different people must approve each change.
	Required int
	// From names who may approve. It is empty where anyone may.
	From []string
	// Owners names everyone whom some rule lists as an approver.
	Owners []string
	// Exceptions lists those that lift a finding of this report.
	Exceptions []Exception
}

// Exception lifts the findings of a rule, until it expires.
type Exception struct {
	Rule, Reason string
	// Expires is the last day on which it holds, such as "2027-03-01".
	Expires string
	// Findings counts those that it lifts.
	Findings int
}

// Ownership is a team rule's demand that one of some people approve a change.
type Ownership struct {
	Rule      string
	Approvers []string
}
