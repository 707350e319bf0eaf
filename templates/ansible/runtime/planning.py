"""What a task would change in a resource that exists."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

from .checks import is_cleared
from .core.convert import is_in_body
from .core.equivalence import equivalent
from .core.observe import Reading, observe_fields
from .core.ownership import is_empty_reply, is_server_entry, pair_items, zero_counts
from .core.reconcile import Change, Reconciliation, reconcile
from .core.spec import Failure, Field, Identity, Path, Resource, Shape, Value, Values
from .core.values import (
    as_list,
    as_object,
    deep_equal,
    entries,
    entry,
    field_at,
    first_given,
    is_number_or_boolean,
    is_zero,
    item_of,
    shape_of,
)
from .options import as_options, shapes_along, spell_path
from .removal import Trail, change_of, remove


class Wish(NamedTuple):
    config: Values
    # By role, whether keys that the task does not give are removed.
    purge: Mapping[str, bool]
    unset: Sequence[Trail] = ()
    # Whether write-only values call for an update, as nobody can tell that they are unchanged.
    resends: bool = False


class Given(NamedTuple):
    """A value of the task, beside the server's."""

    path: Path
    shape: Shape
    wanted: Value
    held: Value


def walk(given: Given) -> Iterator[Given]:
    """The value, and all that it holds."""
    yield given
    path, shape, wanted, held = given
    if isinstance(wanted, list):
        for index, paired in enumerate(pair_items(shape, wanted, as_list(held))):
            namesake = None if paired is None else as_list(held)[paired]
            yield from walk(Given((*path, index), item_of(shape), wanted[index], namesake))
    for key, value in entries(wanted):
        yield from walk(Given((*path, key), field_at(shape, key) or item_of(shape), value, entry(held, key)))


def all_given(resource: Resource, config: Values, current: Values) -> Iterator[Given]:
    return walk(Given((), shape_of(resource), config, current))


def put(tree: Any, path: Path, value: Value) -> None:
    reduce(getitem, path[:-1], tree)[path[-1]] = value


def role_of(shape: Shape) -> str:
    return (shape.role if isinstance(shape, Field) else None) or ""


def users_entries(shape: Shape, held: Value) -> Values:
    return {key: value for key, value in entries(held) if not is_server_entry(shape, key, value)}


def refuse_lost_labels(resource: Resource, wish: Wish, cleared: Given) -> None:
    """An empty object is often a variable's default, which is no reason to take labels with it."""
    for path, shape, held, _held in walk(cleared._replace(wanted=cleared.held)):
        role = role_of(shape)
        if role and users_entries(shape, held) and not wish.purge.get(role):
            owner, lost = spell_path(resource, cleared.path), spell_path(resource, path)
            advice = f"If that is meant, set purge_{role} to true, or name it in unset."
            raise Failure(f"{owner} is empty, which would remove {lost}. {advice}")


def share_maps(resource: Resource, wish: Wish, current: Values) -> tuple[Values, Values | None]:
    """The configuration, and an earlier one that also set the shared keys that are to go: the null and the purged."""
    config, previous = deepcopy(wish.config), deepcopy(wish.config)
    for given in all_given(resource, wish.config, current):
        path, shape, wanted, held = given
        if is_cleared(shape, wanted):
            refuse_lost_labels(resource, wish, given)
        if not shape.shared:
            continue
        if wanted == {} and not role_of(shape):
            # As it is, it would ask for the whole map to be cleared.
            wanted = users_entries(shape, held)
            put(config, path, wanted)
        purged = users_entries(shape, held) if wish.purge.get(role_of(shape)) else {}
        put(previous, path, {**purged, **{key: first_given(value, "") for key, value in as_object(wanted).items()}})
    return config, None if deep_equal(previous, config) else previous


def is_write_only(shape: Shape) -> bool:
    """A server that may leave a secret out does so on purpose."""
    return isinstance(shape, Field) and (shape.returned == "never" or (bool(shape.returned) and shape.sensitive))


