// Package lifecycle creates, reads, updates and deletes resources, and waits for each step.
package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"maps"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// Remote is one resource on the server. Create adds the id to Identity if the server assigns it.
type Remote struct {
	Client   *client.Client
	Endpoint string
	Spec     *core.Resource
	Identity core.Identity
}

func (r *Remote) call(request core.Request) (client.Call, error) {
	endpoint, err := core.FillEndpoint(r.Endpoint, r.Identity)
	return client.Call{
		Verb:    request.Verb,
		URL:     endpoint + request.URL,
		Body:    request.Body,
		Project: r.Identity["project"],
		RetryOn: r.Spec.RetryOn,
	}, err
}

func (r *Remote) send(ctx context.Context, request core.Request) (core.Values, error) {
	call, err := r.call(request)
	if err != nil {
		return nil, err
	}
	return r.Client.Do(ctx, call)
}

func (r *Remote) invoke(ctx context.Context, method core.Method, body core.Values) (core.Values, error) {
	request, err := core.RequestFor(method, r.Identity, body)
	if err != nil {
		return nil, err
	}
	return r.send(ctx, request)
}

// Read gives the API's object, or nil if the resource is gone.
func (r *Remote) Read(ctx context.Context) (core.Values, error) {
	live, err := r.invoke(ctx, r.Spec.Read, nil)
	if client.IsNotFound(err) || (err == nil && core.IsGone(r.Spec, live)) {
		return nil, nil
	}
	return live, err
}

// List gives the items of every page.
func (r *Remote) List(ctx context.Context, listing *core.Listing) ([]any, error) {
	first, err := core.FillURL(listing.URL, r.Identity)
	if err != nil {
		return nil, err
	}
	items, seen := []any{}, map[string]bool{}
	for address := first; ; {
		page, err := r.send(ctx, core.Request{Verb: "GET", URL: address})
		if err != nil {
			return nil, err
		}
		items = append(items, core.AsList(core.GetPath(page, listing.ItemsPath))...)
		token := core.TextOf(core.GetPath(page, listing.NextTokenPath))
		if token == "" {
			return items, nil
		}
		if seen[token] {
			return nil, fmt.Errorf("listing %s never ends: the server repeats a page token", first)
		}
		seen[token], address = true, core.WithQuery(first, listing.TokenParameter, token)
	}
}

// operationError is an operation that failed, or that we could not follow to its end.
type operationError struct {
	error
	unfinished, foundExisting bool
}

func (e operationError) Unwrap() error { return e.error }

// awaitOperation gives the operation as it was last seen, also when it failed.
func (r *Remote) awaitOperation(ctx context.Context, operation core.Values) (core.Values, error) {
	name := core.TextOf(operation["name"])
	for poll := 1; ; poll++ {
		switch progress := core.OperationProgress(r.Spec.Operation, operation); {
		case progress.State == core.Failed:
			return operation, operationError{error: errors.New(progress.Detail), foundExisting: core.FoundExisting(operation)}
		case progress.State == core.Succeeded || name == "":
			return operation, nil
		}
		variables := core.Identity{"op_id": name}
		maps.Copy(variables, r.Identity)
		request, err := core.RequestFor(core.Method{Verb: "GET", URL: r.Spec.Operation.URL}, variables, nil)
		if err == nil {
			err = client.Sleep(ctx, r.Client.Pace.PollWait(poll))
		}
		var next core.Values
		if err == nil {
			next, err = r.send(ctx, request)
		}
		if err != nil {
			return operation, operationError{error: fmt.Errorf("waiting for operation %s: %w", name, err), unfinished: true}
		}
		operation = next
	}
}

// finish waits for a write's operation, if it has one, and gives the resource as the write left it, if the server says.
func (r *Remote) finish(ctx context.Context, request core.Request, reply core.Values) (core.Values, error) {
	if !request.Async || r.Spec.Operation == nil {
		return reply, nil
	}
	operation, err := r.awaitOperation(ctx, reply)
	if written := core.AsObject(operation["response"]); written != nil {
		return written, err
	}
	return core.Values{"name": core.Or(core.GetPath(operation, "metadata.target"), operation["targetLink"])}, err
}

// A new resource may take a moment to appear.
const maxReadsUntilVisible = 6

// awaitReady reads until the resource shows our write and is ready.
func (r *Remote) awaitReady(ctx context.Context, written core.Values) (core.Values, error) {
	progress := core.Progress{State: core.Succeeded}
	err := client.Sleep(ctx, r.Client.Pace.Seconds(r.Spec.SettleSeconds))
	for poll := 1; err == nil; poll++ {
		var live core.Values
		if live, err = r.Read(ctx); err != nil {
			break
		}
		if live == nil && poll >= maxReadsUntilVisible {
			return nil, errors.New("the server accepted the write, but the resource does not exist")
		} else if live == nil {
			err = client.Sleep(ctx, r.Client.Pace.Backoff(poll))
			continue
		}
		if r.Spec.Ready != nil {
			progress = core.Readiness(r.Spec.Ready, live, core.GenerationOf(r.Spec.Ready, written))
		}
		switch progress.State {
		case core.Succeeded:
			return live, nil
		case core.Failed:
			return live, fmt.Errorf("it did not become ready: %s", progress.Detail)
		}
		err = client.Sleep(ctx, r.Client.Pace.PollWait(poll))
	}
	if progress.Detail != "" {
		return nil, fmt.Errorf("waiting until it is ready (its status is %s): %w", progress.Detail, err)
	}
	return nil, fmt.Errorf("waiting until it is ready: %w", err)
}
