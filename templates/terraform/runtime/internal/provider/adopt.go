package provider

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"modsmith/internal/core"
)

// withClientDefaults fills in what no read can, such as a protection that the state's writer did not know.
func withClientDefaults(fields []*core.Field, state core.Values) core.Values {
	for _, field := range fields {
		if field.ClientSide && state != nil {
			core.Put(state, field.Name, core.Or(state[field.Name], field.DefaultValue))
		}
	}
	return state
}

// adopted is the state of an import or a move. The refresh that follows reads the rest.
func (m *managed) adopted(identity core.Identity, state core.Values) (instance, error) {
	for _, field := range m.Spec.Fields {
		if value, identifies := identity[field.Name]; identifies {
			state[field.Name] = readValue(field, value)
		}
	}
	id, err := core.FillName(m.Spec.IDFormat, identity)
	state[idField.Name] = id
	return instance{withClientDefaults(m.Spec.Fields, state), record{Adopted: true, Unread: true}}, err
}

func (m *managed) adopt(s *settings, id string) (instance, error) {
	identity, err := core.ParseImportID(m.Spec, strings.TrimSpace(id), s.defaults, m.Spec.ImportFormats)
	if err != nil {
		return instance{}, err
	}
	if err := checkIdentity(m.Spec, identity); err != nil {
		return instance{}, err
	}
	return m.imported(s, identity)
}

// imported leaves out of state what is only a guess from the provider's defaults.
func (m *managed) imported(s *settings, identity core.Identity) (instance, error) {
	for _, field := range core.Filter(m.Spec.Fields, m.isAmbientExtra) {
		if identity[field.Name] == core.FallbackOf(field, s.defaults) {
			delete(identity, field.Name)
		}
	}
	return m.adopted(identity, core.Values{})
}

// checkIdentity catches an id whose parts are in the wrong order, which the server would answer with a bare 403.
func checkIdentity(spec *core.Resource, identity core.Identity) error {
	ambient := core.Filter(spec.Fields, func(field *core.Field) bool { return identity[field.Name] != "" && field.Name != spec.IDName() })
	for _, field := range core.Filter(ambient, func(field *core.Field) bool { return field.Kind == core.String }) {
		for _, problem := range core.Validate(&core.Resource{Fields: []*core.Field{field}}, identityValues(identity), spellIn) {
			return errors.New(attributeOf(field) + ` "` + identity[field.Name] + `" ` + problem.Message + "; use an id like " + spec.IDFormat)
		}
	}
	if looksLikeLocation.MatchString(identity["project"]) {
		return errors.New(`"` + identity["project"] + `" is a location, not a project; use an id like ` + spec.IDFormat)
	}
	return nil
}

func (m *managed) adoptByIdentity(s *settings, values core.Values) (instance, error) {
	identity, err := core.ResolveIdentity(m.Spec, values, s.defaults)
	if err != nil {
		// An identity in another provider's form may hold the whole path.
		for _, name := range core.Keys(values) {
			if path := core.TextOf(values[name]); !slices.Contains(m.Spec.Identity, name) && strings.Contains(path, "/") {
				return m.adopt(s, path)
			}
		}
		return instance{}, err
	}
	return m.imported(s, identity)
}

func (m *managed) moveFrom(source string) (Move, error) {
	index := slices.IndexFunc(m.MovedFrom, func(move Move) bool { return move.Type == source })
	if index < 0 {
		return Move{}, errors.New("these two types do not stand for the same thing on the server")
	}
	return m.MovedFrom[index], nil
}

func (m *managed) move(source string, raw core.Values) (instance, error) {
	move, err := m.moveFrom(source)
	if err != nil {
		return instance{}, err
	}
	renamed := core.Values{}
	for _, field := range m.root().Fields {
		path, declared := move.Attributes[attributeOf(field)]
		if !declared && (field.ClientSide || field == deletionPolicyField || slices.Contains(m.Spec.Identity, field.Name)) {
			path = attributeOf(field)
		}
		renamed[attributeOf(field)] = attributeAt(raw, path)
	}
	state := readFields(m.root().Fields, renamed)
	identity, err := core.ResolveIdentity(m.Spec, state, nil)
	if err != nil {
		return instance{}, err
	}
	moved, err := m.adopted(identity, state)
	moved.record.Foreign = foreignIn(move, raw)
	return moved, err
}

// attributeAt follows a dotted path through stored state, in which a block is a list of one.
func attributeAt(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		if blocks := core.AsList(value); len(blocks) > 0 {
			value = blocks[0]
		}
		value = core.Entry(value, step)
	}
	return value
}

// adoptable is all of a live value that a configuration could hold, so that one which spells out the server's
// defaults plans no change. Labels stay out: state says which of them are ours, and an import cannot know.
func adoptable(fields []*core.Field, live any) core.Values {
	values := core.Values{}
	for _, field := range fields {
		value := core.Entry(live, field.Name)
		if value == nil || field.Output || field.Role != "" || field.DefaultFrom != nil {
			continue
		}
		if value = adoptableValue(field, value); field.WhenEmpty == "keep" || field.ZeroCounts() || !core.IsEmptyReply(field, value) {
			values[field.Name] = value
		}
	}
	return values
}

func adoptableValue(shape *core.Field, value any) any {
	switch shape.Kind {
	case core.Object:
		return adoptable(shape.Fields, value)
	case core.List:
		return core.MapItems(value, func(item any) any { return adoptableValue(shape.ItemShape(), item) })
	case core.Map:
		// Where the server reserves keys, what it adds could not be written in a configuration.
		reserves := slices.ContainsFunc(shape.Validations, func(rule core.Validation) bool { return rule.ForbiddenKeys != nil })
		return core.MapValues(value, func(item any, key string) any {
			if (reserves || shape.Shared) && core.IsServerEntry(shape, key, item) {
				return nil
			}
			return adoptableValue(shape.ItemShape(), item)
		})
	}
	return value
}

var looksLikeLocation = regexp.MustCompile(
	`^(africa|asia|australia|europe|me|northamerica|southamerica|us)-(central|north|south|east|west)(east|west)?\d+(-[a-z])?$`,
)
