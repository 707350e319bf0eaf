package provider

import (
	"slices"

	"modsmith/internal/core"
)

// A write-only field can be given as NAME_wo, with NAME_wo_version. Plans, state and our record then know only the
// version: the field holds a veil made from it, so that a new version is a change like any other. The apply reads the
// value from its own copy of the configuration, and lifts the veil just before the requests are made.

func secretName(field *core.Field) string  { return field.Name + "Wo" }
func versionName(field *core.Field) string { return field.Name + "WoVersion" }

// twinOf gives the write-only field to which a sibling belongs under one of those names.
func twinOf(sibling *core.Field, fields []*core.Field, name func(*core.Field) string) *core.Field {
	for _, field := range fields {
		if field.WriteOnly && name(field) == sibling.Name {
			return field
		}
	}
	return nil
}

func holdsWriteOnly(shape *core.Field) bool {
	return shape.WriteOnly || slices.ContainsFunc(shape.Fields, holdsWriteOnly) || (shape.Item != nil && holdsWriteOnly(shape.Item))
}

// editWriteOnly copies a value, and lets edit change the object around each write-only field. None is in a map or a set.
func editWriteOnly(shape *core.Field, value any, path core.Path, edit func(field *core.Field, object core.Values, path core.Path)) any {
	switch {
	case !holdsWriteOnly(shape):
	case core.AsList(value) != nil:
		items := slices.Clone(core.AsList(value))
		for index, item := range items {
			items[index] = editWriteOnly(shape.Item, item, path.With(index), edit)
		}
		return items
	case core.AsObject(value) != nil:
		object := core.Copy(value)
		for _, field := range shape.Fields {
			if field.WriteOnly {
				edit(field, object, path)
			} else {
				core.Put(object, field.Name, editWriteOnly(field, object[field.Name], path.With(field.Name), edit))
			}
		}
		return object
	}
	return value
}

// veiled drops the secrets. Beside a plain value a version means nothing, and hashicorp/google stores a zero there.
func veiled(root *core.Field, values core.Values) core.Values {
	return core.AsObject(editWriteOnly(root, values, nil, func(field *core.Field, object core.Values, _ core.Path) {
		delete(object, secretName(field))
		switch version := object[versionName(field)]; {
		case version == nil || version == "" || !core.IsZero(object[field.Name]):
			delete(object, versionName(field))
		case version == core.Unknown:
			object[field.Name] = core.Unknown
		default:
			object[field.Name] = "write-only version " + core.TextOf(version)
		}
	}))
}

// unveiled puts the secret that config has in the place of each veil. Without a config, that only removes the veils.
func unveiled(root *core.Field, values, config core.Values) core.Values {
	return core.AsObject(editWriteOnly(root, values, nil, func(field *core.Field, object core.Values, path core.Path) {
		if object[versionName(field)] != nil {
			core.Put(object, field.Name, path.With(secretName(field)).In(config))
		}
	}))
}

// checkTwins gives a configuration in which the usual checks see each secret under its field's own name.
func checkTwins(root *core.Field, config core.Values, isAllowed bool) (checked core.Values, problems []core.Problem) {
	return core.AsObject(editWriteOnly(root, config, nil, func(field *core.Field, object core.Values, path core.Path) {
		plain, secret, version := object[field.Name], object[secretName(field)], object[versionName(field)]
		isKnown := func(value any) bool { return value != nil && value != core.Unknown }
		refuse := func(name, message string) {
			problems = append(problems, core.Problem{Path: path.With(name), Message: message})
		}
		switch name := attributeOf(field); {
		case isKnown(secret) && !isAllowed:
			refuse(secretName(field), "is write-only, which needs Terraform or OpenTofu 1.11 or later; use "+name+" instead")
		case isKnown(secret) && isKnown(plain):
			refuse(secretName(field), "cannot be set together with "+name)
		case isKnown(secret) && (version == nil || version == ""):
			refuse(secretName(field), "needs "+name+"_wo_version, whose change sends it again")
		case isKnown(version) && secret == nil:
			refuse(versionName(field), "needs "+name+"_wo")
		}
		core.Put(object, field.Name, core.Or(plain, secret))
	})), problems
}
