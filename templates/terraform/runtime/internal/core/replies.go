package core

import "slices"

var (
	marksOfAResource    = []string{"name", "id", "selfLink", "kind", "etag"}
	listsOfTheUnreached = []string{"unreachable", "unreachables", "unreachableLocations", "missingZones"}
)

func holdsAny(reply Values, paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return GetPath(reply, path) != nil })
}

// HoldsResource tells a resource from whatever else a proxy or a failing server may answer.
func HoldsResource(resource *Resource, reply Values) bool {
	// Only a decoder knows what its replies look like.
	if resource.Decoder != nil {
		return len(reply) > 0
	}
	return holdsAny(reply, marksOfAResource...) ||
		slices.ContainsFunc(resource.Fields, func(field *Field) bool { return holdsAny(reply, field.ReplyPath()) })
}

// HoldsOperation does the same for an operation.
func HoldsOperation(reply Values) bool { return holdsAny(reply, "name", "done", "status") }

// HoldsPolicy does the same for a policy, which has an etag even without grants.
func HoldsPolicy(reply Values) bool { return holdsAny(reply, "etag", "bindings") }

// UnreachedBy gives the locations whose items a page of a list lacks.
func UnreachedBy(page Values) (locations []string) {
	for _, key := range listsOfTheUnreached {
		for _, location := range AsList(page[key]) {
			locations = append(locations, TextOf(location))
		}
	}
	return locations
}

// holdsOthersChoice finds what a plan would let be, but a create would not have made: others' labels, and settings off their defaults.
func holdsOthersChoice(fields []*Field, config, current any) bool {
	return slices.ContainsFunc(fields, func(field *Field) bool {
		wanted, held := Entry(config, field.Name), Entry(current, field.Name)
		switch {
		case field.Output || IsEmptyReply(field, held):
			return false
		case field.Role != "":
			return slices.ContainsFunc(Keys(held), func(key string) bool {
				return Entry(wanted, key) == nil && !isReservedKey(key) && !IsServerEntry(field, key, Entry(held, key))
			})
		case field.ServerDefault != nil:
			return IsZero(wanted) && !Equivalent(field, field.ServerDefault, held)
		}
		for index, item := range AsList(held) {
			if holdsOthersChoice(field.ItemShape().Fields, itemAt(AsList(wanted), index), item) {
				return true
			}
		}
		return holdsOthersChoice(field.Fields, wanted, held)
	})
}

// IsAsCreated reports whether live is just what creating config makes, before any toggle is set.
func IsAsCreated(resource *Resource, config, live Values, identity Identity) bool {
	current, err := Decode(resource, live, identity)
	if err != nil {
		return false
	}
	merged, err := Reconcile(resource, Versions{Config: config, Previous: config, Current: current}, identity)
	return err == nil &&
		every(merged.Changes, func(change Change) bool {
			field := resource.Field(TextOf(change.Path[0]))
			return field.Toggle != nil || field.UpdateOnly
		}) &&
		every(resource.Fields, func(field *Field) bool { return field.Toggle == nil || current[field.Name] != true }) &&
		!holdsOthersChoice(resource.Fields, config, current)
}

// HasKey reports whether the configuration gives any of the fields that find a resource in its list.
func HasKey(resource *Resource, config Values) bool {
	return resource.List != nil && slices.ContainsFunc(resource.FindBy, func(path string) bool { return GetPath(config, path) != nil })
}

// HasSameKey reports whether a listed resource has the configuration's values in those fields.
func HasSameKey(resource *Resource, config, live Values, identity Identity) (bool, error) {
	held, err := Decode(resource, live, identity)
	return every(resource.FindBy, func(path string) bool {
		field := resource.Field(path)
		return field == nil || field.Output || field.URLOnly || slices.Contains(resource.Identity, path) ||
			Equivalent(field, Or(GetPath(config, path), field.DefaultValue), GetPath(held, path))
	}), err
}
