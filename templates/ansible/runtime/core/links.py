"""Links to other resources, of which users may write any end."""

from __future__ import annotations

import re

from .identity import fill_name, variables_of
from .names import without_host
from .spec import Identity

SCOPES = ("global", "regions", "zones")


def complete_link(pattern: str, written: str, identity: Identity) -> str:
    """Puts in front of a path the part of the pattern that comes before its first segment."""
    path = written if pattern.startswith("https://") else without_host(written)
    if re.match("(https?:)?//", path):
        return path
    first, start = path.partition("/")[0], ""
    for segment in pattern.split("/"):
        if segment == first or (segment in SCOPES and first in SCOPES):
            return fill_name(start, identity) + path
        start += f"{segment}/"
    last = ["", *variables_of(pattern)][-1]
    return fill_name(pattern, {**identity, last: path}) if pattern.endswith("{{%" + last + "}}") else path
