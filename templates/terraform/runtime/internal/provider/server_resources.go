package provider

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"modsmith/internal/core"
)

func (s *server) resourceFor(name string) (resourceType, error) {
	if resource, ok := s.resources[name]; ok {
		return resource, nil
	}
	return nil, fmt.Errorf("this provider has no resource type %s", name)
}

func (s *server) instanceFor(name string, value *tfprotov5.DynamicValue, private []byte) (resourceType, instance, error) {
	resource, err := s.resourceFor(name)
	if err != nil {
		return nil, instance{}, err
	}
	state, stateErr := decode(resource.root(), value)
	record, recordErr := readRecord(private)
	stored := instance{state, record}
	err = errors.Join(stateErr, recordErr, s.upgradeRecord(name, resource.root(), &stored))
	return resource, stored, err
}

func (s *server) ValidateResourceTypeConfig(
	_ context.Context, request *tfprotov5.ValidateResourceTypeConfigRequest,
) (*tfprotov5.ValidateResourceTypeConfigResponse, error) {
	resource, err := s.resourceFor(request.TypeName)
	if err != nil {
		return nil, err
	}
	raw, err := decodeWire(request.Config)
	fields := resource.root().Fields
	config, misnamed := misnamings(resource.root(), readFields(fields, raw))
	config, ofTwins := checkTwins(resource.root(), config, request.ClientCapabilities != nil && request.ClientCapabilities.WriteOnlyAttributesAllowed)
	r := s.reportOn(resource.root(), config)
	r.problems(fields, ofTwins)
	r.problems(fields, resource.validate(config))
	r.problems(fields, repeatedKeys(fields, raw))
	r.problems(fields, misnamed)
	if config[idField.Name] != nil {
		r.problems(fields, []core.Problem{{Path: core.Path{idField.Name}, Message: "cannot be configured"}})
	}
	return &tfprotov5.ValidateResourceTypeConfigResponse{Diagnostics: r.diagnostics}, err
}

func (s *server) ReadResource(ctx context.Context, request *tfprotov5.ReadResourceRequest) (*tfprotov5.ReadResourceResponse, error) {
	resource, current, err := s.instanceFor(request.TypeName, request.CurrentState, request.Private)
	if err != nil {
		return nil, err
	}
	ctx, release := s.interruptible(ctx)
	defer release()
	r := s.reportOn(resource.root(), current.state)
	read, err := resource.read(ctx, s.settings, current)
	if r.failed(fmt.Sprintf("Cannot read %s %s", request.TypeName, core.TextOf(current.state[idField.Name])), err) {
		read = current
	}
	return &tfprotov5.ReadResourceResponse{
		NewState:    encode(resource.root(), read.state, asWritten(resource.root(), request.CurrentState)),
		Private:     read.record.bytes(),
		NewIdentity: identityData(resource, read.state),
		Diagnostics: r.diagnostics,
	}, nil
}

// PlanResourceChange uses the legacy type system, the only one in which the server may fill in an omitted block.
func (s *server) PlanResourceChange(ctx context.Context, request *tfprotov5.PlanResourceChangeRequest) (*tfprotov5.PlanResourceChangeResponse, error) {
	resource, prior, err := s.instanceFor(request.TypeName, request.PriorState, request.PriorPrivate)
	if err != nil {
		return nil, err
	}
	raw, err := decodeWire(request.Config)
	if err != nil {
		return nil, err
	}
	config, err := ignoringClashes(resource.root(), readFields(resource.root().Fields, raw), prior.state)
	if err != nil {
		return nil, err
	}
	if prior.state == nil {
		prior.record = record{Deletion: prior.record.Deletion}
	}
	r := s.reportOn(resource.root(), prior.state, config)
	planned, replacing := resource.plan(s.settings, prior, veiled(resource.root(), config), r)
	resource.warnOfLosses(ctx, s.settings, prior.state, planned.state, len(replacing) > 0, r)
	response := &tfprotov5.PlanResourceChangeResponse{
		PlannedState:                plannedValue(resource.root(), planned.state, prior.state, request),
		PlannedPrivate:              planned.record.bytes(),
		Diagnostics:                 r.diagnostics,
		UnsafeToUseLegacyTypeSystem: true,
	}
	if prior.state != nil && config != nil {
		response.PlannedIdentity = request.PriorIdentity
	}
	for _, path := range replacing {
		_, pointer := locate(resource.root().Fields, path)
		response.RequiresReplace = append(response.RequiresReplace, pointer)
	}
	return response, nil
}

