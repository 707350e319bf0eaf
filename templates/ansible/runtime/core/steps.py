"""What the hooks after create and before delete may send."""

from __future__ import annotations

import json
import re

from .shaping import WHOLE_URL, Request, Subject, request_for
from .spec import Failure, Method, Values

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
# An empty or a dotted step would address something else, perhaps outside the endpoint.
FAULTS = re.compile(r"[#\\\x00- \x7f]|^([^?]*/)?(\.|%2[eE]){0,2}(/|:|\?|\Z)")


def step_request(subject: Subject, method: str, path: str, body: Values | None = None, wait: bool = False) -> Request:
    if method not in METHODS:
        raise Failure(f'"{method}" is none of {", ".join(METHODS)}')
    if body is not None and (method == "GET" or not isinstance(body, dict)):
        raise Failure("a body must be an object, and a GET has none")
    if wait and subject.resource and not subject.resource.operation:
        raise Failure(f"cannot wait, because the definition of {subject.resource.name} has no operations")
    sent = {} if body is None and method not in ("GET", "DELETE") else json.loads(json.dumps(body))
    request = request_for(subject, Method(verb=method, url=path, is_async=wait), sent)
    if FAULTS.search(WHOLE_URL.sub("", request.url)):
        raise Failure(f'"{request.url}" is not a plain path below the endpoint')
    return request
