package cel

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

func follow(owner any, path string) any {
	for name := range strings.SplitSeq(path, ".") {
		if owner != nil {
			owner = with(owner, func(entries Map) any { return entries[name] })
		}
	}
	return owner
}

// Field reads a dotted path. The fallback also tells which kind of number the field holds.
func Field(owner any, path string, fallback any) any {
	value := follow(owner, path)
	switch {
	case value == nil:
		return fallback
	case is[int64](fallback):
		return Ints(value)
	case is[float64](fallback):
		return Doubles(value)
	}
	return value
}

// Has reports whether a field is set.
func Has(owner any, path string) any {
	value := follow(owner, path)
	return faultOr(value != nil, value)
}

// HasContent is Has for text, a list or a map: an empty one is not set.
func HasContent(owner any, path string) any { return Greater(Size(Field(owner, path, "")), int64(0)) }

// Changed asks the caller, whose function stands among the variables.
func Changed(variables any, path string) any {
	return with(follow(variables, "changed"), func(answer func(string) any) any { return answer(path) })
}

func mapped(items []any, convert func(any) any) []any {
	result := make([]any, len(items))
	for position, item := range items {
		result[position] = convert(item)
	}
	return result
}

// Ints converts the integers that the runtime holds as text, at any depth.
func Ints(value any) any { return atLeaves(value, is[string], ToInt) }

// Doubles converts the whole numbers, at any depth.
func Doubles(value any) any {
	return atLeaves(value, func(leaf any) bool { return is[int64](leaf) || is[json.Number](leaf) }, ToDouble)
}

func atLeaves(value any, applies func(any) bool, convert func(any) any) any {
	walk := func(item any) any { return atLeaves(item, applies, convert) }
	switch typed := value.(type) {
	case []any:
		return mapped(typed, walk)
	case Map:
		result := Map{}
		for key, item := range typed {
			result[key] = walk(item)
		}
		return result
	}
	if applies(value) {
		return convert(value)
	}
	return value
}

var kinds = map[string]func(any) bool{
	"bool": is[bool], "int": is[int64], "double": isNumber, "string": is[string], "list": is[[]any], "map": is[Map],
}

func isOfType(value any, name string) bool {
	kind, inner, _ := strings.Cut(name, " of ")
	if kinds[kind] == nil || value == nil || is[Fault](value) {
		return true
	}
	return kinds[kind](value) && !slices.ContainsFunc(itemsOf(value), func(item any) bool { return !isOfType(item, inner) })
}

// Expect holds a result to a type such as "list of string", where the generator could not.
func Expect(value any, name string, mayBeNull bool) any {
	if (mayBeNull || value != nil) && isOfType(value, name) {
		return value
	}
	return Fault("the result is not of type " + name)
}

// ListOf is a list literal.
func ListOf(items ...any) any { return faultOr(items, items...) }

// Pair is an entry of a map literal.
func Pair(key, value any) []any { return []any{key, value} }

func isKey(value any) bool { return is[bool](value) || is[int64](value) || is[string](value) }

// MapOf is a map literal.
func MapOf(pairs ...[]any) any {
	if fault := faultOr(nil, slices.Concat(pairs...)...); fault != nil {
		return fault
	}
	result := Map{}
	for _, pair := range pairs {
		if !isKey(pair[0]) {
			return wrongType
		}
		if _, isRepeated := result[pair[0]]; isRepeated {
			return Fault("a key is repeated")
		}
		result[pair[0]] = pair[1]
	}
	return result
}

// Size counts code points, items or entries.
func Size(value any) any {
	switch typed := value.(type) {
	case string:
		return int64(utf8.RuneCountInString(typed))
	case []any, Map:
		return int64(len(itemsOf(typed)))
	}
	return misfit(value)
}

func asKey(value any) any {
	if number, ok := value.(float64); ok && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return int64(number)
	}
	return value
}

