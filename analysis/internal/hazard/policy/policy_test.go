package policy_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"planreview/analysis/internal/hazard/policy"
	"planreview/analysis/internal/plan"
)

func parse(t *testing.T, statements ...string) policy.Document {
	t.Helper()
	document, ok := policy.Parse(&plan.Value{Kind: plan.String, Text: plan.Text(`{"Statement":[` + strings.Join(statements, ",") + `]}`)})
	if !ok {
		t.Fatalf("no policy: %s", statements)
	}
	return document
}

func describe(gains policy.Gains) string {
	var parts []string
	for name, values := range map[string][]*plan.Value{
		"public": gains.Public, "action": gains.Actions, "principal": gains.Principals,
		"resource": gains.Resources, "undenied": gains.Undenied, "loosened": gains.Loosened,
		"unbounded": gains.Unbounded, "strangers": gains.Strangers,
	} {
		for _, value := range values {
			parts = append(parts, name+" "+string(value.Text))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

func TestWhatAnEditGains(t *testing.T) {
	allow := func(action, resource, more string) string {
		return fmt.Sprintf(`{"Effect":"Allow","Action":%q,"Resource":%q%s}`, action, resource, more)
	}
	const deny = `{"Effect":"Deny","Action":"s3:Delete*","Resource":"*"}`
	const fromOffice = `,"Condition":{"IpAddress":{"aws:SourceIp":["10.0.0.0/8"]}}`
	fromRepo := func(subjects string) string {
		return allow("assume", "", `,"Principal":{"Federated":"p/token.actions.githubusercontent.com"},"Condition":{"StringLike":{"p:sub":`+subjects+`}}`)
	}
	for _, story := range []struct{ old, planned, want string }{
		{allow("s3:*", "*", ""), allow("s3:GetObject", "a/*", ""), ""},
		{allow("s3:Get*", "a", ""), allow("S3:getobject", "a", ""), ""},
		{allow("s3:Get*", "a", ""), allow("s3:*", "a", ""), "action s3:*"},
		{allow("s3:Get*", "a", ""), allow("s3:Get*", "b", ""), ""},
		{allow("s3:Get*", "a/x", ""), allow("s3:Get*", "a/*", ""), "resource a/*"},
		{allow("get", "a", "") + "," + allow("put", "b", ""), allow("put", "a", ""), "action put"},
		{allow("get", "a", ""), allow("get", "a", fromOffice), ""},
		{allow("get", "a", fromOffice), allow("get", "a", ""), "unbounded get"},
		{fromRepo(`"repo:a/b:*"`), fromRepo(`"repo:a/b:main"`), ""},
		{fromRepo(`"repo:a/b:main"`), fromRepo(`["repo:a/b:main","repo:a/b:next"]`), "loosened assume"},
		{fromRepo(`"repo:a/b:main"`), fromRepo(`"repo:a/*"`), "unbounded assume"},
		{fromRepo(`"repo:a/b:main"`), fromRepo(`"repo:*"`), "strangers p/token.actions.githubusercontent.com"},
		{allow("get", "a", `,"Principal":"*"`+fromOffice), allow("get", "a", `,"Principal":{"AWS":"*"}`), "public get"},
		{allow("get", "a", `,"Principal":{"AWS":"x"}`), allow("get", "a", `,"Principal":{"AWS":["x","y"]}`), "principal y"},
		{allow("get", "a", ""), `{"Effect":"Allow","NotAction":"iam:*","Resource":"a"}`, "action *"},
		{allow("s3:*", "*", "") + "," + deny, allow("s3:*", "*", ""), "undenied s3:Delete*"},
		{allow("s3:*", "*", ""), allow("s3:*", "*", "") + "," + deny, ""},
	} {
		if got := describe(policy.Compare(parse(t, story.old), parse(t, story.planned))); got != story.want {
			t.Errorf("%s → %s gains %q, want %q", story.old, story.planned, got, story.want)
		}
	}
}

func TestShufflingGainsNothingAndAnAddedActionIsNamed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		actions := make([][]string, 1+random.IntN(4))
		for i := range actions {
			for range 1 + random.IntN(4) {
				actions[i] = append(actions[i], fmt.Sprintf(`"s%d:Do%d"`, random.IntN(3), random.IntN(5)))
			}
		}
		shuffled := func() policy.Document {
			var statements []string
			for _, i := range random.Perm(len(actions)) {
				random.Shuffle(len(actions[i]), reflect.Swapper(actions[i]))
				statements = append(statements, fmt.Sprintf(`{"Effect":"Allow","Action":[%s],"Resource":"r%d"}`, strings.Join(actions[i], ","), i))
			}
			return parse(t, statements...)
		}
		old, same := shuffled(), shuffled()
		if gained := describe(policy.Compare(old, same)); !policy.Equivalent(old, same) || gained != "" {
			t.Fatalf("shuffling %v changes the policy, and gains %q", actions, gained)
		}
		actions[0] = append(actions[0], `"new:Action"`)
		wider := shuffled()
		if gained := describe(policy.Compare(old, wider)); policy.Equivalent(old, wider) || gained != "action new:Action" {
			t.Fatalf("%v gains %q", actions, gained)
		}
	}
}
