package provider

import (
	"slices"

	"modsmith/internal/core"
)

// planner turns a merge into a planned state by editing the prior state only where there is a change. That keeps
// plans small, and keeps a plan made with unknown values true of the one that Terraform makes again to apply.
type planner struct {
	changes  []core.Change
	identity core.Identity
	// defaultOf gives what is sent for an omitted field.
	defaultOf func(field *core.Field) any
	// writes says that the server will get a request.
	writes bool
	// applied is the configuration last applied, if we applied one. State then leaves out the server's defaults.
	applied core.Values
	// creates says that what the server will choose is unknown. An update plans it as unset instead: one unknown
	// attribute makes all of try(resource) unknown, which replaces whatever takes its name from there.
	creates bool
}

// sides are one place in the configuration, the prior state and the merge's result.
type sides struct {
	path                   core.Path
	wanted, prior, desired any
}

func (s sides) at(key string) sides {
	return sides{s.path.With(key), core.Entry(s.wanted, key), core.Entry(s.prior, key), core.Entry(s.desired, key)}
}

func (p planner) changesWithin(path core.Path) bool {
	return slices.ContainsFunc(p.changes, func(change core.Change) bool { return change.Path.HasPrefix(path) })
}

func (p planner) changesAt(path core.Path) bool {
	return slices.ContainsFunc(p.changes, func(change core.Change) bool { return slices.Equal(change.Path, path) })
}

func (p planner) isNewlyConfigured(s sides) bool {
	return p.applied != nil && !core.DeepEqual(s.path.In(p.applied), s.wanted)
}

func (p planner) newObject(shape *core.Field, wanted any) core.Values {
	planned := core.Values{}
	for _, field := range shape.Fields {
		core.Put(planned, field.Name, p.newValue(field, core.Entry(wanted, field.Name)))
	}
	return planned
}

// newValue plans a value that owes nothing to the prior state.
func (p planner) newValue(shape *core.Field, wanted any) any {
	switch {
	case wanted == core.Unknown || (shape.Output && p.creates):
		return core.Unknown
	case shape.Output:
		return nil
	case wanted == nil && p.defaultOf(shape) != nil:
		return p.defaultOf(shape)
	case wanted == nil && p.creates && (isComputed(shape) || shape.Implied):
		return core.Unknown
	case wanted == nil && !shape.Implied:
		return nil
	case shape.Kind == core.Object:
		return p.newObject(shape, wanted)
	case shape.Kind == core.List && holdsObjects(shape):
		return core.MapItems(wanted, func(item any) any { return p.newValue(shape.Item, item) })
	case isKeyedSet(shape):
		return core.MapValues(wanted, func(item any, _ string) any { return p.newValue(shape.Item, item) })
	}
	return wanted
}

func (p planner) object(shape *core.Field, s sides) core.Values {
	planned := core.Values{}
	for _, field := range shape.Fields {
		core.Put(planned, field.Name, p.field(field, s.at(field.Name)))
	}
	return planned
}

func (p planner) field(field *core.Field, s sides) any {
	switch {
	case field.Output:
		return p.output(field, s.prior)
	case field.ClientSide:
		if wanted := core.Or(s.wanted, field.DefaultValue); !core.Equivalent(field, wanted, s.prior) {
			return wanted
		}
		return s.prior
	case s.prior == nil && s.wanted != nil && (p.isNewlyConfigured(s) || field.Returned == "never" || field.URLOnly):
		// State cannot tell whether the server agrees, so let the apply look.
		return p.newValue(field, s.wanted)
	case s.wanted == nil && field.Toggle != nil && p.changesAt(s.path):
		return s.desired
	}
	return p.value(field, s)
}

func (p planner) output(field *core.Field, prior any) any {
	switch {
	case !p.writes:
		return prior
	case field.ChangesOnUpdate:
		return core.Unknown
	case field.Kind == core.Object && prior != nil:
		planned := core.Values{}
		for _, child := range field.Fields {
			core.Put(planned, child.Name, p.output(child, core.Entry(prior, child.Name)))
		}
		return planned
	}
	return prior
}

func (p planner) value(shape *core.Field, s sides) any {
	isKeptList := shape.Kind == core.List && len(core.AsList(s.wanted)) > 0
	switch {
	case s.wanted == core.Unknown || (p.changesAt(s.path) && !isKeptList):
		return p.newValue(shape, s.wanted)
	case s.prior == nil && p.changesWithin(s.path):
		return p.newValue(shape, s.wanted)
	case s.prior == nil:
		return nil
	case shape.Kind == core.Object:
		return p.object(shape, s)
	case shape.Kind == core.Map:
		return p.entries(shape, s)
	case isKeptList:
		return p.items(shape, s)
	}
	return s.prior
}

func (p planner) entries(shape *core.Field, s sides) core.Values {
	planned := core.Values{}
	for _, key := range slices.Concat(core.Keys(s.prior), core.Keys(s.wanted)) {
		core.Put(planned, key, p.value(shape.ItemShape(), s.at(key)))
	}
	return planned
}

func (p planner) items(shape *core.Field, s sides) any {
	wanted, prior, desired := core.AsList(s.wanted), core.AsList(s.prior), core.AsList(s.desired)
	// The merge has said which items differ; in a set without a key, the rest are found by their values.
	if shape.Unordered && shape.ListKey == "" && !p.changesWithin(s.path) {
		return prior
	} else if shape.Unordered && shape.ListKey == "" {
		return p.newValue(shape, wanted)
	}
	pairs := core.PairItems(shape, wanted, prior, core.DeepEqual)
	// While no item comes or goes, each keeps its place.
	inPlace := !p.changesAt(s.path) && !slices.Contains(pairs, -1)
	planned := make([]any, len(wanted))
	if inPlace {
		planned = slices.Clone(prior)
	}
	for position, index := range pairs {
		item := sides{path: s.path.With(position), wanted: wanted[position]}
		if index >= 0 {
			item.prior = prior[index]
		}
		if position < len(desired) {
			item.desired = desired[position]
		}
		if inPlace {
			position = index
		}
		planned[position] = p.value(shape.ItemShape(), item)
	}
	return planned
}

// withoutUnknowns drops what a plan left open.
func withoutUnknowns(value any) any {
	switch {
	case value == core.Unknown:
		return nil
	case core.AsObject(value) != nil:
		return core.MapValues(value, func(item any, _ string) any { return withoutUnknowns(item) })
	case core.AsList(value) != nil:
		return core.MapItems(value, withoutUnknowns)
	}
	return value
}
