package lifecycle

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// Only version 3 shows conditions, and writing an older one would drop them.
func policyVersion(iam *core.IAM) float64 { return float64(cmp.Or(iam.PolicyVersion, 3)) }

// ReadPolicy gives the resource's IAM policy.
func (r *Remote) ReadPolicy(ctx context.Context) (core.Values, error) {
	iam := r.Spec.IAM
	request, err := core.RequestFor(r.subject(), iam.Get, nil)
	if err != nil {
		return nil, err
	}
	if request.Verb != "GET" {
		request.Body = core.Values{}
	}
	switch {
	case iam.VersionParameter == "":
	case request.Verb == "GET" || iam.VersionInQuery:
		request.URL = core.WithQuery(request.URL, iam.VersionParameter, core.TextOf(policyVersion(iam)))
	default:
		request.Body = core.Values{"options": core.Values{"requestedPolicyVersion": policyVersion(iam)}}
	}
	return r.send(ctx, request, client.Call{Holds: core.HoldsPolicy})
}

// Changes to one policy take turns, so that they do not spend their retries on each other.
var policyLocks sync.Map

// ChangePolicy reads the policy, edits a copy and writes that back under the same etag, unless nothing changed.
func (r *Remote) ChangePolicy(ctx context.Context, edit func(policy core.Values)) (result core.Values, err error) {
	name, err := core.FillName(r.Spec.IAM.IDFormat, r.Identity)
	if err != nil {
		return nil, err
	}
	lock, _ := policyLocks.LoadOrStore(name, new(sync.Mutex))
	lock.(*sync.Mutex).Lock()
	defer lock.(*sync.Mutex).Unlock()
	ctx = client.OrLimit(ctx, core.Retries.Seconds.IAMChange)
	err = r.untilUncontested(ctx, func() (err error) {
		// A write that is answered without a policy may not have been made, and only a read can tell.
		for writes := 0; ; writes++ {
			if result, err = r.ReadPolicy(ctx); err != nil {
				return err
			}
			policy := core.Copy(result)
			if edit(policy); core.DeepEqual(policy, result) {
				return nil
			}
			if writes == core.Retries.Attempts.BadReply {
				return errors.New("the server did not confirm the change, and the policy does not show it")
			}
			if result, err = r.writePolicy(ctx, policy, result); core.HoldsPolicy(result) || (err != nil && !client.IsNotFound(err)) {
				return err
			}
		}
	})
	return result, err
}

func (r *Remote) writePolicy(ctx context.Context, policy, before core.Values) (core.Values, error) {
	policy["version"] = policyVersion(r.Spec.IAM)
	body := core.Values{"policy": policy}
	mask := "bindings,etag"
	if r.Spec.IAM.NamesMask {
		mask += ",version"
		body["updateMask"] = mask
	}
	if r.Spec.IAM.BarePolicy {
		body = policy
	} else if !core.DeepEqual(policy["auditConfigs"], before["auditConfigs"]) {
		// The default mask leaves audit settings as they are.
		body["updateMask"] = mask + ",auditConfigs"
	}
	request, err := core.RequestFor(r.subject(), r.Spec.IAM.Set, body)
	if err != nil {
		return nil, err
	}
	return r.write(ctx, request, false)
}
