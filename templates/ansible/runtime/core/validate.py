"""Checks of a configuration alone. Messages never repeat a value that could be secret."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Callable

from .equivalence import duration_seconds
from .formats import FORMATS
from .identity import name_path
from .spec import Constraint, Field, Path, Problem, Resource, Shape, Validation, Value, Values
from .values import (
    LARGEST_EXACT,
    as_list,
    as_number_of,
    as_object,
    entries,
    entry,
    field_at,
    get_path,
    is_configured,
    item_of,
    last_segment,
    matches_glob,
    matches_regex,
    number_of,
    shape_of,
    text_of,
)

# Takes the place of an object and a dotted path of field names from there, and spells the latter as users write it.
Speller = Callable[[Path, str], str]
# A code and a message.
Finding = tuple[str, str]

TYPE_TESTS: dict[str, tuple[Callable[[Value], bool], str]] = {
    "string": (lambda value: isinstance(value, str), "text"),
    "json": (lambda value: True, "JSON"),
    "integer": (lambda value: (number := number_of(value)) is not None and number % 1 == 0, "a whole number"),
    "double": (lambda value: number_of(value) is not None, "a number"),
    "boolean": (lambda value: isinstance(value, bool), "true or false"),
    "object": (lambda value: isinstance(value, dict), "an object"),
    "map": (lambda value: isinstance(value, dict), "a map"),
    "list": (lambda value: isinstance(value, list), "a list"),
}


def as_defined(owner: Path, relative: str) -> str:
    return relative


def validate(resource: Resource, config: Values, spell: Speller = as_defined) -> list[Problem]:
    shortened = dict(config)
    last = resource.identity[-1] if resource.identity else ""
    written = config.get(last)
    # A whole path may stand for the id, and resolve_identity judges the rest of it.
    if isinstance(written, str) and "{{" + last + "}}" in name_path(resource):
        shortened[last] = last_segment(written)
    return list(check_value(shape_of(resource), shortened, (), spell))


def check_value(shape: Shape, value: Value, path: Path, spell: Speller) -> Iterator[Problem]:
    value = as_number_of(shape, value)
    has_type, type_name = TYPE_TESTS[shape.kind]
    if not has_type(value):
        # An expand hook may accept other forms than the field's own.
        if not (isinstance(shape, Field) and shape.expand):
            yield Problem(path, "type", f"must be {type_name}")
    elif shape.kind == "integer" and isinstance(value, float) and abs(value) > LARGEST_EXACT:
        yield Problem(path, "inexact", "is so large that it may have been rounded; write its digits in quotes")
    elif shape.kind == "object":
        for field in shape.fields:
            yield from check_field(field, entry(value, field.name), (*path, field.name), spell)
        for constraint in shape.constraints:
            yield from check_constraint(shape, constraint, value, path, spell)
    elif shape.kind == "list":
        yield from (Problem(path, *finding) for finding in check_list(shape, as_list(value)))
        for index, item in enumerate(as_list(value)):
            yield from check_value(item_of(shape), item, (*path, index), spell)
    else:
        if shape.enum_values and text_of(value) not in shape.enum_values:
            yield Problem(path, "enum", f"must be one of {', '.join(shape.enum_values)}")
        for validation in shape.validations:
            for code, message in check_bounds(validation, value):
                yield Problem(path, code, f"{message}. {validation.hint}" if validation.hint else message)
        for key, item in entries(value) if shape.kind == "map" else []:
            yield from check_value(item_of(shape), item, (*path, key), spell)


def check_field(field: Field, value: Value, path: Path, spell: Speller) -> Iterable[Problem]:
    if field.output:
        return []
    if value is None or (field.kind == "list" and value == []):
        return [Problem(path, "required", "is required", lacking=value is None)] if field.required else []
    if (value == "" and not field.required) or (number_of(value) == 0 and field.when_empty == "unset"):
        return []
    return check_value(field, value, path, spell)


def check_text(validation: Validation, text: str) -> Iterator[Finding]:
    if validation.format and not FORMATS[validation.format][0](text):
        yield "format", f"must be {FORMATS[validation.format][1]}"
    if validation.regex and not matches_regex(validation.regex, text):
        yield "regex", f"must match {validation.regex}"
    if validation.min_length is not None and len(text) < validation.min_length:
        yield "length", f"must have at least {validation.min_length} characters"
    if validation.max_length is not None and len(text) > validation.max_length:
        yield "length", f"must have at most {validation.max_length} characters"


def check_bounds(validation: Validation, value: Value) -> Iterator[Finding]:
    if isinstance(value, str):
        yield from check_text(validation, value)
    amount, unit = (duration_seconds(value), "s") if isinstance(value, str) else (number_of(value), "")
    if amount is not None and validation.min is not None and amount < validation.min:
        yield "range", f"must be at least {text_of(validation.min)}{unit}"
    if amount is not None and validation.max is not None and amount > validation.max:
        yield "range", f"must be at most {text_of(validation.max)}{unit}"
    for key in sorted(as_object(value)):
        if any(matches_glob(glob, key) for glob in validation.forbidden_keys):
            yield "forbidden_key", f'cannot have the key "{key}"'


def check_list(shape: Shape, items: list[Value]) -> Iterator[Finding]:
    if shape.min_items is not None and len(items) < shape.min_items:
        yield "size", f"must have at least {shape.min_items} items"
    if shape.max_items is not None and len(items) > shape.max_items:
        yield "size", f"must have at most {shape.max_items} items"
    for key, count in Counter(text_of(entry(item, shape.list_key)) for item in items).items():
        if key and count > 1:
            yield "duplicate", f'has more than one item whose {shape.list_key} is "{key}"'


def check_constraint(owner: Shape, constraint: Constraint, value: Value, path: Path, spell: Speller) -> list[Problem]:
    kind, fields = constraint.kind, constraint.fields

    def is_set(member: str) -> bool:
        field, held = field_at(owner, member), get_path(value, member)
        # False switches a thing off, so it conflicts with nothing.
        return field is not None and is_configured(field, held) and not (kind == "conflicts" and held is False)

    def names(members: Iterable[str]) -> str:
        return ", ".join(spell(path, member) for member in members)

    chosen = list(filter(is_set, fields))
    broken, message = {
        "exactly_one_of": (len(chosen) != 1, f"needs exactly one of {names(fields)}"),
        "at_least_one_of": (not chosen, f"needs at least one of {names(fields)}"),
        "conflicts": (len(chosen) > 1, f"cannot have both of {names(chosen)}"),
        "required_with": (
            fields[0] in chosen and len(chosen) < len(fields),
            f"needs {names(fields[1:])} when {names(fields[:1])} is set",
        ),
    }[kind]
    return [Problem(path, kind, message, lacking=not chosen or kind == "required_with")] if broken else []