func (s *server) ApplyResourceChange(ctx context.Context, request *tfprotov5.ApplyResourceChangeRequest) (*tfprotov5.ApplyResourceChangeResponse, error) {
	resource, planned, err := s.instanceFor(request.TypeName, request.PlannedState, request.PlannedPrivate)
	if err != nil {
		return nil, err
	}
	prior, err := decode(resource.root(), request.PriorState)
	if err != nil {
		return nil, err
	}
	ctx, release := s.interruptible(ctx)
	defer release()
	secrets := asWritten(resource.root(), request.Config)
	r := s.reportOn(resource.root(), prior, planned.state, planned.record.Planned, planned.record.Applied,
		unveiled(resource.root(), planned.record.Planned, secrets))
	// Only the delete of a replacement has a configuration with it.
	if planned.state == nil && planned.record.Planned != nil && !planned.record.Deletion.Foreseen {
		resource.warnOfLosses(ctx, s.settings, prior, nil, true, r)
	}
	applied := resource.apply(ctx, s.settings, prior, planned, secrets, r)
	applied.record.Planned, applied.record.Deletion = nil, deletion{}
	return &tfprotov5.ApplyResourceChangeResponse{
		NewState:                    encode(resource.root(), applied.state, asWritten(resource.root(), request.PlannedState)),
		Private:                     applied.record.bytes(),
		NewIdentity:                 identityData(resource, applied.state),
		Diagnostics:                 r.diagnostics,
		UnsafeToUseLegacyTypeSystem: true,
	}, nil
}

func (s *server) ImportResourceState(_ context.Context, request *tfprotov5.ImportResourceStateRequest) (*tfprotov5.ImportResourceStateResponse, error) {
	resource, err := s.resourceFor(request.TypeName)
	if err != nil {
		return nil, err
	}
	var adopted instance
	if root, _ := resource.identitySchema(); request.ID == "" && request.Identity != nil {
		var identity core.Values
		if identity, err = decode(root, request.Identity.IdentityData); err == nil {
			adopted, err = resource.adoptByIdentity(s.settings, identity)
		}
	} else {
		adopted, err = resource.adopt(s.settings, request.ID)
	}
	var r report
	if r.failed("Cannot import "+request.TypeName, err) {
		return &tfprotov5.ImportResourceStateResponse{Diagnostics: r.diagnostics}, nil
	}
	return &tfprotov5.ImportResourceStateResponse{ImportedResources: []*tfprotov5.ImportedResource{{
		TypeName: request.TypeName,
		State:    encode(resource.root(), adopted.state),
		Private:  adopted.record.bytes(),
		Identity: identityData(resource, adopted.state),
	}}}, nil
}

func (s *server) moved(resource resourceType, request *tfprotov5.MoveResourceStateRequest) (instance, error) {
	raw, err := storedValues(request.SourceState)
	if err != nil {
		return instance{}, err
	}
	source, isOurs := strings.CutPrefix(request.SourceTypeName, s.definition.Prefix+"_")
	if !isOurs {
		source = strings.TrimPrefix(source, officialPrefix+"_")
	}
	if s.currentTypes[s.definition.Prefix+"_"+source] != s.currentTypes[request.TargetTypeName] {
		return resource.move(source, raw)
	}
	if known := resource.schemaVersion(); request.SourceSchemaVersion > known {
		return instance{}, fmt.Errorf("its state has schema version %d, and this provider knows none above %d", request.SourceSchemaVersion, known)
	}
	state, stateErr := upgraded(resource, raw)
	record, recordErr := readRecord(request.SourcePrivate)
	return instance{state, record}, errors.Join(stateErr, recordErr)
}

// MoveResourceState is called before the provider is configured.
func (s *server) MoveResourceState(_ context.Context, request *tfprotov5.MoveResourceStateRequest) (*tfprotov5.MoveResourceStateResponse, error) {
	resource, err := s.resourceFor(request.TargetTypeName)
	if err != nil {
		return nil, err
	}
	var r report
	moved, err := s.moved(resource, request)
	if r.failed(fmt.Sprintf("Cannot move %s to %s", request.SourceTypeName, request.TargetTypeName), err) {
		return &tfprotov5.MoveResourceStateResponse{Diagnostics: r.diagnostics}, nil
	}
	return &tfprotov5.MoveResourceStateResponse{
		TargetState:    encode(resource.root(), moved.state, moved.state),
		TargetPrivate:  moved.record.bytes(),
		TargetIdentity: identityData(resource, moved.state),
	}, nil
}
