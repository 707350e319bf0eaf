"""The unset option, for what no empty value can remove: an object that means something even when it is empty."""

from __future__ import annotations

from collections.abc import Sequence

from .core.equivalence import equivalent
from .core.ownership import pair_items, zero_counts
from .core.reconcile import Change
from .core.spec import Failure, Field, Resource, Shape, Value, Values
from .core.values import as_list, as_object, entries, entry, field_at, item_of, present, shape_of
from .options import offered, option_of

# The fields from the top level down to the one to remove.
Trail = Sequence[Field]


def follow(resource: Resource, path: str) -> Trail:
    """Reads a dotted path of options, which passes through lists and maps without an index."""
    trail: list[Field] = []
    owner = shape_of(resource)
    for step in path.split("."):
        options = {option_of(field): field for field in offered(owner.fields)}
        if step not in options:
            raise Failure(f'unset names {path}, but "{step}" is none of: {", ".join(options) or "(no options)"}')
        trail.append(options[step])
        owner = options[step]
        while owner.item:
            owner = owner.item
    trail = under_current_names(shape_of(resource), trail, path)
    if trail[-1].required or trail[0].name in resource.identity or trail[-1].client_side or trail[-1].toggle:
        raise Failure(f"unset names {path}, which the resource cannot be without")
    return trail


def under_current_names(scope: Shape, trail: Trail, path: str) -> list[Field]:
    end = next((index for index, field in enumerate(trail) if field.item or field.convert), len(trail) - 1)
    own, last = list(trail[: end + 1]), trail[end]
    if last.former:
        steps = last.moved_to.split(".")
        has_left = any(not each.moved_to.startswith(f"{last.moved_to}.") for each in last.fields if each.former)
        if not last.moved_to or has_left or (last.convert and end + 1 < len(trail)):
            raise Failure(f"unset names {path}, which no one option stands for any more")
        own = [field_at(scope, ".".join(steps[: depth + 1])) or last for depth in range(len(steps))]
    item: Shape = own[-1]
    while item.item:
        item = item.item
    rest = [field_at(item, field.name) or field for field in trail[end + 1 : end + 2]] + list(trail[end + 2 :])
    return own + (under_current_names(item, rest, path) if rest else [])


def is_cleared(field: Field, held: Value) -> bool:
    """A server that cannot hold no value shows its default, or zero."""
    if field.when_empty != "value":
        return False
    if field.server_default is not None:
        return equivalent(field, field.server_default, held)
    return not held and not (field.nullable and zero_counts(field))


def pruned(shape: Shape, config: Value, held: Value, trail: Trail) -> Value:
    """The live value without the field, wherever the task does not set it."""
    if isinstance(held, list):
        wanted = dict(zip(pair_items(shape, as_list(config), held), as_list(config)))
        return [pruned(item_of(shape), wanted.get(index), item, trail) for index, item in enumerate(held)]
    if not isinstance(held, dict):
        return held
    if shape.kind == "map":
        return {key: pruned(item_of(shape), entry(config, key), item, trail) for key, item in entries(held)}
    field, *rest = trail
    own, given = held.get(field.name), entry(config, field.name)
    left = pruned(field, given, own, rest) if rest else None if given is None and not is_cleared(field, own) else own
    return present({**held, field.name: left}.items())


def remove(resource: Resource, config: Values, current: Values, trail: Trail) -> Values:
    return as_object(pruned(shape_of(resource), config, current, trail))


def change_of(resource: Resource, trail: Trail) -> Change:
    """Inside a list or map, it is that collection which changes."""
    depth = next((index for index, field in enumerate(trail) if field.item), len(trail) - 1)
    is_fixed = any(field.immutable for field in trail) or not (resource.update or trail[0].update_call)
    return Change(tuple(field.name for field in trail[: depth + 1]), is_fixed)
