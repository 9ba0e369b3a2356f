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
	// surely is a name such as "password".
	surely
)

// meaningOf compares a name as words, in any case and with any separator.
func meaningOf(name string) meaning {
	if !endsLikeSecret(name) {
		return ordinary
	}
	words := wordsOf(name)
	for len(words) > 1 && isForm(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return ordinary
	}
	joined, last := strings.Join(words, ""), words[len(words)-1]
	endsIn := func(endings ...string) bool {
		return slices.ContainsFunc(endings, func(ending string) bool { return strings.HasSuffix(joined, ending) })
	}
	switch {
	case endsIn("nopasswd", "existingsecret", "pullsecret", "pullsecrets", "tlssecret", "secretkeyref", "existingsecretkey",
		"creationtoken", "idempotencytoken", "nexttoken", "pagetoken", "verificationtoken", "dkimtokens", "proxypass"):
		return ordinary
	case endsIn("password", "passwd", "passphrase", "privatekey", "secretaccesskey", "clientsecret", "apikey",
		"authtoken", "accesstoken", "apitoken", "refreshtoken", "sessiontoken"), last == "pwd", last == "pass" && len(words) > 1:
		return surely
	case endsIn("secret", "token", "credential", "credentials", "connectionstring", "kubeconfig", "kubeadminconfig", "plaintext"),
		isPlural(name), last == "pass", last == "pw", last == "psk", last == "dsn", last == "sig", endsIn("secretkeybase"):
		return usually
	case strings.HasSuffix(joined, "key") && isKeyKind(strings.TrimSuffix(joined, "key")):
		return usually
	}
	return ordinary
}

// isPlural reports whether a name stands for several secrets.
func isPlural(name string) bool {
	if !strings.HasSuffix(name, "s") && !strings.HasSuffix(name, "S") || !endsLikeSecret(name) {
		return false
	}
	words := wordsOf(name)
	n := len(words)
	return n > 0 && (slices.Contains([]string{"passwords", "secrets", "tokens"}, words[n-1]) || n > 1 && words[n-1] == "keys" && words[n-2] == "api")
}

// isForm reports whether a word only says how a value is written, or which one it is.
func isForm(word string) bool {
	switch word {
	case "value", "string", "data", "pem", "openssh", "base64", "b64", "raw", "plain", "binary", "hash", "old", "new":
		return true
	}
	return strings.Trim(word, "v0123456789") == ""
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
