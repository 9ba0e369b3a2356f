package secret

import (
	"slices"
	"strings"

	"planreview/analysis/internal/plan"
	"planreview/analysis/internal/provider"
)

// learner decides what spreads from the marked places of one value to all other
// text. Too little leaks a copy. Too much hides the words around an edit, and
// tells the reader that the secret is that word.
type learner struct {
	into *Spellings
	from Origin
	// mayBePlain is set where a provider's mark may be on a value that is no secret.
	mayBePlain bool
}

// place is where a part of the value stands.
type place struct {
	// name is the one that the part goes by, which may be that of its collection.
	name string
	// isAmongSecrets is set inside a collection whose name tells of secrets.
	isAmongSecrets bool
	// isInSet is set inside a list of blocks that is marked as a whole. Terraform
	// marks all of a set for one sensitive value in it.
	isInSet bool
}

func (current) Learn(into *Spellings, v *plan.Value, from Origin) {
	plain := provider.PlainValue(from.ResourceType, v)
	if plain != nil && meaningOf(string(v.Get("name").Scalar())) == ordinary {
		into.plain[string(plain.Text)] = true
	}
	// The value of such a parameter is written in the configuration, too.
	l := learner{into, from, plain != nil || from.ResourceType == "" && !from.IsDeclared}
	if v != nil {
		l.visit(v, place{name: from.Name})
	}
}

func (l learner) visit(v *plan.Value, at place) {
	if v.Kind == plan.String || v.Kind == plan.Number {
		l.scalar(v, at)
	}
	if v.Sensitive && v.Len() > 0 {
		isBlocks := v.Kind == plan.List && v.Items[0].Kind == plan.Object && l.from.ResourceType != ""
		at.isAmongSecrets = at.isAmongSecrets || hintsAtSecret(at.name) || strings.Contains(at.name, "sensitive")
		at.isInSet = at.isInSet || isBlocks
	}
	for i := range v.Items {
		item, inner := &v.Items[i], at
		if v.Sensitive && len(item.Key) >= shortest && !attributeName.MatchString(item.Key) && couldBeCredential(item.Key) {
			l.into.Add(item.Key)
		}
		if item.Sensitive || item.Len() > 0 {
			inner.name = nameWithin(v, i, at.name)
		}
		l.visit(item, inner)
	}
}

// nameWithin returns the name of the i-th item of v, or the outer name if its own
// says nothing.
func nameWithin(v *plan.Value, i int, outer string) string {
	if name := nameIn(v, i); name != "" && (name != "value" || outer == "") {
		return name
	}
	return outer
}

func (l learner) scalar(leaf *plan.Value, at place) {
	text := string(leaf.Text)
	if leaf.Sensitive && (!l.mayBePlain || !l.into.isPlain(text)) && (l.from.IsDeclared || !isPointer(text)) {
		if len(text) >= shortest && at.spreads(text) {
			current{}.LearnSecret(l.into, text)
			return
		}
		// A checksum gives away even a value that is too common to be sought.
		if strings.TrimSpace(text) != "" && !l.into.isKnown(text) {
			l.into.summed = append(l.into.summed, text)
		}
	}
	if (leaf.Sensitive || l.from.MayHold || l.from.ResourceType == "") && len(text) >= shortest && mayHoldSecret(text) {
		reader{into: l.into}.read(text)
	}
}

// spreads reports whether a marked text could be a credential. A weak password
// looks like any word, so the place decides for those.
func (at place) spreads(text string) bool {
	switch {
	case keyword.MatchString(text):
		return false
	case meaningOf(at.name) != ordinary || couldBeCredential(text):
		return true
	case describesSetup(at.name) || namesAccount(at.name):
		return false
	case hintsAtSecret(at.name):
		return true
	}
	return !isCommonWord(text) && (!at.isInSet || at.isAmongSecrets && at.name != "key")
}

// namesAccount reports whether a name says who logs in, or to what.
func namesAccount(name string) bool {
	words := wordsOf(name)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return slices.Contains([]string{"db", "dbname", "schema", "role", "owner", "team"}, last) ||
		strings.HasSuffix(last, "user") || strings.HasSuffix(last, "username") || strings.HasSuffix(last, "database")
}

// isCommonWord reports whether a text is one that plans are full of, whatever the
// secrets in them are.
func isCommonWord(text string) bool {
	return commonWord.MatchString(text) || policyWord.MatchString(text)
}

var (
	// commonWord needs no word that is too short to be sought.
	commonWord = anyOf(`(?i:` + strings.Join(strings.Fields(`
		postgres postgresql sqlserver mongodb memcached rabbitmq opensearch elasticsearch cassandra clickhouse redshift dynamodb
		kubernetes terraform prometheus keycloak wordpress localhost production development integration acceptance
		administrator operator readonly readwrite password username database application platform frontend monitoring
		analytics security infrastructure internal external standard regional premium critical warning information
		automatic inactive encrypted disable require verify-full verify-ca services container instance resource`), "|") + `)`)
	// policyWord is an operator, an action or a condition's key in an access policy.
	policyWord = anyOf(
		`(?:For(?:Any|All)Values?:)?(?:String|Numeric|Date|Binary|Arn|(?:Not)?IpAddress|Bool)(?:Not|Equals|Like|IgnoreCase|LessThan|GreaterThan|IfExists)*`,
		`[a-z][a-z\d-]{1,24}:(?:[A-Z]{1,4}[a-z]+){1,8}[A-Z]{0,4}\*?(?:/[A-Za-z:_-]+)?`, `s3:[a-z-]+`, `(?:[a-z\d-]+\.)+[a-z]+:(?:sub|aud)`,
		`(?:[a-z\d-]+\.)+amazonaws\.com`, `Federated`,
	)
	// attributeName is a key that was named, not generated: "tls.crt", "DB_HOST_2" or "apiServerURL".
	attributeName = anyOf(`[._]?` + namePart + `(?:[-_./: ](?:` + namePart + `|\d))*`)
)

const namePart = `(?:[A-Z]+|(?:[A-Z]{0,4}[a-z]{2,}(?:\d[A-Z][a-z]{2,})?)+[A-Z]{0,4}|[a-z])(?:\d{1,3}[a-z]?)?`
