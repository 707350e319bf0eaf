package provider

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/core"
)

// Embedding says what to serve inside another provider, the host.
type Embedding struct {
	// Resources and DataSources are whole type names. If both are nil, every type is served.
	Resources, DataSources []string
	// Settings has, for a setting of ours, the dotted path of the host's attribute that holds it, or "" for none.
	// Any other setting is read from the host's attribute of the same name, if there is one.
	Settings map[string]string
	// Defaults has values for the settings that the host's block leaves unset. They beat the environment.
	Defaults map[string]any
}

// embedded declares no provider schema, since mux wants all that are declared to be equal.
type embedded struct {
	*server
	Embedding
}

// Embed makes a server that terraform-plugin-mux can combine with any other.
func Embed(definition Definition, how Embedding) (func() tfprotov5.ProviderServer, error) {
	whole := newServer(definition)
	var settings []string
	for _, field := range whole.spec.Fields {
		settings = append(settings, field.Name)
	}
	err := errors.Join(
		allAmong("resource type", how.Resources, slices.Collect(maps.Keys(whole.resources))),
		allAmong("data source", how.DataSources, slices.Collect(maps.Keys(whole.dataSources))),
		allAmong("setting", slices.AppendSeq(slices.Collect(maps.Keys(how.Settings)), maps.Keys(how.Defaults)), settings),
	)
	if err != nil {
		return nil, err
	}
	return func() tfprotov5.ProviderServer {
		s := newServer(definition)
		if how.Resources != nil || how.DataSources != nil {
			maps.DeleteFunc(s.resources, func(name string, _ resourceType) bool { return !slices.Contains(how.Resources, name) })
			maps.DeleteFunc(s.dataSources, func(name string, _ dataSource) bool { return !slices.Contains(how.DataSources, name) })
		}
		return embedded{s, how}
	}, nil
}

func allAmong(kind string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return fmt.Errorf("the generated server has no %s %q; it has %s", kind, name, strings.Join(slices.Sorted(slices.Values(known)), ", "))
		}
	}
	return nil
}

func (e embedded) GetProviderSchema(ctx context.Context, request *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	response, err := e.server.GetProviderSchema(ctx, request)
	response.Provider, response.ProviderMeta = nil, nil
	return response, err
}

// hostAttribute passes through blocks, which may be lists of one. Terraform sends every attribute, set or not.
func hostAttribute(value any, path string) (found any, isDeclared bool) {
	for step := range strings.SplitSeq(path, ".") {
		if _, isList := value.([]any); isList {
			value = core.Path{0}.In(value)
		}
		if value == nil || value == core.Unknown {
			break
		}
		if value, isDeclared = core.AsObject(value)[step]; !isDeclared {
			return nil, false
		}
	}
	return value, true
}

// ownBlock turns the host's provider block into ours.
func (e embedded) ownBlock(hosts *tfprotov5.DynamicValue) (*tfprotov5.DynamicValue, error) {
	block, err := decodeWire(hosts)
	if err != nil {
		return nil, err
	}
	defaults, err := core.ParseJSON([]byte(core.JSON(e.Defaults)))
	own := core.Values{}
	for _, field := range e.spec.Fields {
		value := core.Entry(block, field.Name)
		if path, isMapped := e.Settings[field.Name]; isMapped {
			var isDeclared bool
			if value, isDeclared = hostAttribute(block, path); !isDeclared && path != "" {
				return nil, fmt.Errorf("the setting %s is to be read from %s, which the provider block does not have", field.Name, path)
			}
		}
		if fallback := core.Entry(defaults, field.Name); fallback != "" {
			value = core.Or(value, fallback)
		}
		own[field.Name] = value
	}
	return encodeWire(own), err
}

func (e embedded) PrepareProviderConfig(
	ctx context.Context, request *tfprotov5.PrepareProviderConfigRequest,
) (*tfprotov5.PrepareProviderConfigResponse, error) {
	block, err := e.ownBlock(request.Config)
	if err != nil {
		return nil, err
	}
	response, err := e.server.PrepareProviderConfig(ctx, &tfprotov5.PrepareProviderConfigRequest{Config: block})
	response.PreparedConfig = request.Config
	for _, diagnostic := range response.Diagnostics {
		diagnostic.Attribute = nil // it points into our block
	}
	return response, err
}

func (e embedded) ConfigureProvider(ctx context.Context, request *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	block, err := e.ownBlock(request.Config)
	if err != nil {
		return nil, err
	}
	return e.server.ConfigureProvider(ctx, &tfprotov5.ConfigureProviderRequest{TerraformVersion: request.TerraformVersion, Config: block})
}

// GenerateResourceConfig does what Terraform does itself for our own server. Mux claims the ability for all of its servers.
func (e embedded) GenerateResourceConfig(
	_ context.Context, request *tfprotov5.GenerateResourceConfigRequest,
) (*tfprotov5.GenerateResourceConfigResponse, error) {
	resource, err := e.resourceFor(request.TypeName)
	if err != nil {
		return nil, err
	}
	state, err := decodeWire(request.State)
	keepArguments(schemaOf(resource.root(), 0).Block, state)
	core.AsObject(state)[idField.Attribute] = nil
	return &tfprotov5.GenerateResourceConfigResponse{Config: encodeWire(state)}, err
}

func keepArguments(block *tfprotov5.SchemaBlock, value any) {
	for _, item := range core.AsList(value) {
		keepArguments(block, item)
	}
	object := core.AsObject(value)
	if object == nil {
		return
	}
	for _, attribute := range block.Attributes {
		if !attribute.Required && (!attribute.Optional || attribute.Deprecated || object[attribute.Name] == "") {
			object[attribute.Name] = nil
		}
	}
	for _, nested := range block.BlockTypes {
		keepArguments(nested.Block, object[nested.TypeName])
	}
}
