package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"modsmith/internal/client"
	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

func (m *managed) label(state core.Values) string {
	return m.typeName + " " + core.TextOf(state[idField.Name])
}

func (m *managed) remoteWith(s *settings, identity core.Identity, values core.Values) *lifecycle.Remote {
	remote := s.remote(m.product, m.Spec, identity)
	remote.Values = unveiled(m.root(), values, nil)
	return remote
}

func withTimeLimit(ctx context.Context, state core.Values, step string, minutes int) context.Context {
	configured, _ := parseDuration(step, core.Entry(state[timeoutsName], step))
	limit := cmp.Or(configured, time.Duration(minutes)*time.Minute)
	return client.WithLimit(ctx, limit, "\n\ntimeouts."+step+" raises the time limit.")
}

func (m *managed) apply(ctx context.Context, s *settings, prior core.Values, planned instance, secrets core.Values, r *report) instance {
	before := instance{prior, planned.record}
	if planned.state == nil {
		if r.failed("Cannot delete "+m.label(prior), m.delete(ctx, s, prior, r)) {
			return before
		}
		return instance{}
	}
	config := core.Values(planned.record.Planned)
	identity, err := m.identityFor(s, config, prior)
	if r.failed("Cannot tell which "+m.typeName+" this is", err) {
		return before
	}
	remote := m.remoteWith(s, identity, core.WithOutputs(m.Spec, config, prior))
	remote.Unveil = func(values core.Values) core.Values { return unveiled(m.root(), values, secrets) }
	remote.Values = remote.Unveil(remote.Values)
	step, minutes := "create", m.Spec.TimeoutMinutes.Create
	if prior != nil {
		step, minutes = "update", m.Spec.TimeoutMinutes.Update
	}
	release, err := remote.TakeTurn(ctx)
	if r.failed("Cannot "+step+" "+m.typeName, err) {
		return before
	}
	defer release()
	limited := withTimeLimit(ctx, planned.state, step, minutes)
	var outcome lifecycle.Outcome
	if prior == nil {
		outcome, err = remote.Create(limited, remote.Unveil(config))
	} else {
		remote.Former = prior
		outcome, err = remote.Update(limited, m.versions(config, before), before.record.Unsettled && m.Spec.Update != nil)
	}
	id, _ := core.FillName(m.Spec.IDFormat, remote.Identity)
	summary := fmt.Sprintf("Cannot %s %s %s", step, m.typeName, id)
	if fixed, ok := errors.AsType[lifecycle.ImmutableError](err); ok {
		spelt, _ := locate(m.Spec.Fields, fixed.Path)
		err = fmt.Errorf("%s %w", spelt, err)
	}
	if err != nil && !outcome.Wrote {
		r.failed(summary, err)
		return before
	}
	after := instance{core.AsObject(withoutUnknowns(planned.state)), record{Applied: config, Foreign: planned.record.Foreign}}
	after.state[idField.Name] = id
	live, interrupted := outcome.Live, errors.Is(err, errInterrupted)
	if err != nil {
		// What the configuration no longer has may not have been reset yet.
		after.record.Applied, after.record.Unsettled = core.Overlay(before.record.Applied, config), m.Spec.Ready != nil || m.Spec.FailedWhen != nil
		if prior != nil {
			after.state = core.AsObject(withUnreadOf(m.root(), after.state, prior))
			after.record.Applied = core.AsObject(withUnreadOf(m.root(), core.Values(after.record.Applied), core.Overlay(prior, before.record.Applied)))
		}
		if live == nil && prior != nil {
			after.state = prior
		}
	}
	if live != nil {
		err = errors.Join(err, m.fillIn(&after, live, remote.Identity))
	}
	if prior == nil && interrupted && m.Spec.PostCreate == nil {
		// An error would taint a resource that is probably sound. One that still lacks its hook's work is not.
		r.warn("Stopped waiting for "+m.label(after.state), "The server is still creating it. It is in state, and the next plan shows what is left to do.")
	} else if r.failed(summary, err) && prior == nil && live != nil {
		m.waiveProtection(&after, live)
	}
	return after
}

// withUnreadOf puts back the earlier values of what no read shows, since a failed update may not have sent the new ones.
func withUnreadOf(shape *core.Field, value, earlier any) any {
	switch {
	case shape.Trigger || shape.Returned != "":
		return earlier
	case core.AsList(value) != nil:
		items := slices.Clone(core.AsList(value))
		for index, item := range items {
			items[index] = withUnreadOf(shape.ItemShape(), item, core.Path{index}.In(earlier))
		}
		return items
	case core.AsObject(value) == nil:
		return value
	}
	return core.MapValues(value, func(item any, key string) any {
		return withUnreadOf(cmp.Or(core.FieldAt(shape.Fields, key), shape.ItemShape()), item, core.Entry(earlier, key))
	})
}

func (m *managed) fillIn(after *instance, live core.Values, identity core.Identity) error {
	state, err := m.stateOf(live, after.state, identity, false)
	if err == nil {
		after.state = state
	}
	return err
}
