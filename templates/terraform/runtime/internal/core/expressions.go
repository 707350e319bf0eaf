package core

import (
	"encoding/json"
	"fmt"
	"math"

	"modsmith/internal/cel"
)

// Expression is a definition's expression, compiled.
type Expression = cel.Expression

func toCEL(value any) any {
	switch typed := value.(type) {
	case float64:
		if typed == math.Trunc(typed) && math.Abs(typed) <= largestExact {
			return int64(typed)
		}
	case json.Number:
		if number, err := typed.Int64(); err == nil {
			return number
		}
	case string:
		if typed == Unknown {
			return cel.NotKnown
		}
	case []any:
		return MapItems(typed, toCEL)
	case Values:
		entries := cel.Map{}
		for key, item := range typed {
			entries[key] = toCEL(item)
		}
		return entries
	}
	return value
}

func fromCEL(value any, fault *cel.Fault) any {
	switch typed := value.(type) {
	case cel.Fault:
		*fault = typed
	case int64:
		return WholeNumber(typed)
	case float64:
		if math.IsInf(typed, 0) || math.IsNaN(typed) {
			*fault = "the result is not a finite number"
		}
	case []any:
		return MapItems(typed, func(item any) any { return fromCEL(item, fault) })
	case cel.Map:
		object := Values{}
		for key, item := range typed {
			name, isText := key.(string)
			if !isText {
				*fault = "the result has a key that is not text"
				break
			}
			object[name] = fromCEL(item, fault)
		}
		return object
	}
	return value
}

// Evaluate runs an expression on plain values. It gives Unknown if the result depends on an unknown value. changed
// answers true, false or Unknown, and may be nil. An error holds no value, since values may be secret.
func Evaluate(expression *Expression, variables Values, changed func(path string) any) (any, error) {
	scope := toCEL(variables).(cel.Map)
	if changed != nil {
		scope["changed"] = func(path string) any { return toCEL(changed(path)) }
	}
	result := expression.Run(scope)
	if cel.HoldsUnknown(result) {
		return Unknown, nil
	}
	var fault cel.Fault
	if result = fromCEL(result, &fault); fault != "" {
		return nil, fmt.Errorf("`%s` failed: %s", expression.Source, fault)
	}
	return result, nil
}
