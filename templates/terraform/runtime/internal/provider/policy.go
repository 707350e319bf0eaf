package provider

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"

	"modsmith/internal/core"
)

// normalMember lowers e-mail addresses, as the server does. Other principals are exact.
func normalMember(member any) string {
	text := core.TextOf(member)
	kind, _, _ := strings.Cut(strings.TrimPrefix(text, "deleted:"), ":")
	if slices.Contains([]string{"user", "serviceAccount", "group", "domain"}, kind) {
		return strings.ToLower(text)
	}
	return text
}

func sameMember(a, b any) bool { return normalMember(a) == normalMember(b) }

func hasMember(members []any, member any) bool {
	return slices.ContainsFunc(members, func(other any) bool { return sameMember(member, other) })
}

func sameMembers(a, b []any) bool {
	within := func(part, whole []any) bool {
		return !slices.ContainsFunc(part, func(member any) bool { return !hasMember(whole, member) })
	}
	return within(a, b) && within(b, a)
}

func withoutZeros(object any) core.Values {
	return core.MapValues(object, func(value any, _ string) any {
		if core.IsZero(value) {
			return nil
		}
		return value
	})
}

// sameGrant reports whether two bindings, or a binding and a resource's state, have one role and condition.
func sameGrant(a, b any) bool {
	return core.Entry(a, "role") == core.Entry(b, "role") &&
		core.DeepEqual(withoutZeros(core.Entry(a, "condition")), withoutZeros(core.Entry(b, "condition")))
}

func membersOf(policy, grant any) []any {
	members := []any{}
	for _, binding := range core.AsList(core.Entry(policy, "bindings")) {
		for _, member := range core.AsList(core.Entry(binding, "members")) {
			if sameGrant(binding, grant) && !hasMember(members, member) {
				members = append(members, member)
			}
		}
	}
	return members
}

// setMembers replaces the members of one role and condition, and leaves every other binding as it is.
func setMembers(policy core.Values, grant any, members []any) {
	if sameMembers(membersOf(policy, grant), members) {
		return
	}
	bindings := core.Filter(core.AsList(policy["bindings"]), func(binding any) bool { return !sameGrant(binding, grant) })
	if len(members) > 0 {
		condition := withoutZeros(core.Entry(grant, "condition"))
		bindings = append(bindings, withoutZeros(core.Values{"role": core.Entry(grant, "role"), "members": members, "condition": condition}))
	}
	policy["bindings"] = append([]any{}, bindings...)
}

func sortedByJSON(list any) []any {
	return slices.SortedFunc(slices.Values(core.AsList(list)), func(a, b any) int { return strings.Compare(core.JSON(a), core.JSON(b)) })
}

// normalPolicy has the bindings and audit settings alone, merged and in order.
func normalPolicy(policy any) core.Values {
	merged := core.Values{}
	for _, binding := range core.AsList(core.Entry(policy, "bindings")) {
		setMembers(merged, binding, sortedByJSON(membersOf(policy, binding)))
	}
	bindings := sortedByJSON(merged["bindings"])
	slices.SortStableFunc(bindings, func(a, b any) int {
		return strings.Compare(core.TextOf(core.Entry(a, "role")), core.TextOf(core.Entry(b, "role")))
	})
	audits := core.MapItems(core.Entry(policy, "auditConfigs"), func(audit any) any {
		logs := core.MapItems(core.Entry(audit, "auditLogConfigs"), func(log any) any {
			return withoutZeros(core.Values{"logType": core.Entry(log, "logType"), "exemptedMembers": sortedByJSON(core.Entry(log, "exemptedMembers"))})
		})
		return withoutZeros(core.Values{"service": core.Entry(audit, "service"), "auditLogConfigs": sortedByJSON(logs)})
	})
	return withoutZeros(core.Values{"bindings": bindings, "auditConfigs": sortedByJSON(audits)})
}

func samePolicy(a, b any) bool {
	first, second := normalPolicy(a), normalPolicy(b)
	differs := func(binding any) bool { return !sameMembers(membersOf(first, binding), membersOf(second, binding)) }
	return core.DeepEqual(first["auditConfigs"], second["auditConfigs"]) &&
		!slices.ContainsFunc(slices.Concat(core.AsList(first["bindings"]), core.AsList(second["bindings"])), differs)
}

// policyData escapes as Terraform's jsonencode does.
func policyData(policy any) string {
	data, _ := json.Marshal(normalPolicy(policy))
	return string(data)
}

