"""Names of other resources, which may be written whole or in part."""

from __future__ import annotations

import re
from typing import NamedTuple

from .spec import Identity, Shape
from .values import last_segment


class Part(NamedTuple):
    in_path: str
    # The URL variables that hold it.
    variables: tuple[str, ...]

    def within(self, path: str) -> str:
        match = re.search(self.in_path, path)
        return match[1] if match else ""

    def of(self, name: str, shape: Shape, identity: Identity) -> str:
        """The part that a name states, else its pattern's, else the resource's own."""
        pattern = re.sub(r"\{\{%?(\w+)\}\}", lambda variable: identity.get(variable[1], ""), shape.name_pattern)
        candidates = [
            self.within(name),
            self.within(pattern),
            *(last_segment(identity.get(key, "")) for key in self.variables),
            *(self.within(identity[key]) for key in sorted(identity)),
        ]
        return next(filter(None, candidates), "")


PROJECT = Part("(?:^|/)projects/([^/]+)", ("project",))
LOCATION = Part("(?:^|/)(?:locations|regions|zones)/([^/]+)", ("location", "region", "zone"))


def without_host(name: str) -> str:
    return re.sub(r"^(https?:)?//.*?/(?=(projects|organizations|folders)/)", "", name)


def same_project(a: str, b: str) -> bool:
    # A client cannot tell which id a project number stands for, so a number matches any id.
    first, second = last_segment(a), last_segment(b)
    return first == second or first.isdigit() != second.isdigit()


def locations_overlap(a: str, b: str) -> bool:
    first, second = f"{a.lower()}-", f"{b.lower()}-"
    return bool({a, b} & {"", "-", "global"}) or first.startswith(second) or second.startswith(first)


def same_name(shape: Shape, wanted: str, held: str, identity: Identity | None) -> bool:
    """The shorter name must be the tail of the longer.

    With an identity, what it leaves out must also be the resource's own project and location.
    """
    first, second = without_host(wanted).split("/"), without_host(held).split("/")
    short, long = sorted((first, second), key=len)
    start = len(long) - len(short)
    is_tail = all(
        segment == other or (collection == "projects" and same_project(segment, other))
        for segment, other, collection in zip(short, long[start:], ["", *long][start:])
    )
    # An email address is unique without a project.
    if not is_tail or identity is None or "@" in short[-1]:
        return is_tail
    omitted = "/".join(long[:start])
    project, own = PROJECT.within(omitted), PROJECT.of("", shape, identity)
    # A server may add the project's number, but one that the user adds could be any project's.
    is_own = not own or project in ("", "-", own) or (long is second and same_project(project, own))
    return is_own and locations_overlap(LOCATION.within(omitted), LOCATION.of("", shape, identity))
