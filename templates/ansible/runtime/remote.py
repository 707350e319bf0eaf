"""One resource on the server: reading it, writing to it and waiting for it."""

from __future__ import annotations

import time
from typing import Callable, TypeVar

from .client import Client
from .core.calls import Request, request_for
from .core.convert import decode, identity_from_object
from .core.equivalence import equivalent
from .core.identity import fill_name, fill_url
from .core.progress import generation_of, is_gone, operation_progress, readiness
from .core.spec import Failure, Identity, Resource, Values
from .core.values import as_object, field_at, first_given, get_path, text_of
from .errors import OperationFailure, RequestFailure
from .timing import retry_wait, scaled

Result = TypeVar("Result")

MOST_RESTARTS = 30
READS_AFTER_CREATE = 6


class Remote:
    def __init__(self, resource: Resource, client: Client, identity: Identity) -> None:
        self.resource = resource
        self.client = client
        self.identity = identity
        # The server accepted a write of ours, or may have.
        self.wrote = False
        # The generation that our last write made.
        self.generation = 0
        # The name of an operation that we started and have not seen end.
        self.operation = ""

    @property
    def is_identified(self) -> bool:
        return all(name in self.identity for name in self.resource.identity)

    @property
    def label(self) -> str:
        return fill_name(self.resource.id_format, self.identity) if self.is_identified else self.resource.name

    def decode(self, live: Values) -> Values:
        return decode(self.resource, live, self.identity)

    def read(self) -> Values | None:
        try:
            live = self.client.send(request_for(self.resource.read, self.identity), self.identity)
        except RequestFailure as failure:
            if failure.not_found:
                return None
            raise
        return None if is_gone(self.resource, live) else live

    def read_existing(self) -> Values:
        """A new resource may take a moment to show."""
        for attempt in range(1, READS_AFTER_CREATE + 1):
            live = self.read()
            if live is not None:
                return live
            if attempt < READS_AFTER_CREATE and not self.client.deadline.sleep(retry_wait(attempt)):
                break
        raise Failure(f"{self.label} was written, but the server does not have it")

    def listed(self) -> list[tuple[Identity, Values]]:
        items = self.client.items(self.resource.listing, self.identity) if self.resource.listing else ()
        # A dash stands for every location, so each item must tell its own.
        known = {name: value for name, value in self.identity.items() if value != "-"}
        return [
            ({**self.identity, **identity_from_object(self.resource, item, known)}, item)
            for item in items
            if not is_gone(self.resource, item)
        ]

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
            if (field := field_at(self.resource, path)) and not field.output and path not in self.resource.identity
        )

    def send(self, request: Request, repeatable: bool = True) -> Values:
        """Sends a request that changes something."""
        try:
            reply = self.client.send(request, self.identity, repeatable)
        except RequestFailure as failure:
            self.wrote |= failure.repeated or failure.in_doubt
            raise
        self.wrote = True
        return reply

    def write(self, request: Request, wait: bool, repeatable: bool = True) -> None:
        """Sends a request and, if asked to, waits for its operation."""
        reply = self.send(request, repeatable)
        if request.is_async:
            self.operation = text_of(reply.get("name"))
            operation = self.await_operation(reply) if wait else reply
            target: Values = {"name": operation.get("targetLink") or get_path(operation, "metadata.target")}
            reply = as_object(operation.get("response")) or target
        self.identity = identity_from_object(self.resource, reply, self.identity)
        if self.resource.ready:
            self.generation = generation_of(self.resource.ready, reply) or self.generation

    def timed_out(self, subject: str, detail: str = "") -> Failure:
        state = f" ({detail})" if detail else ""
        return Failure(f"Gave up waiting for {subject} after {self.client.deadline.seconds:g} seconds{state}")

    def await_operation(self, operation: Values) -> Values:
        spec = self.resource.operation
        if not spec:
            return operation
        polls = self.client.deadline.polls()
        # A reply without a name is no operation to wait for.
        while (progress := operation_progress(spec, operation)).state == "pending" and self.operation:
            if next(polls, "over") == "over":
                raise self.timed_out(f"operation {self.operation}")
            url = fill_url(spec.url, {**self.identity, "op_id": self.operation})
            operation = self.client.send(Request("GET", url), self.identity)
        self.operation = ""
        if progress.state == "failed":
            raise OperationFailure(f"{self.label}: {progress.detail}", operation)
        return operation

    def await_ready(self) -> Values:
        """Returns the resource as it then is."""
        if self.wrote:
            time.sleep(scaled(self.resource.settle_seconds))
        for _poll in self.client.deadline.polls():
            live = self.read_existing()
            progress = readiness(self.resource.ready, live, self.generation) if self.resource.ready else None
            if not progress or progress.state == "succeeded":
                return live
            if progress.state == "failed":
                raise Failure(f"{self.label} is not ready: {progress.detail}")
        raise self.timed_out(f"{self.label} to become ready", progress.detail if progress else "")

    def await_gone(self) -> None:
        if not any(self.read() is None for _poll in self.client.deadline.polls()):
            raise self.timed_out(f"{self.label} to go")
        self.operation = ""

    def restarting(self, read_and_write: Callable[[], Result]) -> Result:
        """Starts again from the read when someone else wrote first, or when a reply to our own write was lost."""
        for attempt in range(1, MOST_RESTARTS):
            try:
                return read_and_write()
            except RequestFailure as failure:
                is_echo = failure.repeated and failure.attempts_allowed(self.resource.retry_on) == 1
                if not (failure.is_conflict or is_echo) or not self.client.deadline.sleep(retry_wait(attempt)):
                    raise
        return read_and_write()
