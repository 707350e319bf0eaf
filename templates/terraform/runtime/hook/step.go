package hook

import (
	"encoding/json"
	"errors"
)

// StepContext is what a post_create or pre_delete hook gets beside the resource.
type StepContext struct {
	Project string
	// Location is the resource's location, region or zone; empty if it has none.
	Location string
	// Identity holds every URL variable, by field name.
	Identity map[string]string
	// Values are the user's, by field name.
	Values map[string]any
	Client Client
}

// Call is one request.
type Call struct {
	Method string `json:"method"`
	// Path is below the product's endpoint. The resource's URL variables, such as {{name}}, are filled in and escaped.
	Path string `json:"path"`
	// Body is anything that encoding/json makes an object of.
	Body any `json:"body,omitempty"`
	// Wait says that the reply is an operation: Send waits for its end, and gives its result.
	Wait bool `json:"wait,omitempty"`
	// Repeatable says that sending this POST twice does no harm, so it is retried even if it may have arrived.
	Repeatable bool `json:"repeatable,omitempty"`
}

// Client calls the product's API with the provider's credentials, retries and time limit.
type Client func(call Call) (reply []byte, err error)

// Send makes the call, and reads the reply into what reply points to, unless that is nil.
func (client Client) Send(call Call, reply any) error {
	text, err := client(call)
	if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(text, reply)
}

// CallError is a call that failed.
type CallError struct {
	Message string
	// Status is 0 if the API did not refuse the call.
	Status int
}

func (e *CallError) Error() string { return e.Message }

// Status gives the HTTP status with which the API refused a call, or 0.
func Status(err error) int {
	if failure, ok := errors.AsType[*CallError](err); ok {
		return failure.Status
	}
	return 0
}

// Step is such a hook as the runtime calls it.
type Step func(resource []byte, ctx StepContext) error

// AdaptStep turns a typed hook into a Step. A panic in the hook becomes an error.
func AdaptStep[In any](typed func(In, StepContext) error) Step {
	return func(resource []byte, ctx StepContext) error {
		_, err := Adapt(func(input In, _ Context) (any, error) { return nil, typed(input, ctx) })(resource, Context{})
		return err
	}
}
