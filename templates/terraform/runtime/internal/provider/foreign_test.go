package provider

import (
	"testing"

	"modsmith/internal/core"
)

func TestAMoveKeepsWhatOthersHadSet(t *testing.T) {
	parse := func(text string) core.Values {
		value, err := core.ParseJSON([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		return core.AsObject(value)
	}
	item := &core.Field{Kind: core.Object, Fields: []*core.Field{text("name", ""), text("after", "")}}
	m := &managed{Resource: &Resource{Spec: &core.Resource{Fields: []*core.Field{
		{Name: "guarded", Kind: core.Boolean},
		{Name: "network", Kind: core.Object, Fields: []*core.Field{text("a", ""), text("b", "")}},
		{Name: "notes", Kind: core.Map},
		{Name: "parts", Kind: core.List, Item: item, ListKey: "name"},
	}}}}
	move := Move{Shared: map[string]map[string][]string{"meta.notes": {
		"guarded": {"x/guard"}, "network": {"x/net-*"}, "notes": {"*"}, "parts[].after": {"x/after"}, "parts[name=sql]": {"x/sql"},
	}}}
	for name, c := range map[string]struct{ own, held, config, want string }{
		"an omitted field":     {`{}`, `{"guarded": true}`, `{}`, `{"guarded": true}`},
		"a configured field":   {`{}`, `{"guarded": true}`, `{"guarded": false}`, `{"guarded": false}`},
		"a field that was own": {`{"x/net-a": "1"}`, `{"network": {"a": "1"}}`, `{}`, `{}`},
		"a block of nulls":     {`{}`, `{"network": {"a": "1"}}`, `{"network": {}}`, `{"network": {"a": "1"}}`},
		"a configured block":   {`{}`, `{"network": {"a": "1"}}`, `{"network": {"b": "2"}}`, `{"network": {"b": "2"}}`},
		"a map":                {`{"gone": "1"}`, `{"notes": {"gone": "1", "theirs": "2"}}`, `{"notes": {"new": "3"}}`, `{"notes": {"new": "3", "theirs": "2"}}`},
		"items": {
			`{}`, `{"parts": [{"name": "sql"}, {"name": "old"}, {"name": "a", "after": "b"}]}`,
			`{"parts": [{"name": "a"}]}`, `{"parts": [{"name": "a", "after": "b"}, {"name": "sql"}]}`,
		},
	} {
		state := parse(c.held)
		found := heldIn(foreignIn(move, core.Values{"meta": []any{core.Values{"notes": parse(c.own)}}}), state)
		got, left := m.withForeign(parse(c.config), instance{state, record{Foreign: found}})
		if !core.DeepEqual(got, parse(c.want)) || (len(left) == 0) != (c.config == c.want) {
			t.Errorf("%s: got %s, and %v is still foreign", name, core.JSON(got), left)
		}
	}
	if found := heldIn(foreignIn(move, nil), core.Values{}); len(found) > 0 {
		t.Errorf("%v is foreign, although the server holds none of it", found)
	}
}
