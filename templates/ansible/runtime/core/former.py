"""Former names. Each is a stand-in field, which a task may set and the rest of the core ignores."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .cel import ExpressionError, evaluate
from .spec import Failure, Field, Path, Shape, Value, Values
from .values import deep_equal, entries, entry, field_at, get_path, item_of, set_path

# A value that was given under a former name, and differently under the second.
Clash = tuple[Path, Path]


def fits(shape: Shape, value: Value) -> bool:
    """Whether the value is of the shape's type. What an object holds is for its own fields to judge."""
    if isinstance(value, list):
        return shape.kind == "list" and all(item is None or fits(item_of(shape), item) for item in value)
    if isinstance(value, dict):
        return shape.kind == "object" or (
            shape.kind == "map" and all(fits(item_of(shape), item) for _key, item in entries(value))
        )
    if isinstance(value, (str, bool)):
        return shape.kind in (("string", "json") if isinstance(value, str) else ("boolean",))
    return value is not None and shape.kind in ("integer", "double")


def first_of(field: Field, siblings: Sequence[Field]) -> Field:
    """A second stand-in for one name, such as ttl#2 for the type that ttl once had, reads that name's value."""
    return next(each for each in siblings if each.name == field.name.partition("#")[0])


def is_holder(field: Field) -> bool:
    """It holds other fields' former names, and stands for no value but its presence."""
    return field.kind == "object" and not field.convert


def held_by(field: Field, siblings: Sequence[Field], owner: Value) -> Value:
    first = first_of(field, siblings)
    value = entry(owner, first.name)
    if field is not first:
        return value if fits(field, value) and (first.former or not fits(first, value)) else None
    others = (each for each in siblings if each is not field and first_of(each, siblings) is field)
    return value if fits(field, value) or not any(fits(each, value) for each in others) else None


def former_values(fields: Sequence[Field], owner: Value, path: Path) -> Iterator[tuple[Field, Value, Path]]:
    for field in fields:
        value = held_by(field, fields, owner) if field.former or is_holder(field) else None
        if value is None or (field.output and not value):
            continue
        place = (*path, first_of(field, fields).name)
        if is_holder(field):
            yield from former_values(field.fields, value, place)
        if field.moved_to:
            yield field, value, place


class Upgrader:
    def __init__(self) -> None:
        self.clashes: list[Clash] = []

    def within(self, shape: Shape, value: Value, path: Path) -> Value:
        """Nothing moves into or out of a list or map, so each object in one is a scope of its own."""
        if shape.item and isinstance(value, list):
            return [self.within(shape.item, item, (*path, index)) for index, item in enumerate(value)]
        if shape.item and isinstance(value, dict):
            return {key: self.within(shape.item, item, (*path, key)) for key, item in value.items()}
        return self.scope(shape.fields, value, path) if shape.kind == "object" and isinstance(value, dict) else value

    def without_former(self, fields: Sequence[Field], owner: Values, path: Path) -> Values:
        kept: Values = {}
        for field in fields:
            value = None if field.former or field.name not in owner else held_by(field, fields, owner)
            if field.kind == "object" and isinstance(value, dict):
                left = self.without_former(field.fields, value, (*path, field.name))
                is_blank = all(each.output and not left[each.name] for each in field.fields if each.name in left)
                # An object that was there only to hold a former name goes with it.
                if len(left) == len(entries(value)) or field.when_empty == "keep" or field.required or not is_blank:
                    kept[field.name] = left
            elif value is not None:
                kept[field.name] = self.within(field, value, (*path, field.name))
        return kept

    def scope(self, fields: Sequence[Field], owner: Values, path: Path) -> Values:
        result = self.without_former(fields, owner, path)
        for field, value, former in former_values(fields, owner, path):
            moved_to = field.moved_to or ""
            target, held = field_at(Shape(kind="object", fields=fields), moved_to) or field, get_path(result, moved_to)
            if is_holder(field):
                if held is None and (not value or target.when_empty == "keep"):
                    set_path(result, moved_to, {})
                continue
            try:
                moved = self.within(
                    target, evaluate(field.convert, {"self": value}) if field.convert else value, former
                )
            except ExpressionError as failure:
                raise Failure(f"converting {former[-1]}: {failure}") from None
            if moved is not None and held is None:
                set_path(result, moved_to, moved)
            elif moved is not None and not deep_equal(held, moved):
                self.clashes.append((former, (*path, *moved_to.split("."))))
        return result


def upgrade(fields: Sequence[Field], values: Values) -> tuple[Values, list[Clash]]:
    """A task's values under today's names alone. Where two names have a value, today's wins."""
    upgrader = Upgrader()
    return upgrader.scope(fields, values, ()), upgrader.clashes
