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

// An upgrade goes by what state holds, not by its version. So it can be repeated, and state may skip any number of releases.

func storedValues(stored *tfprotov5.RawState) (core.Values, error) {
	if stored == nil || stored.JSON == nil {
		return nil, errors.New("this state is from before Terraform 0.12; refresh it with the provider that wrote it first")
	}
	raw, err := core.ParseJSON(stored.JSON)
	return core.AsObject(raw), err
}

// blocksIn gives the objects of a stored block, or of a list, set or map of them.
func blocksIn(shape *core.Field, value any) (blocks []any) {
	items := core.AsList(value)
	if object := core.AsObject(value); shape.Kind == core.Map && object != nil {
		items = slices.Collect(maps.Values(object))
	} else if object != nil {
		return []any{object}
	}
	for _, item := range items {
		blocks = append(blocks, blocksIn(shape.ItemShape(), item)...)
	}
	return blocks
}

func fitsStored(field *core.Field, raw any) bool {
	if field.Kind == core.Object || isKeyedSet(field) {
		field = &core.Field{Kind: core.List, Item: &core.Field{Kind: core.Object}}
	}
	return core.Fits(field, raw)
}

// setAside hands each value of a former type to the stand-in that can read it. raw is changed in place.
func setAside(fields []*core.Field, raw core.Values) {
	stored := core.Copy(raw)
	for _, field := range fields {
		// Some official releases hold a write-only version as a number.
		if version := stored[attributeOf(field)]; version != nil && twinOf(field, fields, versionName) != nil {
			raw[attributeOf(field)] = core.TextOf(version)
		}
		first := core.FirstOf(field, fields)
		if value := stored[attributeOf(first)]; field != first && fitsStored(field, value) && !fitsStored(first, value) {
			raw[attributeOf(field)] = value
			delete(raw, attributeOf(first))
		}
		for _, block := range blocksIn(field, raw[attributeOf(field)]) {
			setAside(field.Innermost().Fields, core.AsObject(block))
		}
	}
}

// upgraded keeps the attributes that we know, whichever provider or release wrote them. They come with their former names.
func upgraded(resource resourceType, raw core.Values) (core.Values, error) {
	fields := resource.root().Fields
	setAside(fields, raw)
	stored := readFields(fields, raw)
	state, _, err := core.Upgrade(fields, stored)
	if state == nil || err != nil {
		return nil, err
	}
	// A variable that has no value under its present name must not take the provider's default.
	for name, value := range resource.variablesIn(state) {
		if field := core.FieldAt(fields, name); field != nil && (state[name] == nil || state[name] == "") {
			state[name] = readValue(field, value)
		}
	}
	// One that the URL has gained since has its default_value.
	identity, _ := resource.identitySchema()
	for _, part := range identity.Fields {
		if field := core.FieldAt(fields, part.Name); field != nil {
			core.Put(state, field.Name, core.Or(state[field.Name], field.DefaultValue))
		}
	}
	// That drops a version that stands beside a plain value.
	state = unveiled(resource.root(), veiled(resource.root(), state), nil)
	return core.WithFormerNames(fields, withClientDefaults(fields, state), stored), nil
}

func (s *server) UpgradeResourceState(_ context.Context, request *tfprotov5.UpgradeResourceStateRequest) (*tfprotov5.UpgradeResourceStateResponse, error) {
	resource, err := s.resourceFor(request.TypeName)
	if err != nil {
		return nil, err
	}
	raw, err := storedValues(request.RawState)
	if err != nil {
		return nil, err
	}
	var r report
	state, err := upgraded(resource, raw)
	if r.failed(fmt.Sprintf("Cannot upgrade the state of %s %s", request.TypeName, core.TextOf(raw["id"])), err) {
		return &tfprotov5.UpgradeResourceStateResponse{Diagnostics: r.diagnostics}, nil
	}
	if dropped := straysIn(resource.root(), raw, attributeOf, fitsStored); len(dropped) > 0 {
		s.dropped.Store(request.TypeName+core.TextOf(raw["id"]), dropped)
	}
	return &tfprotov5.UpgradeResourceStateResponse{UpgradedState: encode(resource.root(), state, state)}, nil
}

// strays are the stored values that no field takes, by dotted path. Each says whether it may once have forbidden a delete.
type strays map[string]bool

func straysIn(owner *core.Field, object any, keyOf func(*core.Field) string, fits func(*core.Field, any) bool) strays {
	found, fields := strays{}, owner.Innermost().Fields
	for key, value := range core.AsObject(object) {
		if core.IsZero(value) || key == owner.KeyName {
			continue
		}
		index := slices.IndexFunc(fields, func(field *core.Field) bool {
			return (keyOf(field) == key || keyOf(core.FirstOf(field, fields)) == key) && (field.Kind == singleBlock || fits(field, value))
		})
		if index < 0 {
			found[key] = owner.Name == "" && (value == true || value == "PREVENT" || value == "ABANDON")
			continue
		}
		for _, block := range blocksIn(fields[index], value) {
			for path := range straysIn(fields[index], block, keyOf, fits) {
				found[key+"."+path] = false
			}
		}
	}
	return found
}

// upgradeRecord moves the field names in private state, which Terraform does not show to an upgrade.
func (s *server) upgradeRecord(typeName string, root *core.Field, stored *instance) (err error) {
	r := &stored.record
	// What another provider wrote has attributes that we never had. Once we have applied, the record tells more than they do.
	if dropped, ok := s.dropped.Load(typeName + core.TextOf(stored.state[idField.Name])); ok && r.Version > 0 && r.Applied == nil {
		r.Dropped = dropped.(strays)
	}
	r.strays = straysIn(root, core.Values(r.Applied), func(field *core.Field) string { return field.Name }, core.Fits)
	if len(r.strays) > 0 {
		// A later release may yet say where these belong.
		r.asStored = r.Applied
	}
	maps.Copy(r.strays, r.Dropped)
	for index, name := range r.Waived {
		r.Waived[index] = currentPath(root.Fields, name)
	}
	for index, foreign := range r.Foreign {
		r.Foreign[index].Path = currentPath(root.Fields, foreign.Path)
	}
	r.Applied, _, err = core.Upgrade(root.Fields, r.Applied)
	return err
}

// currentPath follows a dotted path, in which a list has its selector, to where its value has moved.
func currentPath(fields []*core.Field, path string) string {
	own, rest, isList := strings.Cut(path, "[")
	if standIn := core.FieldAt(fields, own); standIn != nil && standIn.MovedTo != "" {
		own = standIn.MovedTo
	}
	selector, inner, isDeeper := strings.Cut(rest, "].")
	if list := core.FieldAt(fields, own); list != nil && isDeeper {
		return own + "[" + selector + "]." + currentPath(list.Innermost().Fields, inner)
	} else if isList {
		return own + "[" + rest
	}
	return own
}

// refusal says why a resource with these values may not be replaced or, with guardsOnly, deleted.
func (all strays) refusal(guardsOnly bool) error {
	paths := core.Filter(slices.Sorted(maps.Keys(all)), func(path string) bool { return all[path] || !guardsOnly })
	if len(paths) == 0 {
		return nil
	}
	return fmt.Errorf("its state holds %s, %w", strings.Join(paths, ", "), errStrays)
}

var errStrays = errors.New("which this release of the provider does not know. " +
	"If the definition has renamed or retyped that, it needs former_names. " +
	"If that is gone for good, first apply a change that replaces nothing, such as one of timeouts, " +
	`or run "terraform state rm" and import the resource again`)
