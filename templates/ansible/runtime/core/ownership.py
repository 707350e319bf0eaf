"""Which parts of a live value are the user's, and which item of a live list is which."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import Callable

from .computed import is_api_zero, try_computing
from .equivalence import equivalent
from .spec import Field, Identity, Shape, Value, Values
from .values import as_list, deep_equal, entries, entry, field_at, get_path, is_zero, item_of, matches_glob, text_of


@dataclass(frozen=True)
class Scope:
    identity: Identity
    # The whole decoded resource, for computed defaults.
    current: Values


def is_server_entry(shape: Shape, key: str, value: Value) -> bool:
    return any(
        matches_glob(added.key, key) and (added.value is None or matches_glob(added.value, text_of(value)))
        for added in shape.server_added
        if added.key is not None
    )


def is_server_item(shape: Shape, item: Value) -> bool:
    return any(
        all(matches_glob(glob, text_of(get_path(item, path))) for path, glob in added.item.items())
        if added.item is not None
        else added.value is not None and matches_glob(added.value, text_of(item))
        for added in shape.server_added
    )


def is_server_default(field: Field, held: Value, scope: Scope) -> bool:
    if field.server_default_from:
        lenient = replace(field, compare=field.compare or "trailing_slash")
        return equivalent(lenient, try_computing(field.server_default_from, scope.current), held)
    return field.server_default is not None and equivalent(field, field.server_default, held)


def is_empty_reply(shape: Shape, held: Value) -> bool:
    if shape.to_api and held is not None:
        expanded = try_computing(shape.to_api, held)
        return is_api_zero(held if expanded is None else expanded)
    return is_zero(held) or (shape.compare == "duration" and equivalent(shape, "0s", held))


def zero_counts(field: Field) -> bool:
    """Whether the field's zero is another value than none. Empty text is that only beside null."""
    return field.when_empty == "value" and not field.item and (field.kind != "string" or field.nullable)


def tells_null(field: Field) -> bool:
    """Whether a reply that lacks the field cannot mean its zero."""
    return zero_counts(field) and field.nullable and field.kind != "string"


def holds_user_value(field: Field, held: Value, scope: Scope) -> bool:
    """Whether a live value holds something that only a user can have put there."""
    if held is None or field.output or field.hidden or field.when_omitted or field.shared:
        return False
    if is_server_default(field, held, scope):
        return False
    if field.when_empty == "value" and field.server_default is not None:
        return True
    if field.kind == "object":
        return field.when_empty == "keep" or any(
            holds_user_value(each, entry(held, each.name), scope) for each in field.fields
        )
    if field.kind == "list":
        return any(not is_server_item(field, item) for item in as_list(held))
    if field.kind == "map":
        return any(not is_server_entry(field, key, value) for key, value in entries(held))
    if field.kind == "json" and held in ("{}", "[]"):
        return False
    return not is_empty_reply(field, held)


def pair_items(
    shape: Shape, wanted: list[Value], held: list[Value], same: Callable[[Value, Value], bool] = deep_equal
) -> list[int | None]:
    """For each wanted item, the index of the held item that it stands for.

    Keys decide first; in a set without a key, sameness does; what is left is paired in order, unless both sides
    have keys.
    """
    free = dict(enumerate(held))
    key = field_at(item_of(shape), shape.list_key)

    def take(accepts: Callable[[Value, Value], bool], item: Value) -> int | None:
        index = next((index for index, other in free.items() if accepts(item, other)), None)
        if index is not None:
            del free[index]
        return index

    def has_key(item: Value) -> bool:
        return key is not None and text_of(entry(item, key.name)) != ""

    def matches(item: Value, other: Value) -> bool:
        if key is None:
            return shape.unordered and same(item, other)
        return has_key(item) and equivalent(key, entry(item, key.name), entry(other, key.name))

    def may_stand_for(item: Value, other: Value) -> bool:
        both_have_keys = has_key(item) and has_key(other)
        return not both_have_keys and (not is_server_item(shape, other) or is_server_item(shape, item))

    matched = list(map(partial(take, matches), wanted))
    if shape.unordered and key is None:
        return matched
    return [take(may_stand_for, item) if index is None else index for item, index in zip(wanted, matched)]
