package lifecycle

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

type stage int

const (
	sent       stage = iota
	unanswered       // a reply claimed success and held nothing
	accepted         // the server took the request, and may yet find the name taken
	ours
	theirs // another's resource has the name
)

type creation struct {
	*Remote
	config, desired core.Values
	given           core.Identity
	stage           stage
}

// claims holds what this run has recorded, which is therefore not what a lost create made.
var claims sync.Map

type claim struct {
	run *client.Client
	id  string
}

// Create makes the resource and waits until it is ready. Whatever fails, what we made is in the outcome or
// named in the error, and what others made is left alone.
func (r *Remote) Create(ctx context.Context, config core.Values) (Outcome, error) {
	merged, err := core.Reconcile(r.Spec, core.Versions{Config: config}, r.Identity)
	if err != nil {
		return Outcome{}, err
	}
	c := creation{Remote: r, config: config, desired: merged.Desired, given: r.Identity}
	isOurs := true
	if err = c.run(ctx); err != nil {
		isOurs, err = c.whatIsLeft(client.Aftermath(ctx), err)
	} else {
		err = r.afterCreate(ctx)
	}
	if !isOurs {
		return Outcome{}, err
	}
	claims.Store(claim{r.Client, r.label()}, true)
	return Outcome{true, r.live}, err
}

func (c *creation) run(ctx context.Context) error {
	if err := c.lookFirst(ctx); err != nil {
		return err
	}
	written, err := c.submit(ctx)
	if err == nil && !c.identifies(c.Identity) {
		err = c.findInList(ctx, errors.New("the server's reply does not name the new resource"))
	}
	if err == nil {
		err = c.afterWrite(ctx, written)
	}
	if err != nil {
		return err
	}
	if c.stage != ours && !c.isAsCreated() {
		return c.theirs(errors.New("the server did not confirm the create"))
	}
	c.stage = ours
	return c.writeUntilDone(ctx, func(live core.Values) ([]core.Request, error) {
		return core.RequestsAfterCreate(c.Spec, c.desired, live, c.Identity)
	}, false)
}

// lookFirst fails if the create could overwrite, return or duplicate a resource that exists.
func (c *creation) lookFirst(ctx context.Context) (err error) {
	isFound := false
	switch {
	case !c.Spec.LookBeforeCreate:
	case c.identifies(c.given):
		// Whoever answers 404, the create is sent to the same place.
		if _, err = c.Read(ctx); client.Failure(err).Status == http.StatusNotFound {
			err = nil
		}
		isFound = c.live != nil
	case core.HasKey(c.Spec, c.config):
		isFound, err = c.findByKey(ctx)
	}
	if isFound {
		return c.theirs(errors.New("nothing was sent"))
	}
	return err
}

func (c *creation) findByKey(ctx context.Context) (bool, error) {
	items, err := c.List(ctx, c.Spec.List)
	if err != nil {
		return false, err
	}
	for _, item := range items {
		live := core.AsObject(item)
		identity := core.IdentityFromObject(c.Spec, live, c.given)
		if isSame, err := core.HasSameKey(c.Spec, c.config, live, identity); err != nil {
			return false, err
		} else if isSame && !core.IsGone(c.Spec, live) {
			c.Identity = identity
			return true, nil
		}
	}
	return false, nil
}

