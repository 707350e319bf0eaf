package core

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"modsmith/hook"
)

func (f *Field) apiPath() string { return cmp.Or(f.APIPath, f.Name) }

// ReplyPath is where replies hold the field, from its parent's API object.
func (f *Field) ReplyPath() string { return cmp.Or(f.ReadPath, f.apiPath()) }

func (f *Field) isInBody() bool { return !f.Output && !f.URLOnly && !f.ClientSide && f.Toggle == nil }

// isVariant reports whether an API value is this field's alternative. A field that is none takes any value.
func (f *Field) isVariant(value any) bool {
	return every(slices.Collect(maps.Keys(f.Variant)), func(key string) bool { return TextOf(Entry(value, key)) == f.Variant[key] })
}

// converter goes between user values (keyed by field name) and API bodies. It keeps the first error,
// so that the walks above it need not pass errors along.
type converter struct {
	identity Identity
	err      error
}

func (c *converter) fail(err error) { c.err = cmp.Or(c.err, err) }

// CallHook runs a hook on copies, so that it cannot change what the runtime holds.
func CallHook(run hook.Func, value any, ctx hook.Context) (any, error) {
	siblings, _ := ParseJSON([]byte(JSON(ctx.Siblings)))
	ctx.Siblings, ctx.Identity = Copy(siblings), maps.Clone(ctx.Identity)
	result, err := run([]byte(JSON(value)), ctx)
	if err != nil {
		return nil, err
	}
	return ParseJSON(result)
}

func (c *converter) runHook(run hook.Func, label string, value any, siblings Values) any {
	result, err := CallHook(run, value, hook.Context{
		Project:  c.identity["project"],
		Location: cmp.Or(c.identity["location"], c.identity["region"], c.identity["zone"]),
		Identity: c.identity,
		Siblings: siblings,
	})
	if err != nil {
		c.fail(fmt.Errorf("%s: %w", label, err))
	}
	return result
}

func (c *converter) expandName(shape *Field, name string) string {
	isPath := strings.Contains(name, "/") && !shape.AllowSlashes
	if shape.NameFormat == "short" && isPath {
		return LastSegment(name)
	}
	if shape.NameFormat == "link" && shape.NamePattern != "" && isPath {
		link, err := completeLink(shape.NamePattern, name, c.identity)
		c.fail(err)
		return link
	}
	if shape.NameFormat == "short" || shape.NamePattern == "" || isPath || name == "" {
		return name
	}
	identity := Identity{}
	maps.Copy(identity, c.identity)
	identity[lastOf(VariablesOf(shape.NamePattern))] = name
	full, err := FillName(shape.NamePattern, identity)
	c.fail(err)
	return full
}

func (c *converter) expandValue(shape *Field, value any) any {
	text, isText := value.(string)
	switch {
	case shape.ToAPI != nil:
		made := c.compute("expanding "+cmp.Or(shape.Name, "an item"), shape.ToAPI, value, nil)
		if shape.Int64 && made != nil {
			return TextOf(made)
		}
		return made
	case shape.Kind == Object:
		return c.expandFields(shape.Fields, AsObject(value))
	case shape.Kind == List:
		return MapItems(value, func(item any) any { return c.expandValue(shape.ItemShape(), Or(item, ZeroOf(shape.ItemShape()))) })
	case shape.Kind == Map:
		return MapValues(value, func(item any, _ string) any { return c.expandValue(shape.ItemShape(), item) })
	case shape.Kind == JSONText && isText:
		parsed, _ := ParseJSON([]byte(text))
		return parsed
	case shape.Int64:
		return TextOf(value)
	case shape.NameFormat != "" && isText:
		return c.expandName(shape, text)
	}
	return asNumberOf(shape, value)
}

func (c *converter) expandField(field *Field, value any, siblings Values) any {
	if field.Expand != nil {
		return c.runHook(field.Expand, "expanding "+field.Name, value, siblings)
	}
	expanded := c.expandValue(field, value)
	for key, text := range field.Variant {
		object := Copy(expanded)
		object[key], expanded = text, object
	}
	return expanded
}

// expandFields sends an explicit false or 0, but no empty text, list or object unless the field says so.
func (c *converter) expandFields(fields []*Field, values Values) Values {
	body := Values{}
	for _, field := range fields {
		value := values[field.Name]
		if value == nil && field.WhenEmpty == "send" && field.Kind != Object && field.WhenOmitted != "keep" && field.EnumValues == nil {
			value = ZeroOf(field)
		}
		if value == nil || !field.isInBody() {
			continue
		}
		expanded := c.expandField(field, value, values)
		isEmpty := IsZero(expanded) && !isNumberOrBool(expanded)
		if expanded != nil && (!isEmpty || field.sendsEmpty() || field.Kind == JSONText) {
			// Two blocks may be halves of one object.
			if half := AsObject(GetPath(body, field.apiPath())); half != nil && AsObject(expanded) != nil {
				expanded = Overlay(half, AsObject(expanded))
			}
			SetPath(body, field.apiPath(), expanded)
		}
	}
	return body
}

