package secret

import (
	"regexp"
	"strings"
)

// anyOf matches a whole text against any of the patterns.
func anyOf(patterns ...string) *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(patterns, "|") + `)$`)
}

var (
	// keyword is a switch, a unit or a small number.
	keyword = anyOf(
		`(?i:true|false|yes|no|on|off|none|null|all|auto|default|enabled|disabled|required|optional|seconds|minutes|hours|days)`,
		`-?\d{0,3}`, `\d+(?:\.\d+)?(?:[KMGT]i?B?|ms|[smhd%])`, `[|>][+-]?|[~{\[]|\{\}|\[\]|\*+`,
	)
	// reference says where a secret is kept, or is filled in later.
	reference = anyOf(
		`(?:arn:|alias/|projects/|/subscriptions/|vault:|ssm:|resolve:|op://|sm://|ref\+|@Microsoft\.KeyVault\().*`,
		`https://[\w-]+\.vault\.azure\.net/\S*`,
		`\$(?:[A-Z_][A-Z_\d]*|[a-z_]+|\d)`, `.*\$\{[\w.:-]+\}.*`, `\$\([a-zA-Z].*`, "`[a-z].*", `\{\{.*`, `%\w+%`,
		`[~.]?(?:/[a-z_.][a-z\d_.-]*)+/?`,
	)
	// infrastructure is the id or the address range of something in a cloud.
	infrastructure = anyOf(`[a-z]{1,10}-(?:[\da-f]{8}|[\da-f]{17})`, `[\d.]{7,15}/\d+`, `[a-z]{2}(?:-[a-z]+){1,2}-\d[a-z]?`)
	// everyday is what configurations are full of: a few words, a constant, a number
	// or a version, a host, an image, a plain URL, an instance type or a schedule.
	everyday = anyOf(
		`[A-Z]?[a-z]{1,13}`, `(?:[A-Z][a-z]{1,11}){1,3}|[A-Z][a-z]+[A-Z]{2,4}`, `[a-z]{1,12}(?:[-_/ ][a-z]{1,12}){1,2}`,
		`[A-Z]{2,12}(?:_[A-Z]{2,12}){1,3}`, `v?\d{1,6}(?:\.\d+)*(?:-[a-z]+[.\d]*)?`,
		`(?:[a-z\d-]+\.)+[a-z]{2,12}(?::\d+)?`, `[a-z][a-z\d./-]*:v?\d[\w.-]{0,15}`,
		`[a-z]+://[a-z\d.-]+(?::\d+)?(?:/[a-z._-]{0,20}\d?)*`,
		`(?:[a-z]+\.)?[a-z]+\d[a-z-]*\.\d*[a-z]+`, `[\d*/,-]+(?: [\d*/,?A-Z-]+){4,5}`,
	)
	authScheme     = anyOf(`(?i:bearer|basic|token|apikey|api-key)`)
	phrase         = anyOf(`[a-z]+(?:[- ][a-z]+)+`)
	singleWord     = anyOf(`[A-Za-z][a-z]{1,13}`)
	lowerCaseWords = anyOf(`[a-z]+(?:[-_/.][a-z]+)+(?:[-_]v?\d{1,2})?`)
)

// isSecretUnder reports whether a name with this meaning makes value a secret.
func isSecretUnder(name meaning, value string) bool {
	if name == ordinary {
		return false
	}
	switch value = withoutScheme(value); {
	case keyword.MatchString(value) || isReference(value):
		return false
	case name == surely:
		return true
	}
	// A connection string is taken apart, so that an edit of its host still shows.
	hasParts := strings.Contains(value, "://") || strings.Contains(value, ";") && strings.Count(value, "=") > 1
	namesSecret := lowerCaseWords.MatchString(value) && hintsAtSecret(value)
	looksThePart := couldBeCredential(value) || len(value) >= shortest && phrase.MatchString(value)
	return !hasParts && !namesSecret && (looksThePart || name == probably && !isCommonWord(value))
}

// isReference spares most secrets the pattern, which would be tried at each of their bytes.
func isReference(value string) bool {
	return strings.ContainsAny(value, ":/+@$`{%") && reference.MatchString(value)
}

// withoutScheme returns the credential in the value of an Authorization header.
func withoutScheme(value string) string {
	if scheme, credential, ok := strings.Cut(value, " "); ok && authScheme.MatchString(scheme) {
		return credential
	}
	return value
}

// couldBeCredential reports whether a value is unusual enough to be hidden
// wherever it turns up.
func couldBeCredential(value string) bool {
	return len(value) >= shortest && !isPointer(value) && !everyday.MatchString(value) && !policyWord.MatchString(value)
}

// isPointer reports whether a value only sets or points to something.
func isPointer(value string) bool {
	return keyword.MatchString(value) || isReference(value) || infrastructure.MatchString(value)
}
