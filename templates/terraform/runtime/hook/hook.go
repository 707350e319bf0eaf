// Package hook is what hand-written hooks import.
//
// A hook that converts a value is a function of the form
//
//	func(value In, ctx hook.Context) (Out, error)
//
// where In and Out are any types that encoding/json can handle. One that runs after a create or before a delete is
//
//	func(resource In, ctx hook.StepContext) error
package hook

import (
	"encoding/json"
	"fmt"
)

// Context tells a hook where its value belongs.
type Context struct {
	Project string
	// Location is the resource's location, region or zone; empty if it has none.
	Location string
	// Identity holds every URL variable, by field name.
	Identity map[string]string
	// Siblings is the object that holds the field: user values when expanding, API values when flattening.
	Siblings map[string]any
}

// Func is a hook as the runtime calls it, from JSON to JSON.
type Func func(value []byte, ctx Context) ([]byte, error)

// Adapt turns a typed hook into a Func. A panic in the hook becomes an error.
func Adapt[In, Out any](typed func(In, Context) (Out, error)) Func {
	return func(value []byte, ctx Context) (result []byte, err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the hook panicked: %v", cause)
			}
		}()
		var input In
		if err := json.Unmarshal(value, &input); err != nil {
			return nil, fmt.Errorf("the hook cannot take this value: %w", err)
		}
		output, err := typed(input, ctx)
		if err != nil {
			return nil, err
		}
		return json.Marshal(output)
	}
}
