package review_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-json-experiment/json/jsontext"

	"planreview/analysis"
	"planreview/analysis/internal/plantest"
	"planreview/analysis/report"
	"planreview/analysis/review"
)

func approveAll(t testing.TB, plan *report.Report) (path string) {
	t.Helper()
	d := open(t, plan, newPath(t), ana)
	must(t, d.Approve(d.All(), ""))
	return d.Path()
}

func (d desk) having(status review.Status) []string {
	var found []string
	for _, c := range d.plan.Changes {
		if d.Status(c) == status {
			found = append(found, selector(c))
		}
	}
	return found
}

func TestAfterAVariableChangesOnlyItsChangeIsStale(t *testing.T) {
	d := open(t, replanned(t), approveAll(t, stack(t)), ana)
	if stale := d.having(review.Stale); !slices.Equal(stale, []string{app}) || d.Progress().Carried != 13 {
		t.Fatalf("%v are stale, and progress is %+v", stale, d.Progress())
	}
	if got := d.Differences(d.change(app)); !slices.Equal(got, []string{"input"}) {
		t.Errorf("what differs is %v", got)
	}
	must(t, d.Approve(d.Carried(), ""))
	d.expect(app, review.Stale)
	must(t, d.Approve(d.pick(app), ""))
	if blockers := d.Check(review.CheckOptions{}); len(blockers) > 0 {
		t.Errorf("still blocked by %+v", blockers)
	}
}

func TestAStaleChangeNamesWhatDiffers(t *testing.T) {
	path := approveAll(t, stack(t))
	for _, test := range []struct{ old, edited, address, want string }{
		{"./migrate up", "./migrate down", "terraform_data.migrate", "(provisioners)"},
		{"sqs:Direct", "sqs:*", "aws_iam_policy.direct", "(deferred reads)"},
		{`"actions":["create"]`, `"actions":["delete","create"]`, queue, "(action)"},
		{`"provider_config_key":"aws"`, `"provider_config_key":"aws.prod"`, queue, "(provider)"},
		{`"name":{"constant_value":"jobs"}`, `"name":{"references":["var.pin"]}`, queue, "name"},
		{`"fifo_queue":false`, `"fifo_queue":null`, queue, "fifo_queue"},
	} {
		d := open(t, planOf(t, plantest.Reviewed(t).Edited(t, test.old, test.edited)), path, ana)
		if got := d.Differences(d.change(test.address)); !slices.Equal(got, []string{test.want}) {
			t.Errorf("after %s, %s differs in %v, want %s", test.edited, test.address, got, test.want)
		}
	}
}

func TestAChangedSecretReopensWhatHoldsOneAndIsNotInTheFile(t *testing.T) {
	path := approveAll(t, stack(t))
	d := open(t, planOf(t, plantest.Reviewed(t).Edited(t, "CANARY-db-password", "CANARY-rotated")), path, ana)
	for _, address := range []string{password, "terraform_data.url", "terraform_data.migrate"} {
		d.expect(address, review.Stale)
	}
	d.expect(queue, review.Approved)
	if got := d.Differences(d.change(password)); len(got) != 1 || !strings.Contains(got[0], "secret") {
		t.Errorf("what differs is %v", got)
	}
	if file := read(t, path); strings.Contains(file, "CANARY") || strings.Contains(file, "db.internal") {
		t.Errorf("the file holds a value: %s", file)
	}
	secrets := regexp.MustCompile(`"secrets":"\w+"`)
	if first := secrets.FindString(read(t, path)); first == secrets.FindString(read(t, approveAll(t, stack(t)))) {
		t.Errorf("two reviews both have %q", first)
	}
}

