package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

// How long to try to read a resource back after a step has failed or been interrupted.
const lastReadLimit = 10 * time.Second

func (m *managed) label(state core.Values) string {
	return m.typeName + " " + core.TextOf(state[idField.Name])
}

func withTimeLimit(ctx context.Context, state core.Values, step string, minutes int) (context.Context, context.CancelFunc) {
	configured, _ := parseDuration(step, core.Entry(state[timeoutsName], step))
	limit := cmp.Or(configured, time.Duration(minutes)*time.Minute)
	return context.WithTimeoutCause(ctx, limit, fmt.Errorf("the time limit of %s passed (timeouts.%s raises it)", limit, step))
}

func (m *managed) apply(ctx context.Context, s *settings, prior core.Values, planned instance, r *report) instance {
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
	remote := s.remote(m.product, m.Spec, identity)
	step, minutes := "create", m.Spec.TimeoutMinutes.Create
	if prior != nil {
		step, minutes = "update", m.Spec.TimeoutMinutes.Update
	}
	limited, cancel := withTimeLimit(ctx, planned.state, step, minutes)
	defer cancel()
	var outcome lifecycle.Outcome
	if prior == nil {
		outcome, err = remote.Create(limited, config)
	} else {
		outcome, err = remote.Update(limited, m.versions(config, before), before.record.Unsettled && m.Spec.Update != nil)
	}
	id, _ := core.FillName(m.Spec.IDFormat, remote.Identity)
	summary := fmt.Sprintf("Cannot %s %s %s", step, m.typeName, id)
	if err != nil && (!outcome.Wrote || !remote.HasID()) {
		r.failed(summary, err)
		return before
	}
	after := instance{core.AsObject(withoutUnknowns(planned.state)), record{Applied: config}}
	after.state[idField.Name] = id
	live, interrupted := outcome.Live, errors.Is(err, errInterrupted)
	if err != nil {
		// What the configuration no longer has may not have been reset yet.
		after.record.Applied, after.record.Unsettled = overlay(before.record.Applied, config), m.Spec.Ready != nil
		var isGone bool
		if live, isGone = readBack(ctx, remote); live == nil && (prior != nil || (isGone && limited.Err() == nil && !outcome.Unfinished)) {
			after.state = prior
		}
	}
	if live != nil {
		err = errors.Join(err, m.fillIn(&after, live, remote.Identity))
	}
	if prior == nil && interrupted {
		// An error would taint a resource that is probably sound.
		r.warn("Stopped waiting for "+m.label(after.state), "The server is still creating it. It is in state, and the next plan shows what is left to do.")
	} else if r.failed(summary, err) && prior == nil && live != nil {
		m.waiveProtection(&after, live)
	}
	return after
}

func (m *managed) fillIn(after *instance, live core.Values, identity core.Identity) error {
	state, err := m.stateOf(live, after.state, identity, false)
	if err == nil {
		after.state = state
	}
	return err
}

// readBack looks at what a failed or interrupted step has left behind.
func readBack(ctx context.Context, remote *lifecycle.Remote) (live core.Values, isGone bool) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastReadLimit)
	defer cancel()
	live, err := remote.Read(ctx)
	return live, live == nil && err == nil
}
