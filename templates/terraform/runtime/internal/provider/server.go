package provider

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"runtime/debug"
	"sync"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5/tf5server"

	"modsmith/internal/core"
)

// instance is one resource as Terraform stores it. Its state is nil if it does not exist.
type instance struct {
	state  core.Values
	record record
}

// resourceType is a managed resource or an IAM resource.
type resourceType interface {
	// root describes the whole block. It is built on first use.
	root() *core.Field
	schemaVersion() int64
	// identitySchema describes the resource identity, which may have no fields, and gives its version.
	identitySchema() (*core.Field, int64)
	identityOf(state core.Values) (core.Values, error)
	// variablesIn gives the URL variables that the state's id holds.
	variablesIn(state core.Values) core.Identity
	validate(config core.Values) []core.Problem
	// plan gives the planned instance, and the paths whose change replaces it. A nil config plans its deletion.
	plan(s *settings, prior instance, config core.Values, r *report) (instance, []core.Path)
	// warnOfLosses asks the server which IAM grants a plan would take away.
	warnOfLosses(ctx context.Context, s *settings, prior, planned core.Values, replaces bool, r *report)
	// apply takes the write-only values from secrets, which is its copy of the configuration.
	apply(ctx context.Context, s *settings, prior core.Values, planned instance, secrets core.Values, r *report) instance
	read(ctx context.Context, s *settings, current instance) (instance, error)
	adopt(s *settings, id string) (instance, error)
	adoptByIdentity(s *settings, identity core.Values) (instance, error)
	// move translates another type's state, without the server. source has no prefix.
	move(source string, raw core.Values) (instance, error)
}

type dataSource struct {
	root func() *core.Field
	read func(ctx context.Context, s *settings, config core.Values) (core.Values, error)
}

var errInterrupted = errors.New("interrupted")

type server struct {
	unsupported
	definition  Definition
	spec        *core.Resource
	resources   map[string]resourceType
	dataSources map[string]dataSource
	// currentTypes has today's name of each resource type.
	currentTypes map[string]string
	// dropped has the strays that upgrades left out, by type and id.
	dropped  sync.Map
	settings *settings
	stopped  context.Context
	stop     context.CancelFunc
}

// Serve runs the provider until Terraform ends it.
func Serve(definition Definition) error {
	attachable := flag.Bool("debug", false, "start on its own, for a debugger and TF_REATTACH_PROVIDERS")
	flag.Parse()
	var options []tf5server.ServeOpt
	if *attachable {
		options = append(options, tf5server.WithManagedDebug())
	}
	// The live heap is a few megabytes, which the default setting would collect hundreds of times a second.
	debug.SetGCPercent(400)
	return tf5server.Serve(definition.Address, func() tfprotov5.ProviderServer { return newServer(definition) }, options...)
}

func newServer(definition Definition) *server {
	s := &server{
		definition:   definition,
		spec:         settingsSpec(definition.Products),
		resources:    map[string]resourceType{},
		currentTypes: map[string]string{},
		dataSources:  map[string]dataSource{},
	}
	if writesPolicies {
		s.dataSources[definition.Prefix+"_iam_policy"] = policyDocumentSource
	}
	s.stopped, s.stop = context.WithCancel(context.Background())
	for _, product := range definition.Products {
		for _, resource := range product.Resources {
			s.register(product, resource, resource.Type)
			for _, former := range resource.FormerTypes {
				renamed := *resource
				renamed.Type, renamed.ListType, renamed.ListAttribute = former.Type, former.ListType, former.ListAttribute
				renamed.IAMParent, renamed.Successor = former.IAMParent, definition.Prefix+"_"+resource.Type
				s.register(product, &renamed, resource.Type)
			}
		}
		for _, removed := range product.Removed {
			for _, kind := range []string{"", iamPolicy, iamBinding, iamMember} {
				gone := removedType{definition.Prefix + "_" + removed.Type + kind, removed.Message}
				s.resources[gone.typeName], s.currentTypes[gone.typeName] = gone, gone.typeName
				if kind == "" || kind == iamPolicy {
					s.dataSources[gone.typeName] = gone.source()
				}
			}
		}
		for _, lookup := range product.Lookups {
			s.dataSources[definition.Prefix+"_"+lookup.Type] = lookupSource(product, lookup)
		}
	}
	return s
}

func (s *server) register(product *Product, resource *Resource, currentType string) {
	name := s.definition.Prefix + "_" + resource.Type
	m := &managed{Resource: resource, product: product, typeName: name}
	m.view = sync.OnceValue(m.buildView)
	if !resource.PolicyOnly {
		s.resources[name], s.dataSources[name], s.currentTypes[name] = m, m.singleSource(), currentType
	}
	if resource.Spec.List != nil {
		s.dataSources[s.definition.Prefix+"_"+resource.ListType] = m.listSource()
	}
	if resource.Spec.IAM != nil {
		for _, kind := range []string{iamPolicy, iamBinding, iamMember} {
			s.resources[name+kind], s.currentTypes[name+kind] = newGrant(m, kind), currentType+kind
		}
		s.dataSources[name+iamPolicy] = newGrant(m, iamPolicy).source()
	}
}

// interruptible ends the context when the user presses Ctrl-C.
func (s *server) interruptible(ctx context.Context) (context.Context, func() bool) {
	// The protocol library cancels the request's context too, but without saying why.
	detached, cancel := context.WithCancelCause(context.WithoutCancel(ctx))
	interrupt := func() { cancel(errInterrupted) }
	context.AfterFunc(ctx, interrupt)
	return detached, context.AfterFunc(s.stopped, interrupt)
}

