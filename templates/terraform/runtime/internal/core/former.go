package core

import (
	"fmt"
	"slices"
	"strings"
)

// Each former name is a stand-in field in the table, which Terraform shows like any other and the rest of this package
// ignores. Values are moved off the stand-ins on their way in, and copied back on their way out.

// Clash is a value that was given under a former name, and differently under another.
type Clash struct{ Former, Current Path }

// Fits reports whether a value is of the shape's type. What an object holds is for its own fields to judge.
func Fits(shape *Field, value any) bool {
	itemFits := func(item any) bool { return item == nil || Fits(shape.ItemShape(), item) }
	switch typed := value.(type) {
	case nil:
		return false
	case []any:
		return shape.Kind == List && every(typed, itemFits)
	case Values:
		return shape.Kind == Object || (shape.Kind == Map && every(Keys(typed), func(key string) bool { return itemFits(typed[key]) }))
	case string:
		return value == Unknown || shape.Kind == String || shape.Kind == JSONText
	case bool:
		return shape.Kind == Boolean
	}
	return shape.Kind == Integer || shape.Kind == Double
}

// FirstOf gives the field whose value a second stand-in reads, as ttl#2 does for the type that ttl once had.
func FirstOf(field *Field, siblings []*Field) *Field {
	if name, _, isSecond := strings.Cut(field.Name, "#"); isSecond {
		return FieldAt(siblings, name)
	}
	return field
}

// IsHolder reports whether the field is an object that stands for no value but its presence.
func (f *Field) IsHolder() bool { return f.Kind == Object && f.Convert == nil }

func heldBy(field *Field, siblings []*Field, object any) any {
	first := FirstOf(field, siblings)
	value := Or(ValueAt(object, field.Name), ValueAt(object, first.Name))
	if field != first {
		if Fits(field, value) && (first.Former || !Fits(first, ValueAt(object, first.Name))) {
			return value
		}
		return nil
	}
	isTaken := func(other *Field) bool {
		return other != field && FirstOf(other, siblings) == field && heldBy(other, siblings, object) != nil
	}
	if value != nil && !Fits(field, value) && slices.ContainsFunc(siblings, isTaken) {
		return nil
	}
	return value
}

func converted(field *Field, value any) (any, error) {
	if field.Convert == nil {
		return value, nil
	}
	result, err := Evaluate(field.Convert, Values{"self": value}, nil)
	if name, _, _ := strings.Cut(field.Name, "#"); err != nil {
		return nil, fmt.Errorf("converting %s: %w", name, err)
	}
	return result, nil
}

// scopeChange changes the resource, or an object in a list or map. Nothing moves into or out of one of those.
type scopeChange func(fields []*Field, object Values, path Path) Values

func (change scopeChange) within(shape *Field, value any, path Path) any {
	switch object, list := AsObject(value), AsList(value); {
	case shape.Item != nil && list != nil:
		items := make([]any, len(list))
		for index, item := range list {
			items[index] = change.within(shape.Item, item, path.With(index))
		}
		return items
	case shape.Item != nil && object != nil:
		return MapValues(object, func(item any, key string) any { return change.within(shape.Item, item, path.With(key)) })
	case shape.Kind == Object && object != nil:
		return change(shape.Fields, object, path)
	}
	return value
}

func (change scopeChange) withoutFormer(fields []*Field, object Values, path Path) Values {
	return MapValues(object, func(value any, name string) any {
		field := FieldAt(fields, name)
		switch {
		case field == nil:
			return value
		case field.Former || heldBy(field, fields, object) == nil:
			return nil
		case field.Kind != Object || AsObject(value) == nil:
			return change.within(field, value, path.With(name))
		}
		left := change.withoutFormer(field.Fields, AsObject(value), path.With(name))
		isBlank := func(child *Field) bool { return left[child.Name] == nil || (child.Output && IsZero(left[child.Name])) }
		// An object that was there only to hold a former name goes with it.
		isVacated := slices.ContainsFunc(Keys(value), func(key string) bool { return Entry(value, key) != nil && left[key] == nil })
		if isVacated && field.WhenEmpty != "keep" && !field.Required && every(field.Fields, isBlank) {
			return nil
		}
		return left
	})
}

