package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// Outcome says how far a create or update came. It matters most when there is an error too.
type Outcome struct {
	// Wrote says that the resource is ours, and that the server took a write or may have.
	Wrote bool
	// Live is the resource as it is now, if it could be read.
	Live core.Values
}

// ImmutableError is a difference that no update can mend, and that arose after the plan was made.
type ImmutableError struct{ Path core.Path }

func (e ImmutableError) Error() string {
	return "differs on the server and cannot be changed; plan again to see the replacement"
}

func ignore(core.Values) {}

// untilUncontested starts a read-and-write again whenever someone else, or a lost attempt of ours, wrote first.
func (r *Remote) untilUncontested(ctx context.Context, readAndWrite func() error) error {
	for attempt := 1; ; attempt++ {
		err := readAndWrite()
		if !client.IsContested(err) || attempt >= core.Retries.Attempts.Conflict {
			return err
		}
		if err := r.Client.Pace.BeforeRetry(ctx, attempt, client.Failure(err)); err != nil {
			return err
		}
	}
}

// writeUntilDone sends what requestsFor asks for, and asks again whenever the resource may have changed since it was read.
func (r *Remote) writeUntilDone(ctx context.Context, requestsFor func(live core.Values) ([]core.Request, error), awaitsReady bool) error {
	isRead := r.live != nil
	return r.untilUncontested(ctx, func() error {
		if !isRead {
			if _, err := r.Read(ctx); err != nil {
				return err
			}
		}
		if isRead = false; r.live == nil {
			return fmt.Errorf("%s no longer exists; plan again to create it", r.label())
		}
		requests, err := requestsFor(r.live)
		for index := 0; index < len(requests) && err == nil; index++ {
			err = r.writeOne(ctx, requests[index].WithToken(r.live), func(seen core.Values) bool {
				if seen == nil {
					return false
				}
				left, err := requestsFor(seen)
				return err == nil && len(left) < len(requests)-index
			})
		}
		// A write whose reply was lost looks like a conflict, and then like nothing to do.
		if err == nil && (awaitsReady || r.writes.Made) {
			return r.awaitReady(ctx, nil)
		}
		return err
	})
}

func (r *Remote) writeOne(ctx context.Context, request core.Request, isDone func(seen core.Values) bool) error {
	written, err := r.write(ctx, request, false)
	if err == nil {
		written, err = r.finish(ctx, request, written, ignore)
	}
	shows := written != nil
	if err == nil && !shows {
		shows, err = r.readUntil(ctx, core.Retries.Attempts.NotYetShown, "to show the change", isDone)
	}
	switch {
	case err != nil:
		return err
	case !shows:
		return fmt.Errorf("the server did not confirm the change, and %s does not show it", r.label())
	}
	return r.afterWrite(ctx, written)
}

// Update reads the resource, and sends what differs. With mends, one that has failed is written again although nothing does.
func (r *Remote) Update(ctx context.Context, versions core.Versions, mends bool) (Outcome, error) {
	err := r.writeUntilDone(ctx, func(live core.Values) ([]core.Request, error) {
		return r.updateRequests(versions, live, mends || r.Spec.FailedWhen.Holds(live))
	}, mends)
	if err != nil && r.writes.Made {
		_, _ = r.Read(client.Aftermath(ctx))
	}
	return Outcome{r.writes.Made, r.live}, err
}

func (r *Remote) updateRequests(versions core.Versions, live core.Values, mends bool) (requests []core.Request, err error) {
	if versions.Current, err = core.Decode(r.Spec, live, r.Identity); err != nil {
		return nil, err
	}
	merged, err := core.Reconcile(r.Spec, versions, r.Identity)
	if err != nil {
		return nil, err
	}
	if fixed := slices.IndexFunc(merged.Changes, func(change core.Change) bool { return change.Replace }); fixed >= 0 {
		return nil, ImmutableError{merged.Changes[fixed].Path}
	}
	veiled := merged.Desired
	if r.Unveil != nil {
		merged.Desired = r.Unveil(veiled)
	}
	// A value that the server does not show, and may not have, goes with any other change.
	// A write-only one waits for its version to change, since it may be made anew on each run.
	for _, field := range r.Spec.Fields {
		isSent := field.Returned == "never" && versions.Previous[field.Name] != nil
		isUnseen := field.Returned != "" && !isSent && core.IsEmptyReply(field, versions.Current[field.Name]) &&
			core.DeepEqual(veiled[field.Name], merged.Desired[field.Name])
		if isUnseen && len(merged.Changes) > 0 && merged.Desired[field.Name] != nil && !field.Immutable && field.UpdateCall == nil {
			merged.Changes = append(merged.Changes, core.Change{Path: core.Path{field.Name}})
		}
	}
	if mends && !r.writes.Made && core.HealthOf(r.Spec, live, 0).State == core.Failed && len(core.GeneralChanges(r.Spec, merged.Changes)) == 0 {
		if requests, err = core.RewriteRequests(r.Spec, merged.Desired, live, r.Identity); err != nil {
			return nil, err
		}
	}
	updates, err := core.UpdateRequests(r.Spec, merged, live, r.Identity)
	if err != nil {
		return nil, err
	}
	subject := core.Subject{Resource: r.Spec, Identity: r.Identity, Values: merged.Desired}
	return core.WithCallsAround(append(requests, updates...), subject, versions, live)
}

func (r *Remote) callBeforeDelete(ctx context.Context) error {
	if !r.Spec.MakesCallsAt("before delete") {
		return nil
	}
	if live, err := r.Read(ctx); err != nil || live == nil {
		return err
	}
	calls, err := core.CallsAt("before delete", r.subject(), r.live)
	for index := 0; index < len(calls) && err == nil; index++ {
		var reply core.Values
		if reply, err = r.write(ctx, calls[index], false); err == nil {
			_, err = r.finish(ctx, calls[index], reply, ignore)
		}
	}
	return err
}

// Delete ends only once the server has said, or shown, that the resource is gone.
func (r *Remote) Delete(ctx context.Context) error {
	if err := r.callBeforeDelete(ctx); err != nil {
		return err
	}
	if err := r.beforeDelete(ctx); err != nil {
		return err
	}
	request, err := core.BodilessRequest(r.subject(), *r.Spec.Delete)
	if err != nil {
		return err
	}
	goesWithin := func(attempts int) (bool, error) {
		return r.readUntil(ctx, attempts, "to go", func(live core.Values) bool { return live == nil })
	}
	confirmation, err := r.write(ctx, request, false)
	if err == nil {
		confirmation, err = r.finish(ctx, request, confirmation, ignore)
	}
	if client.IsNotFound(err) {
		return nil
	}
	if operation, _ := errors.AsType[operationError](err); err != nil && (r.writes.Lost || operation.foundNothing) {
		if isGone, _ := goesWithin(core.Retries.Attempts.InDoubt); isGone {
			return nil
		}
	}
	if err != nil {
		return err
	}
	// What takes time to become ready takes time to go, and holds its name until then.
	if confirmation == nil || (r.Spec.Ready != nil && !request.Async) {
		switch isGone, err := goesWithin(core.Retries.Attempts.NotYetShown); {
		case confirmation != nil && client.HasStatus(err, http.StatusForbidden): // the permission to read it may have gone with it
		case err != nil:
			return err
		case !isGone:
			return fmt.Errorf("%s still exists after its delete", r.label())
		}
	}
	return r.Client.Pace.Settle(ctx, r.Spec.SettleSeconds)
}
