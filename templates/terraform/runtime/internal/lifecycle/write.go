package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// Outcome says how far a create or update came. It matters most when there is an error too.
type Outcome struct {
	// Wrote says that the server took a write, or may have.
	Wrote bool
	// Unfinished says that a create may still be under way, so that a resource that is absent may yet appear.
	Unfinished bool
	// Live is the resource as last read, if it was.
	Live core.Values
}

// HasID reports whether every part of the identity is known.
func (r *Remote) HasID() bool {
	return !slices.ContainsFunc(r.Spec.Identity, func(name string) bool { return r.Identity[name] == "" })
}

// Create makes the resource and waits until it is ready.
func (r *Remote) Create(ctx context.Context, config core.Values) (Outcome, error) {
	merged, err := core.Reconcile(r.Spec, core.Versions{Config: config}, r.Identity)
	if err != nil {
		return Outcome{}, err
	}
	request, err := core.CreateRequest(r.Spec, merged.Desired, r.Identity)
	if err != nil {
		return Outcome{}, err
	}
	call, err := r.call(request)
	if err != nil {
		return Outcome{}, err
	}
	call.AtMostOnce = !r.HasID()
	written, arrived, err := r.Client.DoTracked(ctx, call)
	accepted, isTaken := err == nil, client.AlreadyExists(err)
	if accepted {
		written, err = r.finish(ctx, request, written)
		r.Identity = core.IdentityFromObject(r.Spec, written, r.Identity)
	}
	operation, _ := errors.AsType[operationError](err)
	switch isTaken = isTaken || operation.foundExisting; {
	case isTaken && arrived:
		err = nil // an earlier attempt of ours made it
	case isTaken:
		// It must stay out of state, where the next apply would replace what is someone else's.
		return Outcome{}, fmt.Errorf("%w\n\nIf this is the resource that you mean, import it; otherwise choose another name", err)
	case arrived && call.AtMostOnce:
		return Outcome{}, fmt.Errorf("%w\n\nThe request may have arrived. Look for the resource before you try again", err)
	case !accepted:
		return Outcome{Wrote: arrived}, err
	}
	outcome := Outcome{Wrote: true, Unfinished: operation.unfinished}
	if err == nil && !r.HasID() {
		err = errors.New("the server's reply does not name the new resource")
	}
	if err == nil {
		outcome.Live, err = r.awaitReady(ctx, written)
	}
	if err != nil {
		return outcome, err
	}
	followUps, err := core.FollowUpRequests(r.Spec, merged.Desired, r.Identity)
	if err == nil {
		err = r.writeAll(ctx, followUps, &outcome)
	}
	if client.IsEcho(err) {
		outcome, err = r.Update(ctx, core.Versions{Config: config, Previous: config}, false)
		outcome.Wrote = true
	}
	return outcome, err
}

func (r *Remote) writeAll(ctx context.Context, requests []core.Request, outcome *Outcome) error {
	for _, request := range requests {
		written, err := r.send(ctx, request)
		if err == nil || client.Failure(err).MayHaveArrived {
			*outcome = Outcome{Wrote: true}
		}
		if err == nil {
			written, err = r.finish(ctx, request, written)
		}
		if err == nil {
			outcome.Live, err = r.awaitReady(ctx, written)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// untilWon repeats a read-and-write for as long as someone else, or a lost attempt of ours, writes in between.
func (r *Remote) untilWon(ctx context.Context, change func() error) error {
	for attempt := 1; ; attempt++ {
		err := change()
		if !(client.LostRace(err) || client.IsEcho(err)) || attempt >= client.MaxAttempts {
			return err
		}
		if stopped := client.Sleep(ctx, r.Client.Pace.Backoff(attempt)); stopped != nil {
			return fmt.Errorf("%w: %w", stopped, err)
		}
	}
}

// Update reads the resource, and sends what differs. With retryRollout, a resource that is not ready is written again.
func (r *Remote) Update(ctx context.Context, versions core.Versions, retryRollout bool) (outcome Outcome, err error) {
	err = r.untilWon(ctx, func() error {
		live, err := r.Read(ctx)
		if err != nil {
			return err
		}
		if outcome.Live = live; live == nil {
			return errors.New("it no longer exists; plan again to create it")
		}
		requests, err := r.updateRequests(versions, live, retryRollout && !outcome.Wrote)
		if err == nil && len(requests) == 0 && (outcome.Wrote || retryRollout) {
			outcome.Live, err = r.awaitReady(ctx, live)
		}
		if err != nil {
			return err
		}
		return r.writeAll(ctx, requests, &outcome)
	})
	return outcome, err
}

func (r *Remote) updateRequests(versions core.Versions, live core.Values, retryRollout bool) (requests []core.Request, err error) {
	if versions.Current, err = core.Decode(r.Spec, live, r.Identity); err != nil {
		return nil, err
	}
	merged, err := core.Reconcile(r.Spec, versions, r.Identity)
	if err != nil {
		return nil, err
	}
	// What needs a replacement arose after the plan was made, and the next plan will show it.
	merged.Changes = core.Filter(merged.Changes, func(change core.Change) bool { return !change.Replace })
	if len(merged.Changes) == 0 && retryRollout && core.Readiness(r.Spec.Ready, live, 0).State == core.Failed {
		return core.RewriteRequests(r.Spec, merged.Desired, live, r.Identity)
	}
	// A value that the server does not show goes with any other change, which may be what makes it count.
	for _, field := range r.Spec.Fields {
		isUnseen := (field.IgnoreRead || field.IgnoreEmptyRead) && core.IsEmptyReply(field, versions.Current[field.Name])
		if isUnseen && len(merged.Changes) > 0 && merged.Desired[field.Name] != nil && !field.Immutable && field.UpdateCall == nil {
			merged.Changes = append(merged.Changes, core.Change{Path: core.Path{field.Name}})
		}
	}
	return core.UpdateRequests(r.Spec, merged, live, r.Identity)
}

// Delete removes the resource. One that is already gone is no error.
func (r *Remote) Delete(ctx context.Context) error {
	reply, err := r.invoke(ctx, *r.Spec.Delete, nil)
	if client.IsNotFound(err) {
		return nil
	} else if err == nil {
		_, err = r.finish(ctx, core.Request{Async: r.Spec.Delete.Async}, reply)
	}
	// Our own first attempt may be under way. And a missing operation does not show that the resource is gone.
	for poll := 1; (client.IsEcho(err) || client.IsNotFound(err)) && client.Sleep(ctx, r.Client.Pace.PollWait(poll)) == nil; poll++ {
		if live, readErr := r.Read(ctx); live == nil {
			return readErr
		}
	}
	return err
}
