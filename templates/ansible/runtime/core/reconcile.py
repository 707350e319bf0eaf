"""The three-way merge behind every update: configuration, earlier configuration and live values."""

# Ansible's pylint cannot see the fields that a dataclass inherits from another file.
# pylint: disable=redundant-keyword-arg
from __future__ import annotations

import re
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from .computed import agrees_with_absence, compute, default_of, is_converted, is_same_by_rule, last_default_of
from .convert import canonical, sends_empty, variable_value
from .equivalence import equivalent
from .names import PROJECT
from .observe import adopt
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
from .spec import Field, Identity, Path, Resource, Shape, Value, Values
from .values import (
    as_list,
    as_object,
    deep_equal,
    entry,
    field_at,
    first_given,
    get_path,
    is_blank,
    is_configured,
    is_number_or_boolean,
    is_zero,
    item_of,
    last_segment,
    overlay,
    present,
    shape_of,
    text_of,
)


class Change(NamedTuple):
    # List indexes are the configuration's. A removed item changes the list itself.
    path: Path
    replace: bool


class Reconciliation(NamedTuple):
    # What the server should hold, as user values: the configuration plus what is preserved.
    desired: Values
    changes: list[Change]


class Slot(NamedTuple):
    """One place in the three trees."""

    wanted: Value
    earlier: Value = None
    held: Value = None

    def at(self, key: str) -> Slot:
        return Slot(entry(self.wanted, key), entry(self.earlier, key), entry(self.held, key))

    def wanting(self, wanted: Value) -> Slot:
        return self._replace(wanted=wanted)


@dataclass(frozen=True)
class Walk(Scope):
    keeps: bool
    # An empty value asks for the field to be cleared. Unlike keeping, this holds inside every list too.
    clears: bool
    knows_previous: bool
    changes: list[Change]
    path: Path = ()
    immutable: bool = False
    # The user has changed a list on the way here, so an item without an earlier value is theirs.
    edited: bool = False
    # The resource as it is to be, for computed defaults.
    subject: Values | None = None
    # Fields that only one item of a list may have, and that the configuration gives to one.
    claimed: tuple[Field, ...] = ()

    def into(self, step: str | int, immutable: bool = False) -> Walk:
        return replace(self, path=(*self.path, step), immutable=self.immutable or immutable)

    def scratch(self) -> Walk:
        return replace(self, changes=[])

    def note(self) -> None:
        self.changes.append(Change(self.path, self.immutable))


def reconcile(
    resource: Resource,
    identity: Identity,
    config: Values,
    current: Values | None,
    previous: Values | None = None,
    keeps: bool = True,
) -> Reconciliation:
    """There are no current values when creating. Unless it keeps them, omitted fields are reset."""
    knows_previous = previous is not None or current is None
    variables = {name: variable_value(field_at(resource, name), text) for name, text in identity.items()}
    subject = {**overlay(current if keeps else None, config), **variables}
    walk = Walk(identity, current or {}, keeps, keeps, knows_previous, changes=[], subject=subject)
    others = [
        field if resource.update or field.update_call or field.toggle else replace(field, immutable=True)
        for field in resource.fields
        if field.name not in resource.identity
    ]
    desired = merge_fields(replace(shape_of(resource), fields=others), Slot(config, previous, current), walk)
    for name in resource.identity:
        field = field_at(resource, name)
        if field and field.output:
            continue
        wanted, held = identity.get(name, ""), text_of(entry(current, name))
        if current is not None or config.get(name) is not None or not is_left_to_server(resource, field):
            desired.update(present([(name, variable_value(field, identity.get(name)))]))
        if wanted != held and ((field and field.allow_slashes) or wanted != last_segment(held)):
            walk.changes.append(Change((name,), True))
    return Reconciliation(desired, walk.changes)


def is_left_to_server(resource: Resource, field: Field | None) -> bool:
    """Under omit_zeros, a create's body lacks an omitted region or zone that the server reports. The URL tells it."""
    is_reported = field is not None and field.when_omitted == "keep" and not (field.returned or field.url_only)
    return resource.omit_zeros and is_reported


def merge_fields(owner: Shape, slot: Slot, walk: Walk) -> Values:
    desired: Values = {}
    changed = set()
    fields = [field for field in owner.fields if not field.output]
    for field in fields:
        before = len(walk.changes)
        desired[field.name] = merge_field(field, owner, slot, walk.into(field.name, field.immutable))
        if slot.held is not None and len(walk.changes) > before:
            walk.changes[before:] = judged(field, desired[field.name], slot.at(field.name), walk.changes[before:])
        if len(walk.changes) > before:
            changed.add(field.name)
    for field in fields:
        if entry(slot.wanted, field.name) is None and changed.intersection(field.recomputed_with):
            del desired[field.name]
    return present(desired.items())


