package core

import "slices"

// reading picks what belongs in state: the live values that are the user's business, in the user's spelling.
type reading struct {
	scope
	// adopting says that nothing is known of the configuration, so every key of a shared map may be the user's.
	adopting bool
}

// Observe gives the state for live values. known is the configuration just applied, or the earlier state, or nil.
func Observe(resource *Resource, current, known Values, identity Identity) (Values, error) {
	r := reading{scope{&converter{identity: identity}, current}, known == nil}
	state := r.fields(resource.Fields, current, known)
	for _, name := range resource.Identity {
		// The identity came from the known values, so they name this resource however they are spelt.
		written, field := TextOf(known[name]), resource.Field(name)
		if written != "" && !field.Output && LastSegment(written) == LastSegment(TextOf(state[name])) {
			state[name] = variableValue(field, written)
		}
	}
	return state, r.err
}

// adopt gives a live value as it should be sent back when nobody has configured it.
func (s scope) adopt(field *Field, held any) any {
	if held == nil {
		return nil
	}
	return reading{s, true}.field(field, held, nil, nil)
}

func (r reading) fields(fields []*Field, held, known any) Values {
	state := Values{}
	for _, field := range fields {
		Put(state, field.Name, r.field(field, Entry(held, field.Name), Entry(known, field.Name), AsObject(known)))
	}
	return state
}

func (r reading) field(field *Field, held, known any, siblings Values) any {
	if field.Output {
		return held
	}
	unread := field.ClientSide || field.Returned == "never" || (field.URLOnly && held == nil)
	if unread || ((field.Returned == "unless_empty" || field.Trigger) && IsEmptyReply(field, held)) {
		return Or(known, field.DefaultValue)
	}
	if sent := Or(known, field.DefaultValue); held == nil && sent != nil && field.isExpandedByRule() {
		if r.agreesWithAbsence(field, sent) {
			return sent
		}
		return nil
	}
	if known == nil {
		return r.unconfigured(field, held)
	}
	if held == nil && field.tellsNull() {
		return nil
	}
	if IsZero(known) && field.Kind != Object && field.WhenEmpty != "value" {
		meansUnset := field.WhenEmpty == "unset" || !isNumberOrBool(known)
		if meansUnset && (field.WhenOmitted != "" || r.isServerDefault(field, held)) {
			return known
		}
	}
	expected := r.canonical(field, known, siblings)
	if seen := r.value(field, held, expected); !DeepEqual(seen, expected) && !r.isSameByRule(field, known, seen) {
		return seen
	}
	return known
}

func (r reading) unconfigured(field *Field, held any) any {
	hasDefault := field.WhenOmitted == "keep" || field.DefaultValue != nil
	if held == nil || field.WhenOmitted == "ignore" || (!hasDefault && r.isServerDefault(field, held)) {
		return nil
	}
	if sent := lastDefaultOf(field, r.current); field.DefaultFrom != nil && !IsZero(sent) && Equivalent(field, sent, held) {
		return sent
	}
	seen := r.value(field, held, nil)
	if field.Kind == Object {
		worthKeeping := field.WhenOmitted == "keep" || field.Implied || r.adopting
		if field.WhenEmpty == "keep" || r.holdsUserValue(field, held) || (worthKeeping && !IsZero(seen)) {
			return seen
		}
		return nil
	}
	if (r.adopting && field.ZeroCounts()) || (field.WhenEmpty == "value" && r.holdsUserValue(field, held)) {
		return seen
	}
	if IsEmptyReply(field, seen) && (field.Kind == List || field.Kind == Map || !hasDefault) {
		return nil
	}
	return seen
}

func (r reading) value(shape *Field, held, known any) any {
	switch shape.Kind {
	case Object:
		seen := r.fields(shape.Fields, held, known)
		if held == nil && (shape.WhenEmpty == "keep" || (IsZero(seen) && !IsZero(known))) {
			return nil
		}
		return seen
	case List:
		return r.list(shape, AsList(held), AsList(known))
	case Map:
		return MapValues(held, func(value any, key string) any {
			earlier := Entry(known, key)
			if earlier == nil && ((shape.Shared && !r.adopting) || IsServerEntry(shape, key, value)) {
				return nil
			}
			return r.value(shape.ItemShape(), value, earlier)
		})
	}
	if known != nil && equivalentIn(r.identity, shape, known, held) {
		return known
	}
	return held
}

func (r reading) list(shape *Field, held, known []any) []any {
	read := func(value, earlier any) any { return Or(r.value(shape.ItemShape(), value, earlier), value) }
	pairs := PairItems(shape, known, held, func(earlier, value any) bool { return isSubset(earlier, read(value, earlier)) })
	seen := []any{}
	for position, index := range pairs {
		if index >= 0 {
			seen = append(seen, read(held[index], known[position]))
		}
	}
	for index, value := range held {
		if !slices.Contains(pairs, index) && !IsServerItem(shape, value) {
			seen = append(seen, read(value, nil))
		}
	}
	return seen
}

func isSubset(part, whole any) bool {
	if AsObject(part) == nil {
		return DeepEqual(part, whole)
	}
	return every(Keys(part), func(key string) bool { return Entry(part, key) == nil || isSubset(Entry(part, key), Entry(whole, key)) })
}