func (s *server) StopProvider(context.Context, *tfprotov5.StopProviderRequest) (*tfprotov5.StopProviderResponse, error) {
	s.stop()
	return &tfprotov5.StopProviderResponse{}, nil
}

var capabilities = &tfprotov5.ServerCapabilities{GetProviderSchemaOptional: true, MoveResourceState: true, PlanDestroy: true}

func (s *server) GetMetadata(context.Context, *tfprotov5.GetMetadataRequest) (*tfprotov5.GetMetadataResponse, error) {
	response := &tfprotov5.GetMetadataResponse{ServerCapabilities: capabilities}
	for name := range s.resources {
		response.Resources = append(response.Resources, tfprotov5.ResourceMetadata{TypeName: name})
	}
	for name := range s.dataSources {
		response.DataSources = append(response.DataSources, tfprotov5.DataSourceMetadata{TypeName: name})
	}
	return response, nil
}

func (s *server) GetProviderSchema(context.Context, *tfprotov5.GetProviderSchemaRequest) (*tfprotov5.GetProviderSchemaResponse, error) {
	response := &tfprotov5.GetProviderSchemaResponse{
		ServerCapabilities: capabilities,
		Provider:           schemaOf(s.spec.Root(), 0),
		// Google's published modules name themselves in a provider_meta block.
		ProviderMeta:      schemaOf(&core.Field{Fields: []*core.Field{text("module_name", noEffect)}}, 0),
		ResourceSchemas:   map[string]*tfprotov5.Schema{},
		DataSourceSchemas: map[string]*tfprotov5.Schema{},
	}
	for name, resource := range s.resources {
		response.ResourceSchemas[name] = schemaOf(resource.root(), resource.schemaVersion())
	}
	for name, source := range s.dataSources {
		response.DataSourceSchemas[name] = schemaOf(source.root(), 0)
	}
	return response, nil
}

// reportOn starts a report that never repeats the provider's secrets, or those in the values.
func (s *server) reportOn(root *core.Field, values ...core.Values) *report {
	r := &report{}
	if s.settings != nil {
		r.conceal(s.spec.Root(), s.settings.values, core.Values{"access_token": s.settings.text("access_token")})
	}
	r.conceal(root, values...)
	return r
}

func decode(root *core.Field, value *tfprotov5.DynamicValue) (core.Values, error) {
	raw, err := decodeWire(value)
	values, _, upgradeErr := core.Upgrade(root.Fields, readFields(root.Fields, raw))
	return veiled(root, values), errors.Join(err, upgradeErr)
}

// encode takes from earlier values those of former names that have another type.
func encode(root *core.Field, values core.Values, earlier ...core.Values) *tfprotov5.DynamicValue {
	if values == nil {
		return encodeWire(nil)
	}
	return encodeWire(writeFields(root.Fields, core.WithFormerNames(root.Fields, unveiled(root, values, nil), earlier...), false))
}

func (s *server) PrepareProviderConfig(_ context.Context, request *tfprotov5.PrepareProviderConfigRequest) (*tfprotov5.PrepareProviderConfigResponse, error) {
	var r report
	config, err := decode(s.spec.Root(), request.Config)
	r.problems(s.spec.Fields, core.Validate(s.spec, config, spellIn))
	return &tfprotov5.PrepareProviderConfigResponse{PreparedConfig: request.Config, Diagnostics: r.diagnostics}, err
}

func (s *server) ConfigureProvider(_ context.Context, request *tfprotov5.ConfigureProviderRequest) (*tfprotov5.ConfigureProviderResponse, error) {
	var r report
	config, err := decode(s.spec.Root(), request.Config)
	if err != nil {
		return nil, err
	}
	s.settings, err = newSettings(s.definition, config, request.TerraformVersion)
	r.failed("Invalid provider settings", err)
	return &tfprotov5.ConfigureProviderResponse{Diagnostics: r.diagnostics}, nil
}

func (s *server) dataSourceFor(name string, value *tfprotov5.DynamicValue) (dataSource, core.Values, error) {
	source, ok := s.dataSources[name]
	if !ok {
		return source, nil, fmt.Errorf("this provider has no data source %s", name)
	}
	config, err := decode(source.root(), value)
	return source, config, err
}

func (s *server) ValidateDataSourceConfig(
	_ context.Context, request *tfprotov5.ValidateDataSourceConfigRequest,
) (*tfprotov5.ValidateDataSourceConfigResponse, error) {
	source, config, err := s.dataSourceFor(request.TypeName, request.Config)
	if err != nil {
		return nil, err
	}
	r, fields := s.reportOn(source.root(), config), source.root().Fields
	_, misnamed := misnamings(source.root(), asWritten(source.root(), request.Config))
	r.problems(fields, misnamed)
	r.problems(fields, validateFields(fields, config))
	return &tfprotov5.ValidateDataSourceConfigResponse{Diagnostics: r.diagnostics}, nil
}

func (s *server) ReadDataSource(ctx context.Context, request *tfprotov5.ReadDataSourceRequest) (*tfprotov5.ReadDataSourceResponse, error) {
	source, config, err := s.dataSourceFor(request.TypeName, request.Config)
	if err != nil {
		return nil, err
	}
	ctx, release := s.interruptible(ctx)
	defer release()
	r := s.reportOn(source.root(), config)
	state, err := source.read(ctx, s.settings, config)
	r.failed("Cannot read "+request.TypeName, err)
	return &tfprotov5.ReadDataSourceResponse{State: encode(source.root(), state, asWritten(source.root(), request.Config)), Diagnostics: r.diagnostics}, nil
}