func TestTheSlowHashIsComputedOnceAndOnlyWhereItDecides(t *testing.T) {
	path, plan, calls := newPath(t), stack(t), 0
	plan.Units[0].HashSecrets = func(salt []byte) []byte {
		calls++
		return salt
	}
	approve := func(address string, want int) {
		t.Helper()
		calls = 0
		d := open(t, plan, path, ana)
		must(t, d.Approve(d.pick(address), ""))
		if calls != want {
			t.Errorf("opening and approving %s took %d slow hashes, want %d", address, calls, want)
		}
	}
	approve(queue, 0)
	approve(app, 0)
	approve(password, 1)
	approve("terraform_data.url", 1)
	approve(queue, 1)
}

func TestManyPlansWithTheSameSecretsReopenWithoutAHashEach(t *testing.T) {
	var calls atomic.Int32
	units := func(last []byte, lastSource string) *report.Report {
		inputs := []analysis.Input{{Name: "z", Unit: "z", Data: last}}
		for _, name := range []string{"a", "b", "c", "d"} {
			inputs = append(inputs, analysis.Input{Name: name, Unit: name, Data: plantest.Reviewed(t).JSON(t)})
		}
		plan := analyze(t, inputs...)
		for _, unit := range plan.Units {
			hash := unit.HashSecrets
			unit.SourceHash, unit.HashSecrets = "first", func(salt []byte) []byte {
				calls.Add(1)
				return hash(salt)
			}
		}
		plan.Units[4].SourceHash = lastSource
		return plan
	}
	same := plantest.Reviewed(t).JSON(t)
	path := approveAll(t, units(same, "first"))
	calls.Store(0)
	d := open(t, units(same, "edited"), path, ana)
	d.expect("a:*", review.Approved)
	d.expect("z:*", review.Carried)
	if must(t, d.Approve(d.All(), "")); calls.Load() > 0 {
		t.Errorf("opening and approving again took %d slow hashes of single plans", calls.Load())
	}
	d = open(t, units(plantest.Reviewed(t).Edited(t, "CANARY-db-password", "CANARY-rotated"), "edited"), path, ana)
	d.expect("a:*", review.Approved)
	d.expect("z:"+password, review.Stale)
}

func TestAnApprovalOfVeryManyPlansTakesOneSlowHashForAll(t *testing.T) {
	units := func(lastSecret, lastSource string) *report.Report {
		var inputs []analysis.Input
		for i, text := range append(slices.Repeat([]string{"hunter2"}, 64), lastSecret) {
			data := plantest.Constructed{Entries: []plantest.Entry{
				{Address: "db.main", Actions: `["create"]`, After: `{"key": "` + text + `"}`, AfterSensitive: `{"key": true}`},
				{Address: "queue.main", Actions: `["create"]`, After: `{"name": "jobs"}`},
			}}.JSON()
			inputs = append(inputs, analysis.Input{Name: "plan", Unit: fmt.Sprint("u", i), Data: data})
		}
		plan := analyze(t, inputs...)
		for _, unit := range plan.Units {
			unit.SourceHash, unit.HashSecrets = "first", func([]byte) []byte {
				t.Errorf("%s is hashed by itself", unit.Name)
				return nil
			}
		}
		plan.Units[64].SourceHash = lastSource
		return plan
	}
	path := approveAll(t, units("hunter2", "first"))
	if strings.Contains(read(t, path), "first") {
		t.Error("the file holds a cheap hash of code that may spell out a secret")
	}
	open(t, units("hunter2", "first"), path, ana).expect("*:db.main", review.Approved)
	open(t, units("hunter2", "edited"), path, ana).expect("u64:*", review.Carried)
	d := open(t, units("hunter3", "first"), path, ana)
	d.expect("u64:db.main", review.Stale)
	d.expect("u0:db.main", review.Stale)
	d.expect("*:queue.main", review.Approved)
}

