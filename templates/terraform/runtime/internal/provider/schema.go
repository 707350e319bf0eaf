package provider

import (
	"slices"

	"github.com/hashicorp/terraform-plugin-go/tfprotov5"
	"github.com/hashicorp/terraform-plugin-go/tftypes"

	"modsmith/internal/core"
)

func schemaOf(root *core.Field, version int64) *tfprotov5.Schema {
	return &tfprotov5.Schema{Version: version, Block: blockOf(root, root.Fields, false)}
}

func blockOf(owner *core.Field, fields []*core.Field, sensitive bool) *tfprotov5.SchemaBlock {
	block := &tfprotov5.SchemaBlock{
		Description:        owner.Description,
		DescriptionKind:    tfprotov5.StringKindMarkdown,
		Deprecated:         owner.Deprecation != "",
		DeprecationMessage: owner.Deprecation,
	}
	for _, field := range fields {
		switch {
		case field.Hidden:
		case isBlock(field):
			block.BlockTypes = append(block.BlockTypes, nestedBlockOf(field, sensitive || field.Sensitive))
		default:
			block.Attributes = append(block.Attributes, &tfprotov5.SchemaAttribute{
				Name:               attributeOf(field),
				Type:               typeOf(field),
				Description:        field.Description,
				DescriptionKind:    tfprotov5.StringKindMarkdown,
				Required:           isRequired(field) && !field.Output,
				Optional:           !isRequired(field) && !field.Output,
				Computed:           isComputed(field),
				Sensitive:          sensitive || holdsSecret(field),
				WriteOnly:          !field.Output && twinOf(field, fields, secretName) != nil,
				Deprecated:         field.Deprecation != "",
				DeprecationMessage: field.Deprecation,
			})
		}
	}
	return block
}

// isRequired leaves to validation what a former name or a write-only twin can give.
func isRequired(field *core.Field) bool { return field.Required && !field.Renamed && !field.WriteOnly }

func holdsSecret(shape *core.Field) bool {
	return shape.Sensitive || slices.ContainsFunc(shape.Fields, holdsSecret) || (shape.Item != nil && holdsSecret(shape.Item))
}

// blockFields are the fields of one block of a list or map of objects, or of an object.
func blockFields(shape *core.Field) []*core.Field {
	switch {
	case isKeyedSet(shape):
		key := &core.Field{Name: shape.KeyName, Kind: core.String, Required: true, Description: "The key of this entry."}
		return append([]*core.Field{key}, shape.Item.Fields...)
	case shape.Item != nil:
		return shape.Item.Fields
	}
	return shape.Fields
}

func nestedBlockOf(field *core.Field, sensitive bool) *tfprotov5.SchemaNestedBlock {
	nested := &tfprotov5.SchemaNestedBlock{
		TypeName: attributeOf(field),
		Block:    blockOf(field, blockFields(field), sensitive),
		Nesting:  tfprotov5.SchemaNestedBlockNestingModeList,
	}
	switch {
	case field.Kind == singleBlock:
		nested.Nesting = tfprotov5.SchemaNestedBlockNestingModeSingle
	case field.Kind == core.Object:
		nested.MaxItems = 1
	case field.IsSet || isKeyedSet(field):
		nested.Nesting = tfprotov5.SchemaNestedBlockNestingModeSet
	}
	if field.MaxItems != nil {
		nested.MaxItems = int64(*field.MaxItems)
	}
	if isRequired(field) {
		nested.MinItems = 1
	}
	return nested
}

func objectType(fields []*core.Field) tftypes.Type {
	attributes := map[string]tftypes.Type{}
	for _, field := range fields {
		if !field.Hidden {
			attributes[attributeOf(field)] = typeOf(field)
		}
	}
	return tftypes.Object{AttributeTypes: attributes}
}

func typeOf(shape *core.Field) tftypes.Type {
	switch {
	case shape.Kind == core.Object && shape.Name == "":
		return objectType(shape.Fields)
	case shape.Kind == core.Object:
		return tftypes.List{ElementType: objectType(shape.Fields)}
	case isKeyedSet(shape):
		return tftypes.Set{ElementType: objectType(blockFields(shape))}
	case shape.Kind == core.Map:
		return tftypes.Map{ElementType: typeOf(shape.ItemShape())}
	case shape.Kind == core.List && shape.IsSet:
		return tftypes.Set{ElementType: typeOf(shape.ItemShape())}
	case shape.Kind == core.List:
		return tftypes.List{ElementType: typeOf(shape.ItemShape())}
	case shape.Kind == core.Boolean:
		return tftypes.Bool
	case shape.Kind == core.Integer || shape.Kind == core.Double:
		return tftypes.Number
	}
	return tftypes.String
}