func (c *creation) submit(ctx context.Context) (core.Values, error) {
	request, err := core.CreateRequest(c.Spec, c.desired, c.given)
	if err != nil {
		return nil, err
	}
	isNamed := c.identifies(c.given)
	for attempt := 1; ; attempt++ {
		written, failure := c.write(ctx, request, !isNamed)
		isTaken := client.IsTaken(failure)
		if failure == nil {
			if c.stage = accepted; written == nil || (request.Async && !core.HoldsOperation(written)) {
				c.stage = unanswered
			}
			written, failure = c.finish(ctx, request, written, c.learn)
		}
		if failure == nil {
			if written != nil {
				c.stage = ours
			}
			return written, nil
		}
		operation, _ := errors.AsType[operationError](failure)
		looks := core.Retries.Attempts.InDoubt
		if isTaken = isTaken || operation.foundExisting; isTaken {
			c.stage, c.Identity, looks = sent, c.given, 1
		}
		if c.stage == accepted || !(c.writes.Lost || (isTaken && isNamed)) {
			return nil, failure
		}
		if !isNamed {
			return nil, c.findInList(ctx, failure)
		}
		switch found, err := c.readUntil(client.Aftermath(ctx), looks, "to appear", exists); {
		case found && c.writes.Lost && c.isAsCreated():
			c.stage = ours
			return nil, nil
		case found:
			return nil, c.theirs(failure)
		case err != nil || !isTaken || attempt >= core.Retries.Attempts.NotYetShown:
			return nil, failure
		}
		// A name that nothing seems to have may belong to a resource that is still being cleared away.
		if err := c.Client.Pace.BackOff(ctx, attempt, "to retry after: "+failure.Error()); err != nil {
			return nil, err
		}
	}
}

func (c *creation) learn(object core.Values) {
	if identity := core.IdentityFromObject(c.Spec, object, c.given); c.identifies(identity) {
		c.Identity = identity
	}
}

// findInList takes a resource only by fields that tell resources apart, since one that looks like ours may have been there before.
func (c *creation) findInList(ctx context.Context, failure error) error {
	c.stage = accepted
	var items []any
	if c.Spec.List != nil {
		items, _ = c.List(client.Aftermath(ctx), c.Spec.List)
	}
	var identity core.Identity
	var alike []string
	for _, item := range items {
		live := core.AsObject(item)
		found := Remote{Spec: c.Spec, Identity: core.IdentityFromObject(c.Spec, live, c.given)}
		_, isClaimed := claims.Load(claim{c.Client, found.label()})
		if c.identifies(found.Identity) && !core.IsGone(c.Spec, live) && !isClaimed && core.IsAsCreated(c.Spec, c.config, live, found.Identity) {
			identity, alike = found.Identity, append(alike, found.label())
		}
	}
	switch {
	case alike == nil:
		return failure
	case len(alike) > 1 || c.Spec.FindBy == nil:
		return advising(failure, "These look like it: %s.", strings.Join(alike, ", "))
	}
	c.stage, c.Identity = ours, identity
	return nil
}

func (c *creation) isAsCreated() bool { return core.IsAsCreated(c.Spec, c.config, c.live, c.Identity) }

// advising gives the same failure, with what the user should know or do after it.
func advising(failure error, format string, values ...any) error {
	return fmt.Errorf("%w\n\n%s", failure, fmt.Sprintf(format, values...))
}

func (c *creation) theirs(failure error) error {
	why := ""
	if c.writes.Lost || c.stage != sent {
		why = " and differs from what this create would have made"
	}
	c.stage = theirs
	return advising(failure, "%s already exists%s, so it is left alone. "+
		"If it is the resource that you mean, import it; otherwise choose another name.", c.label(), why)
}

// whatIsLeft says whether a failed create must be recorded.
func (c *creation) whatIsLeft(ctx context.Context, failure error) (bool, error) {
	if c.stage == theirs || (c.stage == sent && !c.writes.Lost) {
		return false, failure
	}
	inDoubt := advising(failure, "Note that %s may have been created all the same. If so, import or delete it before the next run.", c.label())
	if c.stage == sent || !c.identifies(c.Identity) {
		return false, inDoubt
	}
	live, err := c.Read(ctx)
	if c.stage == unanswered && (live == nil || !c.isAsCreated()) {
		return false, inDoubt
	}
	// A create that is under way may not show yet, but one whose operation failed has had its chance.
	if _, hasEnded := errors.AsType[operationError](failure); hasEnded && err == nil && live == nil {
		return false, failure
	}
	// One that never worked need not look as it was asked to.
	worked := live != nil && (c.Spec.Ready == nil || core.WasEverReady(c.Spec.Ready, live))
	if c.stage == accepted && worked && !c.isAsCreated() {
		return false, c.theirs(failure)
	}
	return true, failure
}
