package provider

import (
	"errors"
	"fmt"
	"strings"

	"modsmith/internal/core"
)

// What follows the parent's id in an import id.
var importParts = map[string][]string{iamBinding: {"role"}, iamMember: {"role", "member"}}

// adopt reads "PARENT [ROLE [MEMBER]] [CONDITION TITLE]".
func (g *grant) adopt(s *settings, id string) (instance, error) {
	words, names := strings.Fields(id), importParts[g.kind]
	if len(words) <= len(names) || (g.kind == iamPolicy && len(words) > 1) {
		format := append([]string{g.owner.Spec.IAM.IDFormat}, strings.ToUpper(strings.Join(names, " ")))
		return instance{}, fmt.Errorf("write the id as %q, with spaces between the parts", strings.TrimSpace(strings.Join(format, " ")))
	}
	identity, err := core.ParseImportID(g.parent(), words[0], s.defaults, g.owner.Spec.IAM.ImportFormats)
	if err == nil {
		err = checkIdentity(g.parent(), identity)
	}
	if err != nil {
		return instance{}, err
	}
	values := identityValues(identity)
	for index, name := range names {
		values[name] = words[index+1]
	}
	values[conditionTitle] = strings.Join(words[len(names)+1:], " ")
	return g.adoptByIdentity(s, values)
}

func (g *grant) adoptByIdentity(s *settings, values core.Values) (instance, error) {
	identity, err := g.resolve(values, s.defaults)
	state := core.Overlay(values, identityValues(identity))
	if title := values[conditionTitle]; !core.IsZero(title) {
		state["condition"] = core.Values{"title": title}
	}
	state[idField.Name] = g.id(identity, state)
	return instance{state, record{Unread: true}}, err
}

// completeCondition finds the condition that an import named by its title alone.
func (g *grant) completeCondition(state, policy core.Values) error {
	title := core.GetPath(state, "condition.title")
	matching := core.Filter(core.AsList(normalPolicy(policy)["bindings"]), func(binding any) bool {
		return core.Entry(binding, "role") == state["role"] && core.GetPath(binding, "condition.title") == title &&
			(g.kind != iamMember || hasMember(core.AsList(core.Entry(binding, "members")), state["member"]))
	})
	switch {
	case g.kind == iamPolicy:
	case len(matching) == 0:
		return errors.New("the policy has no such grant; if it has a condition, add the condition's title to the id")
	case len(matching) > 1:
		return fmt.Errorf("the policy has %d conditions titled %q for this role; give them different titles", len(matching), title)
	default:
		core.Put(state, "condition", core.Entry(matching[0], "condition"))
	}
	return nil
}

func (g *grant) move(source string, raw core.Values) (instance, error) {
	move, err := g.owner.moveFrom(strings.TrimSuffix(source, g.kind))
	if err != nil || move.IAMParent == "" || !strings.HasSuffix(source, g.kind) {
		return instance{}, errors.New("these two types do not stand for the same grant")
	}
	state, idName := readFields(g.root().Fields, raw), g.parent().IDName()
	parent := core.TextOf(raw[move.IAMParent])
	state[idName] = parent
	// The other type's whole path may be of another API version.
	if _, err := g.resolve(state, nil); err != nil {
		state[idName] = core.LastSegment(parent)
	}
	identity, err := g.resolve(state, nil)
	state[idField.Name] = g.id(identity, state)
	return instance{state: state}, err
}
