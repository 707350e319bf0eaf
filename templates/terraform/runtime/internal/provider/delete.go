package provider

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"modsmith/internal/core"
)

// policyOf gives a resource's deletion policy. One whose API has taken that name follows the provider's.
func (m *managed) policyOf(s *settings, state core.Values) any {
	policy := core.Or(state[m.view().policy], m.defaultPolicy(s))
	for _, field := range m.Spec.Fields {
		if policy != "PREVENT" && field.AbandonWhen != nil && *field.AbandonWhen == (core.Or(state[field.Name], field.DefaultValue) == true) {
			return "ABANDON"
		}
	}
	return policy
}

func (m *managed) defaultPolicy(s *settings) string {
	return cmp.Or(s.text("deletion_policy"), m.Spec.DeletionPolicyDefault, "DELETE")
}

// protection says why the resource may not be deleted, if it may not.
func (m *managed) protection(s *settings, state core.Values) error {
	switch m.policyOf(s, state) {
	case "ABANDON":
		return nil
	case "PREVENT":
		return errors.New(`its deletion_policy is "PREVENT"; set it to "DELETE" and apply that first`)
	}
	for _, field := range m.Spec.Fields {
		if field.BlocksDelete && state[field.Name] == true {
			return fmt.Errorf("it is protected; set %s = false and apply that first", attributeOf(field))
		}
	}
	return nil
}

// Terraform does not tell a provider which objects are deposed.
const deposedRemedy = `If it is a deposed object, left by create_before_destroy, no setting reaches it. ` +
	`Delete it outside Terraform and plan again. Or, to keep it, run "terraform state rm" on its address and import its successor.`

// refuseDeletion fails the plan, since the apply would destroy what depends on the resource before it came to the refusal.
func (m *managed) refuseDeletion(s *settings, prior instance, r *report) {
	if err := m.protection(s, prior.state); err != nil {
		r.failed("Cannot delete "+m.label(prior.state), fmt.Errorf("This plan deletes it, but %w.\n\n%s", err, deposedRemedy))
	} else if err := prior.record.strays.refusal(true); err != nil {
		r.failed("Cannot delete "+m.label(prior.state), fmt.Errorf("It may be protected: %w.", err))
	}
}

// refusalToReplace is for the second plan, which is the only sure sign of a replacement.
func (m *managed) refusalToReplace(s *settings, prior instance, replacing []core.Path) string {
	err, cause := cmp.Or(prior.record.strays.refusal(len(replacing) == 0), m.protection(s, prior.state)), "This plan"
	if err == nil {
		return ""
	}
	if len(replacing) > 0 {
		spelt, _ := locate(m.root().Fields, replacing[0])
		cause = "The change of " + spelt
	}
	if !errors.Is(err, errStrays) {
		err = fmt.Errorf("%w, with no replacement in the same plan", err)
	}
	return fmt.Sprintf("%s replaces %s, but %s.", cause, m.label(prior.state), err)
}

// refuseReplacement fails the plan of a new resource that would take a protected one's place.
func (m *managed) refuseReplacement(s *settings, identity core.Identity, old deletion, r *report) {
	// A tainted resource has no first plan, but it has just been read.
	id, _ := core.FillName(m.Spec.IDFormat, identity)
	if err, isProtected := s.protected.Load(m.label(core.Values{idField.Name: id})); isProtected && old.Refusal == "" {
		old.Refusal = fmt.Sprintf(`State already has %s, and %s. If it is tainted, run "terraform untaint" before that.`, id, err)
	}
	if old.Refusal != "" {
		r.failed("Cannot replace a protected "+m.typeName, errors.New(old.Refusal))
	}
}

// waiveProtection lets Terraform replace what a failed create left behind. It has to be done in the attributes,
// since Terraform withholds a tainted resource's private state from its delete.
func (m *managed) waiveProtection(created *instance, live core.Values) {
	if m.Spec.Ready == nil || core.WasEverReady(m.Spec.Ready, live) {
		return
	}
	for _, field := range m.Spec.Fields {
		if field.BlocksDelete && created.state[field.Name] == true {
			created.state[field.Name] = false
			created.record.Waived = append(created.record.Waived, field.Name)
		}
	}
}

func (m *managed) delete(ctx context.Context, s *settings, state core.Values, r *report) error {
	if err := m.protection(s, state); err != nil || m.policyOf(s, state) == "ABANDON" {
		return err
	}
	if m.Spec.Delete == nil {
		r.warn(m.label(state)+" stays on the server", "Its API cannot delete it, so Terraform has only forgotten it.")
		return nil
	}
	identity, err := m.identityIn(state, s.defaults)
	if err != nil {
		return err
	}
	remote := m.remoteWith(s, identity, state)
	release, err := remote.TakeTurn(ctx)
	if err != nil {
		return err
	}
	defer release()
	return remote.Delete(withTimeLimit(ctx, state, "delete", m.Spec.TimeoutMinutes.Delete))
}
