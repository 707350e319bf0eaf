package core

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"strconv"
	"strings"
)

// The integers up to here are all exact in a float64, and none of them is another one rounded.
const largestExact = 1<<53 - 1

// Every runtime walks values by recursion, and so refuses those with more levels than this.
const deepest = 200

// JSON writes a value compactly, with sorted keys.
func JSON(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return "null" // only an infinite number cannot be written
	}
	return strings.TrimSuffix(text.String(), "\n")
}

// ParseJSON reads a value without rounding large integers.
func ParseJSON(text []byte) (any, error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	var value any
	if err := decoder.Decode(&value); err != nil {
		return nil, err
	}
	if _, err := decoder.Token(); err != io.EOF {
		return nil, errors.New("there is more text after the JSON value")
	}
	var err error
	value = withNumbers(value, 0, &err)
	return value, err
}

func withNumbers(value any, depth int, err *error) any {
	switch value.(type) {
	case []any, Values:
		if depth == deepest {
			*err = errors.New("the JSON value has too many levels")
			return nil
		}
	}
	switch typed := value.(type) {
	case json.Number:
		if value = ParseNumber(string(typed)); value == string(typed) {
			*err = errors.New("a number is too large")
		}
	case []any:
		return MapItems(typed, func(item any) any { return withNumbers(item, depth+1, err) })
	case Values:
		for key, item := range typed {
			typed[key] = withNumbers(item, depth+1, err)
		}
	}
	return value
}

// WholeNumber gives the one form that an integer has as a value.
func WholeNumber(number int64) any {
	if number > largestExact || number < -largestExact {
		return json.Number(strconv.FormatInt(number, 10))
	}
	return float64(number)
}

// ParseNumber gives the finite number that the text spells, or else the text.
func ParseNumber(text string) any {
	if number, err := strconv.ParseInt(text, 10, 64); err == nil {
		return WholeNumber(number)
	}
	if number, ok := new(big.Int).SetString(text, 10); ok {
		return json.Number(number.String())
	}
	if number, err := strconv.ParseFloat(text, 64); err == nil && number-number == 0 {
		return number
	}
	return text
}

func asFloat(value any) (float64, bool) {
	if large, ok := value.(json.Number); ok {
		number, _ := large.Float64()
		return number, true
	}
	number, ok := value.(float64)
	return number, ok
}

// asNumberOf gives a number the one form that its field has. Text can stand for an integer beyond 2^53.
func asNumberOf(shape *Field, value any) any {
	if number, ok := asFloat(value); ok && shape.Kind == Double {
		return number
	}
	if text, ok := value.(string); ok && shape.Kind == Integer {
		if large, ok := ParseNumber(text).(json.Number); ok {
			return large
		}
	}
	return value
}
