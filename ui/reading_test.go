package ui

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"planreview/analysis/report"
	"planreview/analysis/review"
	"planreview/ui/internal/text"
)

func TestACauseTellsWhatGoesBeforeWhatIsProbablyUnchanged(t *testing.T) {
	screen := open(t, fromCorpus(t, "seed-tag-cascade")).sees("Replaces 3", "Why", "Probably unchanged").screen()
	if why := strings.Index(screen, "Why"); strings.Index(screen, "Replaces 3") > why || why > strings.Index(screen, "Probably unchanged") {
		t.Errorf("out of order:\n%s", screen)
	}
}

func TestATriggerGetsTerserButStaysLabelled(t *testing.T) {
	c := &report.Change{CreateFirst: true, Triggers: []report.Trigger{{Path: "user_data", Inferred: true, Unknown: true}}}
	for width, want := range map[int]string{
		70: "user_data may force this (inferred, only unknown, creates first)",
		60: "user_data may force this (inferred, unknown, creates first)",
		45: "user_data may force this (inferred, unknown)",
	} {
		if got := triggerLine(c, width).String(); got != want {
			t.Errorf("in %d columns: %q, want %q", width, got, want)
		}
	}
}

func TestAModulePathGivesUpItsKeywordsBeforeItsNames(t *testing.T) {
	const module = `module.eks.module.module["module.a"]`
	for width, want := range map[int]string{40: module, 30: `…eks.module["module.a"]`, 13: `…["module.a"]`} {
		if got := modulePath(text.Plain, module, width).String(); got != want {
			t.Errorf("in %d columns: %q, want %q", width, got, want)
		}
	}
}

func TestADiffBlamesOnlyOtherCauses(t *testing.T) {
	demo(t).resize(200, 60).goTo(webGroup).sees("# due to: Newer AMI").misses("# due to: sessions")
}

func TestHarmlessNewObjectsDoNotStandBesideTheDangers(t *testing.T) {
	open(t, fromCorpus(t, "seed-eks18-tags")).resize(80, 24).sees("more in details").misses("aws_iam_instance_profile")
}

func TestASlowDiffLeavesTheKeysFreeAndShowsWhenItIsReady(t *testing.T) {
	r := analyze(t, planned(t, "demo"))
	slow, release := r.Groups[1].Changes[0], make(chan struct{})
	diff := slow.Diff
	slow.Diff = func(unfolded bool) []report.Line {
		<-release
		return diff(unfolded)
	}
	d := openAs(t, review.Options{}, r)
	press := func(key string) tea.Cmd {
		_, cmd := d.Update(keyNamed(key))
		return cmd
	}
	awaited := press("]")
	d.sees("Comparing the values…")
	press("?")
	d.sees("Help")
	press("esc")
	close(release)
	d.send(awaited()).misses("Comparing the values…").sees("image_id = ")
}

func TestUnitsByModuleStillShowTheirDangers(t *testing.T) {
	app, other := planned(t, "hazard-asg-tags"), planned(t, "hidden-edit")
	app.Unit, other.Unit = "app", "other"
	open(t, app, other).keys("m").sees("By module", "tags: may grow").misses("▸ ○ Root module")
}

func TestALikeFindingKeepsItsActionBesideALongAddress(t *testing.T) {
	open(t, fromCorpus(t, "seed-eks12-tags")).resize(80, 24).keys("!").sees("+ …eks-1.eks.aws_autoscaling_group")
}
