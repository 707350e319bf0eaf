package core

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
)

// Values is a JSON object. A value is nil (absent or null), a bool, a string, a []any, a Values or a
// number. Numbers are float64, apart from the integers beyond 2^53, which are json.Number.
type Values = map[string]any

// Unknown stands for a value that is not known yet, at any depth and of any type.
const Unknown = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"

// AsObject gives the object that a value is, or a nil map.
func AsObject(value any) Values {
	object, _ := value.(Values)
	return object
}

// AsList gives the list that a value is, or a nil slice.
func AsList(value any) []any {
	list, _ := value.([]any)
	return list
}

// Entry reads one key of a value that may not be an object.
func Entry(owner any, key string) any { return AsObject(owner)[key] }

// Put sets a key, or removes it if the value is absent.
func Put(owner Values, key string, value any) {
	if value == nil {
		delete(owner, key)
	} else {
		owner[key] = value
	}
}

// Or gives the first value that is not absent.
func Or(value, fallback any) any {
	if value != nil {
		return value
	}
	return fallback
}

// Copy is a shallow copy of an object that can always be written to.
func Copy(owner any) Values {
	result := Values{}
	maps.Copy(result, AsObject(owner))
	return result
}

// Keys lists an object's keys in order.
func Keys(owner any) []string { return slices.Sorted(maps.Keys(AsObject(owner))) }

// MapValues converts each entry, dropping those that are or become absent.
func MapValues(owner any, convert func(value any, key string) any) Values {
	result := Values{}
	for key, value := range AsObject(owner) {
		if value != nil {
			Put(result, key, convert(value, key))
		}
	}
	return result
}

// MapItems converts each item of a list.
func MapItems(list any, convert func(item any) any) []any {
	result := make([]any, len(AsList(list)))
	for index, item := range AsList(list) {
		result[index] = convert(item)
	}
	return result
}

// IsZero reports what Google's APIs leave out of replies: absent, false, zero, or empty text, list or object.
func IsZero(value any) bool {
	switch typed := value.(type) {
	case []any:
		return len(typed) == 0
	case Values:
		return len(typed) == 0
	}
	return value == nil || value == false || value == 0.0 || value == ""
}

func isNumberOrBool(value any) bool {
	switch value.(type) {
	case float64, json.Number, bool:
		return true
	}
	return false
}

// ZeroOf is the value that an omitted one stands for.
func ZeroOf(shape *Field) any {
	switch shape.Kind {
	case Integer, Double:
		return 0.0
	case Boolean:
		return false
	case Object, Map:
		return Values{}
	case List:
		return []any{}
	}
	return ""
}

// isConfigured reports whether a value counts for constraints. False and 0 do; empty text, lists and maps do not.
func isConfigured(shape *Field, value any) bool {
	return value != nil && (shape.Kind == Object || isNumberOrBool(value) || !IsZero(value))
}

// ContainsUnknown looks for Unknown at any depth.
func ContainsUnknown(value any) bool {
	for _, item := range AsObject(value) {
		if ContainsUnknown(item) {
			return true
		}
	}
	return value == Unknown || slices.ContainsFunc(AsList(value), ContainsUnknown)
}

// DeepEqual compares two values, taking null entries as absent.
func DeepEqual(a, b any) bool {
	switch first := a.(type) {
	case []any:
		second, ok := b.([]any)
		return ok && slices.EqualFunc(first, second, DeepEqual)
	case Values:
		second, ok := b.(Values)
		for key, value := range first {
			ok = ok && DeepEqual(value, second[key])
		}
		for key, value := range second {
			ok = ok && (value == nil || first[key] != nil)
		}
		return ok
	case json.Number:
		second, isFloat := b.(float64)
		return a == b || (isFloat && string(first) == strconv.FormatFloat(second, 'f', 0, 64))
	}
	if _, isLarge := b.(json.Number); isLarge {
		return DeepEqual(b, a)
	}
	return a == b
}

// TextOf spells any value as text; an absent one is empty.
func TextOf(value any) string {
	switch typed := value.(type) {
	case nil:
		return ""
	case string:
		return typed
	}
	return JSON(value)
}

// Overlay merges objects at every depth, with top winning.
func Overlay(bottom, top Values) Values {
	merged := Copy(bottom)
	for key, value := range top {
		if AsObject(value) != nil && AsObject(merged[key]) != nil {
			value = Overlay(AsObject(merged[key]), AsObject(value))
		}
		Put(merged, key, Or(value, merged[key]))
	}
	return merged
}

// isBlank reports whether a value is zero at every depth, as state holds what the server lacks.
func isBlank(value any) bool {
	if AsObject(value) != nil {
		return every(Keys(value), func(key string) bool { return isBlank(Entry(value, key)) })
	}
	return IsZero(value) || (AsList(value) != nil && every(AsList(value), isBlank))
}
