"""Between a task's options and user values, which are keyed by field name."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, Callable

from ansible.module_utils.common import validation

from .core.former import upgrade
from .core.spec import Failure, Field, Path, Resource, Shape, Value, Values
from .core.values import (
    as_list,
    entries,
    entry,
    field_at,
    format_path,
    item_of,
    last_segment,
    present,
    shape_of,
    text_of,
)

ArgumentSpec = dict[str, dict[str, Any]]

# What Ansible writes into a result in the place of any text that equals one of the task's secrets.
CENSORED = "VALUE_SPECIFIED_IN_NO_LOG_PARAMETER"
LARGEST_EXACT_FLOAT = 2**53
OPTION_TYPES = {
    "string": "str",
    "integer": "int",
    "double": "float",
    "boolean": "bool",
    "json": "json",
    "object": "dict",
    "map": "dict",
    "list": "list",
}
CONVERSIONS: dict[str, Callable[[Any], Any]] = {
    "integer": validation.check_type_int,
    "double": validation.check_type_float,
    "boolean": validation.check_type_bool,
    "json": validation.check_type_jsonarg,
    "object": validation.check_type_dict,
    "map": validation.check_type_dict,
    "list": lambda given: [given] if isinstance(given, (int, float)) else validation.check_type_list(given),
}


def option_of(field: Field) -> str:
    return field.option or field.name


def offered(fields: Iterable[Field]) -> list[Field]:
    return [field for field in fields if not field.output and not field.hidden]


def offered_within(shape: Shape) -> Iterator[Field]:
    """At every depth."""
    for field in offered(shape.fields):
        yield field
        yield from offered_within(field)
    if shape.item:
        yield from offered_within(shape.item)


def type_of(shape: Shape) -> str:
    return "raw" if shape.takes_result else OPTION_TYPES[shape.kind]


def option_spec(field: Field, required: bool = False) -> dict[str, Any]:
    """There are no defaults, and only the identity is required, because an omitted option is left as it is."""
    # An explicit no_log keeps Ansible from guessing that a name such as oidc_token holds a secret.
    spec: dict[str, Any] = {"type": type_of(field), "required": required, "no_log": field.sensitive}
    inner = item_of(field) if field.kind == "list" else field
    if field.kind == "list":
        spec["elements"] = type_of(inner)
    if inner.enum_values and not inner.takes_result:
        spec["choices"] = [*inner.enum_values, *([""] if inner is field and not field.required else [])]
    if offered(inner.fields):
        spec["options"] = {option_of(child): option_spec(child) for child in offered(inner.fields)}
    return spec


def options_for(resource: Resource, wanted: Mapping[str, bool]) -> tuple[list[Field], ArgumentSpec]:
    """Takes top-level names, each with whether it is required. Adds their former names, which can stand for them."""
    own = [field for field in resource.fields if field.name in wanted and not field.former]
    taken = set(map(option_of, own))
    former = [
        field
        for field in resource.fields
        if field.former and option_of(field) not in taken and (field.name in wanted or field.moved_to in wanted)
    ]
    renamed = {field.moved_to for field in former if not field.hidden}
    options = {option_of(field): option_spec(field, wanted[field.name] and field.name not in renamed) for field in own}
    options.update((option_of(field), option_spec(field)) for field in former if not field.hidden)
    return [*own, *former], options


def reference_in(shape: Shape, result: Mapping[str, Any], path: Path) -> str:
    name = text_of(result.get("resource_id") or result.get("selfLink") or result.get("name"))
    if not name:
        raise Failure(f"{format_path(path)} must be a name, or the result of a task that manages one resource")
    return last_segment(name) if shape.takes_result == "id" else name


def read_text(shape: Shape, given: Any, path: Path) -> Value:
    """YAML reads a value such as 1 or true as something other than text."""
    if isinstance(given, float) and shape.compare == "minimum_version":
        raise Failure(f"{format_path(path)} must be in quotes, since YAML reads a version such as 1.30 as 1.3")
    if given == CENSORED:
        raise Failure(f"{format_path(path)} is what Ansible shows in the place of a secret, so give the value itself")
    if isinstance(given, (dict, list)) and shape.takes_result != "hook":
        raise Failure(f"{format_path(path)} must be text. To send it as JSON, use the to_json filter")
    return json.dumps(given) if isinstance(given, (int, float)) else given


class OptionReader:
    def __init__(self, on_deprecated: Callable[[str], None]) -> None:
        self.on_deprecated = on_deprecated

    def read(self, fields: Sequence[Field], given: Mapping[str, Any]) -> Values:
        """Under today's names."""
        values, clashes = upgrade(fields, self.read_fields([field for field in fields if not field.hidden], given))
        for clash in clashes:
            former, current = (spell_in(Shape(kind="object", fields=fields), path) for path in clash)
            raise Failure(f"{former} is a former name of {current}, which has another value; set only that")
        return values

    def read_fields(self, fields: Iterable[Field], given: Mapping[str, Any], path: Path = ()) -> Values:
        values: Values = {}
        for field in fields:
            place = (*path, option_of(field))
            if given.get(option_of(field)) is None:
                continue
            values[field.name] = self.read_value(field, given[option_of(field)], place)
            if field.deprecation:
                self.on_deprecated(f"{format_path(place)} is deprecated. {field.deprecation}")
        return values

    def read_value(self, shape: Shape, given: Any, path: Path) -> Value:
        if given is None:
            return None
        if shape.takes_result in ("path", "id") and isinstance(given, dict):
            return reference_in(shape, given, path)
        if shape.kind == "string":
            return read_text(shape, given, path)
        if shape.kind == "integer" and isinstance(given, float) and abs(given) >= LARGEST_EXACT_FLOAT:
            raise Failure(f"{format_path(path)} is too large to be exact as a decimal number, so give all its digits")
        try:
            value = CONVERSIONS[shape.kind](given)
        except (TypeError, ValueError):
            raise Failure(f"{format_path(path)} must be of type {OPTION_TYPES[shape.kind]}") from None
        if shape.kind == "list":
            return [self.read_value(item_of(shape), item, (*path, index)) for index, item in enumerate(value)]
        if shape.kind == "map":
            return {key: self.read_value(item_of(shape), item, (*path, key)) for key, item in value.items()}
        if shape.kind != "object":
            return value  # type: ignore[no-any-return]
        known = [option_of(field) for field in offered(shape.fields)]
        for key in value:
            if key not in known:
                raise Failure(f"{format_path(path)} has no option {key}; it takes {', '.join(known) or 'none'}")
        return self.read_fields(offered(shape.fields), value, path)


