package provider

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/core"
)

// vault serves one resource, a_vault, through Terraform's own calls.
type vault struct {
	*server
	root *core.Field
}

func newVault(t *testing.T, provider core.Values, answer http.HandlerFunc, fields ...*core.Field) vault {
	api := httptest.NewServer(answer)
	t.Cleanup(api.Close)
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "ambient-token")
	t.Setenv("GOOGLE_PROJECT", "ambient")
	const self = "projects/{{project}}/vaults/{{name}}"
	spec := &core.Resource{
		Identity: []string{"project", "name"}, IDFormat: self, TimeoutMinutes: core.Timeouts{Create: 1},
		Create:    core.Method{Verb: "POST", URL: "vaults", Async: true},
		Read:      core.Method{Verb: "GET", URL: self},
		Update:    &core.Method{Verb: "PUT", URL: self},
		Operation: &core.Operation{Style: "done", URL: "{{%op_id}}"},
		Fields: append(fields,
			&core.Field{Name: "project", Kind: core.String, URLOnly: true, Immutable: true, Fallback: "project"},
			&core.Field{Name: "name", Kind: core.String, URLOnly: true, Immutable: true},
		),
	}
	s := newServer(Definition{Prefix: "a", Products: []*Product{{BaseURL: api.URL, Resources: []*Resource{{Type: "vault", Spec: spec}}}}})
	var err error
	if s.settings, err = newSettings(s.definition, provider, ""); err != nil {
		t.Fatal(err)
	}
	return vault{s, s.resources["a_vault"].root()}
}

func (v vault) plan(prior *tfprotov5.DynamicValue, private []byte, config any) *tfprotov5.PlanResourceChangeResponse {
	request := &tfprotov5.PlanResourceChangeRequest{TypeName: "a_vault", PriorState: prior, PriorPrivate: private, Config: encodeWire(config)}
	response, _ := v.PlanResourceChange(context.Background(), request)
	return response
}

func (v vault) stored(json string) *tfprotov5.DynamicValue {
	request := &tfprotov5.UpgradeResourceStateRequest{TypeName: "a_vault", RawState: &tfprotov5.RawState{JSON: []byte(json)}}
	response, _ := v.UpgradeResourceState(context.Background(), request)
	return response.UpgradedState
}

func (v vault) read(state *tfprotov5.DynamicValue, private []byte) *tfprotov5.ReadResourceResponse {
	response, _ := v.ReadResource(context.Background(), &tfprotov5.ReadResourceRequest{TypeName: "a_vault", CurrentState: state, Private: private})
	return response
}

func (v vault) values(state *tfprotov5.DynamicValue) core.Values {
	values, _ := decode(v.root, state)
	return values
}

func said(diagnostics []*tfprotov5.Diagnostic) (all string) {
	for _, diagnostic := range diagnostics {
		all += diagnostic.Severity.String() + " " + diagnostic.Summary + ": " + diagnostic.Detail + "\n"
	}
	return all
}

func replying(body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, body) }
}

func TestNoErrorRepeatsASecret(t *testing.T) {
	fields := []*core.Field{
		{Name: "pin", Kind: core.Integer, Sensitive: true},
		{Name: "headers", Kind: core.Map, Sensitive: true},
		{Name: "document", Kind: core.JSONText, Sensitive: true},
		{Name: "users", Kind: core.List, Item: &core.Field{Kind: core.Object, Fields: []*core.Field{
			text("login", ""), {Name: "password", Kind: core.String, Sensitive: true},
		}}},
	}
	config := core.Values{
		"name": "v", "pin": 908172.0, "headers": core.Values{"key": "hunter<1>", "short": "hu"}, "document": `{ "a": ["hunter2"] }`,
		"users": []any{core.Values{"login": "ada", "password": "hunter\"3\"\nhunter4"}},
	}
	for _, status := range []int{400, 200} {
		v := newVault(t, nil, func(w http.ResponseWriter, r *http.Request) {
			sent, _ := io.ReadAll(r.Body)
			if r.Method == "GET" {
				http.Error(w, `{"error": {"code": 404}}`, http.StatusNotFound)
				return
			}
			failure := core.Values{"code": 3, "message": r.Header.Get("Authorization") + string(sent), "details": []any{core.Values{"sent": string(sent)}}}
			w.WriteHeader(status)
			io.WriteString(w, core.JSON(core.Values{"name": "op", "done": true, "error": failure}))
		}, fields...)
		planned := v.plan(nil, nil, config)
		request := &tfprotov5.ApplyResourceChangeRequest{TypeName: "a_vault", PlannedState: planned.PlannedState, PlannedPrivate: planned.PlannedPrivate}
		applied, _ := v.ApplyResourceChange(context.Background(), request)
		if got := said(applied.Diagnostics); !strings.Contains(got, `"login":"ada"`) || regexp.MustCompile(`hunter|"hu\b|908172|ambient-token`).MatchString(got) {
			t.Errorf("a reply of %d gives: %s", status, got)
		}
	}
}

