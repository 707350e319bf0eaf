package provider

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"modsmith/internal/client"
	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

// The kinds of IAM resource, as their type names end.
const (
	iamPolicy  = "_iam_policy"
	iamBinding = "_iam_binding"
	iamMember  = "_iam_member"
)

var (
	etagField   = &core.Field{Name: "@etag", Attribute: "etag", Kind: core.String, Output: true, Description: "The policy's version."}
	dataField   = requiredText("policy_data", "The whole policy in JSON.")
	memberField = &core.Field{Name: "member", Kind: core.String, Required: true, Validations: memberShape.Validations, Description: "Who gets the role."}

	grantFields = map[string][]*core.Field{
		iamPolicy:  {dataField},
		iamBinding: {roleField, membersField, conditionField},
		iamMember:  {roleField, memberField, conditionField},
	}
	grantDescriptions = map[string]string{
		iamPolicy:  "The whole IAM policy of a `%s`. It replaces any other grant.",
		iamBinding: "All the members that have one role on a `%s`. Other roles are left alone.",
		iamMember:  "One role for one member on a `%s`. Every other grant is left alone.",
	}
)

// grant is an IAM resource: a policy, a binding or a member.
type grant struct {
	owner *managed
	kind  string
	// parent has the owner's URL variables as IAM resources take them.
	parent func() *core.Resource
}

func newGrant(owner *managed, kind string) *grant {
	return &grant{owner, kind, sync.OnceValue(func() *core.Resource {
		iam := owner.Spec.IAM
		parent := addressedBy(owner.Spec, owner.variablesFor(iam.Get.URL+iam.IDFormat))
		parent.Read = core.Method{URL: iam.Get.URL}
		for _, field := range parent.Fields {
			// The resource's whole path holds its parent's.
			if field.Name != parent.IDName() && strings.Contains(iam.Get.URL, "{{%"+field.Name+"}}") {
				field.Required, field.WhenOmitted = false, "keep"
			}
		}
		if field := parent.Field(parent.IDName()); field != nil {
			field.Attribute, field.Description = owner.IAMParent, "The id or the whole path of the resource that has the policy."
		}
		return parent
	})}
}

func (g *grant) root() *core.Field {
	return &core.Field{
		Description: fmt.Sprintf(grantDescriptions[g.kind], g.owner.typeName),
		Deprecation: g.owner.deprecation(g.kind),
		Fields:      slices.Concat(g.owner.withStandIns(g.parent().Fields), grantFields[g.kind], []*core.Field{etagField, idField}),
	}
}

func (g *grant) schemaVersion() int64 { return 0 }

func (g *grant) validate(config core.Values) []core.Problem {
	problems := validateFields(g.root().Fields, config)
	if data := config[dataField.Name]; data != nil && data != core.Unknown {
		if _, err := parsePolicy(data); err != nil {
			problems = append(problems, core.Problem{Path: core.Path{dataField.Name}, Message: err.Error()})
		}
	}
	return problems
}

// resolve gives the parent's URL variables. Its whole path is taken for one, also where an id may hold slashes.
func (g *grant) resolve(values core.Values, defaults core.Defaults) (core.Identity, error) {
	if id := g.parent().Field(g.parent().IDName()); id != nil && id.AllowSlashes {
		values = core.Overlay(values, identityValues(core.MatchTemplate(g.parent().IDFormat, core.TextOf(values[id.Name]))))
	}
	return core.ResolveIdentity(g.parent(), values, defaults)
}

// remote takes planned or stored values, in which the provider's defaults have no more say.
func (g *grant) remote(s *settings, values core.Values) (*lifecycle.Remote, error) {
	identity, err := g.resolve(values, nil)
	return s.remote(g.owner.product, g.parent(), identity), err
}

func (g *grant) id(identity core.Identity, state core.Values) string {
	parent, _ := core.FillName(g.owner.Spec.IAM.IDFormat, identity)
	parts := core.Filter([]any{parent, state["role"], state["member"]}, func(part any) bool { return part != nil })
	if condition := core.AsObject(state["condition"]); condition != nil {
		parts = append(parts, condition["title"], condition["description"], condition["expression"])
	}
	return strings.Join(texts(parts), "/")
}

func sameData(a, b any) bool {
	first, firstErr := parsePolicy(a)
	second, secondErr := parsePolicy(b)
	return firstErr == nil && secondErr == nil && samePolicy(first, second)
}