var policyKeys = []string{"bindings", "role", "members", "condition", "auditConfigs", "service", "auditLogConfigs", "logType", "exemptedMembers"}

// miscasedKey finds a key that encoding/json would accept, and normalPolicy would then overlook.
func miscasedKey(value any) (found string) {
	for _, item := range core.AsList(value) {
		found = cmp.Or(found, miscasedKey(item))
	}
	for _, key := range core.Keys(value) {
		if slices.ContainsFunc(policyKeys, func(known string) bool { return key != known && strings.EqualFold(key, known) }) {
			return key
		}
		found = cmp.Or(found, miscasedKey(core.Entry(value, key)))
	}
	return found
}

// parsePolicy refuses any other JSON, which would read as an empty policy and revoke every grant.
func parsePolicy(data any) (core.Values, error) {
	var shape struct {
		Version      int
		Etag         string
		AuditConfigs []struct {
			Service         string
			AuditLogConfigs []struct {
				LogType         string
				ExemptedMembers []string
			}
		}
		Bindings []struct {
			Role      string
			Members   []string
			Condition map[string]string
		}
	}
	decoder := json.NewDecoder(strings.NewReader(core.TextOf(data)))
	decoder.DisallowUnknownFields()
	policy, err := core.ParseJSON([]byte(core.TextOf(data)))
	if err == nil {
		err = decoder.Decode(&shape)
	}
	if err == nil && core.AsObject(policy) == nil {
		err = errors.New("it is null")
	}
	if key := miscasedKey(policy); err == nil && key != "" {
		err = fmt.Errorf("%q is not in the case that the API uses", key)
	}
	if err != nil {
		return nil, errors.New("must be an IAM policy in JSON: " + err.Error())
	}
	return core.Copy(policy), nil
}

var (
	memberShape = &core.Field{Kind: core.String, Validations: []core.Validation{{
		Regex: `^(allUsers|allAuthenticatedUsers|project(Owners|Readers|Writers)|[A-Za-z]+:.+)$`,
		Hint:  `Write a member such as "user:ada@example.com", "serviceAccount:…" or "allUsers".`,
	}}}
	roleField    = requiredText("role", "The role, such as `roles/viewer`.")
	membersField = &core.Field{
		Name: "members", Kind: core.List, Item: memberShape, IsSet: true, Required: true, Description: "Everyone who has the role.",
	}
	conditionField = &core.Field{Name: "condition", Kind: core.Object, Description: "Limits when the role applies.", Fields: []*core.Field{
		requiredText("title", "A name for the condition."),
		text("description", "What it is for."),
		requiredText("expression", "The condition, in the Common Expression Language."),
	}}
)

func blockSet(name, attribute, description string, fields ...*core.Field) *core.Field {
	item := &core.Field{Kind: core.Object, Fields: fields}
	return &core.Field{Name: name, Attribute: attribute, Kind: core.List, IsSet: true, Item: item, Description: description}
}

// policyDocumentSource writes a policy as JSON, and makes no request.
var policyDocumentSource = dataSource{
	root: func() *core.Field {
		return &core.Field{Description: "Writes an IAM policy for `policy_data`.", Fields: []*core.Field{
			idField,
			outputText("policy_data", "The policy in JSON."),
			blockSet("bindings", "binding", "A role and its members.", roleField, membersField, conditionField),
			blockSet("auditConfigs", "audit_config", "What is logged for a service.",
				requiredText("service", "The service, or `allServices`."),
				blockSet("auditLogConfigs", "audit_log_configs", "A kind of access to log.",
					&core.Field{Name: "logType", Attribute: "log_type", Kind: core.String, Required: true, Description: "Such as `DATA_READ`."},
					&core.Field{Name: "exemptedMembers", Attribute: "exempted_members", Kind: core.List, IsSet: true, Description: "Who is not logged."},
				),
			),
		}}
	},
	read: func(_ context.Context, _ *settings, config core.Values) (core.Values, error) {
		data := policyData(config)
		id := strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(data))), 10)
		return core.Overlay(config, core.Values{"policy_data": data, idField.Name: id}), nil
	},
}

// validateFields checks blocks whose required arguments Terraform enforces itself, so that an empty set of members passes.
func validateFields(fields []*core.Field, config core.Values) []core.Problem {
	problems := core.Validate(&core.Resource{Fields: fields}, config, spellIn)
	return core.Filter(problems, func(problem core.Problem) bool { return problem.Code != "required" })
}
