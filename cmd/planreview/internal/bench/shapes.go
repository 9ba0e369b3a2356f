//go:build unix

package main

import (
	"bufio"
	"fmt"
	"strings"
)

// shape is one way in which a plan can be large.
type shape struct {
	name, file string
	count      int
	write      func(out *bufio.Writer, count int)
	// configuration is set for a shape that is read with its source.
	configuration func(count, version int) string
	// hasBase is set for one that is read with its old code too.
	hasBase bool
}

// constructed returns the shapes that no real plan is scaled to.
func constructed() []shape {
	return []shape{
		{name: "5,000 instances that depend on one change", file: "fan", count: 5_000, write: writeFan},
		{name: "A chain 1,000 deep", file: "chain", count: 1_000, write: writeChain},
		{name: "One attribute with 10,000 elements", file: "list", count: 10_000, write: writeList},
		{name: "A 5 MB string", file: "string", count: 5_000_000, write: writeString},
		{name: "100 blocks that read one local, with a source", file: "local", count: 100, write: writeLocalUsers, configuration: localUsers},
		{name: "1,000 such blocks", file: "many", count: 1_000, write: writeLocalUsers, configuration: localUsers},
		{name: "The same with --base, and each value edited", file: "edited", count: 1_000, write: writeLocalUsers, configuration: localUsers, hasBase: true},
		{name: "300 entries of a for_each, each edited", file: "tenants", count: 300, write: writeTenants, configuration: tenants, hasBase: true},
		{name: "300 module calls that wait for one module", file: "calls", count: 300, write: writeWaitingCalls},
		{name: "500 keys that all change", file: "keys", count: 500, write: writeNewKeys},
		{name: "2,000 addresses that all change", file: "addresses", count: 2_000, write: writeAddresses},
		{name: "100 policy statements that all change", file: "statements", count: 100, write: writeStatements},
		{name: "500 variables behind a local", file: "variables", count: 500, write: writeVariables},
	}
}

// The plans have the form that terraform_data gives.
const (
	planStart = `{"format_version":"1.2","terraform_version":"1.15.5","planned_values":{},"resource_changes":[`
	entry     = `{"address":%q,"mode":"managed","type":"terraform_data","change":{"actions":["delete","create"],` +
		`"replace_paths":[["triggers_replace"]],"before":{"id":"id-%08d","triggers_replace":%q},`
	edited  = entry + `"after":{"triggers_replace":"two"},"after_unknown":{"id":true}}}`
	waiting = "," + entry + `"after":{},"after_unknown":{"id":true,"triggers_replace":true}}}`

	configurationStart = `],"configuration":{"root_module":{"resources":[` +
		`{"address":"terraform_data.r0","expressions":{"triggers_replace":{"constant_value":"two"}}}`
	referring = `,{"address":"terraform_data.r%d","expressions":{"triggers_replace":` +
		`{"references":["terraform_data.r%[2]d.id","terraform_data.r%[2]d"]}}}`
	planEnd = "]}}}\n"
)

func printf(out *bufio.Writer, format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) }

func writeFan(out *bufio.Writer, count int) {
	printf(out, planStart+edited, "terraform_data.r0", 0, "one")
	for i := range count {
		printf(out, waiting, fmt.Sprintf(`terraform_data.r1["k%d"]`, i), i+1, "id-00000000")
	}
	printf(out, configurationStart+referring+planEnd, 1, 0)
}

func writeChain(out *bufio.Writer, count int) {
	printf(out, planStart+edited, "terraform_data.r0", 0, "one")
	for i := 1; i < count; i++ {
		printf(out, waiting, fmt.Sprintf("terraform_data.r%d", i), i, fmt.Sprintf("id-%08d", i-1))
	}
	printf(out, configurationStart)
	for i := 1; i < count; i++ {
		printf(out, referring, i, i-1)
	}
	printf(out, planEnd)
}

// writeUpdate writes a plan in which one attribute goes from version 1 to 2.
func writeUpdate(out *bufio.Writer, value func(version int)) {
	printf(out, planStart+`{"address":"terraform_data.r0","type":"terraform_data","change":{"actions":["update"],"before":{"input":`)
	value(1)
	printf(out, `},"after":{"input":`)
	value(2)
	printf(out, "}}}"+configurationStart+planEnd)
}

// writeList changes every tenth element.
func writeList(out *bufio.Writer, count int) {
	writeUpdate(out, func(version int) {
		printf(out, "[null")
		for i := range count {
			printf(out, `,{"host":"host-%d.example.com","port":%d}`, i, 1000+i%10/9*version)
		}
		printf(out, "]")
	})
}

// writeString changes every thousandth line.
func writeString(out *bufio.Writer, size int) {
	const line = `setting_%09d: value %d %s\n`
	padding := strings.Repeat("x", 20)
	writeUpdate(out, func(version int) {
		printf(out, `"`)
		for i := range size / len(fmt.Sprintf(line, 0, 0, padding)) {
			printf(out, line, i, i%1000/999*version, padding)
		}
		printf(out, `"`)
	})
}
