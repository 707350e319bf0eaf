package lifecycle

import (
	"context"
	"fmt"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// readItem reads the parent of a resource that is an item of a list. live is nil if the list lacks it.
func (r *Remote) readItem(ctx context.Context) (parent core.Parent, index int, live core.Values, err error) {
	pager, err := core.NewPager(r.subject(), &r.Spec.Nesting.Listing)
	for err == nil && pager.Request != nil {
		var page core.Values
		call := client.Call{Holds: func(reply core.Values) bool { return core.HoldsParent(r.subject(), reply) }}
		if page, err = r.send(ctx, core.ParentRequest(r.Spec, *pager.Request), call); err == nil {
			err = pager.Take(page, r.head)
		} else if client.IsNotFound(err) && pager.MayBeMissing() {
			err = pager.End()
		}
		if parent.Items = pager.Items; parent.Object == nil {
			parent.Object = page
		}
	}
	if err == nil {
		index, live, err = core.FindItem(r.subject(), parent, r.Former)
	}
	return parent, index, live, err
}

// editList gives nil if the list is already as it should be, which a read then confirms.
func (r *Remote) editList(ctx context.Context, request core.Request) (reply core.Values, err error) {
	err = r.untilUncontested(ctx, func() error {
		parent, index, live, err := r.readItem(ctx)
		switch {
		case err != nil:
		case (request.Edit == "add") == (live == nil):
			reply, err = r.write(ctx, core.EditOf(r.Spec, request, parent, index), false)
		case request.Edit == "replace":
			err = fmt.Errorf("%s no longer exists", r.label())
		case request.Edit == "add" && !r.writes.Lost:
			err = fmt.Errorf("such a %s already exists, as %s, so it is left alone", r.Spec.Name, r.label())
		}
		return err
	})
	return reply, err
}