def judged(field: Field, desired: Value, slot: Slot, changes: list[Change]) -> list[Change]:
    """Lets same_when take back a field's changes, and replace_when make a replacement of them."""
    held = first_given(slot.held, slot.earlier if field.returned else None)
    if is_same_by_rule(field, desired, held):
        return []
    replaces = field.replace_when and compute(f"comparing {field.name}", field.replace_when, desired, held)
    return [Change(change.path, True) for change in changes] if replaces else changes


def merge_field(field: Field, owner: Shape, parent: Slot, walk: Walk) -> Value:
    slot = parent.at(field.name)
    if field.client_side:
        return first_given(slot.wanted, field.default_value)
    if field.trigger and slot.wanted is not None and has_triggered(field, slot, walk):
        return None
    if (field.returned or field.url_only) and is_empty_reply(field, slot.held):
        assumed = last_default_of(field, walk.current) if walk.knows_previous else None
        slot = slot._replace(held=first_given(slot.earlier, assumed))
        # With no record of what was sent, a difference cannot be told from none.
        if not walk.knows_previous and parent.held is not None:
            return slot.wanted
    cleared = slot.wanted is not None and means_unset(field, slot.wanted, walk)
    if lacks_zero(field, slot, walk):
        walk.note()
    if slot.wanted is not None and not cleared:
        return merge_configured(field, slot, as_object(parent.wanted), walk)
    has_moved = any(field is other for other in walk.claimed)
    if has_moved or is_displaced(field, owner, parent.wanted, walk):
        if (has_moved and not is_blank(slot.held)) or holds_user_value(field, slot.held, walk):
            walk.note()
        return None
    was_set = slot.earlier is not None and not means_unset(field, slot.earlier, walk)
    removed = (walk.clears and cleared) or (was_set and not walk.keeps)
    keeps = field.hidden or (walk.keeps and not cleared and parent.held is not None)
    if field.implied and (not keeps or slot.earlier is not None):
        return merge_value(field, slot.wanting({}), walk)
    if field.shared and (field.role or not removed):
        return merge_value(field, slot.wanting({}), walk) or None
    return adopt(field, slot.held, walk) if keeps else merge_omitted(field, slot, removed, walk)


def lacks_zero(field: Field, slot: Slot, walk: Walk) -> bool:
    """Many servers leave zeros out of replies, so unless null tells, a zero that no reply shows is sent only once."""
    if not zero_counts(field) or slot.wanted is None or slot.wanted or slot.held is not None or walk.immutable:
        return False
    has_record = walk.knows_previous and not walk.clears and not any(isinstance(step, int) for step in walk.path)
    return tells_null(field) or (has_record and not deep_equal(slot.earlier, slot.wanted))


def has_triggered(field: Field, slot: Slot, walk: Walk) -> bool:
    # Ansible's earlier values are made up from the task, and are no record of what was sent.
    sent = [value for value in (slot.held, None if walk.clears else slot.earlier) if value is not None]
    if sent or not field.trigger_result:
        return any(equivalent(field, slot.wanted, value) for value in sent)
    result = text_of(get_path(walk.current, field.trigger_result))
    return re.search(rf"(^|\W){re.escape(text_of(slot.wanted))}\Z", result, re.ASCII) is not None


def means_unset(field: Field, value: Value, walk: Walk) -> bool:
    """An empty value that asks for the default, where the API cannot tell it from an omitted one."""
    if not is_zero(value):
        return False
    if field.kind == "object":
        return walk.clears and field.when_empty != "keep" and not field.implied
    if is_number_or_boolean(value):
        return field.when_empty == "unset"
    return field.when_empty not in ("send", "value") and not field.role


def is_displaced(field: Field, owner: Shape, wanted: Value, walk: Walk) -> bool:
    """A configured sibling rules this field out, so its old value must go."""

    def is_chosen(path: str) -> bool:
        sibling, value = field_at(owner, path) or field, get_path(wanted, path)
        is_cleared = sibling.kind == "object" and means_unset(sibling, value, walk)
        return value is not False and is_configured(sibling, value) and not is_cleared

    return any(
        path != field.name and is_chosen(path)
        for constraint in owner.constraints
        if constraint.kind in ("exactly_one_of", "conflicts") and field.name in constraint.fields
        for path in constraint.fields
    )


def merge_configured(field: Field, slot: Slot, siblings: Values, walk: Walk) -> Value:
    if not is_converted(field):
        return merge_value(field, slot, walk)
    # A converted value is unchanged if either form of it matches.
    as_written = walk.scratch()
    desired = merge_value(field, slot, as_written)
    agrees = agrees_with_absence(field, desired) if slot.held is None else None
    if agrees is not None:
        if not agrees:
            walk.note()
        return desired
    wanted = canonical(field, slot.wanted, walk.identity, siblings)
    if as_written.changes:
        merge_value(field, slot.wanting(wanted), walk)
    return desired if field.kind in ("object", "map", "list") else slot.wanted


