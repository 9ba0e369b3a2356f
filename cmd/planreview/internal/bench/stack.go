//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// stack is a real plan, to be written as if its configuration were a module
// called many times. Cloud ids and secrets differ between the copies; names do not.
type stack struct {
	Variables map[string]jsontext.Value `json:"variables"`
	Changes   jsontext.Value            `json:"resource_changes"`
	Drift     jsontext.Value            `json:"resource_drift"`
	Relevant  jsontext.Value            `json:"relevant_attributes"`
	Planned   rootJSON                  `json:"planned_values"`
	State     struct {
		Values rootJSON `json:"values"`
	} `json:"prior_state"`
	Configuration rootJSON `json:"configuration"`
}

type rootJSON struct {
	Root jsontext.Value `json:"root_module"`
}

// scaled returns the shape of a real plan that has grown to a number of changes.
func scaled(name, path string, changes int) (shape, error) {
	plan, err := os.ReadFile(path)
	if err != nil {
		return shape{}, err
	}
	s := new(stack)
	if err := json.Unmarshal(plan, s); err != nil {
		return shape{}, fmt.Errorf("%s: %w", path, err)
	}
	return shape{name: name, file: word(len(plan), changes), count: changes, write: s.write}, nil
}

// unitsOf returns the shape of a stream of plans, each with secrets of its own.
func unitsOf(name, path string, count int) (shape, error) {
	plan, err := os.ReadFile(path)
	return shape{name: name, file: word(len(plan), count), count: count, write: func(out *bufio.Writer, count int) {
		for i := range count {
			_, _ = copyNumber(i).WriteString(out, strings.ReplaceAll(string(plan), "gateway", "gateway@COPY@"))
		}
	}}, err
}

// copyNumber fills in what differs between copies. The test plans' secrets start with CANARY.
func copyNumber(i int) *strings.Replacer {
	return strings.NewReplacer("@COPY@", strconv.Itoa(i), "@ID@", fmt.Sprintf("%05x", i), "CANARY-", fmt.Sprintf("CANARY%05x-", i))
}

func (s *stack) write(out *bufio.Writer, changes int) {
	perCopy := bytes.Count(s.Changes, []byte(`"actions":`)) - bytes.Count(s.Changes, []byte(`"actions":["no-op"]`))
	copies := (changes + perCopy - 1) / perCopy
	section := func(start string, part jsontext.Value, end string) {
		printf(out, "%s", start)
		template := nest(string(part))
		for i := range copies {
			if i > 0 {
				printf(out, ",")
			}
			_, _ = copyNumber(i).WriteString(out, template)
		}
		printf(out, "%s", end)
	}
	list := func(name string, all jsontext.Value) {
		if len(all) > 0 {
			section(`"`+name+`":[`, all[1:len(all)-1], `],`)
		}
	}
	names := slices.Sorted(maps.Keys(s.Variables))
	values := listed(len(names), func(i int) string { return fmt.Sprintf("%q:%s", names[i], s.Variables[names[i]]) })
	arguments := listed(len(names), func(i int) string { return fmt.Sprintf(`%q:{"references":["var.%[1]s"]}`, names[i]) })
	var module struct {
		Variables jsontext.Value `json:"variables"`
	}
	module.Variables = jsontext.Value("{}")
	_ = json.Unmarshal(s.Configuration.Root, &module) // It has been read once.

	printf(out, `{"format_version":"1.2","terraform_version":"1.15.5","variables":{%s},`, values)
	section(`"planned_values":{"root_module":{"child_modules":[`, s.Planned.Root, `]}},`)
	list("resource_drift", s.Drift)
	list("resource_changes", s.Changes)
	section(`"prior_state":{"values":{"root_module":{"child_modules":[`, s.State.Values.Root, `]}}},`)
	list("relevant_attributes", s.Relevant)
	printf(out, `"configuration":{"root_module":{"variables":%s,"module_calls":{"stack":{"source":"./stack","expressions":{%s},`+
		`"count_expression":{"constant_value":%d},"module":%s}}}}}`+"\n", module.Variables, arguments, copies, s.Configuration.Root)
}

// nest moves every address into one instance of the module call.
func nest(text string) string {
	text = regexp.MustCompile(`"(address|module_address|resource)":"`).ReplaceAllString(text, "${0}module.stack[@COPY@].")
	text = regexp.MustCompile(`"depends_on":\[[^\]]+`).ReplaceAllStringFunc(text, func(list string) string {
		return strings.NewReplacer(`["`, `["module.stack.`, `,"`, `,"module.stack.`).Replace(list)
	})
	return regexp.MustCompile(`\b([a-z]+-[0-9a-f]{3,12})[0-9a-f]{5}\b`).ReplaceAllString(text, "${1}@ID@")
}
