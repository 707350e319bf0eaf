package provider

import (
	"slices"
	"strings"

	"modsmith/internal/core"
)

// sharedMap is a resource's labels or annotations, which state holds up to three times. Its members are dotted paths.
type sharedMap struct {
	role string
	// own has the keys that the resource block sets.
	own string
	// managed has the provider's default labels too. For annotations it is own.
	managed string
	// effective has all that the server holds.
	effective string
	// isAttributed says that the product takes the provider's attribution label.
	isAttributed bool
}

// shallowest finds the field with a role that is nearest the top, looking through objects only.
func shallowest(fields []*core.Field, role string) (path string) {
	for _, field := range fields {
		if field.Output || field.Hidden {
			continue
		}
		if field.Role == role {
			return field.Name
		}
		if inner := shallowest(field.Fields, role); inner != "" && (path == "" || strings.Count(inner, ".")+1 < strings.Count(path, ".")) {
			path = field.Name + "." + inner
		}
	}
	return path
}

func newSharedMap(path, role string) sharedMap {
	shared := sharedMap{role: role, own: path, managed: path, effective: path + "@effective"}
	if role == "labels" {
		shared.managed = path + "@managed"
	}
	return shared
}

// withCompanions copies the fields along a path, and adds the computed maps beside the one at its end.
func (m sharedMap) withCompanions(fields []*core.Field, path string) []*core.Field {
	name, rest, nested := strings.Cut(path, ".")
	fields = slices.Clone(fields)
	if nested {
		index := slices.IndexFunc(fields, func(field *core.Field) bool { return field.Name == name })
		holder := *fields[index]
		holder.Fields = m.withCompanions(holder.Fields, rest)
		fields[index] = &holder
		return fields
	}
	fields = append(fields, &core.Field{
		Name: name + "@effective", Attribute: "effective_" + m.role, Kind: core.Map, Output: true,
		Description: "All the " + m.role + " on the server, whoever set them.",
	})
	if m.managed != m.own {
		fields = append(fields, &core.Field{
			Name: name + "@managed", Attribute: "terraform_labels", Kind: core.Map, Output: true,
			Description: "The labels that Terraform manages: this resource's and the provider's defaults.",
		})
	}
	return fields
}

// replaceAt sets or removes a dotted path, copying the objects on the way. It makes them only to hold a value.
func replaceAt(root core.Values, path string, value any) {
	name, rest, nested := strings.Cut(path, ".")
	if !nested {
		core.Put(root, name, value)
	} else if root[name] != core.Unknown && (root[name] != nil || !core.IsZero(value)) {
		child := core.Copy(root[name])
		replaceAt(child, rest, value)
		root[name] = child
	}
}

// track sets the field to the keys that state says are ours.
func (m sharedMap) track(values, state core.Values) {
	replaceAt(values, m.own, core.Overlay(core.AsObject(core.GetPath(state, m.managed)), core.AsObject(core.GetPath(state, m.own))))
}

// split spreads the tracked keys, as just observed, over the three attributes.
func (m sharedMap) split(state, known, current core.Values) {
	observed, own := core.GetPath(state, m.own), core.GetPath(known, m.own)
	if own != nil {
		own = core.MapValues(own, func(_ any, key string) any { return core.Entry(observed, key) })
	}
	replaceAt(state, m.managed, observed)
	replaceAt(state, m.own, own)
	replaceAt(state, m.effective, core.GetPath(current, m.own))
}

// defaults gives the labels that the provider adds to a configuration's, or Unknown.
func (m sharedMap) defaults(s *settings, config, prior core.Values) any {
	if m.managed == m.own {
		return nil
	}
	for _, name := range []string{"default_labels", "add_terraform_attribution_label", "terraform_attribution_label_addition_strategy"} {
		if s.written[name] == core.Unknown {
			return core.Unknown
		}
	}
	labels := core.Copy(s.written["default_labels"])
	// Like hashicorp/google, attribute only resources whose configuration has the block that holds labels.
	holder, _, nested := strings.Cut(m.own, ".")
	isNew := prior == nil || s.text("terraform_attribution_label_addition_strategy") == "PROACTIVE"
	wasAttributed := core.Entry(core.GetPath(prior, m.managed), attributionLabel) != nil
	if m.isAttributed && s.values["add_terraform_attribution_label"] != false && (wasAttributed || (isNew && (!nested || config[holder] != nil))) {
		labels[attributionLabel] = "true"
	}
	return labels
}

func (m sharedMap) addDefaults(config core.Values, defaults any) {
	if own := core.ValueAt(config, m.own); own == core.Unknown || defaults == core.Unknown {
		replaceAt(config, m.own, core.Unknown)
	} else if !core.IsZero(defaults) {
		replaceAt(config, m.own, core.Overlay(core.AsObject(defaults), core.AsObject(own)))
	}
}

// plan sets the three attributes. Any of the resource's own values may be a sensitive variable, which Terraform hides
// only where it was written and does not tell us of. So the other two attributes never show them as a change.
func (m sharedMap) plan(planned core.Values, own, defaults any, prior core.Values) {
	heldOwn := core.GetPath(prior, m.own)
	companion := func(path string) any {
		if defaults == core.Unknown || (prior == nil && (own == core.Unknown || path == m.effective)) {
			return core.Unknown
		} else if prior == nil {
			return core.Overlay(core.AsObject(defaults), core.MapValues(own, func(any, string) any { return core.Unknown }))
		}
		held := core.GetPath(prior, path)
		next := core.Copy(held)
		for _, key := range slices.Concat(core.Keys(core.GetPath(prior, m.managed)), core.Keys(defaults)) {
			if core.Entry(heldOwn, key) == nil && core.Entry(own, key) == nil {
				core.Put(next, key, core.Entry(defaults, key))
			}
		}
		switch {
		case core.DeepEqual(next, core.Copy(held)):
			return held
		case own == core.Unknown:
			return core.Unknown
		}
		return next
	}
	replaceAt(planned, m.effective, companion(m.effective))
	replaceAt(planned, m.managed, companion(m.managed))
	if prior != nil && core.IsZero(own) && core.IsZero(heldOwn) {
		own = heldOwn
	}
	replaceAt(planned, m.own, own)
}
