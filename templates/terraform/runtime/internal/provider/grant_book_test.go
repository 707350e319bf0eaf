package provider

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"modsmith/internal/core"
)

// policyServer holds one policy, and runs beforeWrite once, between a read and the write that follows it.
type policyServer struct {
	url         string
	policy      core.Values
	beforeWrite func()
}

func newPolicyServer(t *testing.T) *policyServer {
	t.Setenv("TF_DATA_DIR", t.TempDir())
	table := core.Retries
	t.Cleanup(func() { core.Retries = table })
	core.Retries.Attempts.BadReply, core.Retries.Seconds.IAMChange = 1, 60
	p := &policyServer{policy: core.Values{"etag": "0"}}
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == "POST" {
			if step := p.beforeWrite; step != nil {
				p.beforeWrite = nil
				step()
			}
			text, _ := io.ReadAll(r.Body)
			body, _ := core.ParseJSON(text)
			if core.GetPath(body, "policy.etag") != p.policy["etag"] {
				http.Error(w, `{"error": {"code": 409, "status": "ABORTED"}}`, http.StatusConflict)
				return
			}
			p.policy = core.Overlay(core.AsObject(core.Entry(body, "policy")), core.Values{"etag": core.TextOf(p.policy["etag"]) + "1"})
		}
		io.WriteString(w, core.JSON(p.policy))
	}))
	t.Cleanup(api.Close)
	p.url = api.URL
	return p
}

func (p *policyServer) members() string {
	return core.JSON(sortedByJSON(membersOf(p.policy, core.Values{"role": "r"})))
}

// process is the provider as Terraform starts it for one alias, and for one of plan and apply.
type process struct {
	*server
	t *testing.T
}

func (p *policyServer) start(t *testing.T) process {
	const self = "boxes/{{name}}"
	spec := &core.Resource{
		Identity: []string{"name"}, IDFormat: self, Read: core.Method{Verb: "GET", URL: self}, Fields: []*core.Field{requiredText("name", "")},
		IAM: &core.IAM{
			IDFormat: self,
			Get:      core.Method{Verb: "GET", URL: self + ":getIamPolicy"},
			Set:      core.Method{Verb: "POST", URL: self + ":setIamPolicy"},
		},
	}
	s := newServer(Definition{Prefix: "a", Products: []*Product{{BaseURL: p.url, Resources: []*Resource{{Type: "box", IAMParent: "name", Spec: spec}}}}})
	var err error
	if s.settings, err = newSettings(s.definition, core.Values{"access_token": "dummy"}, ""); err != nil {
		t.Fatal(err)
	}
	return process{s, t}
}

func (p process) plan(kind string, prior, config core.Values) instance {
	planned, _ := p.resources["a_box"+kind].plan(p.settings, instance{state: prior}, config, &report{})
	return planned
}

func (p process) apply(kind string, prior core.Values, planned instance) core.Values {
	var r report
	applied := p.resources["a_box"+kind].apply(context.Background(), p.settings, prior, planned, nil, &r)
	for _, diagnostic := range r.diagnostics {
		p.t.Error(diagnostic.Detail)
	}
	return applied.state
}

func (p process) create(kind string, members ...any) core.Values {
	return p.apply(kind, nil, p.plan(kind, nil, grantOf(kind, members...)))
}

// grantOf grants the role to the members, or to the first if the kind takes only one.
func grantOf(kind string, members ...any) core.Values {
	return map[string]core.Values{
		iamMember:  {"name": "b", "role": "r", "member": members[0]},
		iamBinding: {"name": "b", "role": "r", "members": members},
		iamPolicy:  {"name": "b", "policy_data": core.JSON(core.Values{"bindings": []any{core.Values{"role": "r", "members": members}}})},
	}[kind]
}

func eachPairOfKinds(t *testing.T, title string, test func(t *testing.T, going, staying string)) {
	for going := range grantFields {
		for staying := range grantFields {
			t.Run(fmt.Sprint(title, going, staying), func(t *testing.T) { test(t, going, staying) })
		}
	}
}