func (g *grant) plan(s *settings, prior instance, config core.Values, r *report) (instance, []core.Path) {
	held, _ := g.resolve(prior.state, nil)
	if config == nil {
		return instance{record: record{Deletion: g.planRevoking(s, held, prior.state)}}, nil
	}
	identity, err := g.resolve(config, s.defaultsAfter(g.parent().Fields, prior.state))
	if r.failed("Cannot tell whose policy this is", err) {
		return prior, nil
	}
	wanted := g.keysOf(identity, config)
	note(&s.grants.wanted, wanted...)
	planned := core.Overlay(identityValues(identity), config)
	if config[g.parent().IDName()] == core.Unknown {
		// It may turn out to be a whole path, which has a project and a location of its own.
		for _, name := range g.parent().Identity {
			planned[name] = core.Or(config[name], core.Unknown)
		}
	}
	planned[idField.Name], planned[etagField.Name] = core.Unknown, core.Unknown
	if prior.state == nil {
		return instance{planned, record{Deletion: prior.record.Deletion}}, nil
	}
	unchanged := map[string]bool{
		"role":         config["role"] == prior.state["role"],
		"member":       sameMember(config["member"], prior.state["member"]),
		"condition":    config["condition"] != core.Unknown && core.DeepEqual(withoutZeros(config["condition"]), withoutZeros(prior.state["condition"])),
		"members":      config["members"] != core.Unknown && sameMembers(core.AsList(config["members"]), core.AsList(prior.state["members"])),
		dataField.Name: config[dataField.Name] == nil || sameData(config[dataField.Name], prior.state[dataField.Name]),
		idField.Name:   true,
	}
	for name, value := range identity {
		unchanged[name] = value == held[name]
	}
	if identity["project"] != held["project"] && core.Equivalent(&core.Field{Compare: "project"}, identity["project"], held["project"]) {
		unchanged["project"], err = g.isSameProject(s, held, identity["project"])
		if r.failed(fmt.Sprintf("Cannot tell whether project %s is project %s", identity["project"], held["project"]), err) {
			return prior, nil
		}
	}
	// An unknown etag has the grant made again, when another resource's delete or a new parent would lose it.
	isAtRisk := len(notedIn(&s.grants.lapsing, append(wanted, g.owner.policyKey(identity))...)) > 0
	unchanged[etagField.Name] = !core.ContainsUnknown(config) && !(isAtRisk && unchanged["members"] && unchanged[dataField.Name])
	var replacing []core.Path
	for _, field := range g.root().Fields {
		if unchanged[field.Name] {
			core.Put(planned, field.Name, prior.state[field.Name])
		} else if !field.Former && field != membersField && field != dataField && field != etagField {
			replacing = append(replacing, core.Path{field.Name})
		}
	}
	if len(replacing) > 0 {
		return instance{planned, record{Deletion: g.planRevoking(s, held, prior.state)}}, replacing
	}
	return instance{state: planned}, nil
}

// isSameProject tells a project's number from another project's by whether both names lead to one policy.
func (g *grant) isSameProject(s *settings, held core.Identity, project string) (bool, error) {
	respelt := maps.Clone(held)
	respelt["project"] = project
	var policies []core.Values
	// The two take turns, since someone may write to the policy between any two reads.
	for round := range 12 {
		policy, err := s.remote(g.owner.product, g.parent(), []core.Identity{held, respelt}[round%2]).ReadPolicy(context.Background())
		switch policies = append(policies, policy); {
		case client.IsNotFound(err):
			return false, nil
		case err != nil:
			return false, err
		case round > 0 && core.DeepEqual(policy, policies[round-1]):
			return true, nil
		case round > 1 && core.DeepEqual(policy, policies[round-2]):
			return false, nil
		}
	}
	return false, errors.New("the policy keeps changing; plan again")
}

// planRevoking finds the grants that unchanged resources want, since the apply will hear nothing of those.
func (g *grant) planRevoking(s *settings, identity core.Identity, state core.Values) deletion {
	keys := g.keysOf(identity, state)
	note(&s.grants.lapsing, keys...)
	return deletion{At: time.Now(), Spared: notedIn(&s.grants.wanted, keys...)}
}

func (g *grant) read(ctx context.Context, s *settings, current instance) (instance, error) {
	state := core.Copy(current.state)
	remote, err := g.remote(s, state)
	if err != nil {
		return instance{}, err
	}
	policy, err := remote.ReadPolicy(ctx)
	if client.IsNotFound(err) {
		return instance{}, nil
	} else if err != nil {
		return instance{}, err
	}
	if current.record.Unread {
		if err := g.completeCondition(state, policy); err != nil {
			return instance{}, err
		}
	}
	switch members := membersOf(policy, state); {
	case g.kind == iamMember && !hasMember(members, state["member"]):
		return instance{}, nil
	case g.kind == iamBinding && (state["members"] == nil || !sameMembers(members, core.AsList(state["members"]))):
		state["members"] = members
	case g.kind == iamPolicy && !sameData(policyData(policy), state[dataField.Name]):
		state[dataField.Name] = policyData(policy)
	}
	state[idField.Name], state[etagField.Name] = g.id(remote.Identity, state), policy["etag"]
	return instance{state: state}, nil
}

func (g *grant) source() dataSource {
	return dataSource{
		root: func() *core.Field {
			data := outputText(dataField.Name, dataField.Description)
			fields := slices.Concat(g.owner.withStandIns(g.parent().Fields), []*core.Field{data, etagField, idField})
			description := "Reads the IAM policy of a `" + g.owner.typeName + "`."
			return &core.Field{Description: description, Deprecation: g.owner.deprecation(iamPolicy), Fields: fields}
		},
		read: func(ctx context.Context, s *settings, config core.Values) (core.Values, error) {
			identity, err := g.resolve(config, s.defaults)
			if err != nil {
				return nil, err
			}
			read, err := g.read(ctx, s, instance{state: core.Overlay(identityValues(identity), config)})
			if err == nil && read.state == nil {
				err = errors.New(g.id(identity, nil) + " does not exist")
			}
			return read.state, err
		},
	}
}
