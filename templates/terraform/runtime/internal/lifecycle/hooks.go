package lifecycle

import (
	"context"
	"fmt"
	"net/http"
	"sync"

	"modsmith/hook"
	"modsmith/internal/client"
	"modsmith/internal/core"
)

func (r *Remote) sendForHook(ctx context.Context, call hook.Call) (reply core.Values, err error) {
	request, err := core.StepRequest(r.subject(), call)
	if err != nil {
		return nil, err
	}
	if call.Method == http.MethodGet {
		reply, err = r.send(ctx, request, client.Call{})
	} else {
		reply, err = r.write(ctx, request, call.Method == http.MethodPost && !call.Repeatable)
	}
	if err == nil {
		reply, err = r.finish(ctx, request, reply, ignore)
	}
	if err == nil && reply == nil && call.Wait {
		err = fmt.Errorf("the server did not confirm %s %s", call.Method, request.URL)
	}
	return core.Copy(reply), err
}

// runHook gives the hook the resource as last read.
func (r *Remote) runHook(ctx context.Context, run hook.Step) error {
	var oneAtATime sync.Mutex
	given := core.StepContext(r.subject())
	given.Client = func(call hook.Call) ([]byte, error) {
		oneAtATime.Lock()
		defer oneAtATime.Unlock()
		reply, err := r.sendForHook(ctx, call)
		if err == nil {
			return []byte(core.JSON(reply)), nil
		}
		failure := &hook.CallError{Message: err.Error()}
		if status := client.Failure(err).Status; status >= http.StatusMultipleChoices && client.HasStatus(err, status) {
			failure.Status = status
		}
		return nil, failure
	}
	return run([]byte(core.JSON(r.live)), given)
}

// afterCreate runs the post_create hook, and reads what it left.
func (r *Remote) afterCreate(ctx context.Context) error {
	if r.Spec.PostCreate == nil {
		return nil
	}
	created := r.live
	err := r.runHook(ctx, r.Spec.PostCreate)
	if err == nil {
		err = r.afterWrite(ctx, nil)
	}
	if err == nil {
		return nil
	}
	r.live = created
	return advising(fmt.Errorf("%s was created, but its post_create hook failed: %w", r.label(), err),
		`It is in state, tainted, so the next apply replaces it. To keep it, do the hook's work yourself and run "terraform untaint".`)
}

func (r *Remote) beforeDelete(ctx context.Context) error {
	if r.Spec.PreDelete == nil {
		return nil
	}
	if live, err := r.Read(ctx); err != nil || live == nil {
		return err
	}
	if err := r.runHook(ctx, r.Spec.PreDelete); err != nil {
		return fmt.Errorf("%s stays, because its pre_delete hook failed: %w", r.label(), err)
	}
	return nil
}
