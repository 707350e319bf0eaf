package core

// This file is omit_zeros: Magic Modules sends false and 0 only for the fields that say so, and its definitions rely on that.

func (f *Field) isScalar() bool { return f.Kind == Boolean || f.Kind == Integer || f.Kind == Double }

func zerosInValue(shape *Field, value, held any) any {
	switch shape.Kind {
	case List:
		return MapItems(value, func(item any) any { return zerosInValue(shape.ItemShape(), item, nil) })
	case Map:
		return MapValues(value, func(item any, key string) any { return zerosInValue(shape.ItemShape(), item, Entry(held, key)) })
	case Object:
		values := zerosInFields(shape.Fields, value, held)
		// Inside an object, such a field is sent even if the server could choose.
		for _, field := range shape.Fields {
			if field.WhenEmpty == "send" && field.isScalar() {
				values[field.Name] = Or(values[field.Name], ZeroOf(field))
			}
		}
		return values
	}
	return value
}

func zerosInFields(fields []*Field, values, held any) Values {
	return MapValues(values, func(value any, name string) any {
		switch field := FieldAt(fields, name); {
		case field == nil || field.isConverted():
			return value
		case field.isScalar() && IsZero(value) && field.WhenEmpty == "" && IsZero(Entry(held, name)):
			return nil
		default:
			return zerosInValue(field, value, Entry(held, name))
		}
	})
}

// withoutZeros gives the values to send. A PATCH without a mask keeps what it omits, so there a zero may have to
// replace a live value.
func (c *converter) withoutZeros(resource *Resource, method Method, desired, live Values) Values {
	if !resource.OmitZeros {
		return desired
	}
	if live == nil || method.Verb != "PATCH" || method.Mask {
		return zerosInFields(resource.Fields, desired, nil)
	}
	current, err := Decode(resource, live, c.identity)
	c.fail(err)
	return zerosInFields(resource.Fields, desired, current)
}
