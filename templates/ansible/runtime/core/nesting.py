"""A resource that is an item of its parent's list: finding it there, and writing the list."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from .calls import copy_path
from .computed import is_same_by_rule
from .convert import api_path_of, decode, expand_fields
from .equivalence import equivalent
from .shaping import Request, Subject, bodiless_request, self_of
from .spec import Failure, Field, Identity, Nesting, Resource, Shape, Value, Values
from .values import as_list, as_object, entry, first_given, get_path, is_zero, item_of, last_segment, set_path, text_of


class Parent(NamedTuple):
    """The first page of a read, and the items of every page."""

    page: Values
    items: list[Value]


def holds_parent(resource: Resource, nesting: Nesting, reply: Values) -> bool:
    """A list that is written back must come from a reply that really is its parent."""
    is_list = isinstance(first_given(get_path(reply, nesting.listing.items_path), []), list)
    return is_list and not (resource.create.edit and is_zero(reply))


def is_same(shape: Shape, wanted: Value, held: Value, identity: Identity) -> bool:
    """Unlike a plan, it lets no omitted value be, since that may be what tells two items apart."""
    if isinstance(shape, Field) and is_same_by_rule(shape, wanted, held):
        return True
    if shape.kind == "object":
        return all(
            field.output or is_same(field, entry(wanted, field.name), entry(held, field.name), identity)
            for field in shape.fields
        )

    def is_item(one: Value, other: Value) -> bool:
        return is_same(item_of(shape), one, other, identity)

    if shape.kind == "map":
        return all(is_item(entry(wanted, key), entry(held, key)) for key in {**as_object(wanted), **as_object(held)})
    if shape.kind != "list":
        return equivalent(shape, wanted, held, identity)
    ours, theirs = as_list(wanted), as_list(held)
    if not shape.unordered:
        return len(ours) == len(theirs) and all(map(is_item, ours, theirs))
    return all(any(is_item(one, other) for other in theirs) for one in ours) and all(
        any(is_item(one, other) for one in ours) for other in theirs
    )


def key_fields(resource: Resource, nesting: Nesting) -> list[Field]:
    return [field for field in resource.fields if field.name in nesting.match]


def find_item(resource: Resource, nesting: Nesting, subject: Subject, parent: Parent) -> tuple[int, Values | None]:
    identity, own = subject.identity, self_of(subject)
    if all(is_zero(own.get(name)) for name in nesting.match):
        raise Failure(f"A {resource.name} is found by {', '.join(nesting.match)}, and its id does not tell those")
    key = replace(resource, fields=key_fields(resource, nesting), identity=())
    wanted = decode(replace(key, decoder=None), expand_fields(key.fields, own, identity), identity)
    reshape = bodiless_request(subject, resource.read).reshape or as_object
    for index, item in enumerate(parent.items):
        live = dict(as_object(item))
        if nesting.holds_ids:
            set_path(live, api_path_of(key.fields[0]), item)
        if resource.create.edit and resource.concurrency_token:
            copy_path(parent.page, resource.concurrency_token, live, resource.concurrency_token)
        live = reshape(live)
        held = decode(key, live, identity)
        if all(
            last_segment(text_of(held.get(field.name))) == identity.get(field.name)
            if field.output
            else is_same(field, wanted.get(field.name), held.get(field.name), identity)
            for field in key.fields
        ):
            return index, live
    return -1, None


def edit_of(resource: Resource, nesting: Nesting, request: Request, parent: Parent, index: int) -> Request:
    """The request that sends the whole list, with the item at the index added, replaced or removed."""
    own = {key: value for key, value in (request.body or {}).items() if key != resource.concurrency_token}
    item = get_path(own, api_path_of(key_fields(resource, nesting)[0])) if nesting.holds_ids else own
    items = list(parent.items)
    if request.edit == "add":
        items.append(item)
    elif request.edit == "replace":
        items[index] = item
    else:
        del items[index]
    body: Values = {}
    for path, value in (nesting.constants or {}).items():
        set_path(body, path, value)
    set_path(body, nesting.listing.items_path, items)
    if resource.concurrency_token:
        copy_path(parent.page, resource.concurrency_token, body, resource.concurrency_token)
    return request._replace(edit=None, body=body)
