package core

import "slices"

// clearer adds to an update the values that clear removed fields, since a server that merges keeps what is omitted.
type clearer struct {
	*converter
	isPatch bool // the body is a JSON merge patch
}

var anyJSON = &Field{Kind: JSONText}

// Empty text is no enum value, time or JSON.
func (f *Field) hasZero() bool {
	return f.Kind != JSONText && f.EnumValues == nil && !slices.ContainsFunc(f.Validations, func(rule Validation) bool { return rule.Format != "" })
}

// clearingValue gives false where no value can say "choose again".
func (c clearer) clearingValue(field *Field, held any) (any, bool) {
	switch {
	case c.isPatch:
		return nil, true
	case field.ServerDefault != nil && field.Expand == nil:
		return c.expandValue(field, field.ServerDefault), true
	case field.WhenOmitted == "keep" && !field.Nullable:
		return nil, false
	case field.Nullable || field.WhenEmpty == "keep" || field.isConverted() || !field.hasZero():
		return nil, true
	case field.Kind != Object:
		return c.expandValue(field, ZeroOf(field)), true
	}
	return nonEmpty(c.withClears(field.Fields, nil, held, false)), true
}

// Only a merge patch merges maps, so only there is a removed key named.
func (c clearer) within(shape *Field, sent, held any) any {
	if AsObject(sent) != nil && shape.Kind == Object {
		return c.withClears(shape.Fields, AsObject(sent), held, false)
	}
	if AsObject(sent) == nil || !c.isPatch {
		return sent
	}
	item, patch := anyJSON, Copy(sent)
	if shape.Kind == Map && shape.ItemShape().ToAPI == nil {
		item = shape.ItemShape()
	}
	for key, was := range AsObject(held) {
		if own := patch[key]; own != nil {
			patch[key] = c.within(item, own, was)
		} else if was != nil && !IsServerEntry(shape, key, was) {
			patch[key] = nil
		}
	}
	return patch
}

// areChanged says that each of the fields differs, which a reply may not show.
func (c clearer) withClears(fields []*Field, sent Values, held any, areChanged bool) Values {
	body := Copy(sent)
	for _, field := range Filter(fields, (*Field).isInBody) {
		switch own, was := GetPath(sent, field.apiPath()), GetPath(held, field.ReplyPath()); {
		case !field.isVariant(Or(own, was)):
		case own != nil && (field.Expand != nil || field.ToAPI != nil || !field.isVariant(was)):
			SetPath(body, field.apiPath(), c.within(anyJSON, own, was))
		case own != nil:
			SetPath(body, field.apiPath(), c.within(field, own, was))
		case areChanged || (was != nil && field.WhenOmitted != "ignore"):
			if value, clears := c.clearingValue(field, was); clears && (areChanged || !DeepEqual(value, was)) {
				SetPath(body, field.apiPath(), value)
			}
		}
	}
	return body
}
