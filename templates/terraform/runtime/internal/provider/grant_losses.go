package provider

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"modsmith/internal/client"
	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

// A plan's diff has only what is in state. These warnings name the grants that would go without showing there.

const policyLookLimit = 10 * time.Second

// warnOfLosses names the grants that an edit would take from the policy as it is now.
func warnOfLosses(ctx context.Context, remote *lifecycle.Remote, edit func(policy core.Values), summary, advice string, r *report) {
	ctx, cancel := context.WithTimeout(ctx, policyLookLimit)
	defer cancel()
	policy, err := remote.ReadPolicy(ctx)
	if client.IsNotFound(err) {
		return
	} else if err != nil {
		r.warn(summary, fmt.Sprintf("%s\n\nThe policy could not be read to name them: %s", advice, err))
		return
	}
	lost := grantsIn("", policy)
	edit(policy)
	for key := range grantsIn("", policy) {
		delete(lost, key)
	}
	var lines []string
	for grant := range maps.Values(lost) {
		line := fmt.Sprintf("  - %s for %s", grant["role"], grant["member"])
		if grant["auditConfigs"] != nil {
			line = "  - the audit settings"
		} else if title := core.GetPath(grant, "condition.title"); title != nil {
			line += fmt.Sprintf(", on the condition %q", title)
		}
		lines = append(lines, line)
	}
	if slices.Sort(lines); len(lines) > 0 {
		r.warn(summary, strings.Join(lines, "\n")+"\n\n"+advice)
	}
}

func (m *managed) warnOfLosses(ctx context.Context, s *settings, prior, _ core.Values, replaces bool, r *report) {
	if !replaces || m.Spec.IAM == nil || m.protection(s, prior) != nil || m.policyOf(s, prior) == "ABANDON" {
		return
	}
	if identity, err := m.identityIn(prior, s.defaults); err == nil {
		advice := "The new one starts with no grants. IAM resources that refer to it grant theirs again; any others are lost."
		empty := func(policy core.Values) { clear(policy) }
		warnOfLosses(ctx, s.remote(m.product, m.Spec, identity), empty, "Replacing "+m.label(prior)+" drops its IAM grants", advice, r)
	}
}

func (g *grant) warnOfLosses(ctx context.Context, s *settings, prior, planned core.Values, replaces bool, r *report) {
	if g.kind == iamMember || planned == nil || (prior != nil && !replaces) {
		return
	}
	// Terraform plans again as it applies, when the parent is known.
	remote, err := g.remote(s, planned)
	if err != nil || core.ContainsUnknown(identityValues(remote.Identity)) || len(notedIn(&s.grants.lapsing, g.owner.policyKey(remote.Identity))) > 0 {
		return
	}
	verb := "removes"
	if core.ContainsUnknown([]any{planned["members"], planned[dataField.Name]}) {
		verb = "may remove"
	}
	summary := fmt.Sprintf("%s%s %s %s grants that it does not list", g.owner.typeName, g.kind, g.id(remote.Identity, nil), verb)
	advice := "To keep them, list them here, or use " + g.owner.typeName + iamMember + " instead."
	warnOfLosses(ctx, remote, func(policy core.Values) { g.edit(policy, planned, false) }, summary, advice, r)
}
