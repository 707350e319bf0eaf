package lifecycle

import (
	"context"
	"fmt"
	"sync"

	"modsmith/internal/core"
)

var turns sync.Map

// TakeTurn waits until no other resource with the same mutex is being written. Time limits start after it.
func (r *Remote) TakeTurn(ctx context.Context) (release func(), err error) {
	name, err := core.FillName(r.Spec.Mutex, r.Identity)
	if name == "" || err != nil {
		return func() {}, err
	}
	stored, _ := turns.LoadOrStore(name, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		return func() { <-turn }, nil
	case <-ctx.Done():
		return nil, fmt.Errorf("stopped while waiting for its turn at %s: %w", name, ctx.Err())
	}
}
