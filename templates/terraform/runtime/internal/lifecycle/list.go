package lifecycle

import (
	"context"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// List gives the items of every page.
func (r *Remote) List(ctx context.Context, listing *core.Listing) ([]any, error) {
	ctx = client.OrLimit(ctx, core.Retries.Seconds.Read)
	pager, err := core.NewPager(r.subject(), listing)
	for err == nil && pager.Request != nil {
		var page core.Values
		if page, err = r.send(ctx, *pager.Request, client.Call{}); err == nil {
			err = pager.Take(page, r.head)
		} else if client.IsNotFound(err) && pager.MayBeMissing() {
			err = pager.End()
		}
	}
	if err != nil || r.Spec.Read.URL == "" {
		return pager.Items, err
	}
	return r.readNamed(ctx, pager.Items)
}

// readNamed puts its resource in the place of each item that is only a name.
func (r *Remote) readNamed(ctx context.Context, items []any) ([]any, error) {
	resources := []any{}
	for _, item := range items {
		if id := core.TextOf(item); core.AsObject(item) == nil && id != "" {
			one := *r
			one.Identity = r.subject().With(r.Spec.IDName(), id).Identity
			live, err := one.Read(ctx)
			if err != nil {
				return nil, err
			} else if live == nil {
				continue
			}
			item = core.Overlay(core.ObjectNamed(r.Spec, id), live)
		}
		resources = append(resources, item)
	}
	return resources, nil
}
