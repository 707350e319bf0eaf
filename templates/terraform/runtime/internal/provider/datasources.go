package provider

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync"

	"modsmith/internal/core"
)

var ambientFallbacks = map[string]string{"project": "project", "location": "region", "region": "region", "zone": "zone"}

// argument is a URL variable as data sources and IAM resources take it, which is from the provider if omitted.
func argument(name string, like *core.Field) *core.Field {
	field := &core.Field{Name: name, Kind: core.String, URLOnly: true, Immutable: true, Fallback: ambientFallbacks[name]}
	if like != nil {
		field.Attribute, field.Description, field.DefaultValue = like.Attribute, like.Description, like.DefaultValue
		field.AllowSlashes = like.AllowSlashes
		if like.Kind == core.String && field.Fallback != "" {
			field.Validations = like.Validations
		}
	}
	field.Required = field.Fallback == "" && field.DefaultValue == nil
	return field
}

// variablesFor lists the variables of some URLs, and those of the host that are fields. The others come from a parent's path.
func (m *managed) variablesFor(urls string) []string {
	ofHost := core.Filter(core.VariablesOf(m.product.BaseURL), func(name string) bool { return m.Spec.Field(name) != nil })
	return append(ofHost, core.VariablesOf(urls)...)
}

// addressedBy is the resource with only the named URL variables as fields.
func addressedBy(spec *core.Resource, names []string) *core.Resource {
	addressed := *spec
	addressed.Identity, addressed.Fields = nil, nil
	for _, name := range names {
		if !slices.Contains(addressed.Identity, name) {
			addressed.Identity, addressed.Fields = append(addressed.Identity, name), append(addressed.Fields, argument(name, spec.Field(name)))
		}
	}
	return &addressed
}

// outputs are the resource's fields as a data source gives them.
func (m *managed) outputs(except []*core.Field) (fields []*core.Field) {
	for _, field := range m.root().Fields {
		if field.Name != timeoutsName && core.FieldAt(except, field.Name) == nil {
			output := *field
			output.Output, output.Deprecation = true, ""
			fields = append(fields, &output)
		}
	}
	return fields
}

// everything gives all that the server holds, with no regard to who set it.
func (m *managed) everything(live core.Values, identity core.Identity) (core.Values, error) {
	values, err := core.Decode(m.Spec, live, identity)
	if err != nil {
		return nil, err
	}
	for _, shared := range m.view().maps {
		replaceAt(values, shared.managed, core.GetPath(values, shared.own))
		replaceAt(values, shared.effective, core.GetPath(values, shared.own))
	}
	values[idField.Name], err = core.FillName(m.Spec.IDFormat, identity)
	return values, err
}

func (m *managed) singleSource() dataSource {
	arguments := sync.OnceValue(func() *core.Resource { return addressedBy(m.Spec, m.Spec.Identity) })
	return dataSource{
		root: sync.OnceValue(func() *core.Field {
			own := append(m.withStandIns(arguments().Fields), idField)
			return &core.Field{Description: m.Description, Deprecation: m.deprecation(""), Fields: slices.Concat(own, m.outputs(own))}
		}),
		read: func(ctx context.Context, s *settings, config core.Values) (core.Values, error) {
			identity, err := core.ResolveIdentity(arguments(), config, s.defaults)
			if err != nil {
				return nil, err
			}
			live, err := s.remote(m.product, m.Spec, identity).Read(ctx)
			if id, _ := core.FillName(m.Spec.IDFormat, identity); live == nil && err == nil {
				return nil, fmt.Errorf("%s does not exist", id)
			} else if err != nil {
				return nil, err
			}
			values, err := m.everything(live, identity)
			return core.Overlay(values, config), err
		},
	}
}

// listingSource is a data source with one result, made from the items of a list call. A lookup lists no resource.
func listingSource(
	product *Product, listed *core.Resource, arguments func() *core.Resource, root func() *core.Field,
	convert func(item any, scope core.Identity) (any, error),
) dataSource {
	return dataSource{
		root: sync.OnceValue(func() *core.Field {
			block := root()
			block.Fields = append(block.Fields, idField)
			return block
		}),
		read: func(ctx context.Context, s *settings, config core.Values) (core.Values, error) {
			spec := arguments()
			scope, err := core.ResolveIdentity(spec, config, s.defaults)
			if err != nil {
				return nil, err
			}
			items, err := s.remote(product, cmp.Or(listed, spec), scope).List(ctx, spec.List)
			results := []any{}
			for index := 0; index < len(items) && err == nil; index++ {
				var result any
				if result, err = convert(items[index], scope); result != nil {
					results = append(results, result)
				}
			}
			if err != nil {
				return nil, err
			}
			state := core.Overlay(identityValues(scope), config)
			state[resultsName] = results
			state[idField.Name], err = core.FillURL(spec.List.URL, scope)
			return state, err
		},
	}
}

const resultsName = "@results"

func (m *managed) listSource() dataSource {
	arguments := sync.OnceValue(func() *core.Resource {
		spec := addressedBy(m.Spec, m.variablesFor(m.Spec.List.URL))
		spec.Read = core.Method{} // no argument is the id of one resource
		return spec
	})
	root := func() *core.Field {
		item := &core.Field{Kind: core.Object, Fields: m.outputs(nil)}
		results := &core.Field{Name: resultsName, Attribute: m.ListAttribute, Kind: core.List, Item: item, Output: true}
		return &core.Field{Description: "Lists every `" + m.typeName + "`.", Fields: append(m.withStandIns(arguments().Fields), results)}
	}
	return listingSource(m.product, m.Spec, arguments, root, func(item any, scope core.Identity) (any, error) {
		if core.IsGone(m.Spec, core.AsObject(item)) {
			return nil, nil
		}
		return m.everything(core.AsObject(item), m.listedIdentity(core.AsObject(item), scope))
	})
}

// listedIdentity gives a list item's URL variables. A dash stands for every location, so each item tells its own.
func (m *managed) listedIdentity(item core.Values, scope core.Identity) core.Identity {
	identity := core.IdentityFromObject(m.Spec, item, scope)
	fromName := core.MatchTemplate(m.Spec.NamePath(), core.TextOf(item["name"]))
	for name, value := range scope {
		if field := m.Spec.Field(name); value == "-" && field != nil {
			identity[name] = cmp.Or(fromName[name], core.LastSegment(core.TextOf(core.GetPath(item, field.ReplyPath()))), value)
		}
	}
	return identity
}

func lookupSource(product *Product, lookup Lookup) dataSource {
	arguments := sync.OnceValue(func() *core.Resource {
		return addressedBy(&core.Resource{List: &lookup.List}, core.VariablesOf(lookup.List.URL))
	})
	root := func() *core.Field {
		results := &core.Field{Name: resultsName, Attribute: lookup.Attribute, Kind: core.List, Output: true}
		return &core.Field{Description: lookup.Description, Fields: append(slices.Clone(arguments().Fields), results)}
	}
	return listingSource(product, nil, arguments, root, func(item any, _ core.Identity) (any, error) {
		return core.GetPath(item, lookup.ValuePath), nil
	})
}
