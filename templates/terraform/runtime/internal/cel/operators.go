package cel

import (
	"math"
	"math/big"
	"slices"
)

// junction lets one decisive operand settle it, whatever the others are.
func junction(decisive bool, operands []any) any {
	if slices.Contains(operands, any(decisive)) {
		return decisive
	}
	if !allAre[bool](operands) {
		return misfit(operands...)
	}
	return !decisive
}

func allAre[T any](values []any) bool {
	return !slices.ContainsFunc(values, func(value any) bool { return !is[T](value) })
}

// AllOf is &&.
func AllOf(operands ...any) any { return junction(false, operands) }

// AnyOf is ||.
func AnyOf(operands ...any) any { return junction(true, operands) }

// Invert is !.
func Invert(value any) any { return with(value, func(flag bool) bool { return !flag }) }

// Choose is the conditional.
func Choose(condition, then, otherwise any) any {
	return with(condition, func(holds bool) any {
		if holds {
			return then
		}
		return otherwise
	})
}

// arithmetic lets an int meet a double, which happens only where one came from JSON: it does not tell 1.0 from 1.
func arithmetic(a, b any, ofInts func(result, a, b *big.Int) *big.Int, ofDoubles func(a, b float64) float64) any {
	if !isNumber(a) || !isNumber(b) {
		return misfit(a, b)
	}
	if is[float64](a) || is[float64](b) {
		return ofDoubles(asDouble(a), asDouble(b))
	}
	if result := ofInts(new(big.Int), big.NewInt(a.(int64)), big.NewInt(b.(int64))); result.IsInt64() {
		return result.Int64()
	}
	return overflow
}

// Add is +, for numbers, text and lists.
func Add(a, b any) any {
	switch a.(type) {
	case string:
		return withBoth(a, b, func(a, b string) string { return a + b })
	case []any:
		return withBoth(a, b, func(a, b []any) []any { return slices.Concat(a, b) })
	}
	return arithmetic(a, b, (*big.Int).Add, func(a, b float64) float64 { return a + b })
}

// Subtract is -.
func Subtract(a, b any) any {
	return arithmetic(a, b, (*big.Int).Sub, func(a, b float64) float64 { return a - b })
}

// Multiply is *.
func Multiply(a, b any) any {
	return arithmetic(a, b, (*big.Int).Mul, func(a, b float64) float64 { return a * b })
}

// Divide is /, which rounds ints towards zero.
func Divide(a, b any) any {
	if is[int64](a) && b == int64(0) {
		return byZero
	}
	return arithmetic(a, b, (*big.Int).Quo, func(a, b float64) float64 { return a / b })
}

// Remainder is %.
func Remainder(a, b any) any {
	return withBoth(a, b, func(a, b int64) any {
		return with(Divide(a, b), func(int64) int64 { return a % b })
	})
}

// Negate is the minus before a number.
func Negate(value any) any {
	if number, ok := value.(float64); ok {
		return -number
	}
	if value == int64(math.MinInt64) {
		return overflow
	}
	return with(value, func(number int64) int64 { return -number })
}

// Equal is ==.
func Equal(a, b any) any {
	if HoldsUnknown(a) || HoldsUnknown(b) {
		return NotKnown
	}
	return faultOr(same(a, b), a, b)
}

// Unequal is !=.
func Unequal(a, b any) any { return Invert(Equal(a, b)) }

func hasOrder(a, b any, orders ...int) any {
	return with(compare(a, b), func(order int) bool { return slices.Contains(orders, order) })
}

// Less is <.
func Less(a, b any) any { return hasOrder(a, b, -1) }

// AtMost is <=.
func AtMost(a, b any) any { return hasOrder(a, b, -1, 0) }

// Greater is >.
func Greater(a, b any) any { return hasOrder(a, b, 1) }

// AtLeast is >=.
func AtLeast(a, b any) any { return hasOrder(a, b, 0, 1) }
