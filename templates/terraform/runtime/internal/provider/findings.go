package provider

import (
	"slices"

	"modsmith/internal/core"
)

// walk visits a value and all that it holds. It visits each field of an object, set or not.
func walk(shape *core.Field, value any, path core.Path, visit func(shape *core.Field, value any, path core.Path)) {
	visit(shape, value, path)
	for index, item := range core.AsList(value) {
		walk(shape.ItemShape(), item, path.With(index), visit)
	}
	if shape.Kind == core.Map {
		for _, key := range core.Keys(value) {
			walk(shape.ItemShape(), core.Entry(value, key), path.With(key), visit)
		}
	} else if core.AsObject(value) != nil {
		for _, field := range shape.Fields {
			walk(field, core.Entry(value, field.Name), path.With(field.Name), visit)
		}
	}
}

const deprecated = "deprecated"

// misuses finds the outputs and the deprecated fields that are configured. Terraform leaves both to the provider.
func misuses(root *core.Field, config core.Values) (problems []core.Problem) {
	walk(root, config, nil, func(shape *core.Field, value any, path core.Path) {
		isReported := func(problem core.Problem) bool { return !problem.Warning && path.HasPrefix(problem.Path) }
		switch {
		case value == nil || slices.ContainsFunc(problems, isReported):
		case shape.Output:
			problems = append(problems, core.Problem{Path: path, Message: "is an output, and cannot be configured"})
		case shape.Deprecation != "" && value != core.Unknown:
			problems = append(problems, core.Problem{Path: path, Code: deprecated, Message: "is deprecated. " + shape.Deprecation, Warning: true})
		}
	})
	return problems
}

// keptChoices finds omitted arguments whose values someone has chosen. Until the first apply, state cannot say whether
// the configuration had them, and resetting them on a guess would undo what was done by hand.
func keptChoices(root *core.Field, config, state core.Values) (problems []core.Problem) {
	walk(root, config, nil, func(shape *core.Field, value any, path core.Path) {
		if value != nil || shape.WhenOmitted != "keep" {
			return
		}
		held := path.In(state)
		if !core.IsZero(held) && (shape.Toggle != nil || (shape.ServerDefault != nil && !core.Equivalent(shape, shape.ServerDefault, held))) {
			message := "is not configured, and keeps the value that it had when this provider took the resource over. Set it to change it"
			problems = append(problems, core.Problem{Path: path, Message: message, Warning: true})
		}
	})
	return problems
}
