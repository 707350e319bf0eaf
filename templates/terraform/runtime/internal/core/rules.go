package core

import (
	"fmt"
	"slices"
	"strings"
)

// Update is what rules may ask about an update.
type Update struct {
	Reconciliation
	Before Values
}

// CheckRules gives the broken rules. update is nil when creating, where every configured field counts as changed.
func CheckRules(resource *Resource, rules []Rule, config Values, update *Update, spell Speller) (problems []Problem) {
	changed := func(path string) any {
		field, value := resource.Field(path), ValueAt(config, path)
		switch {
		case value == Unknown || (update != nil && ContainsUnknown(value)):
			return Unknown
		case update != nil:
			return slices.ContainsFunc(update.Changes, func(change Change) bool { return overlaps(change.Path.String(), path) })
		}
		return field != nil && isConfigured(field, value)
	}
	for _, rule := range rules {
		if waiver := config[rule.OptOut]; waiver == true || waiver == Unknown {
			continue
		}
		variables := Values{"self": config}
		if rule.Needs == "oldSelf" {
			if update == nil || len(update.Changes) == 0 {
				continue
			}
			// An omitted field would read as zero beside the value that the server chose for it.
			variables = Values{"self": update.Desired, "oldSelf": update.Before}
		}
		problem := Problem{Code: "rule:" + rule.Name, Message: rule.Message, Warning: rule.Warning}
		if holds, err := Evaluate(rule.Assert, variables, changed); err != nil {
			problem.Message = fmt.Sprintf("A rule cannot be judged: %s.", err)
		} else if holds != false {
			continue
		}
		if rule.OptOut != "" {
			problem.Message += fmt.Sprintf(" To go ahead anyway, set %s to true.", spell(rule.OptOut))
		}
		for _, step := range strings.FieldsFunc(rule.Field, func(r rune) bool { return r == '.' }) {
			problem.Path = append(problem.Path, step)
		}
		problems = append(problems, problem)
	}
	return problems
}

// NeedsChanges reports whether the rule can be judged only against the live resource.
func (r Rule) NeedsChanges() bool { return r.Needs != "" }

func overlaps(a, b string) bool {
	return strings.HasPrefix(a+".", b+".") || strings.HasPrefix(b+".", a+".")
}
