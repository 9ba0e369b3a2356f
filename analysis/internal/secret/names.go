package secret

import (
	"slices"
	"strings"
	"unicode"
)

// meaning is how strongly a name says that its value is a secret.
type meaning uint8

const (
	ordinary meaning = iota
	// usually is a name such as "token": its value must also look the part.
	usually
	// probably is a name such as "password_billing", whose last word may also make
	// it a setting.
	probably
	// surely is a name such as "password".
	surely
)

// longestName bounds the work on a word that is no name at all.
const longestName = 96

// meaningOf compares a name as words, in any case and with any separator. A telling
// word counts wherever it stands, unless those after it name a setting or a reference.
func meaningOf(name string) meaning {
	if name = name[max(0, len(name)-longestName):]; !hasSecretStem(name) {
		return ordinary
	}
	words := wordsOf(name)
	for len(words) > 1 && isForm(words[len(words)-1]) && !endsInConnectionString(words) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 || slices.ContainsFunc(words, isDigestWord) {
		return ordinary
	}
	for i, word := range words {
		words[i] = strings.TrimRight(word, "0123456789")
	}
	if of, tells := meaningOfEnding(words); tells || isSettingWord(words[len(words)-1]) {
		return of
	}
	for end := len(words) - 1; end > 0; end-- {
		of, tells := meaningOfEnding(words[:end])
		switch last := words[end-1]; {
		case !tells:
		case isSettingWord(words[end]) || last == "sig" || last == "plaintext" || last == "authorization":
			return ordinary
		case last == "pass":
			return min(of, usually)
		default:
			return min(of, probably)
		}
	}
	return ordinary
}

// meaningOfEnding returns what the last words of a name mean, if they tell.
func meaningOfEnding(words []string) (of meaning, tells bool) {
	joined, last := strings.Join(words, ""), words[len(words)-1]
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(joined, ending) })
	}
	switch {
	case endsIn("nopasswd", "existingsecret", "pullsecret", "pullsecrets", "tlssecret", "secretkeyref", "existingsecretkey",
		"creationtoken", "idempotencytoken", "nexttoken", "pagetoken", "verificationtoken", "dkimtokens", "proxypass"):
		return ordinary, true
	case endsIn("password", "passwd", "passphrase", "privatekey", "secretaccesskey", "clientsecret", "apikey",
		"authtoken", "accesstoken", "apitoken", "refreshtoken", "sessiontoken"), last == "pwd", last == "pass" && len(words) > 1:
		return surely, true
	case endsIn("secret", "token", "credential", "credentials", "connectionstring", "kubeconfig", "kubeadminconfig", "plaintext"),
		endsInPlural(words), last == "creds", last == "authorization",
		last == "pass", last == "pw", last == "psk", last == "dsn", last == "sig", endsIn("secretkeybase"):
		return usually, true
	case strings.HasSuffix(joined, "key") && isKeyKind(strings.TrimSuffix(joined, "key")):
		return usually, true
	}
	return ordinary, false
}

// endsInConnectionString finds the one name in which "string" is more than a form.
func endsInConnectionString(words []string) bool {
	return slices.Equal(words[max(0, len(words)-2):], []string{"connection", "string"})
}

// isPlural reports whether a name stands for several secrets.
func isPlural(name string) bool {
	return (strings.HasSuffix(name, "s") || strings.HasSuffix(name, "S")) && hasSecretStem(name) && endsInPlural(wordsOf(name))
}

func endsInPlural(words []string) bool {
	n := len(words)
	return n > 0 && (slices.Contains([]string{"passwords", "secrets", "tokens"}, words[n-1]) || n > 1 && words[n-1] == "keys" && words[n-2] == "api")
}

// isForm reports whether a word only says how a value is written, or which one it is.
func isForm(word string) bool {
	switch word {
	case "value", "string", "data", "pem", "openssh", "base64", "b64", "raw", "plain", "binary", "hash", "json", "yaml", "hex",
		"content", "contents", "encoded", "pkcs8", "wo", "old", "new", "current", "previous",
		"prod", "production", "prd", "staging", "stage", "stg", "dev", "development", "test", "qa", "uat", "live":
		return true
	}
	return strings.Trim(word, "v0123456789") == ""
}

