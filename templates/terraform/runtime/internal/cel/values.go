// Package cel holds what compiled expressions call. The other runtimes have the same functions.
//
// A value is nil, a bool, an int64, a float64, a string, a []any, a Map or a Fault. An error is a value, as in
// CEL, so that && can outweigh it.
package cel

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// Expression is a definition's expression, compiled. core.Evaluate runs it.
type Expression struct {
	Source string
	Run    func(variables any) any
}

// Compiled pairs a function with the source that it was made from.
func Compiled(source string, run func(variables any) any) *Expression {
	return &Expression{Source: source, Run: run}
}

// Map has keys that are bool, int64 or string.
type Map = map[any]any

// Fault says why there is no value.
type Fault string

// NotKnown stands for a value that a later step will know.
const NotKnown Fault = "a value is not known yet"

const (
	wrongType  Fault = "a value has the wrong type"
	overflow   Fault = "integer overflow"
	outOfRange Fault = "index out of range"
	byZero     Fault = "division by zero"
)

func is[T any](value any) bool {
	_, ok := value.(T)
	return ok
}

// faultOr gives the first fault among the values, or else the result. An unknown comes before an error, which
// may go away once all is known.
func faultOr(result any, values ...any) any {
	if slices.Contains(values, any(NotKnown)) {
		return NotKnown
	}
	if first := slices.IndexFunc(values, is[Fault]); first >= 0 {
		return values[first]
	}
	return result
}

// misfit is the answer when the operands are not of the types that a function takes.
func misfit(operands ...any) any { return faultOr(wrongType, operands...) }

// with computes from an operand of one type.
func with[A, R any](a any, compute func(A) R) any {
	if typed, ok := a.(A); ok {
		return compute(typed)
	}
	return misfit(a)
}

// withBoth computes from two operands, each of one type.
func withBoth[A, B, R any](a, b any, compute func(A, B) R) any {
	if is[A](a) && is[B](b) {
		return compute(a.(A), b.(B))
	}
	return misfit(a, b)
}

// itemsOf gives the items of a list or the values of a map.
func itemsOf(value any) []any {
	if entries, ok := value.(Map); ok {
		return slices.Collect(maps.Values(entries))
	}
	items, _ := value.([]any)
	return items
}

// HoldsUnknown looks for NotKnown at any depth.
func HoldsUnknown(value any) bool {
	return value == NotKnown || slices.ContainsFunc(itemsOf(value), HoldsUnknown)
}

func isNumber(value any) bool { return is[int64](value) || is[float64](value) }

func asDouble(number any) float64 { return ToDouble(number).(float64) }

func rank(flag bool) int {
	if flag {
		return 1
	}
	return 0
}

// unordered is how NaN compares with any number.
const unordered = 2

// compare gives -1, 0, 1 or unordered; or a fault if the types have no order.
func compare(a, b any) any {
	switch {
	case is[string](a):
		return withBoth(a, b, cmp.Compare[string])
	case is[int64](a) && is[int64](b):
		return withBoth(a, b, cmp.Compare[int64])
	case !isNumber(a) || !isNumber(b):
		return withBoth(a, b, func(a, b bool) int { return rank(a) - rank(b) })
	case math.IsNaN(asDouble(a)) || math.IsNaN(asDouble(b)):
		return unordered
	}
	return cmp.Compare(asDouble(a), asDouble(b))
}

func same(a, b any) bool {
	switch first := a.(type) {
	case []any:
		second, ok := b.([]any)
		return ok && slices.EqualFunc(first, second, same)
	case Map:
		second, ok := b.(Map)
		return ok && maps.EqualFunc(first, second, same)
	case int64, float64:
		return compare(a, b) == 0
	}
	return a == b
}
