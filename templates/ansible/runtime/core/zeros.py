"""omit_zeros: Magic Modules sends false and 0 only for the fields that say so, and its definitions rely on that."""

from __future__ import annotations

from collections.abc import Iterable

from .computed import is_converted
from .convert import decode
from .spec import Field, Identity, Method, Resource, Shape, Value, Values
from .values import as_list, entries, entry, item_of, zero_of

SCALARS = ("boolean", "integer", "double")


def in_value(shape: Shape, value: Value, held: Value) -> Value:
    if shape.kind == "list":
        return [in_value(item_of(shape), item, None) for item in as_list(value)]
    if shape.kind == "map":
        return {key: in_value(item_of(shape), item, entry(held, key)) for key, item in entries(value)}
    if shape.kind != "object":
        return value
    # Inside an object, such a field is sent even if the server could choose.
    zeros = {each.name: zero_of(each) for each in shape.fields if each.when_empty == "send" and each.kind in SCALARS}
    return {**zeros, **in_fields(shape.fields, value, held)}


def in_fields(fields: Iterable[Field], values: Value, held: Value) -> Values:
    kept, named = dict(entries(values)), {field.name: field for field in fields if not is_converted(field)}
    for name, value in entries(values):
        field = named.get(name)
        if field and field.kind in SCALARS and not (value or field.when_empty or entry(held, name)):
            del kept[name]
        elif field:
            kept[name] = in_value(field, value, entry(held, name))
    return kept


def without_zeros(resource: Resource, method: Method, desired: Values, live: Values, identity: Identity) -> Values:
    """The values to send. A PATCH without a mask keeps what it omits, so a zero may have to replace a live value."""
    if not resource.omit_zeros:
        return desired
    merges = live and method.verb == "PATCH" and not method.mask
    return in_fields(resource.fields, desired, decode(resource, live, identity) if merges else None)
