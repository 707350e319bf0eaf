"""Spellings that stand for the same value."""

from __future__ import annotations

import json
import math
import re
from datetime import datetime
from typing import Callable

from .addresses import same_address, same_range
from .names import same_name, same_project
from .spec import Identity, Shape, Value
from .values import as_number_of, deep_equal, first_given, last_segment, text_of, zero_of

Comparison = Callable[[str, str], bool]

DECIMAL_UNITS = {"": 1, "n": 1e-9, "u": 1e-6, "m": 1e-3, "k": 1e3, "K": 1e3, "M": 1e6, "G": 1e9, "T": 1e12}
QUANTITY_UNITS = {**DECIMAL_UNITS, "Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}


def quantity(text: str) -> float | None:
    match = re.fullmatch(r"(\d+\.?\d*|\.\d+)([numkKMGT]|[KMGT]i|)", text, re.ASCII)
    return float(match[1]) * QUANTITY_UNITS[match[2]] if match else None


def duration_seconds(text: str) -> float | None:
    return float(text[:-1]) if re.fullmatch(r"-?\d+(\.\d{1,9})?s", text, re.ASCII) else None


def time_milliseconds(text: str) -> float | None:
    match = re.fullmatch(r"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(?:\.(\d+))?(Z|[+-]\d\d:\d\d)", text, re.ASCII)
    if not match:
        return None
    try:
        seconds = datetime.fromisoformat(match[1] + match[3].replace("Z", "+00:00")).timestamp()
    except ValueError:
        return None
    return seconds * 1000 + int((match[2] or "").ljust(3, "0")[:3])


def finite(text: str) -> float:
    if not math.isfinite(float(text)):
        raise ValueError(f"{text} is not a finite number")
    return float(text)


def nests_beyond(value: Value, levels: int) -> bool:
    if not isinstance(value, (dict, list)):
        return False
    items = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(nests_beyond(item, levels - 1) for item in items)


def parse_json(text: str) -> tuple[bool, Value]:
    """Whether the text is JSON, and its value."""
    try:
        value = json.loads(text, parse_float=finite, parse_constant=finite)
    except (ValueError, RecursionError):
        return False, None
    # Values are walked by recursion, so every runtime refuses those with more levels.
    return (False, None) if nests_beyond(value, 200) else (True, value)


def version_parts(text: str) -> list[int] | None:
    """The numbers of a version: 1.22.8-gke.200 gives 1, 22, 8, 200. An alias such as "latest" has none."""
    return [int(part) for part in re.findall("[0-9]+", text)] if re.match("v?[0-9]", text) else None


def compare_versions(version: list[int], limit: list[int]) -> int:
    """Compares on as many parts as the limit has."""
    return next((own - part for own, part in zip(version + [0] * len(limit), limit) if own != part), 0)


def same_json(a: str, b: str) -> bool:
    (first_parses, first), (second_parses, second) = parse_json(a), parse_json(b)
    return first_parses and second_parses and deep_equal(first, second)


def reaches_version(wanted: str, held: str) -> bool:
    minimum, version = version_parts(wanted), version_parts(held)
    return minimum is None or (version is not None and compare_versions(version, minimum) >= 0)


def same_number(parse: Callable[[str], float | None], tolerance: float = 0) -> Comparison:
    def compare(a: str, b: str) -> bool:
        first, second = parse(a), parse(b)
        return first is not None and second is not None and abs(first - second) <= tolerance * abs(first)

    return compare


def same_after(normalise: Callable[[str], str]) -> Comparison:
    return lambda a, b: normalise(a) == normalise(b)


COMPARISONS: dict[str, Comparison] = {
    "base64": same_after(lambda text: re.sub(r"[=\s]", "", text).replace("-", "+").replace("_", "/")),
    "case": same_after(str.lower),
    "duration": same_number(duration_seconds),
    "ip_address": same_address,
    "ip_range": same_range,
    "json": same_json,
    "last_segment": same_after(last_segment),
    "minimum_version": reaches_version,
    "project": same_project,
    "quantity": same_number(quantity, 1e-12),
    "time": same_number(time_milliseconds),
    "trailing_slash": same_after(lambda text: text.removesuffix("/")),
}


def equivalent(shape: Shape, wanted: Value, held: Value, identity: Identity | None = None) -> bool:
    """Whether the server, holding one scalar, has the one that the user wants. Absent counts as zero.

    The identity says where a partial name lies. Without one, it may lie anywhere.
    """
    a, b = (as_number_of(shape, first_given(value, zero_of(shape))) for value in (wanted, held))
    readings = shape.reads_back_as or {}
    forms = [*readings.get(text_of(a), ()), *(form.replace("*", text_of(a), 1) for form in readings.get("*", ()))]
    if deep_equal(a, b) or text_of(b) in forms:
        return True
    if not isinstance(a, str) or not isinstance(b, str) or not shape.compare:
        return False
    if shape.compare == "duration":
        return COMPARISONS["duration"](a or "0s", b or "0s")
    if shape.kind == "json":
        return same_json(a or "null", b or "null")
    if a == "" or b == "":
        return False
    return same_name(shape, a, b, identity) if shape.compare == "name" else COMPARISONS[shape.compare](a, b)
