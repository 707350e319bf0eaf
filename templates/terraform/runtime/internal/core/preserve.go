package core

import (
	"slices"
	"strings"
)

// preserver adds to an update what the server holds and the definition does not know, which it would otherwise wipe.
type preserver struct {
	scope
	neverSent []string
	// known has each field at each place where the API has it. A path passes through a list, and has * for a map's key.
	known map[string][]*Field
}

// preserve adds to expanded fields all that the live object holds and no field stands for.
func (c *converter) preserve(resource *Resource, sent, live Values) Values {
	held := c.runDecoder(resource, live)
	p := preserver{scope{c, c.flattenFields(resource.Fields, held)}, resource.NeverSent, map[string][]*Field{}}
	p.index(resource.Root(), "")
	return p.object(resource.Root(), "", sent, held)
}

func (p preserver) index(shape *Field, prefix string) {
	if shape.Item != nil && shape.Kind == Map {
		p.index(shape.Item, prefix+"*.")
	} else if shape.Item != nil {
		p.index(shape.Item, prefix)
	}
	for _, field := range shape.Fields {
		places := []string{field.apiPath(), field.ReplyPath()}
		if field.Toggle != nil {
			places = append(places, field.Toggle.ReadPath)
		}
		for _, place := range places {
			path, _, _ := strings.Cut(prefix+place, "[")
			p.known[path] = append(p.known[path], field)
		}
		p.index(field, prefix+field.apiPath()+".")
	}
}

func (p preserver) leadsToField(path string) bool {
	for place := range p.known {
		if strings.HasPrefix(place, path+".") {
			return true
		}
	}
	return false
}

func (f *Field) holdsObjects() bool {
	return f.Kind == Object || (f.Item != nil && f.Item.holdsObjects())
}

// A hook makes its field's whole value, so nothing is added to that.
func (f *Field) isOpen() bool {
	return f.isInBody() && f.holdsObjects() && !f.isConverted() && f.ReadPath == ""
}

func (p preserver) object(owner *Field, prefix string, sent, held Values) Values {
	body := Copy(sent)
	var unknownObjects []string
	for key, value := range held {
		path := prefix + key
		isOpen := func(field *Field) bool { return field.isOpen() && field.isVariant(sent[key]) && field.isVariant(value) }
		switch open := Filter(p.known[path], isOpen); {
		case value == nil || p.isNeverSent(path):
		case len(open) > 0:
			Put(body, key, p.field(open[0], path, sent[key], value))
		case len(p.known[path]) > 0:
		case p.leadsToField(path):
			Put(body, key, p.unlessEmpty(&Field{Kind: Object}, path, sent[key], value))
		default:
			value = p.sendable(path, value)
			if Put(body, key, Or(sent[key], value)); AsObject(value) != nil {
				unknownObjects = append(unknownObjects, key)
			}
		}
	}
	if len(unknownObjects) == 1 && p.replacesUnknownChoice(owner, sent, held) {
		Put(body, unknownObjects[0], sent[unknownObjects[0]])
	}
	return body
}

func (p preserver) isNeverSent(path string) bool {
	return slices.ContainsFunc(p.neverSent, func(glob string) bool { return MatchesGlob(glob, path) })
}

// sendable gives an unknown value without what is never sent, or nil if that was all that it held.
func (p preserver) sendable(path string, value any) any {
	switch {
	case p.isNeverSent(path):
		return nil
	case AsList(value) != nil:
		return MapItems(value, func(item any) any {
			if AsObject(item) == nil {
				return p.sendable(path, item)
			}
			return Or(p.sendable(path, item), Values{})
		})
	case len(AsObject(value)) == 0:
		return value
	}
	left := Values{}
	for key, item := range AsObject(value) {
		if kept := p.sendable(path+"."+key, item); kept != nil || item == nil {
			left[key] = kept
		}
	}
	return nonEmpty(left)
}

// The server needs one of several fields and holds none that we know, so it holds one that we do not.
func (p preserver) replacesUnknownChoice(owner *Field, sent, held Values) bool {
	chooses := func(object Values, paths []string) bool {
		return slices.ContainsFunc(paths, func(path string) bool {
			value := ValueAt(p.flattenValue(owner, object), path)
			return AsObject(value) != nil || !IsZero(value)
		})
	}
	return slices.ContainsFunc(owner.Constraints, func(c Constraint) bool {
		return c.Kind == "exactly_one_of" && chooses(sent, c.Fields) && !chooses(held, c.Fields)
	})
}

func (p preserver) field(field *Field, path string, sent, held any) any {
	if sent != nil {
		return p.value(field, path, sent, held)
	}
	if field.Kind != Object || field.WhenOmitted == "ignore" {
		return nil
	}
	// An object that is left out although we know some of what it holds has been removed, and goes whole.
	if untouched := p.adopt(field, p.flattenValue(field, held)); len(p.expandFields([]*Field{field}, Values{field.Name: untouched})) > 0 {
		return nil
	}
	return p.unlessEmpty(field, path, sent, held)
}

func (p preserver) unlessEmpty(shape *Field, path string, sent, held any) any {
	return Or(nonEmpty(p.object(shape, path+".", AsObject(sent), AsObject(held))), sent)
}

func (p preserver) value(shape *Field, path string, sent, held any) any {
	switch shape.Kind {
	case Object:
		return p.object(shape, path+".", AsObject(sent), AsObject(held))
	case Map:
		return MapValues(sent, func(item any, key string) any { return p.value(shape.Item, path+".*", item, Entry(held, key)) })
	}
	items := slices.Clone(AsList(sent))
	for position, index := range p.pairs(shape, items, AsList(held)) {
		items[position] = p.value(shape.Item, path, items[position], itemAt(AsList(held), index))
	}
	return items
}

// Without a key, an item is the one that it equals, or else the one in its place if no item came or went.
func (p preserver) pairs(shape *Field, sent, held []any) []int {
	anyOrder := *shape
	anyOrder.Unordered = true
	same := func(a, b any) bool { return walk{scope: p.scope}.matches(shape.Item, a, b) }
	pairs := PairItems(&anyOrder, AsList(p.flattenValue(shape, sent)), AsList(p.flattenValue(shape, held)), same)
	for position, index := range pairs {
		if index < 0 && !shape.Unordered && len(sent) == len(held) && !slices.Contains(pairs, position) {
			pairs[position] = position
		}
	}
	return pairs
}
