package secret

import "strings"

// namedSettings returns the values that the lines of a script or a YAML text
// give to an unmistakable name, as in `adminPassword: "…"` or `DB_PASSWORD=…`.
func namedSettings(text string) (values []string) {
	if !strings.Contains(text, "\n") {
		return nil
	}
	for line := range strings.Lines(text) {
		at := strings.IndexAny(line, ":=")
		if at < 0 || !endsInAny(strings.TrimRight(line[:at], " "), unmistakableEndings) {
			continue
		}
		value, _, _ := strings.Cut(line[at+1:], " #")
		if value = strings.Trim(value, " \t\r\n\"'"); isWrittenOut(value) {
			values = append(values, value)
		}
	}
	return values
}

// longestKeyword is as long as the words, such as "disabled", that stand in for
// a value. Covering one would hide it all over the plan.
const longestKeyword = 9

// isWrittenOut rules out keywords, paths, and what a shell or a template fills in.
func isWrittenOut(value string) bool {
	isKeyword := len(value) <= longestKeyword && strings.Trim(value, "abcdefghijklmnopqrstuvwxyz") == ""
	return !isKeyword && !strings.ContainsAny(value[:1], "$`{/!*|>%") && !strings.HasPrefix(value, "arn:")
}

// mayHoldSetting is for [namedSettings] what [names.mayOccur] is for members.
func mayHoldSetting(json string) bool {
	if !strings.Contains(json, `\n`) {
		return false
	}
	for {
		at := strings.IndexAny(json, ":=")
		if at < 0 {
			return false
		}
		// The last line starts behind an escaped line break.
		name := json[strings.LastIndex(json[:at], `\n`)+1 : at]
		if endsInAny(strings.TrimRight(strings.TrimPrefix(name, "n"), " "), unmistakableEndings) {
			return true
		}
		json = json[at+1:]
	}
}
