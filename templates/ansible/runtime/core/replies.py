"""Judges what a server answered: whether it holds what was asked for, and whose resource it shows."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import zip_longest

from .cloud import is_reserved_key
from .convert import decode, read_path_of
from .equivalence import equivalent
from .ownership import is_empty_reply, is_server_entry
from .reconcile import reconcile
from .spec import Field, Identity, Resource, Value, Values
from .values import as_list, entries, entry, get_path, is_zero, item_of, text_of

MARKS_OF_A_RESOURCE = ("name", "id", "selfLink", "kind", "etag")
LISTS_OF_THE_UNREACHED = ("unreachable", "unreachables", "unreachableLocations", "missingZones")


def holds_any(reply: Values, *paths: str) -> bool:
    return any(get_path(reply, path) is not None for path in paths)


def holds_resource(resource: Resource, reply: Values) -> bool:
    # Only a decoder knows what its replies look like.
    if resource.decoder:
        return bool(reply)
    return holds_any(reply, *MARKS_OF_A_RESOURCE, *map(read_path_of, resource.fields))


def holds_operation(reply: Values) -> bool:
    return holds_any(reply, "name", "done", "status")


def holds_policy(reply: Values) -> bool:
    """Even a policy without grants has an etag."""
    return holds_any(reply, "etag", "bindings")


def unreached_by(page: Values) -> list[str]:
    """The locations whose items a page of a list lacks."""
    return [text_of(location) for key in LISTS_OF_THE_UNREACHED for location in as_list(page.get(key))]


def holds_others_choice(fields: Iterable[Field], config: Value, current: Value) -> bool:
    """Finds what a task would let be, but a create would not make: others' labels, and settings off their defaults."""

    def holds_one(field: Field) -> bool:
        wanted, held = entry(config, field.name), entry(current, field.name)
        if field.output or is_empty_reply(field, held):
            return False
        if field.role:
            return any(
                entry(wanted, key) is None and not is_reserved_key(key) and not is_server_entry(field, key, value)
                for key, value in entries(held)
            )
        if field.server_default is not None:
            return is_zero(wanted) and not equivalent(field, field.server_default, held)
        return holds_others_choice(field.fields, wanted, held) or any(
            holds_others_choice(item_of(field).fields, *pair) for pair in zip_longest(as_list(wanted), as_list(held))
        )

    return any(map(holds_one, fields))


def is_as_created(resource: Resource, config: Values, live: Values, identity: Identity) -> bool:
    """Whether the object is just what creating the configuration makes, before any toggle is set."""
    current = decode(resource, live, identity)
    toggles = [field.name for field in resource.fields if field.toggle]
    later = [*toggles, *(field.name for field in resource.fields if field.update_only)]
    changes = reconcile(resource, identity, config, current, config, keeps=False).changes
    return (
        all(change.path[0] in later for change in changes)
        and not any(current.get(name) for name in toggles)
        and not holds_others_choice(resource.fields, config, current)
    )
