package provider

import (
	"slices"

	"modsmith/internal/core"
)

// versions gives the sides of the merge that come from Terraform.
func (m *managed) versions(config core.Values, prior instance) core.Versions {
	if prior.state == nil {
		return core.Versions{Config: config}
	}
	prior.state = m.splitState(prior, config)
	previous := core.Copy(core.Values(prior.record.Applied))
	if prior.record.Applied == nil && !prior.record.Adopted {
		previous = provenConfigured(m.Spec.Fields, prior.state, config)
	}
	current := core.Copy(prior.state)
	for _, shared := range m.view().maps {
		shared.track(previous, prior.state)
		replaceAt(current, shared.own, core.GetPath(prior.state, shared.effective))
	}
	for _, field := range m.Spec.Fields {
		// What came from the provider's defaults is no difference, also where it is no part of the identity.
		if m.isAmbientExtra(field) && config[field.Name] == nil {
			delete(previous, field.Name)
			delete(current, field.Name)
		}
	}
	return core.Versions{Config: config, Previous: previous, Partial: prior.record.Adopted, Current: current}
}

// provenConfigured is what another provider's state shows to have been configured: values that the server
// never returns, and the keys of a shared map that the server does not add.
func provenConfigured(fields []*core.Field, state, config any) core.Values {
	proven := core.Values{}
	for _, field := range fields {
		held, wanted := core.Entry(state, field.Name), core.Entry(config, field.Name)
		switch {
		case field.Output || core.IsZero(held):
		case field.Returned == "never" || field.URLOnly || (field.Returned == "unless_empty" && wanted != nil):
			proven[field.Name] = held
		case field.ServerKeys != nil && wanted != nil:
			proven[field.Name] = core.MapValues(held, func(value any, key string) any {
				isServers := slices.ContainsFunc(field.ServerKeys, func(glob string) bool { return core.MatchesGlob(glob, key) })
				if isServers || core.IsServerEntry(field, key, value) {
					return nil
				}
				return value
			})
		case field.Kind == core.Object && wanted != nil:
			proven[field.Name] = provenConfigured(field.Fields, held, wanted)
		}
	}
	return proven
}

func (m *managed) plan(s *settings, prior instance, written core.Values, r *report) (instance, []core.Path) {
	if written == nil {
		m.refuseDeletion(s, prior, r)
		return instance{record: prior.record}, nil
	}
	config, foreign := m.withForeign(m.withDefaults(s, written, prior.state), prior)
	identity, err := m.identityFor(s, config, prior.state)
	if r.failed("Cannot tell which "+m.typeName+" this is", err) {
		return prior, nil
	}
	merged, err := core.Reconcile(m.Spec, m.versions(config, prior), identity)
	if r.failed("Cannot plan "+m.typeName, err) {
		return prior, nil
	}
	p := planner{changes: merged.Changes, identity: identity, defaultOf: merged.DefaultOf, applied: prior.record.Applied, creates: prior.state == nil}
	retries := prior.record.Unsettled && len(merged.Changes) == 0 && m.Spec.Update != nil
	p.writes = retries || len(merged.Changes) > 0
	split := m.splitState(prior, config)
	planned := m.plannedState(s, p, sides{nil, config, split, merged.Desired}, written)
	if isSame := core.DeepEqual(planned, split); (isSame && p.writes) || (prior.record.Unsettled && m.Spec.Update != nil) {
		m.makeDifferent(planned, retries)
	} else if isSame {
		planned = prior.state
	}
	if retries {
		r.warn("The last change has not taken effect", m.label(prior.state)+" is not ready, so Terraform plans to apply its configuration again.")
	}
	replacing := m.replacing(merged.Changes, prior, planned)
	rules := core.Filter(m.Spec.Rules, core.Rule.NeedsChanges)
	record := prior.record
	if record.Planned, record.Foreign = config, foreign; prior.state == nil {
		m.refuseReplacement(s, identity, record.Deletion, r)
		r.problems(m.Spec.Fields, core.CheckRules(m.Spec, rules, config, nil, spellIn(m.root())))
		if m.Spec.IAM != nil {
			note(&s.grants.lapsing, m.policyKey(identity))
		}
		return instance{planned, record}, nil
	}
	record.Deletion = deletion{Refusal: m.refusalToReplace(s, prior, replacing), Foreseen: len(replacing) > 0}
	// For a replacement, Terraform now plans the new resource, and the rules are checked for that.
	if len(replacing) == 0 {
		r.problems(m.Spec.Fields, core.CheckRules(m.Spec, rules, config, &core.Update{Reconciliation: merged, Before: split}, spellIn(m.root())))
		r.problems(m.Spec.Fields, undecidedReplacements(merged.Changes))
	}
	if len(replacing) == 0 && record.Applied == nil {
		r.problems(m.Spec.Fields, keptChoices(m.Spec.Root(), config, prior.state))
	}
	return instance{planned, record}, replacing
}

