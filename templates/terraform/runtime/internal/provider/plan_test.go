package provider

import (
	"testing"

	"modsmith/internal/core"
)

func TestAProjectThatOnlyCreateTakesNeverForcesAReplacementByItself(t *testing.T) {
	spec := &core.Resource{
		Identity:      []string{"name"},
		IDFormat:      "boxes/{{name}}",
		ImportFormats: []string{"{{name}}"},
		Create:        core.Method{Verb: "POST", URL: "boxes?project={{project}}"},
		Read:          core.Method{Verb: "GET", URL: "boxes/{{name}}"},
		Fields: []*core.Field{
			{Name: "project", Kind: core.String, URLOnly: true, Immutable: true, Fallback: "project"},
			{Name: "name", Kind: core.String, Required: true, Immutable: true},
		},
	}
	box := newServer(Definition{Prefix: "a", Products: []*Product{{Resources: []*Resource{{Type: "box", Spec: spec}}}}}).resources["a_box"]
	s := &settings{defaults: core.Defaults{"project": "default"}}
	omitted, other := core.Values{"name": "b"}, core.Values{"name": "b", "project": "other"}
	imported, _ := box.adopt(s, "b")
	imported.record.Unread = false
	created, _ := box.plan(s, instance{}, omitted, &report{})
	created = instance{core.AsObject(withoutUnknowns(created.state)), record{Applied: omitted}}
	for name, c := range map[string]struct {
		prior    instance
		config   core.Values
		replaces bool
	}{
		"imported, omitted":           {imported, omitted, false},
		"imported, configured":        {imported, other, false},
		"created, omitted":            {created, omitted, false},
		"another provider's, omitted": {instance{state: created.state}, omitted, false},
		"created, then changed":       {created, other, true},
	} {
		var r report
		if _, replacing := box.plan(s, c.prior, c.config, &r); (len(replacing) > 0) != c.replaces || len(r.diagnostics) > 0 {
			t.Errorf("%s: replacing %v, with %d diagnostics", name, replacing, len(r.diagnostics))
		}
	}
}

func TestAResourceCanDoWithoutTheAttributionLabel(t *testing.T) {
	for _, isExcluded := range []bool{false, true} {
		spec := &core.Resource{ExcludeAttributionLabel: isExcluded, Fields: []*core.Field{
			{Name: "labels", Kind: core.Map, Role: "labels", Item: &core.Field{Kind: core.String}},
		}}
		box := newServer(Definition{Prefix: "a", Products: []*Product{{Resources: []*Resource{{Type: "box", Spec: spec}}}}}).resources["a_box"]
		planned, _ := box.plan(&settings{}, instance{}, core.Values{}, &report{})
		if labels := core.GetPath(planned.state, newSharedMap("labels", "labels").managed); core.IsZero(labels) != isExcluded {
			t.Errorf("excluded %v: the labels are %v", isExcluded, labels)
		}
	}
}
