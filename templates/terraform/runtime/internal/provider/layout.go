package provider

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"modsmith/internal/core"
)

// This file converts between Terraform's layout (attribute names, objects as lists of one, maps of objects
// as sets) and the runtime's values, which are keyed by field name.

// singleBlock is the kind of a block that Terraform holds as an object, not as a list of one.
const singleBlock core.Kind = "single"

func attributeOf(field *core.Field) string { return cmp.Or(field.Attribute, field.Name) }

func holdsObjects(shape *core.Field) bool { return shape.Item != nil && shape.Item.Kind == core.Object }

func isBlock(field *core.Field) bool {
	return !field.Output && (field.Kind == core.Object || field.Kind == singleBlock || holdsObjects(field))
}

func isKeyedSet(shape *core.Field) bool { return shape.Kind == core.Map && holdsObjects(shape) }

// isComputed reports whether the field may get a value that is not known when planning.
func isComputed(field *core.Field) bool {
	return field.Output || (!field.Required && (field.WhenOmitted == "keep" || field.Computed || field.Fallback != "" || field.DefaultFrom != nil))
}

func readFields(fields []*core.Field, raw any) core.Values {
	if core.AsObject(raw) == nil {
		return nil
	}
	values := core.Values{}
	for _, field := range fields {
		value := core.Entry(raw, attributeOf(field))
		if list := core.AsList(value); list != nil && len(list) == 0 && (field.Kind == core.Object || isBlock(field)) {
			continue
		} else if list != nil && field.Kind == core.Object {
			value = list[0]
		}
		if !field.Hidden || field.Former {
			core.Put(values, field.Name, readValue(field, value))
		}
	}
	return values
}

func readValue(shape *core.Field, raw any) any {
	text, isText := raw.(string)
	switch {
	case raw == nil || raw == core.Unknown:
		return raw
	case shape.Kind == core.Object || shape.Kind == singleBlock:
		return core.Copy(readFields(shape.Fields, raw))
	case isKeyedSet(shape):
		entries := core.Values{}
		for _, block := range core.AsList(raw) {
			key := core.Entry(block, shape.KeyName)
			if block == core.Unknown || key == core.Unknown {
				return core.Unknown
			}
			entries[core.TextOf(key)] = readValue(shape.Item, block)
		}
		return entries
	case shape.Kind == core.List:
		return core.MapItems(raw, func(item any) any { return readValue(shape.ItemShape(), item) })
	case shape.Kind == core.Map:
		return core.MapValues(raw, func(item any, _ string) any { return readValue(shape.ItemShape(), item) })
	case isText && (shape.Kind == core.Integer || shape.Kind == core.Double):
		return core.ParseNumber(text)
	}
	return raw
}

// writeFields gives every attribute. An absent output is zero, not null, so that expressions can use it.
func writeFields(fields []*core.Field, values any, inOutput bool) core.Values {
	raw := make(core.Values, len(fields))
	for _, field := range fields {
		if field.Hidden {
			continue
		}
		value, isOutput := core.Entry(values, field.Name), inOutput || field.Output
		switch {
		case value == nil && field.Kind != singleBlock && (field.Kind == core.Object || holdsObjects(field)):
			value = []any{}
		case value == nil && isOutput:
			value = core.ZeroOf(field)
		case value != core.Unknown && field.Kind == core.Object:
			value = []any{writeValue(field, value, isOutput)}
		default:
			value = writeValue(field, value, isOutput)
		}
		raw[attributeOf(field)] = value
	}
	return raw
}

// writeValue always gives the schema's type, whatever a server or a hook returned.
func writeValue(shape *core.Field, value any, inOutput bool) any {
	switch {
	case value == nil || value == core.Unknown:
		return value
	case shape.Kind == core.Object || shape.Kind == singleBlock:
		return writeFields(shape.Fields, value, inOutput)
	case isKeyedSet(shape):
		blocks := []any{}
		for _, key := range core.Keys(value) {
			block := writeFields(shape.Item.Fields, core.Entry(value, key), inOutput)
			block[shape.KeyName] = key
			blocks = append(blocks, block)
		}
		return blocks
	case shape.Kind == core.List:
		return core.MapItems(value, func(item any) any { return writeValue(shape.ItemShape(), item, inOutput) })
	case shape.Kind == core.Map:
		return core.MapValues(value, func(item any, _ string) any { return writeValue(shape.ItemShape(), item, inOutput) })
	case shape.Kind == core.Boolean:
		return value == true || value == "true"
	case shape.Kind == core.Integer || shape.Kind == core.Double:
		number := core.ParseNumber(core.TextOf(value))
		if _, isText := number.(string); isText {
			return nil
		}
		return number
	}
	return core.TextOf(value)
}

// locate spells a path as users write it, and gives as much of it as Terraform can point at.
func locate(fields []*core.Field, path core.Path) (spelt string, pointer *tftypes.AttributePath) {
	shape, pointer, inSet := &core.Field{Kind: singleBlock, Fields: fields}, tftypes.NewAttributePath(), false
	var steps []string
	for _, step := range path {
		next, text := pointer, core.Path{step}.String()
		if index, isIndex := step.(int); isIndex || shape.Kind == core.Map {
			if inSet = inSet || shape.IsSet || isKeyedSet(shape); isIndex {
				next = next.WithElementKeyInt(index)
			} else {
				next = next.WithElementKeyString(text)
			}
			shape = shape.ItemShape()
		} else if field := core.FieldAt(shape.Fields, text); field != nil {
			if shape.Kind == core.Object && shape.Name != "" {
				next = next.WithElementKeyInt(0)
			}
			shape, text = field, attributeOf(field)
			next = next.WithAttributeName(text)
		}
		if steps = append(steps, text); !inSet {
			pointer = next
		}
	}
	return strings.Join(steps, "."), pointer
}

func spellIn(owner *core.Field) core.Speller {
	return func(dotted string) string {
		spelt, _ := locate(owner.Fields, core.PathOf(dotted))
		return spelt
	}
}

// repeatedKeys finds blocks that share a key, which would otherwise hide each other.
func repeatedKeys(fields []*core.Field, raw any) (problems []core.Problem) {
	for _, field := range core.Filter(fields, isBlock) {
		var seen []any
		for _, block := range core.AsList(core.Entry(raw, attributeOf(field))) {
			if key := core.Entry(block, field.KeyName); isKeyedSet(field) && key != nil && key != core.Unknown {
				if slices.Contains(seen, key) {
					message := "has more than one " + attributeOf(field) + " block whose " + field.KeyName + " is " + core.JSON(key)
					problems = append(problems, core.Problem{Code: "duplicate", Message: message})
				}
				seen = append(seen, key)
			}
			problems = append(problems, repeatedKeys(cmp.Or(field.Item, field).Fields, block)...)
		}
	}
	return problems
}
