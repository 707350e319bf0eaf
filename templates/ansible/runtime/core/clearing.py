"""A server that merges keeps what an update omits, so a removed field needs a value that clears it."""

from __future__ import annotations

from collections.abc import Iterable

from .computed import is_converted
from .convert import api_path_of, expand_value, is_in_body, is_variant, read_path_of
from .ownership import is_server_entry
from .spec import Field, Shape, Value, Values
from .values import deep_equal, entries, first_given, get_path, item_of, set_path, zero_of

ANY_JSON = Shape(kind="json")


def has_zero(field: Field) -> bool:
    """Empty text is no enum value, time or JSON."""
    return not (field.kind == "json" or field.enum_values or any(rule.format for rule in field.validations))


def can_be_cleared(field: Field, is_patch: bool) -> bool:
    """No value can ask the server to choose again."""
    return is_patch or field.nullable or field.when_omitted != "keep"


def clearing_value(field: Field, held: Value, is_patch: bool) -> Value:
    if is_patch:
        return None
    if field.server_default is not None and not field.expand:
        return expand_value(field, field.server_default, {})
    if field.nullable or field.when_empty == "keep" or is_converted(field) or not has_zero(field):
        return None
    if field.kind != "object":
        return expand_value(field, zero_of(field), {})
    return with_clears(field.fields, {}, held, is_patch) or None


def clear_within(shape: Shape, sent: Value, held: Value, is_patch: bool) -> Value:
    """Only a merge patch merges maps, so only there is a removed key named."""
    if isinstance(sent, dict) and shape.kind == "object":
        return with_clears(shape.fields, sent, held, is_patch)
    if not (isinstance(sent, dict) and is_patch):
        return sent
    item = item_of(shape) if shape.kind == "map" and not item_of(shape).to_api else ANY_JSON
    patch = dict(sent)
    for key, was in entries(held):
        if sent.get(key) is not None:
            patch[key] = clear_within(item, sent[key], was, is_patch)
        elif not is_server_entry(shape, key, was):
            patch[key] = None
    return patch


def with_clears(
    fields: Iterable[Field], sent: Values, held: Value, is_patch: bool, are_changed: bool = False
) -> Values:
    """A patch is a JSON merge patch. Fields that are changed are cleared although a reply may not show them."""
    body = dict(sent)
    for field in filter(is_in_body, fields):
        own, was = get_path(sent, api_path_of(field)), get_path(held, read_path_of(field))
        if not is_variant(field, first_given(own, was)):
            continue
        if own is not None:
            is_opaque = field.expand or field.to_api or not is_variant(field, was)
            set_path(body, api_path_of(field), clear_within(ANY_JSON if is_opaque else field, own, was, is_patch))
        elif are_changed or (was is not None and field.when_omitted != "ignore"):
            value = clearing_value(field, was, is_patch)
            has_value = field.server_default is not None or can_be_cleared(field, is_patch)
            if has_value and (are_changed or not deep_equal(value, was)):
                set_path(body, api_path_of(field), value)
    return body