// HasKey reports whether a map has a key.
func HasKey(owner, key any) any {
	entries, ok := owner.(Map)
	if !ok || is[Fault](key) {
		return misfit(owner, key)
	}
	if ok = isKey(asKey(key)); ok {
		_, ok = entries[asKey(key)]
	}
	return ok
}

// Index reads an item of a list or an entry of a map.
func Index(owner, place any) any {
	if is[Map](owner) {
		return with(HasKey(owner, place), func(isThere bool) any {
			if !isThere {
				return Fault("no such key")
			}
			return owner.(Map)[asKey(place)]
		})
	}
	return withBoth(owner, asKey(place), func(items []any, position int64) any {
		if position < 0 || position >= int64(len(items)) {
			return outOfRange
		}
		return items[position]
	})
}

// IsIn is the operator in.
func IsIn(value, owner any) any {
	switch {
	case is[Map](owner):
		return HasKey(owner, value)
	case HoldsUnknown(value):
		return NotKnown
	case !is[[]any](owner) || is[Fault](value):
		return misfit(value, owner)
	case slices.ContainsFunc(itemsOf(owner), func(item any) bool { return same(item, value) }):
		return true
	case HoldsUnknown(owner):
		return NotKnown
	}
	return false
}

func keyOrder(a, b any) int {
	kind := func(key any) int { return rank(is[int64](key)) + 2*rank(is[string](key)) }
	order, _ := compare(a, b).(int)
	return cmp.Or(kind(a)-kind(b), order)
}

// macro runs a step on each item of a list, or on each key of a map in order.
func macro(owner any, step func(any) any, finish func(results, items []any) any) any {
	if entries, ok := owner.(Map); ok {
		owner = slices.SortedFunc(maps.Keys(entries), keyOrder)
	}
	return with(owner, func(items []any) any { return finish(mapped(items, step), items) })
}

// Every is the macro all.
func Every(owner any, step func(any) any) any {
	return macro(owner, step, func(results, _ []any) any { return AllOf(results...) })
}

// Exists is the macro exists.
func Exists(owner any, step func(any) any) any {
	return macro(owner, step, func(results, _ []any) any { return AnyOf(results...) })
}

// ExistsOne is the macro exists_one.
func ExistsOne(owner any, step func(any) any) any { return Equal(Size(Select(owner, step)), int64(1)) }

// Transform is the macro map.
func Transform(owner any, step func(any) any) any {
	return macro(owner, step, func(results, _ []any) any { return ListOf(results...) })
}

// Select is the macro filter.
func Select(owner any, step func(any) any) any {
	return macro(owner, step, func(results, items []any) any {
		if !allAre[bool](results) {
			return misfit(results...)
		}
		var chosen []any
		for position, item := range items {
			if results[position] == true {
				chosen = append(chosen, item)
			}
		}
		return chosen
	})
}

// Merge is merge(). As in a JSON merge patch, maps merge at every depth, and null removes a key.
func Merge(owner, patch any) any {
	return withBoth(owner, patch, func(owner, patch Map) Map {
		merged := Map{}
		maps.Copy(merged, owner)
		for key, value := range patch {
			switch {
			case value == nil:
				delete(merged, key)
			case !is[Map](value):
				merged[key] = value
			case merged[key] != NotKnown:
				held, _ := merged[key].(Map)
				merged[key] = Merge(held, value)
			}
		}
		return merged
	})
}

// Without is without().
func Without(owner, keys any) any {
	return withBoth(owner, keys, func(owner Map, keys []any) any {
		if !allAre[string](keys) {
			return misfit(keys...)
		}
		rest := maps.Clone(owner)
		maps.DeleteFunc(rest, func(key, _ any) bool { return slices.Contains(keys, key) })
		return rest
	})
}

// Sort is sort(), of strings or of ints.
func Sort(list any) any {
	return with(list, func(items []any) any {
		if !allAre[string](items) && !allAre[int64](items) {
			return misfit(items...)
		}
		return slices.SortedFunc(slices.Values(items), func(a, b any) int { return compare(a, b).(int) })
	})
}
