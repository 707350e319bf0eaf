package core

import (
	"cmp"
	"slices"
)

// scope is what every step of a walk over one resource may need.
type scope struct {
	*converter
	// current is the whole decoded resource, for computed defaults.
	current Values
}

// IsServerEntry reports whether the server adds such a map entry by itself.
func IsServerEntry(shape *Field, key string, value any) bool {
	return slices.ContainsFunc(shape.ServerAdded, func(added ServerAdded) bool {
		return added.Key != nil && MatchesGlob(*added.Key, key) && (added.Value == nil || MatchesGlob(*added.Value, TextOf(value)))
	})
}

// IsServerItem reports whether the server adds such a list item by itself.
func IsServerItem(shape *Field, item any) bool {
	return slices.ContainsFunc(shape.ServerAdded, func(added ServerAdded) bool {
		for path, glob := range added.Item {
			if !MatchesGlob(glob, TextOf(GetPath(item, path))) {
				return false
			}
		}
		return added.Item != nil || (added.Value != nil && MatchesGlob(*added.Value, TextOf(item)))
	})
}

func (s scope) isServerDefault(field *Field, held any) bool {
	if field.ServerDefaultFrom != nil {
		loose := *field
		loose.Compare = cmp.Or(field.Compare, "trailing_slash")
		return Equivalent(&loose, TryComputing(field.ServerDefaultFrom, s.current), held)
	}
	return field.ServerDefault != nil && Equivalent(field, field.ServerDefault, held)
}

// IsEmptyReply reports whether a live value says nothing.
func IsEmptyReply(shape *Field, held any) bool {
	if shape.ToAPI != nil && held != nil {
		return isAPIZero(Or(TryComputing(shape.ToAPI, held), held))
	}
	return IsZero(held) || (shape.Compare == "duration" && Equivalent(shape, "0s", held))
}

// ZeroCounts reports whether the field's zero is another value than none. Empty text is that only beside null.
func (f *Field) ZeroCounts() bool {
	return f.WhenEmpty == "value" && f.Item == nil && (f.Kind != String || f.Nullable)
}

// tellsNull reports whether a reply that lacks the field cannot mean its zero.
func (f *Field) tellsNull() bool { return f.ZeroCounts() && f.Nullable && f.Kind != String }

// holdsUserValue reports whether a live value holds something that only a user can have put there.
func (s scope) holdsUserValue(field *Field, held any) bool {
	if held == nil || field.Output || field.Hidden || field.WhenOmitted != "" || field.Shared {
		return false
	}
	if s.isServerDefault(field, held) {
		return false
	}
	if field.WhenEmpty == "value" && field.ServerDefault != nil {
		return true
	}
	switch field.Kind {
	case Object:
		return field.WhenEmpty == "keep" || slices.ContainsFunc(field.Fields, func(child *Field) bool {
			return s.holdsUserValue(child, Entry(held, child.Name))
		})
	case List:
		return !every(AsList(held), func(item any) bool { return IsServerItem(field, item) })
	case Map:
		return !every(Keys(held), func(key string) bool { return IsServerEntry(field, key, Entry(held, key)) })
	case JSONText:
		return !IsEmptyReply(field, held) && held != "{}" && held != "[]"
	}
	return !IsEmptyReply(field, held)
}

// PairItems gives, for each wanted item, the index of the held item that it stands for, or -1. Keys decide
// first; in a set without a key, same does; what is left is paired in order, unless both sides have keys.
func PairItems(shape *Field, wanted, held []any, same func(wanted, held any) bool) []int {
	taken := make([]bool, len(held))
	take := func(accepts func(item any) bool) int {
		for index, item := range held {
			if !taken[index] && accepts(item) {
				taken[index] = true
				return index
			}
		}
		return -1
	}
	key := FieldAt(shape.ItemShape().Fields, shape.ListKey)
	hasKey := func(item any) bool { return key != nil && TextOf(Entry(item, key.Name)) != "" }
	isKeylessSet := shape.Unordered && key == nil
	pairs := make([]int, len(wanted))
	for position, item := range wanted {
		pairs[position] = -1
		if hasKey(item) {
			pairs[position] = take(func(other any) bool { return Equivalent(key, Entry(item, key.Name), Entry(other, key.Name)) })
		} else if isKeylessSet {
			pairs[position] = take(func(other any) bool { return same(item, other) })
		}
	}
	for position, item := range wanted {
		if pairs[position] < 0 && !isKeylessSet {
			pairs[position] = take(func(other any) bool {
				return !(hasKey(item) && hasKey(other)) && (!IsServerItem(shape, other) || IsServerItem(shape, item))
			})
		}
	}
	return pairs
}
