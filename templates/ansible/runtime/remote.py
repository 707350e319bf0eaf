"""One resource on the server: reading it, writing to it and waiting for it."""

from __future__ import annotations

import itertools
from functools import partial
from typing import Callable

from .client import Client
from .core.accepted import accepted_progress, accepted_result, is_accepted, poll_of, with_location
from .core.convert import decode, identity_from_object, object_named
from .core.equivalence import equivalent
from .core.further_calls import calls_at
from .core.identity import fill_name, id_name
from .core.nesting import Parent, edit_of, find_item, holds_parent, parent_request
from .core.paging import Pager
from .core.progress import generation_of, health_of, is_gone, operation_progress
from .core.replies import holds_operation, holds_resource
from .core.retry_table import ATTEMPTS
from .core.shaping import Request, Subject, bodiless_request, request_for
from .core.spec import Failure, Identity, Method, Nesting, Resource, RetryRule, Value, Values
from .core.values import as_object, entry, field_at, first_given, get_path, overlay, text_of
from .errors import OperationFailure, RequestFailure

# An operation may not show at once.
NOT_YET_KNOWN = [RetryRule(404, attempts=ATTEMPTS.in_doubt)]


def resource_in(operation: Values) -> Values:
    """What an operation tells of its resource: the result, or else a link or a draft."""
    link = operation.get("targetLink") or get_path(operation, "metadata.target")
    return as_object(first_given(operation.get("response"), {"name": link} if link else operation.get("metadata")))


