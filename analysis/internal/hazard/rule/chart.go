package rule

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"planreview/analysis/internal/plan"
)

func (c *Change) isChart() bool { return c.Type() == "helm_release" }

// chartValues merges a release's values and its set entries, as Helm does.
func chartValues(release *plan.Value) *plan.Value {
	merged := &plan.Value{Kind: plan.Object}
	for text := range release.Get("values").All() {
		var document yaml.Node
		if yaml.Unmarshal([]byte(text.Text), &document) == nil && len(document.Content) == 1 && document.Content[0].Kind == yaml.MappingNode {
			mergeYAML(merged, document.Content[0], text.Sensitive)
		}
	}
	for entry := range release.Get("set").All() {
		const escapedDot = "\x00"
		at := merged
		for name := range strings.SplitSeq(strings.ReplaceAll(string(entry.Get("name").Scalar()), `\.`, escapedDot), ".") {
			at = member(at, strings.ReplaceAll(name, escapedDot, "."))
		}
		if value := entry.Get("value"); value != nil {
			*at = plan.Value{Key: at.Key, Kind: value.Kind, Text: value.Text, Sensitive: entry.HasSensitive()}
		}
	}
	return merged
}

// mergeYAML does not follow aliases, which can multiply a document without bound.
func mergeYAML(into *plan.Value, node *yaml.Node, sensitive bool) {
	switch node.Kind {
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			mergeYAML(member(into, node.Content[i].Value), node.Content[i+1], sensitive)
		}
	case yaml.SequenceNode:
		*into = plan.Value{Key: into.Key, Kind: plan.List, Items: make([]plan.Value, len(node.Content)), Sensitive: sensitive}
		for i, item := range node.Content {
			mergeYAML(&into.Items[i], item, sensitive)
		}
	case yaml.ScalarNode:
		*into = plan.Value{Key: into.Key, Kind: plan.String, Text: plan.Text(node.Value), Sensitive: sensitive}
	default:
		*into = plan.Value{Key: into.Key, Kind: plan.Unknown}
	}
}

// member makes v an object that has the key, and returns that member.
func member(v *plan.Value, key string) *plan.Value {
	if v.Kind != plan.Object {
		*v = plan.Value{Key: v.Key, Kind: plan.Object}
	}
	at, found := slices.BinarySearchFunc(v.Items, key, func(item plan.Value, key string) int { return strings.Compare(item.Key, key) })
	if !found {
		v.Items = slices.Insert(v.Items, at, plan.Value{Key: key})
	}
	return &v.Items[at]
}