func TestApprovalsAreOnlyCarriedWhereBothRunsHaveASourceAndItDiffers(t *testing.T) {
	for _, name := range []string{"hidden-edit", "secrets"} {
		withSource := func(hash string) *report.Report {
			plan := named(t, name)
			plan.Units[0].SourceHash = hash
			return plan
		}
		path := approveAll(t, withSource("first-source"))
		for hash, want := range map[string]review.Status{"first-source": review.Approved, "": review.Approved, "edited": review.Carried} {
			if d := open(t, withSource(hash), path, ana); d.StatusOf(d.plan.Changes) != want {
				t.Errorf("%s with the source %q is %s, want %s", name, hash, d.StatusOf(d.plan.Changes), want)
			}
		}
		blockers := open(t, withSource("edited"), path, ana).Check(review.CheckOptions{})
		if len(blockers) != 1 || !strings.HasSuffix(blockers[0].Text, "whose source had other code, or read other files") {
			t.Errorf("%s is blocked by %+v", name, blockers)
		}
		if name == "secrets" && strings.Contains(read(t, path), "first-source") {
			t.Error("the file has a cheap hash of code that holds a secret")
		}
	}
}

func TestARejectionHoldsWhateverTheChangeBecomes(t *testing.T) {
	first := open(t, stack(t), newPath(t), ana)
	must(t, first.Reject(first.pick(app), ""))
	open(t, replanned(t), first.Path(), ben).expect(app, review.Rejected)
}

func TestUnitsAreDecidedApartButUnnamedOnesShareRejections(t *testing.T) {
	data := plantest.Reviewed(t).JSON(t)
	folder := analyze(t, analysis.Input{Name: "a", Unit: "dev", Data: data}, analysis.Input{Name: "b", Unit: "prod", Data: data})
	d := open(t, folder, "", ana)
	must(t, d.Approve(d.pick("dev:"+app), ""))
	must(t, d.Reject(d.pick("dev:"+queue), ""))
	d.expect("prod:"+app, review.Pending)
	d.expect("prod:"+queue, review.Pending)

	stream := analyze(t, analysis.Input{Name: "stdin", Data: slices.Concat(data, data)})
	one, other := stream.Units[0].Name+":", stream.Units[1].Name+":"
	d = open(t, stream, newPath(t), ana)
	must(t, d.Approve(d.pick(one+app), ""))
	must(t, d.Reject(d.pick(other+queue), ""))
	d.expect(other+app, review.Pending)
	d.expect(one+queue, review.Rejected)
	open(t, stack(t), d.Path(), ben).expect(queue, review.Rejected)
}

func TestARejectionHoldsHoweverThePlanArrives(t *testing.T) {
	data := plantest.Reviewed(t).JSON(t)
	folder := analyze(t, analysis.Input{Name: "a", Unit: "dev", Data: data}, analysis.Input{Name: "b", Unit: "prod", Data: data})
	alone, path := stack(t), newPath(t)

	d := open(t, folder, path, ana)
	must(t, d.Reject(d.pick("dev:"+queue), ""))
	must(t, d.Approve(d.pick("prod:"+queue), ""))
	d = open(t, alone, path, ben)
	must(t, d.Approve(d.pick(queue), ""))
	d.expect(queue, review.Rejected)
	must(t, d.Override(d.pick(queue), "Agreed with Ana."))
	d.expect(queue, review.Pending)
	open(t, folder, path, ben).expect("dev:"+queue, review.Pending)

	must(t, d.Reject(d.pick(app), ""))
	d = open(t, folder, path, ben)
	d.expect("dev:"+app, review.Rejected)
	must(t, d.Approve(d.pick("dev:"+app), ""))
	d.expect("dev:"+app, review.Approved)
	d.expect("prod:"+app, review.Rejected)
}

// leaf is a string, number or boolean of a plan's JSON.
type leaf struct {
	pointer    string
	start, end int
}

// consequential matches where a plan says what an apply will do.
var consequential = regexp.MustCompile(`^/variables/|^/configuration/provider_config/.*/constant_value|` +
	`^/resource_changes/\d+/change/(before|after|replace_paths|importing)/|/provisioners/`)

