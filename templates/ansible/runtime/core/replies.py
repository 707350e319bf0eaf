"""Judges what a server answered: whether it holds what was asked for, and whose resource it shows."""

from __future__ import annotations

from collections.abc import Iterable

from .convert import decode, read_path_of
from .ownership import is_server_entry
from .reconcile import reconcile
from .spec import Field, Identity, Resource, Value, Values
from .values import as_list, entries, entry, get_path, text_of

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


def is_reserved_key(key: str) -> bool:
    """Servers put their own labels and annotations under a prefix."""
    return key.startswith("goog-") or "/" in key


def has_others_keys(fields: Iterable[Field], config: Value, current: Value) -> bool:
    def has_some(field: Field) -> bool:
        wanted, held = entry(config, field.name), entry(current, field.name)
        if not field.role:
            return not field.output and has_others_keys(field.fields, wanted, held)
        return any(
            entry(wanted, key) is None and not is_reserved_key(key) and not is_server_entry(field, key, value)
            for key, value in entries(held)
        )

    return any(map(has_some, fields))


def is_as_created(resource: Resource, config: Values, live: Values, identity: Identity) -> bool:
    """Whether the object is just what creating the configuration makes, before any toggle is set."""
    current = decode(resource, live, identity)
    toggles = [field.name for field in resource.fields if field.toggle]
    changes = reconcile(resource, identity, config, current, config, keeps=False).changes
    return (
        all(change.path[0] in toggles for change in changes)
        and not any(current.get(name) for name in toggles)
        and not has_others_keys(resource.fields, config, current)
    )