func TestASettingThatIsNotKnownIsNotSent(t *testing.T) {
	provider := core.Values{"scopes": []any{core.Unknown}, "user_project_override": true}
	for _, field := range settingsSpec(nil).Fields {
		if field.Kind == core.String {
			provider[field.Name] = core.Unknown
		}
	}
	v := newVault(t, provider, func(w http.ResponseWriter, r *http.Request) {
		if sent := r.URL.Path + core.JSON(r.Header); strings.Contains(sent, core.Unknown) {
			t.Errorf("sent %s", sent)
		}
		io.WriteString(w, `{"name": "v"}`)
	})
	read, err := v.dataSources["a_vault"].read(context.Background(), v.settings, core.Values{"name": "v"})
	planned := v.values(v.plan(nil, nil, core.Values{"name": "v"}).PlannedState)
	if err != nil || read["project"] != "ambient" || planned["project"] != core.Unknown {
		t.Errorf("read %v and planned %v, with the error %v", read, planned, err)
	}
}

func TestOldStateDoesNotMakeTheServersLabelsOurs(t *testing.T) {
	labels := &core.Field{Name: "labels", Kind: core.Map, Role: "labels", Shared: true, Immutable: true, ServerAdded: []core.ServerAdded{{Key: new("server/*")}}}
	const held = `"labels": {"server/a": "1", "server/b": "2", "team": "web", "tier": "gold"}`
	v := newVault(t, nil, replying("{"+held+"}"), labels)
	old := v.stored(`{"id": "projects/p/vaults/v", "project": "p", "name": "v", ` + held + "}")
	first := v.read(old, nil)
	second := v.read(first.NewState, first.Private)
	for name, c := range map[string]struct {
		labels   any
		replaces bool
	}{
		"never configured":    {nil, false},
		"configured":          {core.Values{"team": "web", "tier": "gold"}, false},
		"one of the server's": {core.Values{"team": "web", "tier": "gold", "server/a": "1"}, false},
		"one removed":         {core.Values{"team": "web"}, true},
	} {
		for _, prior := range []*tfprotov5.ReadResourceResponse{{NewState: old}, first, second} {
			planned := v.plan(prior.NewState, prior.Private, core.Values{"name": "v", "labels": c.labels})
			isQuiet := core.DeepEqual(v.values(planned.PlannedState), v.values(prior.NewState))
			if isQuiet == c.replaces || (len(planned.RequiresReplace) > 0) != c.replaces {
				t.Errorf("%s: planned %v", name, v.values(planned.PlannedState))
			}
		}
	}
}

func TestAProtectedResourceIsRefusedInThePlan(t *testing.T) {
	guard := &core.Field{Name: "guard", Kind: core.Boolean, ClientSide: true, BlocksDelete: true, DefaultValue: true}
	v, config := newVault(t, nil, replying(`{"name": "v"}`), guard), core.Values{"project": "p", "name": "v"}
	old := v.stored(`{"id": "projects/p/vaults/v", "project": "p", "name": "v"}`) // from before the guard existed
	unchanged := v.plan(old, nil, config)
	if got := said(unchanged.Diagnostics) + said(v.plan(nil, nil, config).Diagnostics); got != "" {
		t.Errorf("no delete is planned, but: %s", got)
	}
	refusals := map[string]*tfprotov5.PlanResourceChangeResponse{"destroyed": v.plan(old, nil, nil), "replaced": v.plan(nil, unchanged.PlannedPrivate, config)}
	v.read(old, nil)
	refusals["tainted"] = v.plan(nil, nil, config)
	for name, planned := range refusals {
		if got := said(planned.Diagnostics); !strings.HasPrefix(got, "ERROR") || !strings.Contains(got, "set guard = false") {
			t.Errorf("%s: %s", name, got)
		}
	}
}

