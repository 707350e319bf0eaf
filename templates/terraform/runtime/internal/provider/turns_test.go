package provider

import (
	"context"
	"io"
	"net/http"
	"path"
	"sync"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/core"
)

func TestResourcesWithOneMutexAreWrittenInTurn(t *testing.T) {
	for mutex, overlaps := range map[string]bool{"vaults/{{project}}": false, "vaults/{{name}}": true, "": true} {
		// Each write waits for a second one, which arrives only if they do not take turns.
		meeting, met := make(chan struct{}), make(chan bool, 4)
		patience := map[bool]time.Duration{false: 50 * time.Millisecond, true: time.Minute}[overlaps]
		v := newVault(t, nil, func(w http.ResponseWriter, r *http.Request) {
			if r.Method != "GET" {
				select {
				case meeting <- struct{}{}:
					met <- true
				case <-meeting:
					met <- true
				case <-time.After(patience):
					met <- false
				}
			}
			io.WriteString(w, core.JSON(core.Values{"name": path.Base(r.URL.Path), "done": true}))
		})
		spec := v.definition.Products[0].Resources[0].Spec
		spec.Mutex, spec.Create.Async, spec.TimeoutMinutes.Delete = mutex, false, 1
		spec.Delete = &core.Method{Verb: "DELETE", URL: spec.IDFormat}
		var both sync.WaitGroup
		for _, name := range []string{"a", "b"} {
			planned := v.plan(nil, nil, core.Values{"name": name})
			both.Go(func() {
				created, _ := v.ApplyResourceChange(context.Background(), &tfprotov5.ApplyResourceChangeRequest{
					TypeName: "a_vault", PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate,
				})
				deleted, _ := v.ApplyResourceChange(context.Background(), &tfprotov5.ApplyResourceChangeRequest{
					TypeName: "a_vault", PriorState: created.NewState, PlannedPrivate: created.Private,
				})
				if problems := said(created.Diagnostics) + said(deleted.Diagnostics); problems != "" {
					t.Error(problems)
				}
			})
		}
		both.Wait()
		if len(met) != 4 {
			t.Fatalf("with the mutex %q there were %d writes", mutex, len(met))
		}
		for range 4 {
			if <-met != overlaps {
				t.Errorf("with the mutex %q, writes overlap: %v", mutex, !overlaps)
			}
		}
	}
}
