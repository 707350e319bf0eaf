"""Writes that answer 202, and what a reply's Location tells. Polling itself belongs to the caller."""

from __future__ import annotations

import re
from collections.abc import Sequence
from urllib.parse import unquote

from .answers import Head, error_message_in, following
from .convert import object_named
from .identity import id_name, path_of
from .progress import Progress
from .shaping import Request, Subject, request_for
from .spec import Method, Operation, Replies, Resource, Values
from .values import as_object, first_given, get_path, overlay, text_of

USUALLY_PENDING = "pending|queued|accepted|waiting|running|started|processing|in.?progress|not.?started"
USUALLY_SUCCEEDED = "succeeded|success|successful|done|complete|completed|finished"
USUALLY_FAILED = "failed|failure|error|errored|cancell?ed|aborted"
USUAL_RESULTS = ("resource", "resource_id", "resourceId", "resource_url", "resourceLocation")
USUAL_OPERATION = Operation(style="accepted")


def values_at(resource: Resource, url: str) -> Sequence[str] | None:
    """The values of the read's variables, if the URL is that of such a read."""
    parts = re.split(r"\{\{%?\w+\}\}", path_of(resource.read.url).removesuffix("/"))
    found = re.search(f"(?:^|/){'([^/]+)'.join(map(re.escape, parts))}/?$", path_of(url))
    return found.groups() if found else None


def object_at(resource: Resource, url: str) -> Values:
    """What a URL tells of the resource: its id, if the URL is that of one of its kind. A parent's URL holds none."""
    names = re.findall(r"\{\{%?(\w+)\}\}", resource.read.url)
    found = dict(zip(names, values_at(resource, url) or ())).get(id_name(resource))
    return object_named(resource, unquote(found)) if found else {}


def with_location(resource: Resource, reply: Values | None, head: Head) -> Values:
    """A write's reply, with the id that only its Location may tell."""
    return overlay(object_at(resource, head.header("location")), reply or {})


def is_accepted(request: Request, head: Head) -> bool:
    return head.status == 202 and not request.is_async and request.replies.plain


def poll_of(resource: Resource, subject: Subject, reply: Values, head: Head) -> Request | None:
    """The request that polls a 202. Without one, the reply is about the resource itself, and only reads can tell."""
    spec = resource.operation or USUAL_OPERATION
    if spec.url and (name := text_of(get_path(reply, spec.id_path))):
        return request_for(subject._replace(identity={**subject.identity, "op_id": name}), Method("GET", spec.url))
    link = head.header("operation-location") or head.header("location")
    if not link or values_at(resource, link) is not None:
        return None
    return following(request_for(subject, Method("GET", "")), head, link)


def accepted_progress(resource: Resource, operation: Values, head: Head) -> Progress | None:
    """Returns nothing if the operation has ended without saying how."""
    spec = resource.operation or USUAL_OPERATION
    usual = first_given(operation.get("status"), operation.get("state"))
    status = text_of(get_path(operation, spec.status_path) if spec.status_path else usual)

    def is_in(values: Sequence[str], pattern: str) -> bool:
        return status in values if values else re.fullmatch(pattern, status, re.IGNORECASE) is not None

    if is_in(spec.failed_values, USUALLY_FAILED):
        details = (text_of(get_path(operation, path)) for path in spec.detail_paths)
        parts = [status, error_message_in(resource.replies or Replies(), text_of(operation)), *details]
        return Progress("failed", f"the operation failed: {'; '.join(filter(None, parts))}")
    if head.status == 303 or is_in(spec.ready_values, USUALLY_SUCCEEDED):
        return Progress("succeeded")
    is_pending = head.status == 202 or is_in((), USUALLY_PENDING) or (spec.status_path and status)
    return Progress("pending") if is_pending else None


def accepted_result(resource: Resource, operation: Values, head: Head) -> Values:
    """What an operation tells of its resource. Its own id is never taken for the resource's."""
    own = (resource.operation or USUAL_OPERATION).result_path
    usual = ("result",) if isinstance(operation.get("result"), dict) else USUAL_RESULTS
    result = next(filter(None, (get_path(operation, path) for path in ((own,) if own else usual))), None)
    if result is None or isinstance(result, dict):
        return with_location(resource, as_object(result), head)
    text = text_of(result)
    return object_at(resource, text) if "/" in text else object_named(resource, text)
