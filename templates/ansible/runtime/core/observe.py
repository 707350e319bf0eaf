"""The live values that are the user's business, in the user's spelling."""

# Ansible's pylint cannot see the fields that a dataclass inherits from another file.
# pylint: disable=redundant-keyword-arg
from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .computed import agrees_with_absence, is_same_by_rule, last_default_of
from .convert import canonical, variable_value
from .equivalence import equivalent
from .ownership import (
    Scope,
    holds_user_value,
    is_empty_reply,
    is_server_default,
    is_server_entry,
    is_server_item,
    pair_items,
    tells_null,
    zero_counts,
)
from .spec import Field, Identity, Resource, Shape, Value, Values
from .values import (
    as_list,
    as_object,
    deep_equal,
    entries,
    entry,
    first_given,
    is_number_or_boolean,
    is_zero,
    item_of,
    last_segment,
    present,
    text_of,
)


@dataclass(frozen=True)
class Reading(Scope):
    # Nothing is known of the configuration, so every key of a shared map may be the user's.
    adopting: bool


def observe(resource: Resource, current: Values, known: Values | None, identity: Identity) -> Values:
    state = observe_fields(resource.fields, current, known, Reading(identity, current, adopting=known is None))
    for field in resource.fields:
        # The identity came from the known values, so they name this resource however they are spelt.
        written, read = text_of(entry(known, field.name)), text_of(state.get(field.name))
        identifies = field.name in resource.identity and not field.output
        if identifies and written and last_segment(written) == last_segment(read):
            state[field.name] = variable_value(field, written)
    return state


def adopt(field: Field, held: Value, scope: Scope) -> Value:
    """A live value as it should be sent back when nobody has configured it."""
    if held is None:
        return None
    return observe_field(field, held, None, {}, Reading(scope.identity, scope.current, adopting=True))


def observe_fields(fields: Iterable[Field], held: Value, known: Value, reading: Reading) -> Values:
    return present(
        (field.name, observe_field(field, entry(held, field.name), entry(known, field.name), as_object(known), reading))
        for field in fields
    )


def observe_field(field: Field, held: Value, known: Value, siblings: Values, reading: Reading) -> Value:
    if field.output:
        return held
    unread = field.client_side or field.returned == "never" or (field.url_only and held is None)
    if unread or ((field.returned == "unless_empty" or field.trigger) and is_empty_reply(field, held)):
        return first_given(known, field.default_value)
    sent = first_given(known, field.default_value)
    agrees = agrees_with_absence(field, sent) if held is None else None
    if agrees is not None:
        return sent if agrees else None
    if known is None:
        return observe_unconfigured(field, held, reading)
    if held is None and tells_null(field):
        return None
    is_empty = is_zero(known) and field.kind != "object" and field.when_empty != "value"
    means_unset = is_empty and (field.when_empty == "unset" or not is_number_or_boolean(known))
    if means_unset and (field.when_omitted or is_server_default(field, held, reading)):
        return known
    expected = canonical(field, known, reading.identity, siblings)
    seen = observe_value(field, held, expected, reading)
    return known if deep_equal(seen, expected) or is_same_by_rule(field, known, seen) else seen


def observe_unconfigured(field: Field, held: Value, reading: Reading) -> Value:
    has_default = field.when_omitted == "keep" or field.default_value is not None
    if held is None or field.when_omitted == "ignore" or (not has_default and is_server_default(field, held, reading)):
        return None
    sent = last_default_of(field, reading.current) if field.default_from else None
    if sent and equivalent(field, sent, held):
        return sent
    seen = observe_value(field, held, None, reading)
    if field.kind == "object":
        worth_keeping = (field.when_omitted == "keep" or field.implied or reading.adopting) and not is_zero(seen)
        return seen if field.when_empty == "keep" or worth_keeping or holds_user_value(field, held, reading) else None
    is_choice = field.when_empty == "value" and holds_user_value(field, held, reading)
    if is_choice or (reading.adopting and zero_counts(field)):
        return seen
    return None if is_empty_reply(field, seen) and (field.kind in ("list", "map") or not has_default) else seen


def observe_value(shape: Shape, held: Value, known: Value, reading: Reading) -> Value:
    if shape.kind == "object":
        if held is None and shape.when_empty == "keep":
            return None
        seen = observe_fields(shape.fields, held, known, reading)
        return None if held is None and is_zero(seen) and not is_zero(known) else seen
    if shape.kind == "list":
        return observe_list(shape, as_list(held), as_list(known), reading)
    if shape.kind == "map":
        all_foreign = shape.shared and not reading.adopting
        return present(
            (key, observe_value(item_of(shape), value, entry(known, key), reading))
            for key, value in entries(held)
            if entry(known, key) is not None or not (all_foreign or is_server_entry(shape, key, value))
        )
    return known if known is not None and equivalent(shape, known, held, reading.identity) else held


def observe_list(shape: Shape, held: list[Value], known: list[Value], reading: Reading) -> list[Value]:
    def read(value: Value, earlier: Value) -> Value:
        return first_given(observe_value(item_of(shape), value, earlier, reading), value)

    pairs = pair_items(shape, known, held, lambda earlier, value: is_subset(earlier, read(value, earlier)))
    paired = [read(held[index], earlier) for index, earlier in zip(pairs, known) if index is not None]
    added = [value for index, value in enumerate(held) if index not in pairs and not is_server_item(shape, value)]
    return paired + [read(value, None) for value in added]


def is_subset(part: Value, whole: Value) -> bool:
    if not isinstance(part, dict):
        return deep_equal(part, whole)
    return all(is_subset(value, entry(whole, key)) for key, value in entries(part))
