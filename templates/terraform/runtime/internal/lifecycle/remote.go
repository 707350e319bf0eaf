// Package lifecycle creates, reads, updates and deletes resources, and waits for each step.
package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// Remote is one resource on the server, during one step. Create adds the id to Identity if the server assigns it.
type Remote struct {
	Client   *client.Client
	Endpoint string
	// BaseURL is the API's own, whatever the endpoint.
	BaseURL  string
	Spec     *core.Resource
	Identity core.Identity
	// Values are what is known of its fields, for the requests that name them.
	Values core.Values
	// Former are its fields before an update.
	Former core.Values
	// Unveil, if it is set, puts the write-only secrets into the values of an update.
	Unveil func(core.Values) core.Values

	writes client.Writes
	// live is the resource as last read.
	live core.Values
	// head is that of the last reply.
	head core.Head
}

func (r *Remote) subject() core.Subject {
	return core.Subject{Resource: r.Spec, Identity: r.Identity, Values: r.Values}
}

func (r *Remote) identifies(identity core.Identity) bool {
	return !slices.ContainsFunc(r.Spec.Identity, func(name string) bool { return identity[name] == "" })
}

func (r *Remote) label() string {
	if id, err := core.FillName(r.Spec.IDFormat, r.Identity); err == nil {
		return id
	}
	return "a " + r.Spec.Name
}

func (r *Remote) send(ctx context.Context, request core.Request, call client.Call) (core.Values, error) {
	endpoint, err := core.FillEndpoint(r.Endpoint, r.Identity)
	if err != nil {
		return nil, err
	}
	baseURL, _ := core.FillEndpoint(r.BaseURL, r.Identity)
	if call.Request, err = request.Below(endpoint, baseURL); err != nil {
		return nil, err
	}
	call.Project, call.RetryOn = r.Identity["project"], slices.Concat(call.RetryOn, r.Spec.RetryOn)
	call.Head = &r.head
	return r.Client.Do(ctx, call)
}

// write gives nil if the reply claims success and has no body, which a proxy can send too.
func (r *Remote) write(ctx context.Context, request core.Request, atMostOnce bool) (core.Values, error) {
	if request.Edit != "" {
		return r.editList(ctx, request)
	}
	return r.send(ctx, request, client.Call{Writes: &r.writes, AtMostOnce: atMostOnce})
}

// Read gives the API's object, or nil if the resource is gone.
func (r *Remote) Read(ctx context.Context) (core.Values, error) {
	request, err := core.BodilessRequest(r.subject(), r.Spec.Read)
	if err != nil {
		return nil, err
	}
	if r.Spec.Nesting != nil {
		_, _, r.live, err = r.readItem(ctx)
	} else {
		r.live, err = r.send(ctx, request, client.Call{Holds: func(reply core.Values) bool { return core.HoldsResource(r.Spec, reply) }})
	}
	if client.IsNotFound(err) || (err == nil && core.IsGone(r.Spec, r.live)) {
		r.live, err = nil, nil
	}
	if r.live == nil || err != nil {
		return r.live, err
	}
	calls, err := core.CallsAt("after read", r.subject(), r.live)
	for index := 0; index < len(calls) && err == nil; index++ {
		var reply core.Values
		reply, err = r.send(ctx, calls[index], client.Call{})
		maps.Copy(r.live, reply)
	}
	if err != nil {
		return nil, err
	}
	return r.live, nil
}

func exists(live core.Values) bool { return live != nil }

// readUntil says whether one of so many reads passed the test.
func (r *Remote) readUntil(ctx context.Context, attempts int, awaited string, test func(core.Values) bool) (bool, error) {
	for attempt := 1; ; attempt++ {
		live, err := r.Read(ctx)
		if passed := err == nil && test(live); passed || err != nil || attempt >= attempts {
			return passed, err
		}
		if err := r.Client.Pace.BackOff(ctx, attempt, "for "+r.label()+" "+awaited); err != nil {
			return false, err
		}
	}
}

// operationError is an operation that failed. Some APIs accept a write, and only then find that the name is
// taken or that there is nothing to delete.
type operationError struct {
	error
	foundExisting, foundNothing bool
}

// resourceIn is what an operation tells of its resource: the result, or else a link or a draft.
func resourceIn(operation core.Values) core.Values {
	if link := core.Or(operation["targetLink"], core.GetPath(operation, "metadata.target")); link != nil && operation["response"] == nil {
		return core.Values{"name": link}
	}
	return core.Copy(core.Or(operation["response"], operation["metadata"]))
}

