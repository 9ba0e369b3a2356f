// Package input owns finding the plans in what a user hands over, and saying
// what it is instead where there are none.
package input

import "planreview/analysis/internal/plan"

// Found is one plan of a file.
type Found struct {
	Plan *plan.Plan
	// Unit names a plan of a stream after its content. It is empty where the
	// file holds one plan.
	Unit string
}

// Read returns the plans in data. Errors and warnings call it by name.
func Read(name string, data []byte) (plans []Found, warnings []string, err error) {
	p, _, err := plan.Decode(data)
	return []Found{{Plan: p}}, nil, err
}
