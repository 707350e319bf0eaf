package core

import (
	"maps"
	"slices"
)

// value merges one value whose field is configured, or stands in for one that is.
func (w walk) value(shape *Field, s slot) any {
	if s.wanted == Unknown {
		w.note()
		return Unknown
	}
	switch shape.Kind {
	case Object:
		if shape.WhenEmpty == "keep" && s.held == nil {
			w.note()
			w = w.scratch()
		}
		return w.fields(shape, s)
	case List:
		return w.list(shape, s)
	case Map:
		return w.entries(shape, s)
	}
	if !w.holdsWanted(shape, s) {
		w.note()
	}
	return s.wanted
}

func (w walk) isEdited(s slot) bool {
	if s.earlier == nil {
		return w.edited
	}
	return !DeepEqual(s.earlier, s.wanted)
}

func (w walk) holdsWanted(shape *Field, s slot) bool {
	// An immutable name cannot drift, so the server's respelling of it is never worth a replacement.
	if shape.Compare != "name" || (w.immutable && !w.isEdited(s) && !w.clears) {
		return Equivalent(shape, s.wanted, s.held)
	}
	// Only the server can tell whether a number that the user has just added or removed is the same project.
	projectOf := func(name any) string { return projectPart.of(TextOf(name), shape, w.identity) }
	mayHaveMoved := w.isEdited(s) && !w.immutable && projectOf(s.wanted) != projectOf(s.held)
	return !mayHaveMoved && equivalentIn(w.identity, shape, s.wanted, s.held)
}

// matches reports whether the server, holding one value, would need no update to hold the other.
func (w walk) matches(shape *Field, wanted, held any) bool {
	trial := w.scratch()
	trial.value(shape, slot{wanted: wanted, held: held})
	return len(*trial.changes) == 0
}

// added merges an item or entry that the server lacks. That is one change, whatever it holds.
func (w walk) added(shape *Field, wanted any) any {
	w.note()
	return w.scratch().value(shape, slot{wanted: wanted})
}

func (w walk) entries(shape *Field, s slot) Values {
	desired, both := Values{}, Copy(s.held)
	maps.Copy(both, AsObject(s.wanted))
	for _, key := range Keys(both) {
		switch item := s.at(key); {
		// The JSON text "null" asks for no entry.
		case item.wanted != nil && item.held == nil && shape.ItemShape().Kind != JSONText:
			Put(desired, key, w.into(key).added(shape.ItemShape(), item.wanted))
		case item.wanted != nil:
			Put(desired, key, w.into(key).value(shape.ItemShape(), item))
		case item.held == nil || (item.earlier == nil && IsServerEntry(shape, key, item.held)):
		case item.earlier == nil && shape.Shared:
			desired[key] = item.held
		default:
			w.into(key).note()
		}
	}
	return desired
}

func (w walk) list(shape *Field, s slot) []any {
	item := shape.ItemShape()
	wanted, earlier, held := AsList(s.wanted), AsList(s.earlier), AsList(s.held)
	// Without a key, position says little about which item is which, so a changed item is replaced whole.
	itemWalk := w
	itemWalk.keeps, itemWalk.edited = w.keeps && shape.ListKey != "", w.isEdited(s)
	itemWalk.claimed = Filter(item.Fields, func(field *Field) bool {
		return field.MovesBetweenItems && slices.ContainsFunc(wanted, func(one any) bool { return isConfigured(field, Entry(one, field.Name)) })
	})
	heldIndexes := PairItems(shape, wanted, held, func(a, b any) bool { return itemWalk.matches(item, a, b) })
	earlierIndexes := PairItems(shape, wanted, earlier, DeepEqual)
	desired := make([]any, len(wanted))
	for position, wantedItem := range wanted {
		if heldIndexes[position] < 0 {
			desired[position] = itemWalk.into(position).added(item, wantedItem)
			continue
		}
		before := len(*w.changes)
		paired := slot{wantedItem, itemAt(earlier, earlierIndexes[position]), held[heldIndexes[position]]}
		desired[position] = itemWalk.into(position).value(item, paired)
		if shape.ListKey == "" && len(*w.changes) > before {
			desired[position] = itemWalk.scratch().added(item, wantedItem)
		}
	}
	for index, heldItem := range held {
		if !slices.Contains(heldIndexes, index) && !IsServerItem(shape, heldItem) {
			w.note()
			break
		}
	}
	return desired
}

// Many servers leave zeros out of replies, so unless null tells, a zero that no reply shows is sent only once.
func (w walk) lacksZero(field *Field, s slot) bool {
	if !field.ZeroCounts() || s.wanted == nil || !IsZero(s.wanted) || s.held != nil || w.immutable {
		return false
	}
	isInList := slices.ContainsFunc(w.path, func(step any) bool { _, isIndex := step.(int); return isIndex })
	return field.tellsNull() || (w.knowsPrevious && !w.clears && !isInList && !DeepEqual(s.earlier, s.wanted))
}
