package core

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"
)

// Speller spells a dotted path of field names, from the object that holds them, as users write it.
type Speller func(path string) string

type validator struct {
	problems []Problem
	spellIn  func(owner *Field) Speller
}

func (v *validator) report(path Path, code, format string, args ...any) {
	v.problems = append(v.problems, Problem{Path: path, Code: code, Message: fmt.Sprintf(format, args...)})
}

// Validate checks a configuration alone. Unknown values pass, and messages never repeat a value that could be secret.
func Validate(resource *Resource, config Values, spellIn func(owner *Field) Speller) []Problem {
	shortened, idName := Copy(config), lastOf(resource.Identity)
	// A whole path may stand for the id, and ResolveIdentity judges the rest of it.
	if id, ok := config[idName].(string); ok && strings.Contains(resource.NamePath(), "{{"+idName+"}}") {
		shortened[idName] = LastSegment(id)
	}
	v := validator{spellIn: spellIn}
	v.value(resource.Root(), shortened, nil)
	return v.problems
}

func hasKind(kind Kind, value any) (ok bool, name string) {
	number, isNumber := asFloat(value)
	switch kind {
	case String:
		_, ok = value.(string)
		return ok, "text"
	case Integer:
		return isNumber && number == math.Trunc(number), "a whole number"
	case Double:
		return isNumber, "a number"
	case Boolean:
		return value == true || value == false, "true or false"
	case Object:
		return AsObject(value) != nil, "an object"
	case Map:
		return AsObject(value) != nil, "a map"
	case List:
		return AsList(value) != nil, "a list"
	}
	return true, "JSON"
}

func (v *validator) value(shape *Field, value any, path Path) {
	if value == Unknown {
		return
	}
	value = asNumberOf(shape, value)
	if ok, name := hasKind(shape.Kind, value); !ok {
		// An expand hook may accept other forms than the field's own.
		if shape.Expand == nil {
			v.report(path, "type", "must be %s", name)
		}
		return
	}
	if number, ok := value.(float64); ok && shape.Kind == Integer && math.Abs(number) > largestExact {
		v.report(path, "inexact", "is so large that it may have been rounded; write its digits in quotes")
		return
	}
	switch shape.Kind {
	case Object:
		for _, field := range shape.Fields {
			v.field(field, Entry(value, field.Name), path.With(field.Name))
		}
		for _, constraint := range shape.Constraints {
			v.constraint(shape, constraint, value, path)
		}
	case List:
		v.list(shape, AsList(value), path)
		for index, item := range AsList(value) {
			v.value(shape.ItemShape(), item, path.With(index))
		}
	default:
		if shape.EnumValues != nil && !slices.Contains(shape.EnumValues, TextOf(value)) {
			v.report(path, "enum", "must be one of %s", strings.Join(shape.EnumValues, ", "))
		}
		for _, validation := range shape.Validations {
			v.bounds(validation, value, path)
		}
		for _, key := range Keys(value) {
			if item := Entry(value, key); item != nil && shape.Kind == Map {
				v.value(shape.ItemShape(), item, path.With(key))
			}
		}
	}
}

func (v *validator) field(field *Field, value any, path Path) {
	switch {
	case field.Output || (value == "" && !field.Required) || (value == 0.0 && field.WhenEmpty == "unset"):
	case value != nil && !(field.Kind == List && DeepEqual(value, []any{})):
		v.value(field, value, path)
	case field.Required:
		v.report(path, "required", "is required")
	}
}

// Forbids reports whether a map may not have the key.
func (rule Validation) Forbids(key string) bool {
	return slices.ContainsFunc(rule.ForbiddenKeys, func(glob string) bool { return MatchesGlob(glob, key) })
}

func (v *validator) bounds(rule Validation, value any, path Path) {
	report := func(code, format string, args ...any) {
		v.report(path, code, "%s", joinPresent(". ", fmt.Sprintf(format, args...), rule.Hint))
	}
	amount, hasAmount := asFloat(value)
	unit := ""
	if text, ok := value.(string); ok {
		length := utf8.RuneCountInString(text)
		if format, known := formats[rule.Format]; known && !format.accepts(text) {
			report("format", "must be %s", format.expected)
		}
		if rule.Regex != "" && !pattern(rule.Regex).MatchString(text) {
			report("regex", "must match %s", rule.Regex)
		}
		if rule.MinLength != nil && length < *rule.MinLength {
			report("length", "must have at least %d characters", *rule.MinLength)
		}
		if rule.MaxLength != nil && length > *rule.MaxLength {
			report("length", "must have at most %d characters", *rule.MaxLength)
		}
		amount, hasAmount = durationSeconds(text)
		unit = "s"
	}
	if hasAmount && rule.Min != nil && amount < *rule.Min {
		report("range", "must be at least %s%s", TextOf(*rule.Min), unit)
	}
	if hasAmount && rule.Max != nil && amount > *rule.Max {
		report("range", "must be at most %s%s", TextOf(*rule.Max), unit)
	}
	for _, key := range Filter(Keys(value), rule.Forbids) {
		report("forbidden_key", "cannot have the key %q", key)
	}
}

func (v *validator) list(shape *Field, items []any, path Path) {
	if shape.MinItems != nil && len(items) < *shape.MinItems {
		v.report(path, "size", "must have at least %d items", *shape.MinItems)
	}
	if shape.MaxItems != nil && len(items) > *shape.MaxItems {
		v.report(path, "size", "must have at most %d items", *shape.MaxItems)
	}
	uses := map[string]int{}
	for _, item := range items {
		key := TextOf(Entry(item, shape.ListKey))
		if uses[key]++; uses[key] == 2 && key != "" && key != Unknown {
			v.report(path, "duplicate", "has more than one item whose %s is %q", v.spellIn(shape.ItemShape())(shape.ListKey), key)
		}
	}
}

func (v *validator) constraint(owner *Field, c Constraint, value any, path Path) {
	if slices.ContainsFunc(c.Fields, func(name string) bool { return ValueAt(value, name) == Unknown }) {
		return
	}
	set := Filter(c.Fields, func(name string) bool {
		field, held := FieldAt(owner.Fields, name), ValueAt(value, name)
		// False switches a thing off, so it conflicts with nothing.
		return field != nil && isConfigured(field, held) && !(c.Kind == "conflicts" && held == false)
	})
	names := func(paths ...string) string {
		spelt := make([]string, len(paths))
		for index, name := range paths {
			spelt[index] = v.spellIn(owner)(name)
		}
		return strings.Join(spelt, ", ")
	}
	switch {
	case c.Kind == "exactly_one_of" && len(set) != 1:
		v.report(path, c.Kind, "needs exactly one of %s", names(c.Fields...))
	case c.Kind == "at_least_one_of" && len(set) == 0:
		v.report(path, c.Kind, "needs at least one of %s", names(c.Fields...))
	case c.Kind == "conflicts" && len(set) > 1:
		v.report(path, c.Kind, "cannot have both of %s", names(set...))
	case c.Kind == "required_with" && slices.Contains(set, c.Fields[0]) && len(set) < len(c.Fields):
		v.report(path, c.Kind, "needs %s when %s is set", names(c.Fields[1:]...), names(c.Fields[0]))
	}
}