// undecidedReplacements warns where only the apply can tell. Terraform would carry out a planned replacement even if
// none turned out to be needed, whereas it stops at an update that turns out to be one.
func undecidedReplacements(changes []core.Change) (problems []core.Problem) {
	for _, change := range changes {
		if change.Undecided {
			message := "is not known yet, and some values replace the resource. The apply would then stop, and the next plan show the replacement"
			problems = append(problems, core.Problem{Path: change.Path, Code: "undecided", Message: message, Warning: true})
		}
	}
	return problems
}

// withDefaults adds the provider's labels, and its deletion policy where the definition has that argument itself.
func (m *managed) withDefaults(s *settings, written, prior core.Values) core.Values {
	config := core.Copy(written)
	for _, shared := range m.view().maps {
		shared.addDefaults(config, shared.defaults(s, written, prior))
	}
	if own := m.Spec.Field(m.view().policy); own != nil && !core.IsZero(s.written["deletion_policy"]) {
		config[own.Name] = core.Or(config[own.Name], s.written["deletion_policy"])
	}
	return config
}

func (m *managed) plannedState(s *settings, p planner, all sides, written core.Values) (planned core.Values) {
	config, prior := core.AsObject(all.wanted), core.AsObject(all.prior)
	if p.creates {
		planned = p.newObject(m.root(), config)
	} else {
		planned = p.object(m.root(), all)
		planned[idField.Name] = prior[idField.Name]
	}
	for name, value := range p.identity {
		if field := m.Spec.Field(name); field != nil && !field.Output && config[name] == nil && planned[name] == core.Unknown {
			planned[name] = readValue(field, value)
		}
	}
	policy := core.Or(config[deletionPolicyField.Name], m.defaultPolicy(s))
	if config[deletionPolicyField.Name] == nil && s.written["deletion_policy"] == core.Unknown {
		policy = core.Unknown
	}
	// State from before this argument existed has none until it is refreshed, and follows the default anyway.
	if p.creates || prior[deletionPolicyField.Name] != nil || policy != m.defaultPolicy(s) {
		planned[deletionPolicyField.Name] = policy
	}
	for _, shared := range m.view().maps {
		shared.plan(planned, core.ValueAt(written, shared.own), shared.defaults(s, written, prior), prior)
	}
	return planned
}

// makeDifferent has Terraform apply a plan that changes no argument. It clears an output that only tracks progress.
func (m *managed) makeDifferent(planned core.Values, atAnyCost bool) {
	paths := []string{m.Spec.ConcurrencyToken}
	if ready := m.Spec.Ready; ready != nil {
		paths = []string{ready.ObservedGeneration, m.Spec.ConcurrencyToken, ready.Generation, ready.StatusField}
	}
	for _, path := range paths {
		if field := m.Spec.Field(path); field != nil && field.Output && !core.IsZero(core.GetPath(planned, path)) {
			replaceAt(planned, path, nil)
			return
		}
	}
	if atAnyCost && !core.ContainsUnknown(planned) {
		planned[idField.Name] = core.Unknown
	}
}

// replacing gives the paths that force a new resource, cut to a length that both states have.
func (m *managed) replacing(changes []core.Change, prior instance, planned core.Values) (paths []core.Path) {
	for _, change := range changes {
		// State that has not been read yet says nothing about anything but the identity.
		isProven := !prior.record.Unread || slices.Contains(m.Spec.Identity, core.TextOf(change.Path[0]))
		if !change.Replace || prior.state == nil || !isProven {
			continue
		}
		path := change.Path[:1]
		for len(path) < len(change.Path) && m.Spec.Field(path.String()).Kind == core.Object &&
			core.AsObject(core.GetPath(prior.state, path.String())) != nil && core.AsObject(core.GetPath(planned, path.String())) != nil {
			path = change.Path[:len(path)+1]
		}
		paths = append(paths, path)
		// Terraform heeds only a path whose value changes.
		if field := m.Spec.Field(path.String()); field != nil && field.WriteOnly {
			paths = append(paths, path[:len(path)-1].With(versionName(field)))
		}
		for _, shared := range m.view().maps {
			if path.String() == shared.own {
				paths = append(paths, core.PathOf(shared.effective))
			}
		}
	}
	return paths
}
