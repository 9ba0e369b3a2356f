// Package applylog owns reading what Terraform, OpenTofu and Terragrunt print
// during an apply, in the forms in which people save it. Nothing here is masked.
package applylog

import (
	"strings"
)

// Log is what an apply's output tells.
type Log struct {
	// Errors holds each error once, however often the log repeats it.
	Errors []Error
	// Steps holds the operations on objects, in the order in which they started.
	Steps []Step
	// NotRun names the Terragrunt units that were skipped after a failure.
	NotRun []string
	// Completed is set where an apply says that it is complete.
	Completed bool
}

// Error is one error of Terraform's.
type Error struct {
	// Unit is Terragrunt's name for the unit, or empty.
	Unit    string
	Summary string
	// Detail is unwrapped, and leaves out the quoted source.
	Detail string
	// Address is the instance that the error names, or empty.
	Address string
	// Block is the "TYPE.NAME" or "data.TYPE.NAME" that it stands in, or empty.
	Block string
	// Position is "FILE:LINE" in the configuration, or empty.
	Position string
	// Line is where the log has it.
	Line int
}

// Operation is what a step does to an object.
type Operation uint8

// The operations. A replacement is a Create and a Destroy.
const (
	Create Operation = iota + 1
	Modify
	Destroy
	Read
)

// Step is one operation on one object.
type Step struct {
	Unit, Address string
	// Deposed is the key of an old object that is being destroyed, or empty.
	Deposed   string
	Operation Operation
	// ID is the object's id, where the log gives it.
	ID       string
	Finished bool
}

// Parse reads a log. What it does not recognise, it passes over.
func Parse(text string) *Log {
	p := parser{log: new(Log), drafts: map[string]*draft{}, steps: map[Step]int{}, triggers: map[string][]string{}}
	for line := range strings.Lines(text) {
		p.number++
		p.readLine(line)
	}
	return p.finish()
}
