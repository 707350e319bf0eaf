"""A resource that is an item of its parent's list: finding it there, and writing the list."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import NamedTuple

from .answers import error_message_in
from .calls import copy_path
from .computed import is_same_by_rule
from .convert import api_path_of, decode, expand_fields
from .equivalence import equivalent
from .replies import MARKS_OF_A_RESOURCE, holds_any
from .shaping import Request, Subject, bodiless_request, holds_items, self_of
from .spec import Failure, Field, Identity, Nesting, Replies, Resource, Shape, Value, Values
from .values import as_list, as_object, entry, get_path, is_zero, item_of, last_segment, set_path, text_of

# The variable that ends a URL's path.
PARENT_ID = re.compile(r"[^?]*\{\{%?(\w+)\}\}/?(?:\?|$)")


class Parent(NamedTuple):
    """The first page of a read, and the items of every page."""

    page: Values
    items: list[Value]


def parent_request(resource: Resource, page: Request) -> Request:
    """The read of one page. A list that is never written back may be a bare array."""
    request, reshape = page._replace(verb=resource.read.verb, reshape=None), page.reshape
    if resource.create.edit or not reshape:
        return request
    return request._replace(reshape=lambda reply: reply if isinstance(reply, dict) else reshape(reply))


def holds_id(value: Value, parent_id: str) -> bool:
    if isinstance(value, dict):
        return any(holds_id(inner, parent_id) for inner in value.values())
    return not isinstance(value, list) and last_segment(text_of(value)) == parent_id


def holds_parent(resource: Resource, nesting: Nesting, identity: Identity, reply: Values) -> bool:
    """Servers leave an empty list out, but to take any other reply for one would drop the item or wipe its siblings."""
    listing, replies = nesting.listing, resource.replies or Replies()
    if (items := get_path(reply, listing.items_path)) is not None:
        return isinstance(items, list)
    found = PARENT_ID.match(resource.read.url)
    parent_id = last_segment(identity.get(found[1], "")) if found else ""
    if (parent_id and holds_id(reply, parent_id)) or holds_any(reply, *nesting.parent_paths):
        return True
    if replies.plain and holds_items(reply):
        return False
    start = listing.items_path.partition(".")[0]
    marks = [*MARKS_OF_A_RESOURCE, "fingerprint", resource.concurrency_token, listing.next_token_path]
    return (
        holds_any(reply, *filter(None, marks))
        or isinstance(reply.get(start), dict)
        or (start in reply and reply[start] is None and not error_message_in(replies, text_of(reply)))
        or (not resource.create.edit and all(map(is_zero, reply.values())))
    )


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
    matches = []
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
            matches.append((index, live))
    if len(matches) > 1:
        raise Failure(f"There is more than one {resource.name} with this {', '.join(nesting.match)}, so none is chosen")
    return matches[0] if matches else (-1, None)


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