// encode makes expanded fields the body of a create or update, before wrapping.
func (c *converter) encode(resource *Resource, body Values) Values {
	for _, path := range Keys(resource.BodyConstants) {
		SetPath(body, path, resource.BodyConstants[path])
	}
	if resource.Encoder != nil {
		return Copy(c.runHook(resource.Encoder, "encoding", body, nil))
	}
	return body
}

func (c *converter) flattenValue(shape *Field, value any) any {
	if shape.FromAPI != nil {
		return c.compute("flattening "+cmp.Or(shape.Name, "an item"), shape.FromAPI, value, nil)
	}
	switch shape.Kind {
	case Object:
		return c.flattenFields(shape.Fields, AsObject(value))
	case List:
		return MapItems(value, func(item any) any { return c.flattenValue(shape.ItemShape(), item) })
	case Map:
		return MapValues(value, func(item any, _ string) any { return c.flattenValue(shape.ItemShape(), item) })
	case JSONText:
		return JSON(value)
	case Integer, Double:
		if text, ok := value.(string); ok {
			value = ParseNumber(cmp.Or(text, "0"))
		}
		return asNumberOf(shape, value)
	case String:
		if shape.NameFormat == "short" {
			return LastSegment(TextOf(value))
		}
		return TextOf(value)
	}
	return value
}

func (c *converter) flattenField(field *Field, value any, siblings Values) any {
	if field.Flatten == nil {
		return c.flattenValue(field, value)
	}
	return c.runHook(field.Flatten, "flattening "+field.Name, value, siblings)
}

func (c *converter) flattenFields(fields []*Field, object Values) Values {
	values := Values{}
	for _, field := range fields {
		if field.URLOnly || field.ClientSide || field.Returned == "never" {
			continue
		}
		if toggle := field.Toggle; toggle != nil {
			values[field.Name] = slices.Contains(toggle.TrueWhen, TextOf(GetPath(object, toggle.ReadPath)))
		} else if value := GetPath(object, field.ReplyPath()); value != nil && field.isVariant(value) {
			Put(values, field.Name, c.flattenField(field, value, object))
		}
	}
	return values
}

// canonical is what a configured value would read back as, once hooks and expressions have had their way.
func (c *converter) canonical(field *Field, value any, siblings Values) any {
	if !field.isConverted() || ContainsUnknown(value) {
		return value
	}
	expanded := c.expandField(field, value, siblings)
	if expanded == nil {
		return nil
	}
	return c.flattenField(field, expanded, siblings)
}

func (c *converter) runDecoder(resource *Resource, live Values) Values {
	if resource.Decoder == nil {
		return live
	}
	return AsObject(c.runHook(resource.Decoder, "decoding", live, nil))
}

// Decode gives everything that an API object holds, as user values. Observe then picks what belongs in state.
func Decode(resource *Resource, live Values, identity Identity) (Values, error) {
	c := converter{identity: identity}
	values := c.flattenFields(resource.Fields, c.runDecoder(resource, live))
	for _, name := range resource.Identity {
		field := resource.Field(name)
		keepsReply := field != nil && (field.Flatten != nil || field.FromAPI != nil || field.Output)
		if value, known := identity[name]; known && (!keepsReply || values[name] == nil) {
			values[name] = variableValue(field, value)
		}
	}
	return values, c.err
}

// IdentityFromObject adds the URL variables that only an API object tells: the id that the server assigned,
// or all of a list item's. They come from its name where that is a whole path, and otherwise from the fields.
func IdentityFromObject(resource *Resource, object Values, known Identity) Identity {
	path := resource.NamePath()
	fromName := MatchTemplate(path, TextOf(object["name"]))
	identity := Identity{}
	maps.Copy(identity, known)
	for _, name := range resource.Identity {
		own := object["name"]
		if field := resource.Field(name); field != nil && field.Output && resource.Replies.orUsual().Plain {
			own = GetPath(object, field.ReplyPath())
		} else if field != nil {
			own = Or(GetPath(object, field.ReplyPath()), own)
		}
		value := TextOf(own)
		if !strings.Contains(path, "{{%"+name+"}}") {
			value = LastSegment(value)
		}
		if value = cmp.Or(known[name], fromName[name], value); value != "" {
			identity[name] = value
		}
	}
	return identity
}

// ObjectNamed is an API object that holds only this id.
func ObjectNamed(resource *Resource, id string) Values {
	object := Values{}
	if field := resource.Field(resource.IDName()); field != nil {
		SetPath(object, field.ReplyPath(), variableValue(field, id))
	}
	return object
}

func (f *Field) sendsEmpty() bool { return f.WhenEmpty != "" && f.WhenEmpty != "unset" }
