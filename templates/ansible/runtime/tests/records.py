"""Reads a spec as the vectors and the transcripts give it."""

import re
from dataclasses import fields

from runtime.core import spec as types

RENAMED = {"async": "is_async", "list": "listing", "not": "negated"}


def build(record, data):
    """Makes a dataclass from its JSON form, and fails on a key that it lacks."""
    annotations = {field.name: field.type for field in fields(record)}
    arguments = {}
    for key, value in data.items():
        name = RENAMED.get(key, re.sub("[A-Z]", lambda letter: f"_{letter[0].lower()}", key))
        name = "is_set" if (record, name) == (types.Condition, "set") else name
        inner = getattr(types, re.sub(r"^Sequence\[|\]$| \| None$", "", annotations[name]), None)
        if hasattr(inner, "__dataclass_fields__"):
            value = [build(inner, item) for item in value] if isinstance(value, list) else build(inner, value)
        arguments[name] = value
    return record(**arguments)
