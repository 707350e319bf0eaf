package provider

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"modsmith/internal/core"
)

// removedVersion is above that of any state, which Terraform would otherwise take for a newer provider's.
const removedVersion = 1 << 20

// removedType is all that is left of a resource type: enough to say what replaces it, and for state to forget it.
type removedType struct {
	typeName string
	message  string
}

func (t removedType) refusal() error {
	return errors.New(t.typeName + " has been removed from this provider. " + t.message + "\n\n" +
		`To forget it and leave it on the server, replace its block with a "removed" block that has destroy = false, or run "terraform state rm".`)
}

// Terraform refuses a block's unknown arguments without asking the provider. Only the name of a missing one can tell why.
func (t removedType) root() *core.Field {
	notice := strings.Trim(regexp.MustCompile(`[^a-z0-9_]+`).ReplaceAllString(strings.ToLower(t.message), "_"), "_")
	fields := []*core.Field{idField, requiredText("this_type_is_removed__"+notice, t.message)}
	return &core.Field{Description: "Removed. " + t.message, Deprecation: t.message, Fields: fields}
}

func (t removedType) source() dataSource {
	return dataSource{t.root, func(context.Context, *settings, core.Values) (core.Values, error) { return nil, t.refusal() }}
}

func (removedType) schemaVersion() int64 { return removedVersion }

func (removedType) identitySchema() (*core.Field, int64) {
	return &core.Field{Fields: []*core.Field{idField}}, removedVersion
}

func (removedType) identityOf(state core.Values) (core.Values, error) { return state, nil }
func (removedType) variablesIn(core.Values) core.Identity             { return nil }

func (t removedType) validate(core.Values) []core.Problem {
	return []core.Problem{{Code: "rule:", Message: t.refusal().Error()}}
}

func (t removedType) plan(_ *settings, prior instance, _ core.Values, r *report) (instance, []core.Path) {
	r.failed("Cannot delete "+core.TextOf(prior.state[idField.Name]), t.refusal())
	return instance{}, nil
}

func (removedType) warnOfLosses(context.Context, *settings, core.Values, core.Values, bool, *report) {
}

func (t removedType) apply(_ context.Context, _ *settings, prior core.Values, _ instance, _ core.Values, r *report) instance {
	r.failed("Cannot delete "+core.TextOf(prior[idField.Name]), t.refusal())
	return instance{state: prior}
}

func (removedType) read(_ context.Context, _ *settings, current instance) (instance, error) {
	return current, nil
}

func (t removedType) adopt(*settings, string) (instance, error) { return instance{}, t.refusal() }

func (t removedType) adoptByIdentity(*settings, core.Values) (instance, error) {
	return instance{}, t.refusal()
}

func (t removedType) move(string, core.Values) (instance, error) { return instance{}, t.refusal() }
