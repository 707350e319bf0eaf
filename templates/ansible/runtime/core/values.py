"""Reading and comparing JSON values. Python's True equals 1, so nothing here leans on ==."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable

from .spec import Field, Path, Resource, Shape, Value, Values

TEXT_SHAPE = Shape(kind="string")
# The integers up to here are all exact in a float, and none of them is another one rounded.
LARGEST_EXACT = 2**53 - 1


def as_object(value: Value) -> Values:
    return value if isinstance(value, dict) else {}


def as_list(value: Value) -> list[Value]:
    return value if isinstance(value, list) else []


def entry(owner: Value, key: str) -> Value:
    return as_object(owner).get(key)


def first_given(*values: Value) -> Value:
    return next((value for value in values if value is not None), None)


def present(pairs: Iterable[tuple[str, Value]]) -> Values:
    return {key: value for key, value in pairs if value is not None}


def entries(owner: Value) -> list[tuple[str, Value]]:
    return list(present(as_object(owner).items()).items())


def get_path(root: Value, path: str) -> Value:
    """Follows a dotted path, in which list[type=Ready] picks an item."""
    value = root
    for step in path.split(".") if path else []:
        picking = re.fullmatch(r"(.+)\[(.+)=(.*)\]", step)
        value = entry(value, picking[1] if picking else step)
        if picking:
            value = next((item for item in as_list(value) if entry(item, picking[2]) == picking[3]), None)
    return value


def set_path(root: Values, path: str, value: Value) -> None:
    """Sets a dotted path, merging with an object that is already there. Only root itself is changed."""
    first, dot, rest = path.partition(".")
    existing = root.get(first)
    if dot:
        child = dict(as_object(existing))
        set_path(child, rest, value)
        root[first] = child
    else:
        root[first] = {**existing, **value} if isinstance(existing, dict) and isinstance(value, dict) else value


def is_zero(value: Value) -> bool:
    """Absent, false, zero, or empty text, list or object: what Google's APIs leave out of replies."""
    return not value


def is_number_or_boolean(value: Value) -> bool:
    return isinstance(value, (int, float))


def number_of(value: Value) -> float | None:
    return value if isinstance(value, (int, float)) and not isinstance(value, bool) else None


def as_number_of(shape: Shape, value: Value) -> Value:
    """A number in the one form that its field has. Text can stand for an integer that is too large for a float."""
    if shape.kind == "double" and isinstance(value, int) and abs(value) > LARGEST_EXACT:
        return float(str(value))
    if shape.kind == "integer" and isinstance(value, str) and re.fullmatch("-?[0-9]+", value):
        return int(value) if abs(int(value)) > LARGEST_EXACT else value
    return value


def zero_of(shape: Shape) -> Value:
    zeros: Values = {"integer": 0, "double": 0, "boolean": False, "object": {}, "map": {}, "list": []}
    return zeros.get(shape.kind, "")


def is_configured(shape: Shape, value: Value) -> bool:
    """Whether a user's value counts for constraints. False and 0 do; empty text, lists and maps do not."""
    return value is not None and (shape.kind == "object" or is_number_or_boolean(value) or not is_zero(value))


def deep_equal(a: Value, b: Value) -> bool:
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(deep_equal, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return all(deep_equal(a.get(key), b.get(key)) for key in {**a, **b})
    return isinstance(a, bool) == isinstance(b, bool) and a == b


def matches_glob(glob: str, text: str) -> bool:
    """A star matches anything, and case is ignored."""
    return re.fullmatch(".*".join(map(re.escape, glob.split("*"))), text, re.IGNORECASE | re.DOTALL) is not None


def matches_regex(pattern: str, text: str) -> bool:
    r"""Matches as Go does: classes are ASCII, \s lacks the vertical tab, and $ does not forgive a final newline."""
    spaces = {r"\s": r"\t\n\f\r ", r"\S": r"\0-\x08\v\x0e-\x1f!-\U0010ffff"}
    spellings = {"$": r"\Z", "(?<": "(?P<", **{escape: f"[{members}]" for escape, members in spaces.items()}}

    def respell(token: re.Match[str]) -> str:
        return spellings.get(token[0]) or re.sub(r"\\.", lambda escape: spaces.get(escape[0], escape[0]), token[0])

    return re.search(re.sub(r"\\.|\[(?:\\.|[^\]])*\]|\$|\(\?<", respell, pattern), text, re.ASCII) is not None


def text_of(value: Value) -> str:
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def last_segment(name: str) -> str:
    return name.rpartition("/")[2]


def format_path(path: Path) -> str:
    return ".".join(map(str, path))


def field_at(owner: Shape | Resource, path: str) -> Field | None:
    """The field at a dotted path that passes through objects only."""
    first, dot, rest = path.partition(".")
    field = next((candidate for candidate in owner.fields if candidate.name == first), None)
    return field_at(field, rest) if field and dot else field


def item_of(shape: Shape) -> Shape:
    return shape.item or TEXT_SHAPE


def shape_of(resource: Resource) -> Shape:
    return Shape(kind="object", fields=resource.fields, constraints=resource.constraints)


def overlay(bottom: Value, top: Values) -> Values:
    """Merges objects at every depth, with the top one winning."""
    merged = dict(as_object(bottom))
    for key, value in entries(top):
        merged[key] = overlay(merged.get(key), value) if isinstance(value, dict) else value
    return merged


def is_blank(value: Value) -> bool:
    """Zero at every depth, as state holds what the server lacks."""
    if isinstance(value, (dict, list)):
        return all(map(is_blank, value.values() if isinstance(value, dict) else value))
    return not value
