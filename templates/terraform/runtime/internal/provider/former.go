package provider

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/core"
)

// Terraform sees every former name as a deprecated attribute, and state has a value under both names. So either may be
// written or referred to, and "terraform show", which upgrades nothing, still reads old state.

// deprecation is that of the resource, or of the IAM resource or data source whose name has this ending.
func (m *managed) deprecation(kind string) string {
	if m.Successor == "" {
		return m.Deprecation
	}
	return "Use " + m.Successor + kind + ` instead. A "moved" block takes a resource's state along.`
}

// withStandIns adds, to the URL variables that a data source or an IAM resource takes, the former names that they have.
func (m *managed) withStandIns(arguments []*core.Field) []*core.Field {
	all := slices.Clone(arguments)
	for _, standIn := range m.Spec.Fields {
		index := slices.IndexFunc(arguments, func(argument *core.Field) bool {
			return argument.Name == standIn.MovedTo && argument.Attribute == m.Spec.Field(argument.Name).Attribute
		})
		if index < 0 || slices.ContainsFunc(arguments, func(argument *core.Field) bool { return attributeOf(argument) == attributeOf(standIn) }) {
			continue
		}
		argument, former := *arguments[index], *standIn
		if argument.Renamed, former.Output = true, false; former.Convert == nil {
			former.Kind = core.String
		}
		all[index] = &argument
		all = append(all, &former)
	}
	return all
}

// withFormerCompanions gives the computed maps of labels or annotations the former places of the map that they are beside.
func (m sharedMap) withFormerCompanions(fields []*core.Field) []*core.Field {
	fields = slices.Clone(fields)
	for index, field := range fields {
		if field.IsHolder() && core.HasFormerNames(field.Fields) {
			holder := *field
			holder.Fields = m.withFormerCompanions(holder.Fields)
			fields[index] = &holder
		}
		if field.MovedTo != m.own || slices.ContainsFunc(fields, func(other *core.Field) bool { return other.Attribute == "effective_"+m.role }) {
			continue
		}
		for _, companion := range m.withCompanions(nil, field.Name) {
			companion.Former, companion.MovedTo = true, m.own+companion.Name[len(field.Name):]
			fields = append(fields, companion)
		}
	}
	return fields
}

// asWritten decodes a value with its former names. Whoever calls it has decoded the value before, and dealt with errors.
func asWritten(root *core.Field, value *tfprotov5.DynamicValue) core.Values {
	raw, _ := decodeWire(value)
	return readFields(root.Fields, raw)
}

// misnamings finds the outputs and deprecated fields that are configured, and values that differ between two names.
func misnamings(root *core.Field, written core.Values) (core.Values, []core.Problem) {
	config, clashes, err := core.Upgrade(root.Fields, written)
	problems := misuses(root, written)
	for _, clash := range clashes {
		current, _ := locate(root.Fields, clash.Current)
		problems = append(problems, core.Problem{Path: clash.Former, Message: "is a former name of " + current + ", which has another value; set only that"})
	}
	if err != nil {
		problems = append(problems, core.Problem{Code: "rule:", Message: err.Error()})
	}
	return config, problems
}

// ignoringClashes keeps the prior value where two names differ. Validation has passed, so ignore_changes has set one.
func ignoringClashes(root *core.Field, written, prior core.Values) (core.Values, error) {
	config, clashes, err := core.Upgrade(root.Fields, written)
	for _, clash := range clashes {
		last := len(clash.Current) - 1
		core.Put(core.AsObject(clash.Current[:last].In(config)), core.TextOf(clash.Current[last]), clash.Current.In(prior))
	}
	return config, err
}

// hideUnwritten makes a changed value unknown under the names that the configuration does not use. It may be a sensitive
// variable, which Terraform hides only where it was written. planned is changed in place.
func hideUnwritten(fields []*core.Field, planned, prior, written any) {
	names := map[string][]string{}
	var visit func(fields []*core.Field, prefix string)
	visit = func(fields []*core.Field, prefix string) {
		for _, field := range fields {
			path := prefix + core.FirstOf(field, fields).Name
			switch {
			case field.IsHolder():
				visit(field.Fields, path+".")
			case field.Former && !field.Output:
				names[field.MovedTo] = append(names[field.MovedTo], path)
			}
			if field.Item != nil && !field.Hidden {
				hideInItems(field, core.GetPath(planned, path), core.GetPath(prior, path), core.GetPath(written, path))
			}
		}
	}
	visit(fields, "")
	for current, former := range names {
		all := append(former, current)
		isWritten := func(path string) bool { return core.GetPath(written, path) != nil }
		for _, path := range all {
			value := core.GetPath(planned, path)
			if value != nil && !isWritten(path) && slices.ContainsFunc(all, isWritten) && !core.DeepEqual(value, core.GetPath(prior, path)) {
				replaceAt(core.AsObject(planned), path, core.Unknown)
			}
		}
	}
}

func hideInItems(shape *core.Field, planned, prior, written any) {
	if shape.Item == nil {
		hideUnwritten(shape.Fields, planned, prior, written)
		return
	}
	var steps []core.Path
	for index := range core.AsList(planned) {
		steps = append(steps, core.Path{index})
	}
	for _, key := range core.Keys(planned) {
		steps = append(steps, core.Path{key})
	}
	for _, step := range steps {
		hideInItems(shape.Item, step.In(planned), step.In(prior), step.In(written))
	}
}

// plannedValue encodes a plan. One that changes nothing is the prior state, whichever names that has.
func plannedValue(root *core.Field, planned, prior core.Values, request *tfprotov5.PlanResourceChangeRequest) *tfprotov5.DynamicValue {
	if planned == nil || !core.HasFormerNames(root.Fields) {
		return encode(root, planned)
	}
	planned, prior = unveiled(root, planned, nil), unveiled(root, prior, nil)
	before, written := asWritten(root, request.PriorState), asWritten(root, request.Config)
	shown := core.WithFormerNames(root.Fields, planned, before, written)
	if prior != nil && core.DeepEqual(shown, core.WithFormerNames(root.Fields, prior, before)) {
		return request.PriorState
	}
	// Two names share one list, in which each hides something else.
	shown = core.AsObject(deepCopy(shown))
	hideUnwritten(root.Fields, shown, before, written)
	return encodeWire(writeFields(root.Fields, shown, false))
}

func deepCopy(value any) any {
	if core.AsList(value) != nil {
		return core.MapItems(value, deepCopy)
	} else if core.AsObject(value) != nil {
		return core.MapValues(value, func(item any, _ string) any { return deepCopy(item) })
	}
	return value
}
