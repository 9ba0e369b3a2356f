package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"planreview/analysis/report"
	"planreview/analysis/review"
)

type approval struct {
	decision
	all, carried, same bool
}

func newApproveCommand(a *app) *cobra.Command {
	var flags approval
	cmd := &cobra.Command{
		Use:   "approve (--select S | --all | --carried | --same) [-m TEXT] [PLAN...]",
		Short: "Approve changes",
		Long: `Approve changes exactly as the plan shows them. A change that differs in a later
plan is stale, and needs approving again. Someone else's rejection still stands.`,
		Example: `  planreview approve --select module.network plan.json
  planreview approve --select 3fa9c1 -m "Rolls the nodes, one at a time." plan.json
  planreview approve --carried plan.json
  planreview approve --same --against staging.json prod.json`,
		DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			r, selection, err := flags.choose(a, cmd, args)
			if err != nil {
				return err
			}
			// A script that approves whatever there is must not fail where there is nothing.
			if len(flags.selectors) == 0 && len(selection.Stamped()) == 0 {
				a.printLine("There is nothing to approve.")
				return nil
			}
			if err := a.while("Saving the review", func() error { return r.Approve(selection, flags.message) }); err != nil {
				return err
			}
			a.warnOfRejections(r, selection)
			defer a.nameOtherCauses(selection)
			return a.confirm(r, "Approved "+countChanges(selection), nil)
		},
	}
	flags.addFlags(cmd, "add a note of `TEXT`, which answers the changes' findings")
	cmd.Flags().BoolVar(&flags.all, "all", false, "approve every change")
	cmd.Flags().BoolVar(&flags.carried, "carried", false, "confirm the approvals that are carried over from an earlier plan")
	cmd.Flags().BoolVar(&flags.same, "same", false, "approve the changes that are the same in the plan named by --against")
	return cmd
}

func (f *approval) choose(a *app, cmd *cobra.Command, args []string) (*review.Review, review.Selection, error) {
	choices := slices.DeleteFunc([]bool{len(f.selectors) > 0, f.all, f.carried, f.same}, func(isChosen bool) bool { return !isChosen })
	switch {
	case len(choices) != 1:
		return nil, review.Selection{}, errors.New("approve needs exactly one of --select, --all, --carried and --same\nSee: planreview approve --help")
	case len(f.selectors) > 0:
		return f.open(a, cmd, args)
	case f.same && a.against == "":
		return nil, review.Selection{}, errors.New("--same needs the other plan: add --against PLAN")
	}
	l, err := a.open(cmd, args)
	switch {
	case err != nil:
		return nil, review.Selection{}, err
	case f.same:
		return l.review, l.review.Same(), nil
	case f.carried:
		return l.review, l.review.Carried(), nil
	}
	return l.review, l.review.All(), nil
}

// nameOtherCauses tells of the edits that an approval takes along: a change is
// approved whole, also where several causes touch it.
func (a *app) nameOtherCauses(selection review.Selection) {
	changes, isChosen := selection.Stamped(), map[*report.Group]bool{}
	for _, c := range changes {
		isChosen[c.Group] = true
	}
	var others []*report.Group
	for _, c := range changes {
		for _, g := range c.AlsoGroups {
			if !isChosen[g] && !slices.Contains(selection.Groups, g) {
				isChosen[g], others = true, append(others, g)
			}
		}
	}
	for _, family := range report.Families(others) {
		where := ""
		if family[0].Unit.Name != "" {
			where = ", in " + strings.Join(family.Units(), ", ")
		}
		a.printLine("This also approves edits due to: %s%s", family[0].Title, where)
	}
}