func eachFormerValue(fields []*Field, object any, path Path, visit func(field *Field, value any, path Path)) {
	for _, field := range fields {
		if !field.Former && !field.IsHolder() {
			continue
		}
		// Terraform's state has zero for an absent output.
		value := heldBy(field, fields, object)
		if value == nil || (field.Output && IsZero(value)) {
			continue
		}
		place := path.With(FirstOf(field, fields).Name)
		if field.IsHolder() {
			eachFormerValue(field.Fields, value, place, visit)
		}
		if field.MovedTo != "" {
			visit(field, value, place)
		}
	}
}

// HasFormerNames looks at every depth.
func HasFormerNames(fields []*Field) bool {
	return slices.ContainsFunc(fields, func(field *Field) bool { return field.Former || HasFormerNames(field.Innermost().Fields) })
}

// Innermost is the shape itself, or that of its items, looking through lists and maps.
func (f *Field) Innermost() *Field {
	if f.Item == nil {
		return f
	}
	return f.Item.Innermost()
}

// Upgrade gives stored or configured values under today's names alone. Where two names have a value, today's wins.
func Upgrade(fields []*Field, values Values) (upgraded Values, clashes []Clash, failure error) {
	if values == nil || !HasFormerNames(fields) {
		return values, nil, nil
	}
	var scope scopeChange
	scope = func(own []*Field, object Values, path Path) Values {
		result := scope.withoutFormer(own, object, path)
		eachFormerValue(own, object, path, func(field *Field, value any, former Path) {
			target, held := FieldAt(own, field.MovedTo), ValueAt(result, field.MovedTo)
			if field.IsHolder() {
				if held == nil && (IsZero(value) || target.WhenEmpty == "keep") {
					SetPath(result, field.MovedTo, Values{})
				}
				return
			}
			given, err := converted(field, value)
			switch moved := scope.within(target, given, former); {
			case err != nil:
				failure = err
			case moved == nil:
			case held == nil || GetPath(result, field.MovedTo) == Unknown:
				SetPath(result, field.MovedTo, moved)
			case held != Unknown && moved != Unknown && !DeepEqual(held, moved):
				clashes = append(clashes, Clash{former, slices.Concat(path, PathOf(field.MovedTo))})
			}
		})
		return result
	}
	upgraded = scope(fields, values, nil)
	return upgraded, clashes, failure
}

// WithFormerNames gives today's values under their former names too, for those who still read them. A conversion cannot
// be run backwards, so such a value comes from earlier ones, for as long as it is still true.
func WithFormerNames(fields []*Field, values Values, earlier ...Values) Values {
	if values == nil || !HasFormerNames(fields) {
		return values
	}
	var scope scopeChange
	scope = func(own []*Field, object Values, path Path) Values {
		current := scope.withoutFormer(own, object, path)
		return AsObject(mirror{current, earlier}.fill(own, current, path))
	}
	return scope(fields, values, nil)
}

type mirror struct {
	current Values
	earlier []Values
}

func (m mirror) shown(field *Field, place Path) any {
	switch held := ValueAt(m.current, field.MovedTo); {
	case held != nil && field.IsHolder():
		return Values{}
	case held == nil || held == Unknown || field.Convert == nil:
		return held
	default:
		for _, model := range m.earlier {
			if value := place.In(model); Fits(field, value) {
				if result, _ := converted(field, value); DeepEqual(result, held) {
					return value
				}
			}
		}
	}
	return nil
}

func (m mirror) fill(fields []*Field, owner any, place Path) any {
	if owner != nil && AsObject(owner) == nil {
		return owner
	}
	filled := Copy(owner)
	for _, field := range fields {
		if field.Hidden {
			continue
		}
		value := Entry(owner, field.Name)
		if field.Former {
			value = m.shown(field, place.With(field.Name))
		}
		// An object that means something even when empty cannot be made up.
		if field.IsHolder() && (value != nil || field.WhenEmpty != "keep") {
			value = m.fill(field.Fields, value, place.With(field.Name))
		}
		Put(filled, field.Name, value)
	}
	if len(filled) == 0 {
		return owner
	}
	return filled
}

// PathOf splits a dotted path.
func PathOf(dotted string) (path Path) {
	for step := range strings.SplitSeq(dotted, ".") {
		path = append(path, step)
	}
	return path
}

// In gives the value at the path.
func (path Path) In(value any) any {
	for _, step := range path {
		if index, isIndex := step.(int); isIndex {
			value = itemAt(AsList(value), index)
		} else {
			value = Entry(value, TextOf(step))
		}
	}
	return value
}
