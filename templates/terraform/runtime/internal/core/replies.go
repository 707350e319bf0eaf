package core

import (
	"slices"
	"strings"
)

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

// Servers put their own labels and annotations under a prefix.
func isReservedKey(key string) bool {
	return strings.HasPrefix(key, "goog-") || strings.Contains(key, "/")
}

func hasOthersKeys(fields []*Field, config, current any) bool {
	return slices.ContainsFunc(fields, func(field *Field) bool {
		wanted, held := Entry(config, field.Name), Entry(current, field.Name)
		if field.Role == "" {
			return !field.Output && hasOthersKeys(field.Fields, wanted, held)
		}
		return slices.ContainsFunc(Keys(held), func(key string) bool {
			return Entry(wanted, key) == nil && !isReservedKey(key) && !IsServerEntry(field, key, Entry(held, key))
		})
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
		every(merged.Changes, func(change Change) bool { return resource.Field(TextOf(change.Path[0])).Toggle != nil }) &&
		every(resource.Fields, func(field *Field) bool { return field.Toggle == nil || current[field.Name] != true }) &&
		!hasOthersKeys(resource.Fields, config, current)
}
