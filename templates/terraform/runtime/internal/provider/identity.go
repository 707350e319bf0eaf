package provider

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"modsmith/internal/core"
)

// identityIn gives the URL variables of a resource that exists.
func (m *managed) identityIn(state core.Values, defaults core.Defaults) (core.Identity, error) {
	// The id holds them as they were sent, whatever hooks or the server have made of the attributes since.
	values := core.Copy(state)
	for name, value := range m.variablesIn(state) {
		values[name] = value
	}
	// Another provider's state may lack a variable that only the host holds.
	for _, name := range core.VariablesOf(m.product.BaseURL) {
		if field := m.Spec.Field(name); field != nil && values["zone"] == nil && !strings.Contains(m.Spec.Read.URL, name+"}}") {
			values[name] = core.Or(values[name], core.FallbackOf(field, defaults))
		}
	}
	// The provider's defaults place a new resource. They would only guess at where this one is.
	if _, err := core.ResolveIdentity(m.Spec, values, nil); err != nil {
		return nil, fmt.Errorf("its state does not say where it is (%w); remove it from state, and import it again", err)
	}
	return core.ResolveIdentity(m.Spec, values, defaults)
}

func (m *managed) variablesIn(state core.Values) core.Identity {
	return core.MatchTemplate(m.Spec.IDFormat, core.TextOf(state[idField.Name]), m.Spec.Fields...)
}

func (g *grant) variablesIn(state core.Values) core.Identity {
	parent := core.TextOf(state[idField.Name])
	if g.kind != iamPolicy {
		parent, _, _ = strings.Cut(parent, "/"+core.TextOf(state["role"]))
	}
	return core.MatchTemplate(g.owner.Spec.IAM.IDFormat, parent)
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
	maps.DeleteFunc(held, func(name, _ string) bool { return !m.Spec.IsAssignable(name) || identity[name] != "" })
	maps.Copy(identity, held)
	return identity, nil
}

// isAmbientExtra recognises a URL variable with a provider default that does not identify the resource,
// such as a project that only the create call takes.
func (m *managed) isAmbientExtra(field *core.Field) bool {
	return field.URLOnly && field.Fallback != "" && !slices.Contains(m.Spec.Identity, field.Name)
}

// identityRoot describes Terraform's resource identity, in which every part is text.
// It keeps former names, since Terraform reads a stored identity by the present schema.
func (m *managed) identityRoot(parts []*core.Field) *core.Field {
	root := &core.Field{}
	for _, field := range core.Filter(m.withStandIns(parts), func(field *core.Field) bool { return !field.Hidden }) {
		part := &core.Field{Name: field.Name, Attribute: field.Attribute, Kind: core.String, Former: field.Former}
		if part.Required = field.Fallback == "" && field.DefaultValue == nil && !field.Former && !field.Renamed; field.Convert == nil {
			part.MovedTo = field.MovedTo
		}
		root.Fields = append(root.Fields, part)
	}
	return root
}

func (m *managed) identitySchema() (*core.Field, int64) {
	var parts []*core.Field
	for _, name := range m.Spec.Identity {
		parts = append(parts, m.Spec.Field(name))
	}
	root := m.identityRoot(parts)
	for _, part := range root.Fields {
		part.Required = part.Required && (m.IdentityAttributes == nil || slices.Contains(m.IdentityAttributes, attributeOf(part)))
	}
	for _, attribute := range m.IdentityAttributes {
		isNamed := func(field *core.Field) bool { return attributeOf(field) == attribute }
		if slices.ContainsFunc(root.Fields, isNamed) {
			continue
		}
		part := &core.Field{Name: "@" + attribute, Attribute: attribute, Kind: core.String}
		if index := slices.IndexFunc(m.Spec.Fields, isNamed); index >= 0 {
			part.Name = m.Spec.Fields[index].Name
		}
		root.Fields = append(root.Fields, part)
	}
	return root, m.IdentityVersion
}

func (m *managed) identityOf(state core.Values) (core.Values, error) {
	identity, err := m.identityIn(state, nil)
	return core.Overlay(state, identityValues(identity)), err
}

const conditionTitle = "condition_title"

// The shape and the version are those of hashicorp/google. Terraform refuses state with a higher version.
func (g *grant) identitySchema() (*core.Field, int64) {
	root := g.owner.identityRoot(g.parent().Fields)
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
