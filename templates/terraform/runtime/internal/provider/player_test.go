package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// The player makes Terraform's calls for each move on its input. See test/transcripts/README.md.

type move struct {
	Auth                                        *core.Auth
	Scopes                                      []string
	ForeignHost                                 bool
	Settings                                    core.Values
	Run, Do, Kind, ID, Endpoint, Clock, Project string
	Limit                                       float64
	Spec                                        *core.Resource
	Config                                      exactValues
	State                                       *stored
}

type stored struct {
	Value   *tfprotov5.DynamicValue
	Private []byte
	Tainted bool
}

type player struct {
	*server
	name   string
	state  *stored
	errors []string
	wrote  bool
}

func (p *player) ok(diagnostics []*tfprotov5.Diagnostic) bool {
	for _, diagnostic := range diagnostics {
		if diagnostic.Severity == tfprotov5.DiagnosticSeverityError {
			p.errors = append(p.errors, diagnostic.Summary+": "+diagnostic.Detail)
		}
	}
	return p.errors == nil
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (p *player) root() *core.Field { return p.resources[p.name].root() }

func (p *player) keep(state stored) {
	if p.state = &state; must(decode(p.root(), state.Value)) == nil {
		p.state = nil
	}
}

// inputsOf leaves out the outputs, which a configuration has as nulls.
func inputsOf(shape *core.Field) *core.Field {
	copied := *shape
	copied.Fields = nil
	for _, field := range core.Filter(shape.Fields, func(field *core.Field) bool { return !field.Output }) {
		copied.Fields = append(copied.Fields, inputsOf(field))
	}
	if shape.Item != nil {
		copied.Item = inputsOf(shape.Item)
	}
	return &copied
}

func (p *player) apply(config core.Values) bool {
	prior, ctx := stored{Value: encodeWire(nil)}, context.Background()
	if p.state != nil {
		prior = *p.state
	}
	if prior.Tainted && config != nil {
		return p.apply(nil) && p.apply(config)
	}
	wanted := encode(inputsOf(p.root()), config)
	if config != nil && !p.ok(must(p.ValidateResourceTypeConfig(ctx, &tfprotov5.ValidateResourceTypeConfigRequest{TypeName: p.name, Config: wanted})).Diagnostics) {
		return false
	}
	plan := must(p.PlanResourceChange(ctx, &tfprotov5.PlanResourceChangeRequest{TypeName: p.name, PriorState: prior.Value, PriorPrivate: prior.Private, Config: wanted}))
	switch {
	case !p.ok(plan.Diagnostics):
		return false
	case len(plan.RequiresReplace) > 0:
		return p.apply(nil) && p.apply(config)
	case core.DeepEqual(must(decodeWire(plan.PlannedState)), must(decodeWire(prior.Value))):
		return true
	}
	applied := must(p.ApplyResourceChange(ctx, &tfprotov5.ApplyResourceChangeRequest{
		TypeName: p.name, PriorState: prior.Value, PlannedState: plan.PlannedState, PlannedPrivate: plan.PlannedPrivate, Config: wanted,
	}))
	succeeded := p.ok(applied.Diagnostics)
	p.wrote = true
	p.keep(stored{applied.NewState, applied.Private, prior.Tainted || (p.state == nil && !succeeded)})
	return succeeded
}

func (p *player) refresh() {
	if p.state != nil {
		read := must(p.ReadResource(context.Background(), &tfprotov5.ReadResourceRequest{TypeName: p.name, CurrentState: p.state.Value, Private: p.state.Private}))
		p.ok(read.Diagnostics)
		p.keep(stored{read.NewState, read.Private, p.state.Tainted})
	}
}

func (p *player) play(m move) core.Values {
	ctx, config := context.Background(), core.Copy(core.Values(m.Config))
	if limit := fmt.Sprintf("%gs", m.Limit); m.Limit > 0 {
		config[timeoutsName] = core.Values{"create": limit, "update": limit, "delete": limit}
	}
	core.Put(config, dataField.Name, config["policyData"])
	switch m.Do {
	case "apply":
		p.apply(config)
	case "destroy":
		p.apply(nil)
	case "refresh":
		p.refresh()
	case "import":
		imported := must(p.ImportResourceState(ctx, &tfprotov5.ImportResourceStateRequest{TypeName: p.name, ID: m.ID}))
		if p.ok(imported.Diagnostics) {
			p.keep(stored{Value: imported.ImportedResources[0].State, Private: imported.ImportedResources[0].Private})
			if p.refresh(); p.errors != nil {
				p.state = nil
			}
		}
	case "list":
		root := p.dataSources["a_things"].root()
		read := must(p.ReadDataSource(ctx, &tfprotov5.ReadDataSourceRequest{TypeName: "a_things", Config: encode(inputsOf(root), core.Values{})}))
		p.ok(read.Diagnostics)
		ids := core.MapItems(must(decode(root, read.State))[resultsName], func(item any) any { return core.Entry(item, idField.Name) })
		return core.Values{"error": strings.Join(p.errors, "\n"), "listed": ids}
	}
	result := core.Values{"error": strings.Join(p.errors, "\n"), "changed": p.wrote}
	if p.state != nil {
		values := must(decode(p.root(), p.state.Value))
		result["state"], result["id"], result["values"] = p.state, values[idField.Name], values
	}
	return result
}

func configured(m move) *server {
	thing := &Resource{Type: "thing", ListType: "things", ListAttribute: "things", IAMParent: m.Spec.IDName(), Spec: m.Spec}
	product := &Product{BaseURL: m.Endpoint, Auth: m.Auth, Scopes: m.Scopes, ForeignHost: m.ForeignHost, Resources: []*Resource{thing}}
	s := newServer(Definition{Prefix: "a", Products: []*Product{product}})
	settings := core.Values{"access_token": "dummy", "project": m.Project, "region": "us-central1", "add_terraform_attribution_label": false}
	if m.Auth != nil {
		// Looking for Google's credentials on behalf of another product would fail.
		settings["access_token"] = "./no-such-file"
	}
	response := must(s.ConfigureProvider(context.Background(), &tfprotov5.ConfigureProviderRequest{Config: encode(s.spec.Root(), core.Overlay(settings, m.Settings))}))
	if response.Diagnostics != nil {
		panic(errors.New(response.Diagnostics[0].Detail))
	}
	return s
}

func TestPlayer(t *testing.T) {
	if os.Getenv("MODSMITH_PLAYER") == "" {
		t.Skip("the transcripts and the fault search start it")
	}
	var m move
	now, run, moves := time.Now(), move{}, json.NewDecoder(os.Stdin)
	client.Time.Now = func() time.Time { return now }
	client.Time.Jitter = func(wait time.Duration) time.Duration { return wait }
	client.Time.After = func(wait time.Duration) <-chan time.Time {
		if now = now.Add(wait); m.Clock != "" {
			must(http.Get(fmt.Sprintf("%s%g", m.Clock, wait.Seconds()))).Body.Close()
		}
		return time.After(0)
	}
	for s := (*server)(nil); moves.Decode(&m) == nil; m = (move{}) {
		if m.Run != run.Run {
			s, run = configured(m), m
		}
		p := player{server: s, name: strings.TrimSuffix("a_thing_iam_"+m.Kind, "_iam_resource"), state: m.State}
		fmt.Println(core.JSON(p.play(m)))
	}
}