func TestADeleteSparesWhatTheSameApplyGrants(t *testing.T) {
	for _, order := range []string{"before", "during", "after"} {
		for _, alias := range []string{"same alias", "another alias"} {
			if order == "during" && alias == "same alias" {
				continue // one process makes its changes to a policy in turn
			}
			eachPairOfKinds(t, order+", "+alias, func(t *testing.T, going, coming string) {
				api := newPolicyServer(t)
				old := api.start(t).create(going, "user:Ada@x", "user:bob@x")
				deletion := api.start(t).plan(going, old, nil)
				creator := api.start(t)
				create := func() { creator.create(coming, "user:ada@x") }
				if order == "before" {
					create()
				}
				deleter := creator
				if alias == "another alias" {
					deleter = api.start(t)
				}
				if order == "during" {
					// All that another process shows of a create that finds its grant there.
					keys := creator.resources["a_box"+coming].(*grant).keysOf(core.Identity{"name": "b"}, grantOf(coming, "user:ada@x"))
					api.beforeWrite = func() { creator.settings.grants.announce(keys) }
				}
				if deleter.apply(going, old, deletion); order == "after" {
					create()
				}
				if got := api.members(); got != `["user:ada@x"]` && got != `["user:Ada@x"]` {
					t.Errorf("the role is left with %s", got)
				}
			})
		}
	}
}

func TestADeleteSparesWhatAnUnchangedResourceWants(t *testing.T) {
	for _, order := range []string{"planned first", "planned last, applied first", "planned last, applied last"} {
		eachPairOfKinds(t, order, func(t *testing.T, going, staying string) {
			api, config := newPolicyServer(t), grantOf(staying, "user:ada@x")
			old, kept := api.start(t).create(going, "user:ada@x"), api.start(t).create(staying, "user:ada@x")
			planner, applier, isUpdated := api.start(t), api.start(t), false
			plan := func() { isUpdated = !core.DeepEqual(planner.plan(staying, kept, config).state, kept) }
			apply := func() {
				// Terraform plans an update again, and skips it if nothing is left to change.
				if !isUpdated {
					return
				} else if planned := applier.plan(staying, kept, config); !core.DeepEqual(planned.state, kept) {
					applier.apply(staying, kept, planned)
				}
			}
			if order == "planned first" {
				plan()
			}
			deletion := planner.plan(going, old, nil)
			if order != "planned first" {
				plan()
			}
			if order == "planned last, applied first" {
				apply()
			}
			if applier.apply(going, old, deletion); order == "planned last, applied last" {
				apply()
			}
			if got := api.members(); got != `["user:ada@x"]` {
				t.Errorf("the role is left with %s", got)
			}
		})
	}
}

func TestAnEarlierRunSparesNothing(t *testing.T) {
	for kind := range grantFields {
		api := newPolicyServer(t)
		old := api.start(t).create(kind, "user:ada@x")
		if api.start(t).apply(kind, old, api.start(t).plan(kind, old, nil)); len(core.AsList(api.policy["bindings"])) > 0 {
			t.Errorf("%s leaves %s", kind, api.members())
		}
	}
}

func TestAProjectNumberIsAChangeUnlessItHasTheSamePolicy(t *testing.T) {
	v := newVault(t, nil, func(w http.ResponseWriter, r *http.Request) {
		project := strings.Split(r.URL.Path, "/")[2]
		if status := map[string]int{"403": 403, "404": 404}[project]; status != 0 {
			http.Error(w, `{"error": {"message": "No."}}`, status)
			return
		}
		fmt.Fprintf(w, `{"etag": %q, "bindings": [{"role": "r", "members": ["allUsers"]}]}`, map[string]string{"staging": "a", "111": "a", "222": "b"}[project])
	})
	m := v.resources["a_vault"].(*managed)
	m.Spec.IAM = &core.IAM{IDFormat: m.Spec.IDFormat, Get: core.Method{Verb: "GET", URL: m.Spec.Read.URL + ":getIamPolicy"}}
	in := func(project string) core.Values {
		return core.Overlay(grantOf(iamMember, "allUsers"), core.Values{"project": project})
	}
	for number, expected := range map[string]string{"111": "false false", "222": "true false", "404": "true false", "403": "false true"} {
		var r report
		_, replacing := newGrant(m, iamMember).plan(v.settings, instance{state: in("staging")}, in(number), &r)
		if got := fmt.Sprint(len(replacing) > 0, len(r.diagnostics) > 0); got != expected {
			t.Errorf("%s: whether it is replaced and whether it fails: %s", number, got)
		}
	}
}
