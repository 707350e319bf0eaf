"""Runs the expressions that a field's keys hold."""

from __future__ import annotations

from .cel import Expression, ExpressionError, evaluate
from .spec import Failure, Field, Shape, Value, Values


def compute(label: str, expression: Expression, self: Value, old_self: Value = None) -> Value:
    """The label says what was being done to which field."""
    try:
        result: Value = evaluate(expression, {"self": self, "oldSelf": old_self})
    except ExpressionError as cause:
        raise Failure(f"{label}: {cause}") from cause
    return result


def try_computing(expression: Expression, self: Value) -> Value:
    """For values that nobody is to blame for, such as the server's: a failure gives nothing."""
    try:
        return compute("", expression, self)
    except Failure:
        return None


def default_of(field: Field, subject: Values) -> Value:
    """What is sent for an omitted field. The subject is the resource as it is to be."""
    if not field.default_from:
        return field.default_value
    value = compute(f"the default of {field.name}", field.default_from, subject)
    return None if value == "" else value


def last_default_of(field: Field, current: Values) -> Value:
    """What was sent for an omitted field of a resource that exists."""
    return try_computing(field.default_from, current) if field.default_from else field.default_value


def is_converted(shape: Shape) -> bool:
    """Whether the API holds the value in a form of its own, which a hook or an expression makes."""
    is_hooked = isinstance(shape, Field) and (shape.expand or shape.flatten)
    return bool(is_hooked or shape.to_api or shape.from_api or (shape.item and is_converted(shape.item)))


def is_same_by_rule(field: Field, wanted: Value, held: Value) -> bool:
    """Whether same_when takes the two for the same. It is not asked about an absent value."""
    if not field.same_when or wanted is None or held is None:
        return False
    return compute(f"comparing {field.name}", field.same_when, wanted, held) is True


def is_api_zero(value: Value) -> bool:
    return not value or value == "0s"


def agrees_with_absence(field: Field, value: Value) -> bool | None:
    """Whether a reply without the field agrees with the value, if an expression expands it.

    An API leaves out its own zero, which may stand for any value of the user's: `enabled: true` as `disabled: false`.
    """
    if not field.to_api or field.expand or value is None:
        return None
    return is_api_zero(compute(f"expanding {field.name}", field.to_api, value))
