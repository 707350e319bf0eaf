package core

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Parent holds a resource as an item of a list: the first page of a read, and the items of every page.
type Parent struct {
	Object Values
	Items  []any
}

// parentID is the variable that ends a URL's path.
const parentID = `^[^?]*\{\{%?(\w+)\}\}/?(?:\?|$)`

// ParentRequest is the read of one page. A list that is never written back may be a bare array.
func ParentRequest(resource *Resource, page Request) Request {
	request := page
	if request.Verb, request.Reshape = resource.Read.Verb, nil; resource.Create.Edit == "" {
		request.Reshape = func(reply any) (Values, error) {
			if object := AsObject(reply); object != nil {
				return object, nil
			}
			return page.Reshape(reply)
		}
	}
	return request
}

func holdsID(value any, id string) bool {
	if AsObject(value) != nil {
		return slices.ContainsFunc(Keys(value), func(key string) bool { return holdsID(Entry(value, key), id) })
	}
	return AsList(value) == nil && LastSegment(TextOf(value)) == id
}

// HoldsParent reports whether a reply really is the parent.
// Servers leave an empty list out, but to take any other reply for one would drop the item, or wipe its siblings.
func HoldsParent(subject Subject, reply Values) bool {
	resource, listing, id := subject.Resource, subject.Resource.Nesting.Listing, ""
	if items := GetPath(reply, listing.ItemsPath); items != nil {
		_, isList := items.([]any)
		return isList
	}
	if found := pattern(parentID).FindStringSubmatch(resource.Read.URL); found != nil {
		id = LastSegment(subject.Identity[found[1]])
	}
	if (id != "" && holdsID(reply, id)) || holdsAny(reply, resource.Nesting.ParentPaths...) {
		return true
	}
	if resource.Replies.orUsual().Plain && holdsItems(reply) {
		return false
	}
	start, _, _ := strings.Cut(listing.ItemsPath, ".")
	held, isHeld := reply[start]
	marks := append([]string{"fingerprint", resource.ConcurrencyToken, listing.NextTokenPath}, marksOfAResource...)
	return holdsAny(reply, Filter(marks, func(path string) bool { return path != "" })...) ||
		AsObject(held) != nil ||
		(isHeld && held == nil && resource.Replies.ErrorMessageIn([]byte(JSON(reply))) == "") ||
		(resource.Create.Edit == "" && every(Keys(reply), func(key string) bool { return IsZero(reply[key]) }))
}

// isSameKey, unlike a plan, lets no omitted value be, since that may be what tells two items apart.
func (c *converter) isSameKey(shape *Field, wanted, held any) bool {
	isItem := func(a, b any) bool { return c.isSameKey(shape.ItemShape(), a, b) }
	ours, theirs := AsList(wanted), AsList(held)
	switch {
	case c.isSameByRule(shape, wanted, held):
		return true
	case shape.Kind == Object:
		return every(shape.Fields, func(field *Field) bool {
			return field.Output || c.isSameKey(field, Entry(wanted, field.Name), Entry(held, field.Name))
		})
	case shape.Kind == Map:
		keys := slices.AppendSeq(slices.Collect(maps.Keys(AsObject(wanted))), maps.Keys(AsObject(held)))
		return every(keys, func(key string) bool { return isItem(Entry(wanted, key), Entry(held, key)) })
	case shape.Kind != List:
		return equivalentIn(c.identity, shape, wanted, held)
	case !shape.Unordered:
		return slices.EqualFunc(ours, theirs, isItem)
	}
	return every(ours, func(one any) bool {
		return slices.ContainsFunc(theirs, func(other any) bool { return isItem(one, other) })
	}) && every(theirs, func(other any) bool {
		return slices.ContainsFunc(ours, func(one any) bool { return isItem(one, other) })
	})
}

func (r *Resource) keyFields() []*Field {
	return Filter(r.Fields, func(field *Field) bool { return slices.Contains(r.Nesting.Match, field.Name) })
}

func (c *converter) indexOf(subject Subject, objects []Values) int {
	resource, self := subject.Resource, subject.self()
	if every(resource.Nesting.Match, func(name string) bool { return IsZero(self[name]) }) {
		c.fail(fmt.Errorf("a %s is found by %s, and its id does not tell those", resource.Name, strings.Join(resource.Nesting.Match, ", ")))
	}
	key := &Resource{Fields: resource.keyFields()}
	wanted, err := Decode(key, c.expandFields(key.Fields, self), c.identity)
	c.fail(err)
	key.Decoder = resource.Decoder
	matches := func(object Values) bool {
		held, err := Decode(key, object, c.identity)
		c.fail(err)
		return every(key.Fields, func(field *Field) bool {
			if field.Output {
				return LastSegment(TextOf(held[field.Name])) == c.identity[field.Name]
			}
			return c.isSameKey(field, wanted[field.Name], held[field.Name])
		})
	}
	index := slices.IndexFunc(objects, matches)
	if index >= 0 && slices.ContainsFunc(objects[index+1:], matches) {
		c.fail(fmt.Errorf("more than one %s has this %s, so none is chosen", resource.Name, strings.Join(resource.Nesting.Match, ", ")))
	}
	return index
}

// FindItem gives nil if the list lacks the resource. former are the values before an update, which may change those that identify it.
func FindItem(subject Subject, parent Parent, former Values) (index int, live Values, err error) {
	resource, c := subject.Resource, converter{identity: subject.Identity}
	read, err := BodilessRequest(subject, resource.Read)
	c.fail(err)
	objects := make([]Values, len(parent.Items))
	for at, item := range parent.Items {
		objects[at] = Copy(item)
		if resource.Nesting.HoldsIds {
			SetPath(objects[at], resource.keyFields()[0].apiPath(), item)
		}
		if resource.Create.Edit != "" && resource.ConcurrencyToken != "" {
			copyPath(parent.Object, resource.ConcurrencyToken, objects[at], resource.ConcurrencyToken)
		}
		if read.Reshape != nil {
			objects[at], err = read.Reshape(objects[at])
			c.fail(err)
		}
	}
	if index = -1; former != nil {
		index = c.indexOf(Subject{resource, subject.Identity, former}, objects)
	}
	after := c.indexOf(subject, objects)
	if index >= 0 && after >= 0 && index != after {
		c.fail(fmt.Errorf("another %s already has the new %s", resource.Name, strings.Join(resource.Nesting.Match, ", ")))
	}
	if index = max(index, after); index < 0 || c.err != nil {
		return -1, nil, c.err
	}
	return index, objects[index], nil
}

// EditOf gives the request that sends the whole list, with the item at index added, replaced or removed.
func EditOf(resource *Resource, request Request, parent Parent, index int) Request {
	own := Copy(request.Body)
	delete(own, resource.ConcurrencyToken)
	item, items := any(own), slices.Clone(parent.Items)
	if resource.Nesting.HoldsIds {
		item = GetPath(own, resource.keyFields()[0].apiPath())
	}
	switch request.Edit {
	case "add":
		items = append(items, item)
	case "replace":
		items[index] = item
	default:
		items = slices.Delete(items, index, index+1)
	}
	request.Edit, request.Body = "", Values{}
	for path, value := range resource.Nesting.Constants {
		SetPath(request.Body, path, value)
	}
	SetPath(request.Body, resource.Nesting.Listing.ItemsPath, items)
	if resource.ConcurrencyToken != "" {
		copyPath(parent.Object, resource.ConcurrencyToken, request.Body, resource.ConcurrencyToken)
	}
	return request
}
