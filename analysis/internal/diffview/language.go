package diffview

import (
	"regexp"
	"strings"
)

// linesSampled is enough of a text to tell its language.
const linesSampled = 20

var (
	yamlLine = regexp.MustCompile(`^\s*(- |---|"?[\w./-]+"?:(\s|$))`)
	iniLine  = regexp.MustCompile(`^\s*(\[[^\]]+\]\s*$|[\w.-]+\s*=)`)
)

// languageOf names a text's syntax as chroma does, or returns "".
func languageOf(text string) string {
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, "\n")
	switch {
	case strings.HasPrefix(first, "#!") && strings.Contains(first, "python"):
		return "python"
	case strings.HasPrefix(first, "#!"), strings.HasPrefix(first, "Content-Type: multipart"), strings.HasPrefix(first, "MIME-Version:"):
		return "bash"
	case strings.HasPrefix(first, "#cloud-config"):
		return "yaml"
	case strings.HasPrefix(first, "<powershell>"):
		return "powershell"
	case strings.HasPrefix(first, "<"):
		return "xml"
	case strings.HasPrefix(first, "{"):
		return "json"
	case mostLinesMatch(text, yamlLine):
		return "yaml"
	case mostLinesMatch(text, iniLine):
		return "ini"
	}
	return ""
}

func mostLinesMatch(text string, pattern *regexp.Regexp) bool {
	matching, total := 0, 0
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); trimmed == "" || trimmed[0] == '#' {
			continue
		}
		if pattern.MatchString(line[:min(len(line), longestPair)]) {
			matching++
		}
		if total++; total == linesSampled {
			break
		}
	}
	return 2*matching > total
}