def as_options(shape: Shape, value: Value) -> Value:
    """User values as a task would write them, without outputs."""
    if value is None:
        return None
    if shape.kind == "object":
        return present((option_of(each), as_options(each, entry(value, each.name))) for each in offered(shape.fields))
    if shape.kind == "list":
        return [as_options(item_of(shape), item) for item in as_list(value)]
    if shape.kind == "map":
        return {key: as_options(item_of(shape), item) for key, item in entries(value)}
    return value


def without(is_dropped: Callable[[Shape, Value], bool], shape: Shape, value: Value) -> Value:
    if is_dropped(shape, value):
        return None
    if isinstance(value, list):
        return [without(is_dropped, item_of(shape), item) for item in value]
    if not isinstance(value, dict):
        return value
    return present(
        (key, without(is_dropped, field_at(shape, key) or item_of(shape), item)) for key, item in value.items()
    )


def shapes_along(owner: Shape, path: Path) -> list[Shape]:
    shapes = [owner]
    for step in path:
        shapes.append(field_at(shapes[-1], str(step)) or item_of(shapes[-1]))
    return shapes[1:]


def spell_path(resource: Resource, path: Path) -> str:
    return spell_in(shape_of(resource), path)


def spell_in(owner: Shape, path: Path) -> str:
    steps = zip(path, shapes_along(owner, path))
    return format_path(tuple(option_of(shape) if isinstance(shape, Field) else step for step, shape in steps))
