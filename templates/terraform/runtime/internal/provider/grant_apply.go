package provider

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"modsmith/internal/client"
	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

var versionAndVerb = regexp.MustCompile(`^v\d\w*/|[:?][^/]*$`)

// policyKey is the same in every version of an API, since they show one policy.
func (m *managed) policyKey(identity core.Identity) string {
	path, _ := core.FillName(versionAndVerb.ReplaceAllString(m.Spec.IAM.Get.URL, ""), identity)
	endpoint, _ := core.FillEndpoint(m.product.BaseURL, nil)
	if address, err := url.Parse(endpoint); err == nil {
		endpoint = address.Host
	}
	return keyOf(endpoint, path)
}

// grantsIn splits a policy into the state of one IAM member for each grant, and its audit settings.
func grantsIn(policyKey string, policy core.Values) map[string]core.Values {
	grants := map[string]core.Values{}
	for _, binding := range core.AsList(policy["bindings"]) {
		role, condition := core.Entry(binding, "role"), withoutZeros(core.Entry(binding, "condition"))
		for _, member := range core.AsList(core.Entry(binding, "members")) {
			key := keyOf(policyKey, core.TextOf(role), core.JSON(condition), normalMember(member))
			grants[key] = core.Values{"role": role, "condition": condition, "member": member}
		}
	}
	if audits := normalPolicy(policy)["auditConfigs"]; audits != nil {
		grants[keyOf(policyKey, core.JSON(audits))] = core.Values{"auditConfigs": audits}
	}
	return grants
}

// keysOf names the grants that a resource makes.
func (g *grant) keysOf(identity core.Identity, state core.Values) []string {
	policy := core.Values{}
	g.edit(policy, state, false)
	return slices.Sorted(maps.Keys(grantsIn(g.owner.policyKey(identity), policy)))
}

func setMember(policy, state core.Values, granted bool) {
	members := core.Filter(membersOf(policy, state), func(member any) bool { return !sameMember(member, state["member"]) })
	if granted {
		members = append(members, state["member"])
	}
	setMembers(policy, state, members)
}

// edit makes a policy hold what state says, or, when revoking, none of it.
func (g *grant) edit(policy, state core.Values, revoking bool) {
	switch wanted := state; g.kind {
	case iamPolicy:
		if wanted, _ = parsePolicy(state[dataField.Name]); revoking {
			wanted = nil
		}
		if !samePolicy(policy, wanted) {
			core.Put(policy, "bindings", normalPolicy(wanted)["bindings"])
			core.Put(policy, "auditConfigs", normalPolicy(wanted)["auditConfigs"])
		}
	case iamBinding:
		if revoking {
			wanted = nil
		}
		setMembers(policy, state, core.AsList(wanted["members"]))
	case iamMember:
		setMember(policy, state, !revoking)
	}
}

// revoke takes away the resource's grants, apart from those that another resource wants.
func (g *grant) revoke(ctx context.Context, book *grantBook, remote *lifecycle.Remote, state core.Values, planned deletion) error {
	note(&book.lapsing, g.keysOf(remote.Identity, state)...)
	held, used := map[string]core.Values{}, []string(nil)
	spared := func() []string { return book.spared(slices.Sorted(maps.Keys(held)), planned) }
	edit := func(policy core.Values) {
		maps.Copy(held, grantsIn(g.owner.policyKey(remote.Identity), policy))
		edited := core.Copy(policy)
		g.edit(edited, state, true)
		used = spared()
		for _, key := range used {
			if audits := held[key]["auditConfigs"]; audits != nil {
				edited["auditConfigs"] = audits
			} else {
				setMember(edited, held[key], true)
			}
		}
		if !samePolicy(edited, policy) {
			clear(policy)
			maps.Copy(policy, edited)
		}
	}
	for {
		// A create that came between our read and our write found its grant there, and wrote nothing.
		if _, err := remote.ChangePolicy(ctx, edit); err != nil || slices.Equal(used, spared()) {
			return err
		}
	}
}

func (g *grant) grant(ctx context.Context, book *grantBook, remote *lifecycle.Remote, state core.Values) (core.Values, error) {
	if err := book.announce(g.keysOf(remote.Identity, state)); err != nil {
		tflog.Warn(ctx, "Other provider aliases will not know of this grant", map[string]any{"error": err.Error()})
	}
	return remote.ChangePolicy(ctx, func(policy core.Values) { g.edit(policy, state, false) })
}

func (g *grant) apply(ctx context.Context, s *settings, prior core.Values, planned instance, _ core.Values, r *report) instance {
	state, revoking := planned.state, planned.state == nil
	if revoking {
		state = prior
	}
	remote, err := g.remote(s, state)
	var policy core.Values
	if err == nil && revoking {
		if err = g.revoke(ctx, &s.grants, remote, state, planned.record.Deletion); err == nil || client.IsNotFound(err) {
			return instance{}
		}
	} else if err == nil {
		policy, err = g.grant(ctx, &s.grants, remote, state)
	}
	if r.failed(fmt.Sprintf("Cannot change %s%s %s", g.owner.typeName, g.kind, g.id(remote.Identity, state)), err) {
		return instance{state: prior}
	}
	state[idField.Name], state[etagField.Name] = g.id(remote.Identity, state), policy["etag"]
	return instance{state: state}
}
