package provider

import (
	"context"
	"maps"
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"modsmith/internal/core"
)

// identityIn gives the URL variables of a resource that exists.
func (m *managed) identityIn(state core.Values, defaults core.Defaults) (core.Identity, error) {
	// The id holds them as they were sent, whatever hooks or the server have made of the attributes since.
	values := core.Copy(state)
	for name, value := range core.MatchTemplate(m.Spec.IDFormat, core.TextOf(state[idField.Name])) {
		values[name] = value
	}
	return core.ResolveIdentity(m.Spec, values, defaults)
}

// identityFor gives the URL variables of a configuration. An id that the server assigned comes from prior.
func (m *managed) identityFor(s *settings, config, prior core.Values) (core.Identity, error) {
	identity, err := core.ResolveIdentity(m.Spec, config, s.defaultsAfter(m.Spec.Fields, prior))
	if err != nil || prior == nil {
		return identity, err
	}
	held, err := m.identityIn(prior, s.defaults)
	if err != nil {
		return nil, err
	}
	maps.DeleteFunc(held, func(name, _ string) bool { return !m.Spec.Field(name).Output })
	maps.Copy(identity, held)
	return identity, nil
}

// isAmbientExtra recognises a URL variable with a provider default that does not identify the resource,
// such as a project that only the create call takes.
func (m *managed) isAmbientExtra(field *core.Field) bool {
	return field.URLOnly && field.Fallback != "" && !slices.Contains(m.Spec.Identity, field.Name)
}

// identityRoot describes Terraform's resource identity, in which every part is text.
func identityRoot(parts []*core.Field) *core.Field {
	root := &core.Field{}
	for _, field := range parts {
		required := field.Fallback == "" && field.DefaultValue == nil
		root.Fields = append(root.Fields, &core.Field{Name: field.Name, Attribute: field.Attribute, Kind: core.String, Required: required})
	}
	return root
}

func (m *managed) identitySchema() (*core.Field, int64) {
	var parts []*core.Field
	for _, name := range m.Spec.Identity {
		parts = append(parts, m.Spec.Field(name))
	}
	return identityRoot(parts), m.IdentityVersion
}

func (m *managed) identityOf(state core.Values) (core.Values, error) {
	identity, err := m.identityIn(state, nil)
	return identityValues(identity), err
}

const conditionTitle = "condition_title"

// The shape and the version are those of hashicorp/google. Terraform refuses state with a higher version.
func (g *grant) identitySchema() (*core.Field, int64) {
	root := identityRoot(g.parent().Fields)
	for _, name := range importParts[g.kind] {
		root.Fields = append(root.Fields, requiredText(name, ""))
	}
	if g.kind != iamPolicy {
		root.Fields = append(root.Fields, text(conditionTitle, ""))
	}
	return root, 1
}

func (g *grant) identityOf(state core.Values) (core.Values, error) {
	identity, err := g.resolve(state, nil)
	values := core.Overlay(state, identityValues(identity))
	values[conditionTitle] = core.GetPath(state, "condition.title")
	return values, err
}

func identityData(resource resourceType, state core.Values) *tfprotov5.ResourceIdentityData {
	root, _ := resource.identitySchema()
	if state == nil || len(root.Fields) == 0 {
		return nil
	}
	values, err := resource.identityOf(state)
	if err != nil {
		return nil
	}
	return &tfprotov5.ResourceIdentityData{IdentityData: encode(root, values)}
}

func identityValues(identity core.Identity) core.Values {
	values := core.Values{}
	for name, value := range identity {
		values[name] = value
	}
	return values
}

func (s *server) GetResourceIdentitySchemas(
	context.Context, *tfprotov5.GetResourceIdentitySchemasRequest,
) (*tfprotov5.GetResourceIdentitySchemasResponse, error) {
	schemas := map[string]*tfprotov5.ResourceIdentitySchema{}
	for name, resource := range s.resources {
		root, version := resource.identitySchema()
		if len(root.Fields) == 0 {
			continue
		}
		schemas[name] = &tfprotov5.ResourceIdentitySchema{Version: version}
		for _, field := range root.Fields {
			schemas[name].IdentityAttributes = append(schemas[name].IdentityAttributes, &tfprotov5.ResourceIdentitySchemaAttribute{
				Name:              attributeOf(field),
				Type:              tftypes.String,
				RequiredForImport: field.Required,
				OptionalForImport: !field.Required,
			})
		}
	}
	return &tfprotov5.GetResourceIdentitySchemasResponse{IdentitySchemas: schemas}, nil
}

// UpgradeResourceIdentity drops the stored identity, if there is one. The attributes say the same, and the next read restores it.
func (s *server) UpgradeResourceIdentity(context.Context, *tfprotov5.UpgradeResourceIdentityRequest) (*tfprotov5.UpgradeResourceIdentityResponse, error) {
	return &tfprotov5.UpgradeResourceIdentityResponse{}, nil
}
