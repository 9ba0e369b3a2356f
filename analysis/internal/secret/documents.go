package secret

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"planreview/analysis/internal/plan"
)

// largestYAML bounds the text that is parsed as YAML. A larger one is still read
// line by line.
const largestYAML = 1 << 20

var yamlKey = regexp.MustCompile(`(?m)^[ \t-]*["']?[\w./-]+["']?:(?:[ \t]|\r?$)`)

// parseYAML returns the maps and lists in text, or nil if it holds none. Each
// scalar is a string, as it is written.
func parseYAML(text string) *plan.Value {
	if len(text) > largestYAML || strings.HasPrefix(text, "#!") || !yamlKey.MatchString(text) {
		return nil
	}
	documents := plan.Value{Kind: plan.List}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if decoder.Decode(&document) != nil {
			break
		}
		if len(document.Content) == 1 && document.Content[0].Kind != yaml.ScalarNode {
			documents.Items = append(documents.Items, fromYAML(document.Content[0]))
		}
	}
	if documents.Len() == 0 {
		return nil
	}
	return &documents
}

// fromYAML follows an alias only to a scalar. What else it stands for is read
// where it is written.
func fromYAML(node *yaml.Node) plan.Value {
	switch {
	case node.Kind == yaml.ScalarNode:
		return plan.Value{Kind: plan.String, Text: plan.Text(node.Value)}
	case node.Kind == yaml.AliasNode && node.Alias.Kind == yaml.ScalarNode:
		return fromYAML(node.Alias)
	case node.Kind == yaml.MappingNode:
		object := plan.Value{Kind: plan.Object}
		for pair := range slices.Chunk(node.Content, 2) {
			member := fromYAML(pair[len(pair)-1])
			member.Key = pair[0].Value
			object.Items = append(object.Items, member)
		}
		slices.SortStableFunc(object.Items, func(a, b plan.Value) int { return cmp.Compare(a.Key, b.Key) })
		return object
	}
	list := plan.Value{Kind: plan.List}
	for _, element := range node.Content {
		list.Items = append(list.Items, fromYAML(element))
	}
	return list
}

var heredocStart = regexp.MustCompile(`<<-?\s*["']?(\w+)["']?.*\n`)

// heredocs returns the documents that a script writes.
func heredocs(script string) []string {
	var bodies []string
	for {
		start := heredocStart.FindStringSubmatchIndex(script)
		if start == nil {
			return bodies
		}
		var body string
		body, script, _ = strings.Cut(script[start[1]:], "\n"+script[start[2]:start[3]])
		bodies = append(bodies, body+"\n")
	}
}

// setting is a scalar with the name that it goes by.
type setting struct {
	name  string
	value *plan.Value
	// meaning is that of the name, or of what the scalar stands in.
	meaning meaning
}

// eachSetting visits the scalars inside v. The value of a name and value pair goes
// by that name, and an argument in a list by the option before it.
func eachSetting(v *plan.Value, visit func(setting)) { visitSettings(v, "", ordinary, visit) }

func visitSettings(v *plan.Value, outerName string, outer meaning, visit func(setting)) {
	isKubernetesSecret := v.Get("kind").Scalar() == "Secret"
	for i := range v.Len() {
		item := &v.Items[i]
		if item.Len() == 0 && item.Text == "" {
			continue
		}
		name := nameIn(v, i)
		switch {
		case isKubernetesSecret && (name == "data" || name == "stringData"):
			visitSettings(item, name, surely, visit)
		case item.Len() > 0 && (item.Kind == plan.List || isPlural(name)):
			visitSettings(item, name, min(meaningOf(name), usually), visit)
		case item.Len() > 0:
			visitSettings(item, name, ordinary, visit)
		case item.Kind == plan.Bool:
		case outer == usually && describesSetup(name):
			visit(setting{name, item, ordinary})
		default:
			visit(setting{cmp.Or(name, outerName), item, max(outer, meaningOf(name))})
		}
	}
}

// nameIn returns the name that the i-th item of v goes by, which may be empty.
func nameIn(v *plan.Value, i int) string {
	key := v.Items[i].Key
	if v.Kind == plan.List && i > 0 && v.Items[i-1].Text.HasPrefix("--") && !v.Items[i-1].Text.Contains("=") && !v.Items[i].Text.HasPrefix("-") {
		return string(v.Items[i-1].Text)
	}
	if end := len(key) - len("value"); end >= 0 && strings.EqualFold(key[end:], "value") {
		stem := strings.ToLower(key[:end])
		for member := range v.All() {
			if other := strings.ToLower(member.Key); member.Text != "" && (other == stem+"name" || other == stem+"key") {
				return string(member.Text)
			}
		}
	}
	return key
}