// finish waits for the operation, if the reply is one, and gives what it tells of the resource. It gives nil if
// the server never said that the write succeeded. learn is told of the resource as soon as anything is known.
func (r *Remote) finish(ctx context.Context, request core.Request, reply core.Values, learn func(core.Values)) (core.Values, error) {
	if core.IsAccepted(request, r.head) {
		return r.finishAccepted(ctx, reply, learn)
	}
	if !request.Async || r.Spec.Operation == nil {
		learn(core.WithLocation(r.Spec, reply, r.head))
		return reply, nil
	}
	name := core.TextOf(reply["name"])
	polled := r.subject().With("op_id", name)
	for round, operation := 1, reply; operation != nil; round++ {
		learn(resourceIn(operation))
		switch progress := core.OperationProgress(r.Spec.Operation, operation); {
		case progress.State == core.Failed:
			return nil, operationError{
				errors.New(progress.Detail),
				core.FailedWith(operation, `^(6|409)$|ALREADY_EXISTS`),
				core.FailedWith(operation, `^(5|404)$|NOT_FOUND`),
			}
		case progress.State == core.Succeeded:
			return resourceIn(operation), nil
		case name == "":
			return nil, nil
		}
		if err := r.Client.Pace.AwaitPoll(ctx, round, "for operation "+name); err != nil {
			return nil, err
		}
		poll, err := core.RequestFor(polled, core.Method{Verb: http.MethodGet, URL: r.Spec.Operation.URL}, nil)
		if err == nil {
			operation, err = r.send(ctx, poll, client.Call{Holds: core.HoldsOperation, RetryOn: notYetKnown})
		}
		if err != nil && !client.IsNotFound(err) {
			return nil, err
		}
	}
	return nil, nil
}

// An operation may not show at once.
var notYetKnown = []core.RetryRule{{Status: http.StatusNotFound, Attempts: core.Retries.Attempts.InDoubt}}

// finishAccepted is finish for a 202.
func (r *Remote) finishAccepted(ctx context.Context, operation core.Values, learn func(core.Values)) (core.Values, error) {
	poll, err := core.PollOf(r.subject(), operation, r.head)
	if poll == nil || err != nil {
		if err == nil && r.Spec.Operation == nil {
			learn(core.WithLocation(r.Spec, operation, r.head))
		} else {
			learn(core.AcceptedResult(r.Spec, operation, r.head))
		}
		return nil, err
	}
	for round := 1; ; round++ {
		result := core.AcceptedResult(r.Spec, operation, r.head)
		learn(result)
		switch progress := core.AcceptedProgress(r.Spec, operation, r.head); progress.State {
		case core.Failed:
			return nil, operationError{error: errors.New(progress.Detail)}
		case core.Succeeded:
			return result, nil
		case "":
			return nil, nil
		}
		if err := r.Client.Pace.AwaitPoll(ctx, round, "for the operation at "+poll.URL); err != nil {
			return nil, err
		}
		if operation, err = r.send(ctx, *poll, client.Call{RetryOn: notYetKnown}); client.IsNotFound(err) {
			return nil, nil
		} else if err != nil && client.Failure(err).Status != http.StatusSeeOther {
			return nil, err
		}
	}
}

// afterWrite reads until the resource shows a write and is ready.
func (r *Remote) afterWrite(ctx context.Context, written core.Values) error {
	if err := r.Client.Pace.Settle(ctx, r.Spec.SettleSeconds); err != nil {
		return err
	}
	if err := r.readWritten(ctx); err != nil {
		return err
	}
	return r.awaitReady(ctx, written)
}

// awaitReady starts from the last read, and ends once the resource is ready at the generation of written.
func (r *Remote) awaitReady(ctx context.Context, written core.Values) error {
	for round := 1; ; round++ {
		progress := core.HealthOf(r.Spec, r.live, core.GenerationOf(r.Spec.Ready, written))
		switch progress.State {
		case core.Succeeded:
			return nil
		case core.Failed:
			return fmt.Errorf("%s did not become ready: %s", r.label(), progress.Detail)
		}
		if err := r.Client.Pace.AwaitPoll(ctx, round, "for "+progress.Detail); err != nil {
			return err
		}
		if err := r.readWritten(ctx); err != nil {
			return err
		}
	}
}

func (r *Remote) readWritten(ctx context.Context) error {
	found, err := r.readUntil(ctx, core.Retries.Attempts.NotYetShown, "to appear", exists)
	if err == nil && !found {
		return fmt.Errorf("the server accepted the write, but %s does not appear", r.label())
	}
	return err
}
