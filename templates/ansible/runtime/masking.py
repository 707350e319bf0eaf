"""Finds the values of sensitive fields, and keeps them out of results, diffs and messages."""

from __future__ import annotations

import json
import re
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from copy import deepcopy
from typing import Any, Callable
from urllib.parse import quote

from ansible.module_utils.common.validation import check_type_dict

from .core.computed import is_converted
from .core.convert import api_path_of, read_path_of
from .core.equivalence import parse_json
from .core.spec import Field, Shape, Value, Values
from .core.values import as_object, get_path, text_of
from .options import option_of

MASK = "********"
# Cutting out anything shorter would garble a message.
SHORTEST_CUT = 4

# The dotted paths at which an object may hold a field.
Spelling = Callable[[Field], Iterable[str]]
# A list or a dictionary, and an index or a key of it.
Place = tuple[Any, Any]


def as_option(field: Field) -> list[str]:
    return [option_of(field)]


def as_in_api(field: Field) -> set[str]:
    return {api_path_of(field), read_path_of(field)}


def holds_secrets(shape: Shape) -> bool:
    inner = [shape.item] if shape.item else shape.fields
    return (isinstance(shape, Field) and shape.sensitive) or any(map(holds_secrets, inner))


def is_secret_as_a_whole(shape: Shape, spelling: Spelling) -> bool:
    """Only a hook or an expression knows where in its field the API keeps each part."""
    return isinstance(shape, Field) and (shape.sensitive or (spelling is as_in_api and is_converted(shape)))


def secret_places(shape: Shape, owner: Any, key: Any, spelling: Spelling) -> Iterator[Place]:
    value = owner[key]
    if value is None or not holds_secrets(shape):
        return
    if is_secret_as_a_whole(shape, spelling) or not isinstance(value, (dict, list)):
        yield owner, key
        # Ansible takes text for a dictionary, and then prints the dictionary.
        with suppress(TypeError):
            if isinstance(value, str) and shape.kind in ("object", "map", "list"):
                yield from secret_places(shape, [check_type_dict(value)], 0, spelling)
    elif isinstance(value, list) or shape.item:
        for inner in range(len(value)) if isinstance(value, list) else value:
            yield from secret_places(shape.item or shape, value, inner, spelling)
    else:
        for field in shape.fields:
            for path in spelling(field):
                above, _dot, last = re.sub(r"\[[^\]]*\]$", "", path).rpartition(".")
                if last in (parent := as_object(get_path(value, above))):
                    yield from secret_places(field, parent, last, spelling)


def secrets_in(shape: Shape, value: Value, spelling: Spelling) -> list[Value]:
    return [owner[key] for owner, key in secret_places(shape, [value], 0, spelling)]


def masked(shape: Shape, value: Value, spelling: Spelling, mask: Callable[[Value], str] = lambda _: MASK) -> Values:
    copy = [deepcopy(value)]
    for owner, key in list(secret_places(shape, copy, 0, spelling)):
        owner[key] = mask(owner[key])
    return as_object(copy[0])


def masked_diff(shape: Shape, diff: Values) -> Values:
    """Two masks would look alike, so a secret that was not there before is marked."""
    old = secrets_in(shape, diff["before"], as_option)
    return {
        "before": masked(shape, diff["before"], as_option),
        "after": masked(shape, diff["after"], as_option, lambda secret: MASK if secret in old else f"{MASK} (new)"),
    }


def texts_in(value: Value) -> Iterator[str]:
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from texts_in(item)
    elif value and not isinstance(value, bool):
        yield text_of(value)


def escapings_of(text: str) -> set[str]:
    """How JSON and Python write it between quotes."""
    return {text, *(each[1:-1] for each in (json.dumps(text), json.dumps(text, ensure_ascii=False), repr(text)))}


def quotations_of(secret: str) -> set[str]:
    """What a message may hold of a secret: all of it, one line, or one value of its JSON, as it is or encoded."""
    parts = {secret, *map(str.strip, secret.splitlines()), *texts_in(parse_json(secret)[1])}
    return {
        form
        for part in parts
        if len(part) >= SHORTEST_CUT
        for form in (*escapings_of(part), quote(part, safe=""), b64encode(part.encode()).decode())
    }


def cut_out(secrets: list[Value], message: str) -> str:
    forms = sorted({form for text in texts_in(secrets) for form in quotations_of(text)}, key=len, reverse=True)
    return re.sub("|".join(map(re.escape, forms)), MASK, message) if forms else message
