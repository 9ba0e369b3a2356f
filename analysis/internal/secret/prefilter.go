package secret

import (
	"strings"

	"planreview/analysis/internal/plan"
)

// mayHoldSecret reports whether a text, JSON at any level of escaping included,
// has a secret's name, a token, a password in an address, or base64 that could hold one.
// It is linear, and spares most objects from being parsed.
func mayHoldSecret(text string) bool {
	for at := 0; at < len(text); {
		start := at
		at += nameLength(text[at:])
		word := text[start:at]
		switch {
		case word == "":
			if at++; text[start] == '@' && followsPassword(text[:start]) {
				return true
			}
		case len(word) > 1 && isGivenValue(text[at:]) && isSecretWord(text[:start], word):
			return true
		case strings.HasPrefix(word, "H4sI"), len(word) >= shortestBlob && startsBlob(text[:start], word):
			return true
		}
	}
	return current{}.Tokens(text) != nil
}

// hasSecretStem looks for a piece of a telling word, which is far cheaper than
// splitting a name.
func hasSecretStem(name string) bool {
	for i := 0; i+1 < len(name); i++ {
		if !stemStarts.has(name[i]|0x20, name[i+1]|0x20) {
			continue
		}
		for _, stem := range secretStems {
			if stem[0] == name[i]|0x20 && stem[1] == name[i+1]|0x20 && strings.EqualFold(stem, name[i:min(len(name), i+len(stem))]) {
				return true
			}
		}
	}
	return false
}

var (
	secretStems = []string{"pw", "pas", "secr", "tok", "key", "cred", "psk", "dsn", "sig", "kub", "plain", "connection", "riz"}
	stemStarts  = startsOf(secretStems)
)

// isGivenValue rules out the attributes that are not set, which most are.
func isGivenValue(rest string) bool {
	value, isMember := strings.CutPrefix(rest, `":`)
	return !isMember || value == "" || !strings.ContainsRune("ntf", rune(value[0])) && !strings.HasPrefix(value, `""`) && !strings.HasPrefix(value, "[]")
}

func isSecretWord(before, word string) bool {
	// In JSON, a line starts behind an escaped line break.
	if strings.HasSuffix(before, `\`) {
		word = word[1:]
	}
	switch word {
	case "Bearer", "Authorization", "authorization", "curl", "mysql", "mysqladmin", "mysqldump", "login":
		return true
	case "key", "Key":
		return strings.HasSuffix(before, ".")
	}
	return meaningOf(word) != ordinary
}

// followsPassword reports whether text ends in a word with a colon, as a user and
// a password do.
func followsPassword(text string) bool {
	const longestLogin = 256
	text = text[max(0, len(text)-longestLogin):]
	return strings.Contains(text[strings.LastIndexAny(text, ` "/`)+1:], ":")
}

// startsBlob reports whether a word starts as the base64 of a text does.
func startsBlob(before, word string) bool {
	if strings.HasSuffix(before, `\`) && len(word) > shortestBlob {
		word = word[1:]
	}
	if word = word[:shortestBlob]; strings.ContainsAny(word, "_-") {
		return false
	}
	_, isText := plan.DecodeBase64(word)
	return isText
}