def unseen(resource: Resource, config: Values, current: Values) -> Iterator[Given]:
    """The task's values that an update can send and that the reply says nothing about."""
    for given in all_given(resource, config, current):
        field = given.shape
        if isinstance(field, Field) and field.returned:
            trail = [each for each in shapes_along(shape_of(resource), given.path) if isinstance(each, Field)]
            is_sent = all(map(is_in_body, trail)) and trail[0].name not in resource.identity
            if is_sent and not change_of(resource, trail).replace and is_empty_reply(field, given.held):
                yield given


def plan_update(resource: Resource, identity: Identity, wish: Wish, current: Values) -> Reconciliation:
    config, previous = share_maps(resource, wish, current)
    blind = [each.path for each in unseen(resource, config, current) if is_write_only(each.shape)]
    own = [Change(path, False) for path in blind if wish.resends]
    for trail in wish.unset:
        before, current = current, remove(resource, wish.config, current, trail)
        own += [] if deep_equal(before, current) else [change_of(resource, trail)]
    desired, changes = reconcile(resource, identity, config, current, previous)
    return Reconciliation(desired, [change for change in changes if change.path not in blind] + own)


def is_doubtful(field: Shape, wanted: Value) -> bool:
    """A reply without this value may mean that the server lacks it, or that it does not tell."""
    if not isinstance(field, Field) or is_write_only(field) or is_zero(wanted):
        return False
    return not equivalent(field, wanted, first_given(field.default_value, field.server_default))


def unshown_zeros(resource: Resource, config: Values, current: Values) -> Iterator[Given]:
    """A server may leave a zero out of its reply, or hold no value at all."""
    for given in all_given(resource, config, current):
        field, is_unshown = given.shape, given.held is None and given.wanted is not None and not given.wanted
        if is_unshown and isinstance(field, Field) and zero_counts(field) and not field.returned:
            trail = [each for each in shapes_along(shape_of(resource), given.path) if isinstance(each, Field)]
            if not change_of(resource, trail).replace:
                yield given


def with_unseen(
    resource: Resource, identity: Identity, wish: Wish, current: Values, plan: Reconciliation
) -> Reconciliation:
    """Adds the doubtful values. Only the next read tells whether sending them changed anything."""
    doubtful = [each for each in unseen(resource, wish.config, current) if is_doubtful(each.shape, each.wanted)]
    doubtful += unshown_zeros(resource, wish.config, current)
    return Reconciliation(plan.desired, plan.changes + [Change(each.path, False) for each in doubtful])


def shown(resource: Resource, values: Values) -> Values:
    return as_object(as_options(shape_of(resource), values))


def shown_live(resource: Resource, identity: Identity, current: Values, desired: Values | None = None) -> Values:
    """Live values in the spelling of the desired ones, so that a diff holds only what differs."""
    reading = Reading(identity, current, adopting=True)
    return shown(resource, observe_fields(resource.fields, current, desired, reading))


def shown_before(resource: Resource, identity: Identity, current: Values, plan: Reconciliation) -> Values:
    """What a write-only field held before it was sent, nobody knows."""
    known = deepcopy(plan.desired)
    # From the inside out, since one may hold another.
    for each in reversed(list(unseen(resource, plan.desired, current))):
        if is_write_only(each.shape) and Change(each.path, False) in plan.changes:
            put(known, each.path, None)
    return shown_live(resource, identity, current, known)


def asks_for_default(resource: Resource, config: Values, change: Change) -> bool:
    value: Value = config
    for step in change.path:
        value = as_list(value)[step] if isinstance(step, int) else entry(value, step)
    field = shapes_along(shape_of(resource), change.path)[-1]
    if value is None or not is_zero(value) or not isinstance(field, Field) or is_write_only(field):
        return False
    return field.when_empty == "unset" or not is_number_or_boolean(value)


def is_certain(resource: Resource, wish: Wish, plan: Reconciliation) -> bool:
    """Whether it changes something for sure. A field that is cleared may hold the server's default already."""
    removals = [change_of(resource, trail) for trail in wish.unset]
    return not all(change in removals or asks_for_default(resource, wish.config, change) for change in plan.changes)


def had_effect(resource: Resource, plan: Reconciliation, before: Values, after: Values) -> bool:
    touched = [str(change.path[0]) for change in plan.changes]
    old, new = (shown(resource, {name: values.get(name) for name in touched}) for values in (before, after))
    return not deep_equal(old, new)
