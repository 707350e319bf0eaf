package core

import "fmt"

// compute runs an expression of a field's key. label says what was being done to which field.
func (c *converter) compute(label string, expression *Expression, self, oldSelf any) any {
	result, err := Evaluate(expression, Values{"self": self, "oldSelf": oldSelf}, nil)
	if err != nil {
		c.fail(fmt.Errorf("%s: %w", label, err))
	}
	return result
}

// TryComputing is for values that nobody is to blame for, such as the server's: a failure gives nothing.
func TryComputing(expression *Expression, self any) any {
	result, _ := Evaluate(expression, Values{"self": self}, nil)
	return result
}

// defaultOf is what is sent for an omitted field. subject is the resource as it is to be.
func (c *converter) defaultOf(field *Field, subject Values) any {
	if field.DefaultFrom == nil {
		return field.DefaultValue
	}
	if value := c.compute("the default of "+field.Name, field.DefaultFrom, subject, nil); value != "" {
		return value
	}
	return nil
}

// DefaultOf gives what the merge took for an omitted field.
func (r Reconciliation) DefaultOf(field *Field) any {
	return new(converter).defaultOf(field, r.subject)
}

// lastDefaultOf is what was sent for an omitted field of a resource that exists.
func lastDefaultOf(field *Field, current Values) any {
	if field.DefaultFrom == nil {
		return field.DefaultValue
	}
	return TryComputing(field.DefaultFrom, current)
}

// isConverted reports whether the API holds the value in a form of its own, which a hook or an expression makes.
func (f *Field) isConverted() bool {
	return f.Expand != nil || f.Flatten != nil || f.ToAPI != nil || f.FromAPI != nil || (f.Item != nil && f.Item.isConverted())
}

// isSameByRule reports whether same_when takes the two for the same. It is not asked about an absent value.
func (c *converter) isSameByRule(field *Field, wanted, held any) bool {
	return field.SameWhen != nil && wanted != nil && held != nil &&
		c.compute("comparing "+field.Name, field.SameWhen, wanted, held) == true
}

func isAPIZero(value any) bool { return IsZero(value) || value == "0s" }

func (f *Field) isExpandedByRule() bool { return f.ToAPI != nil && f.Expand == nil }

// agreesWithAbsence reports whether a reply without the field agrees with a value that an expression expands. An API
// leaves out its own zero, which may stand for any value of the user's: `enabled: true` as `disabled: false`.
func (c *converter) agreesWithAbsence(field *Field, value any) bool {
	return isAPIZero(c.compute("expanding "+field.Name, field.ToAPI, value, nil))
}
