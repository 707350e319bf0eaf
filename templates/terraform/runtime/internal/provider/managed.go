package provider

import (
	"context"
	"slices"
	"strings"

	"modsmith/internal/core"
)

// Fields that the provider adds have names that no definition can use.
var (
	idField = &core.Field{Name: "@id", Attribute: "id", Kind: core.String, WhenOmitted: "keep", Description: "The id, which `import` takes too."}

	deletionPolicyField = &core.Field{
		Name: "@deletionPolicy", Attribute: "deletion_policy", Kind: core.String, WhenOmitted: "keep", EnumValues: deletionPolicies,
		Description: "What destroying does: `DELETE`, `PREVENT`, or `ABANDON`, which only forgets the resource.",
	}
)

const timeoutsName = "@timeouts"

// managed is a generated resource.
type managed struct {
	*Resource
	product  *Product
	typeName string
	view     func() *view
}

// view is the resource as Terraform sees it.
type view struct {
	// root has the resource's fields and those that the provider adds.
	root *core.Field
	// policy names the field that holds deletion_policy, if one does.
	policy string
	maps   []sharedMap
}

func (m *managed) root() *core.Field    { return m.view().root }
func (m *managed) schemaVersion() int64 { return m.SchemaVersion }

func (m *managed) buildView() *view {
	v := &view{root: m.Spec.Root()}
	v.root.Description, v.root.Deprecation = m.Description, m.deprecation("")
	for _, role := range []string{"labels", "annotations"} {
		if path := shallowest(m.Spec.Fields, role); path != "" {
			shared := newSharedMap(path, role)
			shared.isAttributed = m.product.Auth == nil && !m.Spec.ExcludeAttributionLabel
			v.maps, v.root.Fields = append(v.maps, shared), shared.withFormerCompanions(shared.withCompanions(v.root.Fields, path))
		}
	}
	// A configuration may give a limit for updates even where only Terraform's own arguments can change.
	steps := []*core.Field{text("create", ""), text("delete", ""), text("update", "")}
	timeouts := &core.Field{Name: timeoutsName, Attribute: "timeouts", Kind: singleBlock, ClientSide: true, Fields: steps}
	v.root.Fields = slices.Concat(v.root.Fields, []*core.Field{idField, timeouts})
	// A definition may have a deletion policy of its own.
	switch own := slices.IndexFunc(m.Spec.Fields, func(f *core.Field) bool { return attributeOf(f) == deletionPolicyField.Attribute }); {
	case own < 0:
		v.policy, v.root.Fields = deletionPolicyField.Name, append(v.root.Fields, deletionPolicyField)
	case m.Spec.Fields[own].ClientSide:
		v.policy = m.Spec.Fields[own].Name
	}
	return v
}

func (m *managed) validate(config core.Values) []core.Problem {
	withAdded := *m.Spec
	withAdded.Fields = m.root().Fields
	problems := core.Validate(&withAdded, config, spellIn)
	for _, step := range core.Keys(config[timeoutsName]) {
		if _, err := parseDuration("", core.Entry(config[timeoutsName], step)); err != nil {
			problems = append(problems, core.Problem{Path: core.Path{timeoutsName, step}, Message: strings.TrimSpace(err.Error())})
		}
	}
	rules := core.Filter(m.Spec.Rules, func(rule core.Rule) bool { return !rule.NeedsChanges() })
	return append(problems, core.CheckRules(m.Spec, rules, config, nil, spellIn(m.root()))...)
}

// stateOf gives the state for an API object. known is the earlier or the planned state, without unknowns.
func (m *managed) stateOf(live, known core.Values, identity core.Identity, unread bool) (core.Values, error) {
	current, err := core.Decode(m.Spec, live, identity)
	if err != nil {
		return nil, err
	}
	if unread {
		known = core.Overlay(adoptable(m.Spec.Fields, current), known)
	}
	tracked := core.Copy(withoutOutputs(m.Spec.Root(), known))
	for _, shared := range m.view().maps {
		shared.track(tracked, known)
	}
	state, err := core.Observe(m.Spec, current, tracked, identity)
	if err != nil {
		return nil, err
	}
	for _, shared := range m.view().maps {
		shared.split(state, known, current)
	}
	core.Put(state, timeoutsName, known[timeoutsName])
	core.Put(state, deletionPolicyField.Name, known[deletionPolicyField.Name])
	state[idField.Name], err = core.FillName(m.Spec.IDFormat, identity)
	return state, err
}

func (m *managed) read(ctx context.Context, s *settings, current instance) (instance, error) {
	identity, err := m.identityIn(current.state, s.defaults)
	if err != nil {
		return instance{}, err
	}
	live, err := m.remoteWith(s, identity, current.state).Read(ctx)
	if live == nil {
		return instance{}, err
	}
	record := current.record
	state, err := m.stateOf(live, current.state, identity, record.Unread)
	if err != nil {
		return instance{}, err
	}
	// A new default that keeps resources holds at once, since a destroy has no apply before it.
	policy := state[deletionPolicyField.Name]
	if policy == nil || (policy == "DELETE" && record.Applied != nil && record.Applied[deletionPolicyField.Name] == nil) {
		state[deletionPolicyField.Name] = m.defaultPolicy(s)
	}
	record.Foreign = heldIn(record.Foreign, state)
	record.Unread, record.Unsplit = false, m.isUnsplit(current)
	record.Unsettled = m.Spec.FailedWhen.Holds(live) || (record.Unsettled && core.HealthOf(m.Spec, live, 0).State != core.Succeeded)
	if m.Spec.Ready != nil && core.WasEverReady(m.Spec.Ready, live) {
		for _, name := range record.Waived {
			state[name] = true
		}
		record.Waived = nil
	}
	if err := m.protection(s, state); err != nil {
		s.protected.Store(m.label(state), err)
	}
	return instance{state, record}, nil
}

// withoutOutputs drops what only the server sets. State holds zeros there, which would make an empty block look filled.
func withoutOutputs(shape *core.Field, value any) any {
	switch {
	case value == nil:
		return nil
	case shape.Kind == core.List && holdsObjects(shape):
		return core.MapItems(value, func(item any) any { return withoutOutputs(shape.Item, item) })
	case isKeyedSet(shape):
		return core.MapValues(value, func(item any, _ string) any { return withoutOutputs(shape.Item, item) })
	case shape.Kind != core.Object:
		return value
	}
	settable := core.Values{}
	for _, field := range shape.Fields {
		if !field.Output {
			core.Put(settable, field.Name, withoutOutputs(field, core.Entry(value, field.Name)))
		}
	}
	return settable
}
