"""Changing and deleting a resource that exists."""

from __future__ import annotations

from contextlib import suppress
from typing import Callable

from .core.calls import general_changes, rewrite_requests, with_token
from .core.progress import health_of
from .core.reconcile import Reconciliation
from .core.retry_table import ATTEMPTS
from .core.shaping import Request, bodiless_request
from .core.spec import Failure, Method, Values
from .errors import OperationFailure, RequestFailure
from .remote import Remote


def mending_requests(remote: Remote, plan: Reconciliation, live: Values) -> list[Request]:
    """A resource that has failed is written again although nothing in it differs."""
    resource = remote.resource
    if remote.wrote or health_of(resource, live).state != "failed" or general_changes(resource, plan.changes):
        return []
    return rewrite_requests(resource, plan.desired, live, remote.identity)


def write_until_done(
    remote: Remote, requests_for: Callable[[Values], list[Request]], already_read: Values, wait: bool
) -> Values:
    """Sends what is asked for, and asks again whenever the resource may have changed since it was read."""
    reads = [already_read]

    def write(request: Request, left: int) -> Values | None:
        # Only the last write may go unawaited, since a server refuses one while another is under way.
        awaits = wait or left > 1
        written = remote.finish(request, remote.write(request), awaits)
        if written is None and not remote.read_until(
            ATTEMPTS.not_yet_shown,
            "to show the change",
            lambda seen: seen is not None and len(requests_for(seen)) < left,
        ):
            raise Failure(f"The server did not confirm the change, and {remote.label} does not show it")
        return remote.after_write(written) if awaits else remote.read()

    def read_and_write() -> Values:
        live = reads.pop() if reads else remote.read()
        if live is None:
            raise Failure(f"{remote.label} no longer exists. Run the task again to create it")
        requests = requests_for(live)
        for index, request in enumerate(requests):
            live = write(with_token(request, live), len(requests) - index) or live
        # A write whose reply was lost looks like a conflict, and then like nothing to do.
        return remote.when_ready(live) if wait else live

    return remote.client.until_uncontested(read_and_write)


def remove(remote: Remote, method: Method, wait: bool) -> None:
    """Ends only once the server has said, or shown, that the resource is gone."""
    request = bodiless_request(remote.subject, method)

    def goes_within(attempts: int) -> bool:
        return remote.read_until(attempts, "to go", lambda live: live is None)

    try:
        is_confirmed = remote.finish(request, remote.write(request), wait) is not None
    except Failure as failure:
        if isinstance(failure, RequestFailure) and failure.not_found:
            return
        if remote.client.lost_a_write or (isinstance(failure, OperationFailure) and failure.found_nothing):
            with suppress(Failure):
                if goes_within(ATTEMPTS.in_doubt):
                    return
        raise
    # What takes time to become ready takes time to go, and holds its name until then.
    if not is_confirmed or (wait and remote.resource.ready and not request.is_async):
        try:
            if not goes_within(ATTEMPTS.not_yet_shown):
                raise Failure(f"{remote.label} still exists after its delete")
        except RequestFailure as failure:
            # The permission to read it may have gone with it.
            if not (is_confirmed and failure.status == 403):
                raise
    if wait:
        remote.client.clock.settle(remote.resource.settle_seconds)