class Remote:
    def __init__(self, resource: Resource, client: Client, identity: Identity, values: Values | None = None) -> None:
        self.resource = resource
        self.client = client
        self.identity = identity
        # What is known of its fields, for the requests that name them.
        self.values = values or {}
        # The resource as last read.
        self.live: Values | None = None
        # The name of an operation that we started and have not seen end.
        self.operation = ""

    @property
    def subject(self) -> Subject:
        return Subject(self.resource, self.identity, self.values)

    @property
    def wrote(self) -> bool:
        return self.client.wrote

    @property
    def is_identified(self) -> bool:
        return all(name in self.identity for name in self.resource.identity)

    @property
    def label(self) -> str:
        return fill_name(self.resource.id_format, self.identity) if self.is_identified else f"a {self.resource.name}"

    def decode(self, live: Values) -> Values:
        return decode(self.resource, live, self.identity)

    def read(self) -> Values | None:
        resource, self.live = self.resource, None
        request = bodiless_request(self.subject, resource.read)
        try:
            if resource.nesting:
                live = find_item(resource, resource.nesting, self.subject, self.read_parent(resource.nesting))[1]
            else:
                live = self.client.read(request, self.identity, lambda reply: holds_resource(resource, reply))
            self.live = None if live is None or is_gone(resource, live) else live
        except RequestFailure as failure:
            if not failure.not_found:
                raise
        for call in calls_at("after read", self.subject, self.live) if self.live else ():
            self.live = {**as_object(self.live), **self.client.read(call, self.identity, lambda _reply: True)}
        return self.live

    def read_parent(self, nesting: Nesting) -> Parent:
        resource, identity, pager, pages = self.resource, self.identity, Pager(self.subject, nesting.listing), []
        while pager.request:
            request = parent_request(resource, pager.request)
            try:
                page = self.client.read(request, identity, partial(holds_parent, resource, nesting, identity))
            except RequestFailure as failure:
                if not (failure.not_found and pager.may_be_missing):
                    raise
                pager.end()
            else:
                pages.append(page)
                pager.take(page, self.client.head)
        return Parent(pages[0], pager.items)

    def write(self, request: Request, at_most_once: bool = False) -> Values | None:
        """Returns nothing if the server did not confirm the write."""
        if request.edit and (nesting := self.resource.nesting):
            return self.client.until_uncontested(lambda: self.edit_list(nesting, request))
        return self.client.write(request, self.identity, at_most_once)

    def edit_list(self, nesting: Nesting, request: Request) -> Values | None:
        """Returns nothing if the list is already as it should be, which a read then confirms."""
        parent = self.read_parent(nesting)
        index, live = find_item(self.resource, nesting, self.subject, parent)
        if (request.edit == "add") == (live is None):
            return self.write(edit_of(self.resource, nesting, request, parent, index))
        if request.edit == "replace":
            raise Failure(f"{self.label} no longer exists")
        if request.edit == "add" and not self.client.lost_a_write:
            raise Failure(f"Such a {self.resource.name} already exists, as {self.label}, so it is left alone")
        return None

    def read_until(self, attempts: int, awaited: str, test: Callable[[Values | None], bool]) -> bool:
        """Says whether one of so many reads passed the test."""
        for attempt in range(1, attempts):
            if test(self.read()):
                return True
            self.client.clock.back_off(attempt, f"for {self.label} {awaited}")
        return test(self.read())

    def listed(self) -> list[tuple[Identity, Values]]:
        listing = self.resource.listing
        named = self.client.items(Pager(self.subject, listing), self.identity) if listing else []
        items = [item for item in map(self.read_named, named) if item is not None]
        # A dash stands for every location, so each item must tell its own.
        known = {name: value for name, value in self.identity.items() if value != "-"}
        return [
            ({**self.identity, **identity_from_object(self.resource, item, known)}, item)
            for item in items
            if not is_gone(self.resource, item)
        ]

    def read_named(self, item: Value) -> Values | None:
        """An item of a list may be only a name."""
        if isinstance(item, dict) or not (name := text_of(item)):
            return as_object(item)
        live = Remote(self.resource, self.client, {**self.identity, id_name(self.resource): name}, self.values).read()
        return live and overlay(object_named(self.resource, name), live)

    def can_find(self, config: Values) -> bool:
        return self.is_identified or bool(
            self.resource.listing and any(get_path(config, path) is not None for path in self.resource.find_by)
        )

    def find(self, config: Values) -> Values | None:
        """Reads the resource by its id or, where the server assigns that and none is given, by its other fields."""
        if not self.is_identified and self.can_find(config):
            found = [identity for identity, item in self.listed() if self.matches(config, item, identity)]
            if len(found) > 1:
                paths = ", ".join(fill_name(self.resource.id_format, identity) for identity in found)
                raise Failure(f"Several resources match, so give the id of one: {paths}")
            self.identity = found[0] if found else self.identity
        return self.read() if self.is_identified else None

    def matches(self, config: Values, item: Values, identity: Identity) -> bool:
        held = decode(self.resource, item, identity)
        return all(
            equivalent(field, first_given(get_path(config, path), field.default_value), get_path(held, path))
            for path in self.resource.find_by
            if (field := field_at(self.resource, path))
            and not (field.output or field.url_only or path in self.resource.identity)
        )

    def finish(
        self,
        request: Request,
        reply: Values | None,
        wait: bool,
        learn: Callable[[Values], None] = lambda _written: None,
    ) -> Values | None:
        """Waits for the operation, if the reply is one, and returns what it tells of the resource.

        Returns nothing if the server never said that the write succeeded, or without waiting, that it began.
        """
        spec = self.resource.operation
        if is_accepted(request, self.client.head):
            return self.finish_accepted(reply or {}, wait, learn)
        if not (request.is_async and spec):
            learn(with_location(self.resource, reply, self.client.head))
            return reply
        name, operation, rounds = text_of(entry(reply, "name")), reply, itertools.count(1)
        while operation is not None:
            learn(resource_in(operation))
            progress = operation_progress(spec, operation)
            self.operation = name if progress.state == "pending" else ""
            if progress.state == "failed":
                raise OperationFailure(f"{self.label}: {progress.detail}", operation)
            if progress.state == "succeeded" or (name and not wait):
                return resource_in(operation)
            if not name:
                break
            self.client.clock.poll(next(rounds), f"for operation {name}")
            poll = request_for(
                self.subject._replace(identity={**self.identity, "op_id": name}), Method("GET", spec.url)
            )
            try:
                operation = self.client.read(poll, self.identity, holds_operation, NOT_YET_KNOWN)
            except RequestFailure as failure:
                if not failure.not_found:
                    raise
                self.operation, operation = "", None
        return None

    def finish_accepted(self, operation: Values, wait: bool, learn: Callable[[Values], None]) -> Values | None:
        resource, client, rounds = self.resource, self.client, itertools.count(1)
        if not (poll := poll_of(resource, self.subject, operation, client.head)):
            learn((accepted_result if resource.operation else with_location)(resource, operation, client.head))
            return None if wait else {}
        while True:
            learn(result := accepted_result(resource, operation, client.head))
            if not (progress := accepted_progress(resource, operation, client.head)):
                self.operation = ""
                return None
            self.operation = poll.url if progress.state == "pending" else ""
            if progress.state == "failed":
                raise OperationFailure(f"{self.label}: {progress.detail}", {})
            if progress.state == "succeeded" or not wait:
                return result
            client.clock.poll(next(rounds), f"for the operation at {poll.url}")
            try:
                operation = client.read(poll, self.identity, lambda _reply: True, NOT_YET_KNOWN)
            except RequestFailure as failure:
                if not (failure.not_found or failure.status == 303):
                    raise
                operation = {}

    def after_write(self, written: Values | None) -> Values:
        """Returns the resource once it shows a write and is ready."""
        self.client.clock.settle(self.resource.settle_seconds)
        return self.when_ready(self.read_written(), written)

    def when_ready(self, live: Values, written: Values | None = None) -> Values:
        generation, rounds = generation_of(self.resource.ready, written or {}), itertools.count(1)
        while (progress := health_of(self.resource, live, generation)).state == "pending":
            self.client.clock.poll(next(rounds), f"for {progress.detail}")
            live = self.read_written()
        if progress.state == "failed":
            raise Failure(f"{self.label} did not become ready: {progress.detail}")
        return live

    def read_written(self) -> Values:
        self.read_until(ATTEMPTS.not_yet_shown, "to appear", bool)
        if self.live is None:
            raise Failure(f"The server accepted the write, but {self.label} does not appear")
        return self.live
