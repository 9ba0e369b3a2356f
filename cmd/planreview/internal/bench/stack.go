//go:build unix

package main

import (
	"bufio"
	"bytes"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// stack is a real plan, to be written as if its configuration were a module
// called many times. Cloud ids differ between the copies; names do not.
type stack struct {
	Changes  jsontext.Value `json:"resource_changes"`
	Drift    jsontext.Value `json:"resource_drift"`
	Relevant jsontext.Value `json:"relevant_attributes"`
	Planned  rootJSON       `json:"planned_values"`
	State    struct {
		Values rootJSON `json:"values"`
	} `json:"prior_state"`
	Configuration rootJSON `json:"configuration"`
}

type rootJSON struct {
	Root jsontext.Value `json:"root_module"`
}

func newStack(plan []byte) (*stack, error) {
	s := new(stack)
	return s, json.Unmarshal(plan, s)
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
			_, _ = strings.NewReplacer("@COPY@", strconv.Itoa(i), "@ID@", fmt.Sprintf("%05x", i)).WriteString(out, template)
		}
		printf(out, "%s", end)
	}
	elements := func(list jsontext.Value) jsontext.Value { return list[1 : len(list)-1] }
	printf(out, `{"format_version":"1.2","terraform_version":"1.15.5",`)
	section(`"planned_values":{"root_module":{"child_modules":[`, s.Planned.Root, `]}},`)
	section(`"resource_drift":[`, elements(s.Drift), `],`)
	section(`"resource_changes":[`, elements(s.Changes), `],`)
	section(`"prior_state":{"values":{"root_module":{"child_modules":[`, s.State.Values.Root, `]}}},`)
	section(`"relevant_attributes":[`, elements(s.Relevant), `],`)
	printf(out, `"configuration":{"root_module":{"module_calls":{"stack":{"source":"./stack",`+
		`"count_expression":{"constant_value":%d},"module":%s}}}}}`+"\n", copies, s.Configuration.Root)
}

// nest moves every address into one instance of the module call.
func nest(text string) string {
	text = regexp.MustCompile(`"(address|module_address|resource)":"`).ReplaceAllString(text, "${0}module.stack[@COPY@].")
	text = regexp.MustCompile(`"depends_on":\[[^\]]+`).ReplaceAllStringFunc(text, func(list string) string {
		return strings.NewReplacer(`["`, `["module.stack.`, `,"`, `,"module.stack.`).Replace(list)
	})
	return regexp.MustCompile(`\b([a-z]+-[0-9a-f]{3,12})[0-9a-f]{5}\b`).ReplaceAllString(text, "${1}@ID@")
}
