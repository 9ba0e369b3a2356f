package secret

import (
	"regexp"
	"strings"
)

// shape is a kind of token that its issuer made easy to recognise.
//
// Scanners such as gitleaks keep longer lists. They bring some thirty modules with
// them, and also guess by entropy, which takes digests and commits for secrets.
type shape struct {
	prefix string
	// rest matches what follows the prefix. Where it has groups, only they are secret.
	rest *regexp.Regexp
}

const (
	// keyGap parts the lines of a private key, also in JSON, code or a log.
	keyGap     = `(?:[\s"',│]|\\+[nr])`
	keyHeaders = `(?:` + keyGap + `*(?:(?:Proc-Type|DEK-Info): [\w,-]+|[\w-]+: [^\n\\]{0,120}(?:\n|\\+[nr]))){0,6}`
	// keyBody goes up to the last line of the key, or as far as it goes if it is cut short.
	keyBody = `(?:((?:[\w+/=]` + keyGap + `*){15,}[\w+/=])` + keyGap + `*-----END|([\w+/=]{32,}(?:` + keyGap + `+[\w+/=]{16,})*))`
)

// shapes holds each shape under the first byte of its prefix.
var shapes, shapeStarts = byFirstByte([]struct{ prefixes, rest string }{
	// GitHub and GitLab
	{"ghp_|gho_|ghu_|ghs_|ghr_", `[A-Za-z\d]{30,}`},
	{"github_pat_", `[A-Za-z\d]{20,}_\w{30,}`},
	{"glpat-|gldt-|glrt-|glptt-|glcbt-|glft-|glimt-|glagent-|gloas-|glsoat-|glffct-|GR1348941", `[\w-]{20,}(?:\.\w{2}\.\w{9}|\.\w{9}\b)?`},
	// Slack, Stripe and Google
	{"xoxb-|xoxp-|xoxa-|xoxr-|xoxs-|xoxe-|xapp-", `\d[A-Za-z\d-]{18,}`},
	{"sk_live_|sk_test_|rk_live_|rk_test_|whsec_", `[A-Za-z\d]{16,}`},
	{"AIza", `[\w-]{35,}`},
	{"ya29.|GOCSPX-", `[\w-][\w.-]{22,}[\w-]`},
	// Vault and HCP Terraform
	{"hvs.|hvb.|hvr.", `[\w-]{24,}`},
	{"atlasv1.", `[\w=-]{50,}`},
	// npm, PyPI, RubyGems and Docker Hub
	{"npm_", `[A-Za-z\d]{36,}`},
	{"pypi-AgE", `[\w-]{50,}`},
	{"rubygems_", `[a-f\d]{48}`},
	{"dckr_pat_|dckr_oat_", `[\w-]{24,}`},
	// SendGrid, DigitalOcean, Shopify, Databricks, Grafana, Doppler, Tailscale and New Relic
	{"SG.", `[\w-]{20,24}\.[\w-]{39,}`},
	{"dop_v1_|doo_v1_|dor_v1_", `[a-f\d]{64}`},
	{"shpat_|shpca_|shppa_|shpss_|dapi", `[a-fA-F\d]{32}\b`},
	{"glsa_|glc_", `[A-Za-z\d+/]{32,}[\w=]*`},
	{"dp.pt.|dp.st.|dp.sa.|dp.ct.", `(?:[\w-]{2,35}\.)?[A-Za-z\d]{40,}`},
	{"tskey-", `[a-z]+-[A-Za-z\d]{8,}-[A-Za-z\d]{20,}`},
	{"NRAK-", `[A-Z\d]{27}`},
	// Anthropic, OpenAI and Hugging Face
	{"sk-ant-|sk-proj-|sk-svcacct-|sk-admin-", `[\w-]{40,}`},
	{"hf_", `[A-Za-z]{34}\b`},
	// A signed JWT
	{"eyJ", `[\w-]{8,}={0,2}\.eyJ[\w-]{4,}={0,2}\.[\w-]{8,}`},
	// The webhooks of Slack, Discord, Teams and Zapier
	{"hooks.slack.com/", `(?:services|workflows|triggers)/((?:\w+/){2,3}\w{16,})`},
	{"discord.com/api/webhooks/|discordapp.com/api/webhooks/", `\d+/([\w-]{30,})`},
	{"webhook.office.com/webhookb2/|outlook.office.com/webhook/", `([\w@-]+/IncomingWebhook/[\w/-]{32,})`},
	{"hooks.zapier.com/hooks/catch/", `(\d+/\w+)`},
	// Private keys of PEM, OpenSSH, PGP, PuTTY and age
	{"PRIVATE KEY-----|PRIVATE KEY BLOCK-----", keyHeaders + keyGap + `*` + keyBody},
	{"Private-Lines: ", `\d+` + keyGap + `+([\w+/=]{16,}(?:` + keyGap + `+[\w+/=]+)*?)` + keyGap + `+Private-MAC`},
	{"AGE-SECRET-KEY-1", `[A-Z\d]{58}`},
})

func byFirstByte(rows []struct{ prefixes, rest string }) (all [256][]shape, _ *starts) {
	var prefixes []string
	for _, row := range rows {
		rest := regexp.MustCompile(`^` + row.rest)
		for prefix := range strings.SplitSeq(row.prefixes, "|") {
			all[prefix[0]] = append(all[prefix[0]], shape{prefix, rest})
			prefixes = append(prefixes, prefix)
		}
	}
	return all, startsOf(prefixes)
}

// Tokens tries the shapes only where a word starts with one of their prefixes.
func (current) Tokens(text string) []Range {
	const shortestToken = 20
	var found []Range
	for at := 0; at+shortestToken <= len(text); at++ {
		if !shapeStarts.has(text[at], text[at+1]) || !startsWord(text, at) {
			continue
		}
		s := shapeAt(text[at:])
		if s == nil {
			continue
		}
		if token, ok := s.tokenAt(text, at); ok {
			found, at = extend(found, token), token.End-1
		} else if word := nameLength(text[at:]); word > longestName {
			at += word - 1 // A long word that repeats a prefix is tried only once.
		}
	}
	return found
}

// startsWord also counts the place behind an escape, such as \n, %3D or \u003e.
func startsWord(text string, at int) bool {
	return at == 0 || !isAlphanumeric(text[at-1]) ||
		at >= 2 && text[at-2] == '\\' || at >= 3 && text[at-3] == '%' || at >= 6 && text[at-6] == '\\' && text[at-5] == 'u'
}

// nameLength returns the length of the name that text starts with.
func nameLength(text string) int {
	n := 0
	for n < len(text) && isNamePart(text[n]) {
		n++
	}
	return n
}

// shapeAt returns the shape whose prefix text starts with, or nil.
func shapeAt(text string) *shape {
	candidates := shapes[text[0]]
	for i := range candidates {
		if prefix := candidates[i].prefix; text[1] == prefix[1] && strings.HasPrefix(text, prefix) {
			return &candidates[i]
		}
	}
	return nil
}

// tokenAt returns the secret of the token whose prefix stands at a place in text.
func (s *shape) tokenAt(text string, at int) (Range, bool) {
	start := at + len(s.prefix)
	match := s.rest.FindStringSubmatchIndex(text[start:])
	if match == nil {
		return Range{}, false
	}
	if groups := groupsOf(match); groups != nil {
		return Range{start + groups[0].Start, start + groups[0].End}, true
	}
	// A name such as glrt-runner-for-the-staging-cluster only starts like a token.
	return Range{at, start + match[1]}, !lowerCaseWords.MatchString(text[start : start+match[1]])
}
