"""Reads a spec as the vectors and the transcripts give it."""

import re
from dataclasses import fields

from runtime.core import cel
from runtime.core import spec as types

RENAMED = {"async": "is_async", "list": "listing", "assert": "assertion"}


def compiled(value):
    """Puts the code of each expression in its place. See test/support/expressions.ts."""
    if isinstance(value, list):
        return [compiled(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "compiledPython" in value:
        return eval(value["compiledPython"], {"cel": cel})
    return {key: compiled(item) for key, item in value.items()}


def build(record, data):
    """Makes a dataclass from its JSON form, and fails on a key that it lacks."""
    annotations = {field.name: field.type for field in fields(record)}
    arguments = {}
    for key, value in compiled(data).items():
        name = RENAMED.get(key, re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", key))
        inner = getattr(types, re.sub(r"^Sequence\[|\]$| \| None$", "", annotations[name]), None)
        if hasattr(inner, "__dataclass_fields__"):
            value = [build(inner, item) for item in value] if isinstance(value, list) else build(inner, value)
        arguments[name] = value
    return record(**arguments)
