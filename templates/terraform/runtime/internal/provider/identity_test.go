package provider

import (
	"testing"

	"modsmith/internal/core"
)

func boxType(attributes ...string) resourceType {
	const path = "regions/{{region}}/boxes/{{boxId}}"
	spec := &core.Resource{
		Identity: []string{"region", "boxId"}, IDFormat: path, ImportFormats: []string{path},
		Read: core.Method{Verb: "GET", URL: path},
		Fields: []*core.Field{
			{Name: "region", Kind: core.String, Fallback: "region"},
			{Name: "boxId", Attribute: "box_id", Kind: core.String, Required: true, URLOnly: true},
			{Name: "name", Kind: core.String, Output: true},
		},
	}
	box := &Resource{Type: "box", Spec: spec, IdentityAttributes: attributes}
	return newServer(Definition{Prefix: "a", Products: []*Product{{Resources: []*Resource{box}}}}).resources["a_box"]
}

func TestAnIdentityHasAnotherProvidersAttributesAndImportsByThem(t *testing.T) {
	box, path := boxType("name", "project"), "regions/r/boxes/b"
	root, _ := box.identitySchema()
	if required := core.Filter(root.Fields, isRequired); len(required) > 0 {
		t.Errorf("%s is required", required[0].Name)
	}
	stored := must(decodeWire(identityData(box, core.Values{idField.Name: path, "name": path}).IdentityData))
	if text := core.JSON(stored); text != `{"box_id":"b","name":"regions/r/boxes/b","project":null,"region":"r"}` {
		t.Errorf("the identity is %s", text)
	}
	if imported := must(box.adoptByIdentity(&settings{}, core.Values{"name": path})); imported.state["boxId"] != "b" {
		t.Errorf("the import gave %v", imported.state)
	}
}

func TestAURLVariableThatStateHoldsEmptyComesFromTheID(t *testing.T) {
	if state := must(upgraded(boxType(), core.Values{"id": "regions/r/boxes/b", "region": ""})); state["region"] != "r" {
		t.Errorf("the state is %v", state)
	}
}

func TestAnEmptyVersionInStateLeavesThePlainSecretThere(t *testing.T) {
	spec := &core.Resource{Fields: []*core.Field{{Name: "key", Kind: core.String, WriteOnly: true}, {Name: "keyWoVersion", Kind: core.String}}}
	box := newServer(Definition{Prefix: "a", Products: []*Product{{Resources: []*Resource{{Type: "box", Spec: spec}}}}}).resources["a_box"]
	state := must(upgraded(box, core.Values{"key": "k", "keyWoVersion": ""}))
	if stored := writeFields(box.root().Fields, state, false); stored["key"] != "k" {
		t.Errorf("the state is %v", stored)
	}
}