func TestWhichDeletionPolicyHolds(t *testing.T) {
	for expected, c := range map[string]struct{ resource, provider any }{"ABANDON": {}, "PREVENT": {nil, "PREVENT"}, "DELETE": {"DELETE", "PREVENT"}} {
		v := newVault(t, core.Values{"deletion_policy": c.provider}, nil)
		v.resources["a_vault"].(*managed).Spec.DeletionPolicyDefault = "ABANDON"
		planned := v.plan(nil, nil, core.Values{"name": "v", "deletion_policy": c.resource})
		if got := v.values(planned.PlannedState)[deletionPolicyField.Name]; got != expected {
			t.Errorf("expected %s, got %v", expected, got)
		}
	}
}

func TestAnUpdateLeavesNothingUnknownAndCopiesNoAnnotation(t *testing.T) {
	chosen := &core.Field{Name: "port", Kind: core.Integer, WhenOmitted: "keep"}
	v := newVault(t, nil, nil, outputText("etag", ""), &core.Field{Name: "annotations", Kind: core.Map, Role: "annotations", Shared: true},
		&core.Field{Name: "probe", Kind: core.Object, Fields: []*core.Field{text("path", ""), chosen, outputText("state", "")}})
	old := v.stored(`{"id": "projects/p/vaults/v", "project": "p", "name": "v", "annotations": {"k": "old"}, "effective_annotations": {"k": "old"}}`)
	config := core.Values{"name": "v", "annotations": core.Values{"k": "hunter"}, "probe": []any{core.Values{"path": "/"}}}
	if planned := v.values(v.plan(old, nil, config).PlannedState); core.ContainsUnknown(planned) || strings.Count(core.JSON(planned), "hunter") != 1 {
		t.Errorf("planned %v", planned)
	}
}

func TestAnIdWithSlashesServesDataSourcesAndGrants(t *testing.T) {
	v := newVault(t, nil, func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.RequestURI, "/projects/ambient/vaults/a%2Fb") {
			t.Errorf("requested %s", r.RequestURI)
		}
		io.WriteString(w, `{"etag": "1"}`)
	})
	m := v.resources["a_vault"].(*managed)
	m.Spec.Field("name").AllowSlashes = true
	m.Spec.IDFormat = m.Spec.NamePath()
	m.Spec.IAM = &core.IAM{IDFormat: m.Spec.IDFormat, Get: core.Method{Verb: "GET", URL: m.Spec.Read.URL + ":getIamPolicy"}}
	policy := newGrant(m, iamPolicy).source()
	for _, c := range []struct {
		source dataSource
		name   string
	}{{m.singleSource(), "a/b"}, {policy, "a/b"}, {policy, "projects/ambient/vaults/a/b"}} {
		if _, err := c.source.read(context.Background(), v.settings, core.Values{"name": c.name}); err != nil {
			t.Error(err)
		}
	}
}

func TestAnOutputCannotBeConfigured(t *testing.T) {
	item := &core.Field{Kind: core.Object, Fields: []*core.Field{text("size", ""), outputText("state", "")}}
	v := newVault(t, nil, nil, outputText("uri", ""), &core.Field{Name: "parts", Kind: core.Map, KeyName: "key", Item: item})
	config := core.Values{"name": "v", "uri": core.Unknown, "parts": []any{core.Values{"key": "a", "size": "1", "state": "ON"}}}
	request := &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: "a_vault", Config: encodeWire(config)}
	response, _ := v.ValidateResourceTypeConfig(context.Background(), request)
	got := said(response.Diagnostics)
	if len(response.Diagnostics) != 2 || !strings.Contains(got, "uri is an output") || !strings.Contains(got, "parts.a.state is an output") {
		t.Error(got)
	}
}
