"""An update sends back what the server holds and the definition does not know, which it would otherwise wipe."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from .computed import is_converted
from .convert import api_path_of, expand_fields, flatten_fields, flatten_value, is_in_body, is_variant, run_decoder
from .observe import adopt
from .ownership import Scope, pair_items
from .reconcile import Walk, matches
from .spec import Field, Identity, Resource, Shape, Value, Values
from .values import as_list, as_object, entries, entry, first_given, get_path, item_of, matches_glob, present, shape_of


def fields_by_api_path(shape: Shape, prefix: str = "") -> Iterator[tuple[str, Field]]:
    """Each field at each place where the API has it. A path passes through a list, and has * for a map's key."""
    if shape.item:
        yield from fields_by_api_path(shape.item, f"{prefix}*." if shape.kind == "map" else prefix)
    for field in shape.fields:
        places = [api_path_of(field), field.read_path, field.toggle.read_path if field.toggle else ""]
        yield from ((prefix + place.partition("[")[0], field) for place in places if place)
        yield from fields_by_api_path(field, f"{prefix}{api_path_of(field)}.")


def holds_objects(shape: Shape) -> bool:
    return holds_objects(shape.item) if shape.item else shape.kind == "object"


def is_open(field: Field) -> bool:
    """A hook makes its field's whole value, so nothing is added to that."""
    return is_in_body(field) and holds_objects(field) and not (is_converted(field) or field.read_path)


class Preserver:
    def __init__(self, resource: Resource, scope: Scope) -> None:
        self.never_sent = resource.never_sent
        self.known = list(fields_by_api_path(shape_of(resource)))
        self.scope = scope

    def object(self, owner: Shape, prefix: str, sent: Values, held: Values) -> Values:
        body, unknown = dict(sent), {}
        for key, value in entries(held):
            path = prefix + key
            if self.is_never_sent(path):
                continue
            fields = [field for place, field in self.known if place == path]
            same = (field for field in fields if is_variant(field, sent.get(key)) and is_variant(field, value))
            if field := next(filter(is_open, same), None):
                body[key] = self.field(field, path, sent.get(key), value)
            elif fields:
                continue
            elif any(place.startswith(f"{path}.") for place, _value in self.known):
                body[key] = self.unless_empty(Shape(kind="object"), path, sent.get(key), value)
            else:
                unknown[key] = self.sendable(path, value)
        objects = [key for key, value in unknown.items() if isinstance(value, dict)]
        if len(objects) == 1 and self.replaces_unknown_choice(owner, sent, held):
            del unknown[objects[0]]
        return present({**unknown, **body}.items())

    def is_never_sent(self, path: str) -> bool:
        return any(matches_glob(glob, path) for glob in self.never_sent)

    def sendable(self, path: str, value: Value) -> Value:
        """An unknown value without what is never sent, or None if that was all that it held."""
        if self.is_never_sent(path):
            return None
        if isinstance(value, list):
            return [None if item is None else first_given(self.sendable(path, item), {}) for item in value]
        if not isinstance(value, dict) or not value:
            return value
        left = {key: self.sendable(f"{path}.{key}", item) for key, item in value.items()}
        return {key: item for key, item in left.items() if item is not None or value[key] is None} or None

    def replaces_unknown_choice(self, owner: Shape, sent: Values, held: Values) -> bool:
        """The server needs one of several fields and holds none that we know, so it holds one that we do not."""

        def chooses(value: Values, path: str) -> bool:
            chosen = get_path(self.flatten(owner, value), path)
            return isinstance(chosen, dict) or bool(chosen)

        choices = (constraint.fields for constraint in owner.constraints if constraint.kind == "exactly_one_of")
        return any(
            any(chooses(sent, path) for path in paths) and not any(chooses(held, path) for path in paths)
            for paths in choices
        )

    def field(self, field: Field, path: str, sent: Value, held: Value) -> Value:
        if sent is not None:
            return self.value(field, path, sent, held)
        if field.kind != "object" or field.when_omitted == "ignore":
            return None
        # An object that is left out although we know some of what it holds has been removed, and goes whole.
        untouched = adopt(field, self.flatten(field, held), self.scope)
        is_removed = expand_fields([field], {field.name: untouched}, self.scope.identity)
        return None if is_removed else self.unless_empty(field, path, sent, held)

    def unless_empty(self, shape: Shape, path: str, sent: Value, held: Value) -> Value:
        return self.object(shape, f"{path}.", as_object(sent), as_object(held)) or sent

    def value(self, shape: Shape, path: str, sent: Value, held: Value) -> Value:
        item = item_of(shape)
        if shape.kind == "object":
            return self.object(shape, f"{path}.", as_object(sent), as_object(held))
        if shape.kind == "map":
            return {key: self.value(item, f"{path}.*", each, entry(held, key)) for key, each in entries(sent)}
        return [
            self.value(item, path, each, None if index is None else as_list(held)[index])
            for each, index in zip(as_list(sent), self.pairs(shape, as_list(sent), as_list(held)))
        ]

    def pairs(self, shape: Shape, sent: list[Value], held: list[Value]) -> list[int | None]:
        """Without a key, an item is the one that it equals, or else the one in its place if no item came or went."""
        wanted, current = as_list(self.flatten(shape, sent)), as_list(self.flatten(shape, held))
        walk = Walk(
            self.scope.identity, self.scope.current, keeps=False, clears=False, knows_previous=False, changes=[]
        )
        pairs = pair_items(replace(shape, unordered=True), wanted, current, partial(matches, item_of(shape), walk))
        if shape.unordered or len(sent) != len(held):
            return pairs
        return [position if index is None and position not in pairs else index for position, index in enumerate(pairs)]

    def flatten(self, shape: Shape, value: Value) -> Value:
        return flatten_value(shape, value, self.scope.identity)


def preserve(resource: Resource, sent: Values, live: Values, identity: Identity) -> Values:
    """Adds to expanded fields all that the live object holds and no field stands for."""
    held = run_decoder(resource, live, identity)
    scope = Scope(identity, flatten_fields(resource.fields, held, identity))
    return Preserver(resource, scope).object(shape_of(resource), "", sent, held)