// isDigestWord reports whether a word says that the value only sums a secret up, as
// the annotation "checksum/secret" does.
func isDigestWord(word string) bool { return word == "checksum" || word == "fingerprint" }

// isSettingWord reports whether a word behind a telling one says where the secret is
// kept or how it is handled, as in "secret_arn" and "password_length".
func isSettingWord(word string) bool {
	switch strings.TrimSuffix(word, "s") {
	// Where it is kept.
	case "name", "namespace", "arn", "id", "identifier", "ref", "reference", "path", "file", "filename", "dir", "directory",
		"url", "uri", "endpoint", "host", "port", "location", "region", "project", "source", "from", "store", "manager", "vault",
		"provider", "backend", "engine", "mount", "volume", "param", "parameter", "env", "var", "variable", "field", "header",
		"property", "attribute", "column", "prefix", "suffix", "alia", "label", "tag", "annotation", "selector", "version",
		"revision", "ring", "pair", "km", "link", "bucket", "table", "command", "helper", "template", "description",
		"sha", "md", "digest", "commit", "thumbprint":
		return true
	// How it is made, and how long it lasts.
	case "length", "len", "size", "bit", "min", "max", "minimum", "maximum", "count", "limit", "policy", "policie", "rule",
		"type", "kind", "format", "algorithm", "encoding", "encryption", "mode", "method", "strategy", "spec", "pattern", "regex",
		"complexity", "strength", "character", "char", "special", "history", "reuse", "ttl", "age", "lifetime", "lifespan", "validity",
		"duration", "timeout", "expiry", "expiration", "expire", "rotation", "interval", "period", "window", "schedule",
		"second", "minute", "hour", "day", "unit", "date", "time", "timestamp", "at", "used", "updated", "changed":
		return true
	// Who may use it, and whether.
	case "enabled", "disabled", "required", "authentication", "auth", "reset", "statu", "state", "scope", "audience", "issuer",
		"claim", "role", "permission", "usage", "user", "username", "owner", "setting", "option", "config", "configuration",
		"expression", "action", "behavior", "protection", "scanning", "hint", "prompt", "message", "through":
		return true
	}
	return false
}

// isKeyKind reports whether the words before "key" make it a credential, unlike
// a sort key or a tag's key.
func isKeyKind(before string) bool {
	return slices.ContainsFunc([]string{
		"secret", "access", "shared", "master", "client", "license", "auth", "authentication", "authorization", "signing",
		"encryption", "account", "primary", "secondary", "app", "application", "integration", "service", "subscription",
		"instrumentation", "storage", "workspace", "sas", "hmac", "jwt", "session", "admin", "webhook", "write",
	}, func(kind string) bool { return strings.HasSuffix(before, kind) })
}

// hintsAtSecret reports whether any word of a name has to do with credentials.
func hintsAtSecret(name string) bool {
	return slices.ContainsFunc(wordsOf(name), func(word string) bool {
		return slices.ContainsFunc([]string{"pass", "pw", "secret", "token", "key", "cred", "seed", "salt", "pin", "cert", "tls"},
			func(stem string) bool { return strings.HasPrefix(word, stem) })
	})
}

// describesSetup reports whether a name's last word is one whose value says how
// something is set up, and lets nobody in.
func describesSetup(name string) bool {
	words := wordsOf(name)
	return slices.Contains(words, "existing") || len(words) > 0 && slices.Contains([]string{
		"name", "namespace", "region", "zone", "image", "repository", "tag", "version", "kind", "type", "class",
		"policy", "level", "mode", "schedule", "environment", "engine", "from", "ref", "arn",
	}, words[len(words)-1])
}

// wordsOf splits a name at its separators and where its case turns, in lower case.
func wordsOf(name string) []string {
	var words []string
	for _, part := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		start := 0
		for i := 1; i < len(part); i++ {
			endsAcronym := isUpper(part[i-1]) && i+1 < len(part) && 'a' <= part[i+1] && part[i+1] <= 'z'
			if isUpper(part[i]) && (!isUpper(part[i-1]) || endsAcronym) {
				words, start = append(words, strings.ToLower(part[start:i])), i
			}
		}
		words = append(words, strings.ToLower(part[start:]))
	}
	return words
}

func isUpper(b byte) bool { return 'A' <= b && b <= 'Z' }