def merge_omitted(field: Field, slot: Slot, removed: bool, walk: Walk) -> Value:
    held = slot.held
    fallback = default_of(field, walk.subject or {})
    if fallback is not None and field.to_api and not field.expand:
        return merge_configured(field, slot.wanting(fallback), {}, walk)
    if fallback is not None:
        desired = merge_value(field, slot.wanting(fallback), walk)
        return desired if sends_empty(field) or field.toggle else desired or None
    # A server that merges shows a cleared object as its zeros, and a task asks on every run.
    shows_zeros = walk.clears and any(child.when_empty == "value" for child in field.fields)
    if removed and not shows_zeros:
        tells_zero = zero_counts(field) and (field.nullable or field.server_default is not None)
        empty_counts = held is not None and (field.when_empty == "keep" or tells_zero)
        holds_something = empty_counts or not is_empty_reply(field, held)
        changes = holds_something and not is_server_default(field, held, walk)
    else:
        changes = holds_user_value(field, held, walk)
    if not changes:
        return None if removed else adopt(field, held, walk)
    walk.note()
    return False if field.toggle else None


def merge_value(shape: Shape, slot: Slot, walk: Walk) -> Value:
    if shape.kind == "object":
        appears = shape.when_empty == "keep" and slot.held is None
        if appears:
            walk.note()
        return merge_fields(shape, slot, walk.scratch() if appears else walk)
    if shape.kind == "list":
        return merge_list(shape, slot, walk)
    if shape.kind == "map":
        return merge_map(shape, slot, walk)
    if not holds_wanted(shape, slot, walk):
        walk.note()
    return slot.wanted


def is_edited(slot: Slot, walk: Walk) -> bool:
    return walk.edited if slot.earlier is None else not deep_equal(slot.earlier, slot.wanted)


def holds_wanted(shape: Shape, slot: Slot, walk: Walk) -> bool:
    # An immutable name cannot drift, so the server's respelling of it is never worth a replacement.
    if shape.compare != "name" or (walk.immutable and not is_edited(slot, walk) and not walk.clears):
        return equivalent(shape, slot.wanted, slot.held)
    # Only the server can tell whether a number that the user has just added or removed is the same project.
    projects = {PROJECT.of(text_of(name), shape, walk.identity) for name in (slot.wanted, slot.held)}
    may_have_moved = is_edited(slot, walk) and not walk.immutable and len(projects) > 1
    return not may_have_moved and equivalent(shape, slot.wanted, slot.held, walk.identity)


def matches(shape: Shape, walk: Walk, wanted: Value, held: Value) -> bool:
    """Whether the server, holding one value, would need no update to hold the other."""
    trial = walk.scratch()
    merge_value(shape, Slot(wanted, None, held), trial)
    return not trial.changes


def merge_new(shape: Shape, wanted: Value, walk: Walk) -> Value:
    """An item or entry that the server lacks is one change, whatever it holds."""
    walk.note()
    return merge_value(shape, Slot(wanted), walk.scratch())


def merge_map(shape: Shape, slot: Slot, walk: Walk) -> Values:
    desired: Values = {}
    for key in {**as_object(slot.wanted), **as_object(slot.held)}:
        item, inner = slot.at(key), walk.into(key)
        # The JSON text "null" asks for no entry.
        if item.wanted is not None and (item.held is not None or item_of(shape).kind == "json"):
            desired[key] = merge_value(item_of(shape), item, inner)
        elif item.held is None:
            desired[key] = None if item.wanted is None else merge_new(item_of(shape), item.wanted, inner)
        elif item.earlier is not None:
            inner.note()
        elif not is_server_entry(shape, key, item.held):
            if shape.shared:
                desired[key] = item.held
            else:
                inner.note()
    return present(desired.items())


def merge_list(shape: Shape, slot: Slot, walk: Walk) -> list[Value]:
    item = item_of(shape)
    wanted, earlier, held = as_list(slot.wanted), as_list(slot.earlier), as_list(slot.held)
    movable = (field for field in item.fields if field.moves_between_items)
    claimed = tuple(field for field in movable if any(is_configured(field, entry(one, field.name)) for one in wanted))
    # Without a key, position says little about which item is which, so a changed item is replaced whole.
    item_walk = replace(walk, keeps=walk.keeps and bool(shape.list_key), edited=is_edited(slot, walk), claimed=claimed)

    def merge_item(position: int, earlier_index: int | None, held_index: int | None) -> Value:
        if held_index is None:
            return merge_new(item, wanted[position], item_walk.into(position))
        before = len(walk.changes)
        paired = Slot(wanted[position], None if earlier_index is None else earlier[earlier_index], held[held_index])
        merged = merge_value(item, paired, item_walk.into(position))
        replaced = not shape.list_key and len(walk.changes) > before
        return merge_new(item, wanted[position], item_walk.scratch()) if replaced else merged

    held_indexes = pair_items(shape, wanted, held, partial(matches, item, item_walk))
    desired = list(map(merge_item, range(len(wanted)), pair_items(shape, wanted, earlier), held_indexes))
    if any(index not in held_indexes and not is_server_item(shape, each) for index, each in enumerate(held)):
        walk.note()
    return desired
