package provider

import (
	"maps"
	"slices"
	"strings"

	"modsmith/internal/core"
)

// foreign is a field that was an entry of a shared map before a move, and that somebody else had set there. It is kept
// for as long as the server holds it and the configuration says nothing of it.
type foreign struct {
	// Path is dotted. In it, `list[]` is every item and `list[key=value]` is one.
	Path string `json:"path"`
	// Own has the keys that are the configuration's, where the field is itself a map.
	Own []string `json:"own,omitempty"`
}

// anyKey marks the field that has the shared map's remaining entries.
const anyKey = "*"

// foreignIn gives the fields whose entries the other type's state does not claim.
func foreignIn(move Move, raw core.Values) (found []foreign) {
	for _, shared := range slices.Sorted(maps.Keys(move.Shared)) {
		own := core.Keys(attributeAt(raw, shared))
		for _, path := range slices.Sorted(maps.Keys(move.Shared[shared])) {
			globs := move.Shared[shared][path]
			isClaimed := slices.ContainsFunc(globs, func(glob string) bool {
				return slices.ContainsFunc(own, func(key string) bool { return core.MatchesGlob(glob, key) })
			})
			if slices.Contains(globs, anyKey) {
				found = append(found, foreign{path, own})
			} else if !isClaimed {
				found = append(found, foreign{Path: path})
			}
		}
	}
	return found
}

// isBlank is true of what a configuration leaves unset, and of a block that has only such arguments.
func isBlank(value any) bool {
	if object := core.AsObject(value); object != nil {
		return !slices.ContainsFunc(core.Keys(object), func(key string) bool { return !isBlank(object[key]) })
	}
	return value == nil || value == ""
}

// filled gives wanted, with what held has at the path wherever wanted has nothing there.
func (f foreign) filled(shape *core.Field, path string, wanted, held any) any {
	step, rest, _ := strings.Cut(path, ".")
	name, selector, isList := strings.Cut(strings.TrimSuffix(step, "]"), "[")
	field := core.FieldAt(shape.Fields, name)
	value, kept := core.Entry(wanted, name), core.Entry(held, name)
	if field == nil || core.IsZero(kept) || wanted == core.Unknown || value == core.Unknown {
		return wanted
	}
	switch key, text, picks := strings.Cut(selector, "="); {
	case picks:
		isPicked := func(item any) bool { return core.Entry(item, key) == text }
		if theirs := core.Filter(core.AsList(kept), isPicked); len(theirs) > 0 && !slices.ContainsFunc(core.AsList(value), isPicked) {
			value = slices.Concat(core.AsList(value), theirs)
		}
	case isList && value != nil:
		items := slices.Clone(core.AsList(value))
		for index, other := range core.PairItems(field, items, core.AsList(kept), core.DeepEqual) {
			if other >= 0 {
				items[index] = f.filled(field.Item, rest, items[index], core.AsList(kept)[other])
			}
		}
		value = items
	case value == nil && (isList || field.WhenOmitted == "keep"): // The server's value is kept anyway.
	case rest != "":
		value = f.filled(field, rest, value, kept)
	case field.Kind == core.Map:
		theirs := core.MapValues(kept, func(item any, key string) any {
			if slices.Contains(f.Own, key) {
				return nil
			}
			return item
		})
		if len(theirs) > 0 {
			value = core.Overlay(theirs, core.AsObject(value))
		}
	case isBlank(value):
		value = kept
	}
	if core.DeepEqual(value, core.Entry(wanted, name)) {
		return wanted
	}
	result := core.Copy(wanted)
	result[name] = value
	return result
}

// withForeign adds what is foreign to a configuration, and says what still is.
func (m *managed) withForeign(config core.Values, prior instance) (core.Values, []foreign) {
	var left []foreign
	for _, f := range prior.record.Foreign {
		filled := core.AsObject(f.filled(m.Spec.Root(), f.Path, config, prior.state))
		if core.DeepEqual(filled, config) {
			continue
		}
		if field := m.Spec.Field(f.Path); field != nil && field.Kind == core.Map {
			f.Own = slices.Compact(slices.Sorted(slices.Values(slices.Concat(f.Own, core.Keys(core.GetPath(config, f.Path))))))
		}
		config, left = filled, append(left, f)
	}
	return config, left
}

// heldIn leaves out what the server does not hold, so that whatever is set there later is a difference like any other.
func heldIn(all []foreign, state core.Values) []foreign {
	return core.Filter(all, func(f foreign) bool {
		list, rest, isList := strings.Cut(f.Path, "[].")
		if isList {
			return slices.ContainsFunc(core.AsList(core.GetPath(state, list)), func(item any) bool { return !core.IsZero(core.GetPath(item, rest)) })
		}
		held := core.GetPath(state, f.Path)
		return !core.IsZero(held) && (core.AsObject(held) == nil ||
			slices.ContainsFunc(core.Keys(held), func(key string) bool { return !slices.Contains(f.Own, key) }))
	})
}