func leaves(t *testing.T, data []byte) (found []leaf) {
	t.Helper()
	decoder := jsontext.NewDecoder(bytes.NewReader(data))
	idle := ""
	for {
		kind, length := decoder.StackIndex(decoder.StackDepth())
		isValue := (kind != '{' || length%2 == 1) && strings.ContainsRune(`"0tf`, rune(decoder.PeekKind()))
		if !isValue {
			if _, err := decoder.ReadToken(); errors.Is(err, io.EOF) {
				return found
			}
			continue
		}
		value, err := decoder.ReadValue()
		must(t, err)
		end, pointer := int(decoder.InputOffset()), string(decoder.StackPointer())
		if entry, ok := strings.CutSuffix(pointer, "actions/0"); ok && string(value) == `"no-op"` {
			idle = entry
		}
		if consequential.MatchString(pointer) && (idle == "" || !strings.HasPrefix(pointer, idle)) {
			found = append(found, leaf{pointer, end - len(value), end})
		}
	}
}

func (l leaf) mutate(data []byte) []byte {
	value := map[byte]string{'t': "false", 'f': "true", '"': string(data[l.start:l.end-1]) + `Z"`}[data[l.start]]
	if value == "" {
		value = "987654"
	}
	return slices.Concat(data[:l.start], []byte(value), data[l.end:])
}

var mutations = flag.Int("mutations", 8, "how many values of each plan to edit, one at a time")

func TestAnApprovalNeverPassesAChangeThatItsAuthorDidNotSee(t *testing.T) {
	cases := []plantest.Case{plantest.Reviewed(t)}
	for _, name := range []string{"hidden-edit", "secrets", "hazard-file-hash-rebuilt", "module-depends-on", "moved-import-removed"} {
		cases = append(cases, plantest.Named(t, name))
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			t.Parallel()
			data := c.JSON(t)
			path, all := approveAll(t, planOf(t, data)), leaves(t, data)
			random := rand.New(rand.NewPCG(3, 4))
			for _, i := range random.Perm(len(all))[:min(len(all), *mutations)] {
				l := all[i]
				d := open(t, planOf(t, l.mutate(data)), path, ana)
				// An edit to a change must not even pass for a carried approval.
				lenient := review.CheckOptions{AcceptCarried: !strings.HasPrefix(l.pointer, "/variables") && !strings.Contains(l.pointer, "provider_config/")}
				if len(d.Check(lenient)) == 0 && !isCredential(l) {
					t.Errorf("the gate passes after an edit to %s", l.pointer)
				}
			}
		})
	}
}

// isCredential knows the provider settings that may rotate under an approval.
func isCredential(l leaf) bool {
	return strings.Contains(l.pointer, "/access_key/") || strings.Contains(l.pointer, "/secret_key/")
}

func TestAReviewOfTheFirstFormatStillOpens(t *testing.T) {
	path := filepath.Join(plantest.Reviewed(t).Dir, "planreview.jsonl")
	d := open(t, stack(t), path, "")
	if p := d.Progress(); p.Approved != 13 || p.Rejected != 1 || d.Warnings() != nil {
		t.Errorf("progress is %+v, with the warnings %v", p, d.Warnings())
	}
	d.expect("aws_iam_policy.chained", review.Rejected)
	if o := d.Overrides(); len(o) != 1 || o[0].By != ana || !slices.Equal(o[0].Lifted, []string{ben}) {
		t.Errorf("the overrides are %+v", o)
	}
	if notes := d.ChangeNotes(d.change(app)); len(notes) != 1 || notes[0].Text != "Two replicas,\none in each zone." {
		t.Errorf("the notes are %v", notes)
	}
	d = open(t, replanned(t), path, "")
	if p := d.Progress(); p.Carried != 12 || !slices.Equal(d.Differences(d.change(app)), []string{"input"}) {
		t.Errorf("after the re-plan, progress is %+v and %v differs", p, d.Differences(d.change(app)))
	}
}
