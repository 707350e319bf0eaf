"""Creates a resource. Whatever fails, what we made is named, and what others made is left alone."""

from __future__ import annotations

import itertools
from contextlib import suppress

from .core.calls import create_request, requests_after_create
from .core.convert import identity_from_object
from .core.identity import fill_name
from .core.replies import is_as_created
from .core.retry_table import ATTEMPTS
from .core.shaping import Request
from .core.spec import Failure, Values
from .errors import OperationFailure, RequestFailure
from .remote import Remote
from .step_hooks import WILL_NOT_RUN
from .writes import write_until_done


def advising(failure: Failure, advice: str) -> Failure:
    """The same failure, with what the user should know or do after it."""
    failure.args = (f"{failure}\n{advice}",)
    return failure


class Creation:
    def __init__(self, remote: Remote, config: Values, desired: Values) -> None:
        self.remote = remote
        self.config = config
        self.desired = desired
        self.given = remote.identity
        # Then "accepted", when the server may yet find the name taken; and at last "ours" or "theirs".
        self.stage = "sent"

    def run(self, wait: bool) -> Values:
        remote, resource = self.remote, self.remote.resource
        has_more = any("after create" in call.moments for call in resource.calls) or any(
            field.update_only or (field.toggle and (wait or self.desired[field.name] or field.default_value))
            for field in resource.fields
            if field.name in self.desired
        )
        try:
            written = self.submit(wait or has_more)
            if remote.operation and not (wait or has_more):
                return remote.find(self.config) or {}
            if not remote.is_identified:
                self.find_in_list(Failure("The server's reply does not name the new resource"))
            live = remote.after_write(written) if wait or has_more else remote.read()
            if live is not None and self.stage == "accepted" and not self.is_as_created(live):
                raise self.theirs(Failure("The server did not confirm the create"))
            self.stage = "ours"
            return write_until_done(remote, self.requests_left, live, wait) if has_more and live else live or {}
        except Failure as failure:
            raise self.with_what_is_left(failure) from None

    def submit(self, wait: bool) -> Values | None:
        remote, client = self.remote, self.remote.client
        request = create_request(remote.resource, self.desired, self.given)
        is_named = remote.is_identified
        attempts = itertools.count(1)
        while True:
            try:
                reply = remote.write(request, at_most_once=not is_named)
                self.stage = "accepted"
                written = remote.finish(request, reply, wait, self.learn)
            except Failure as failure:
                is_taken = self.finds_name_taken(failure)
                if is_taken:
                    self.stage, remote.identity = "sent", self.given
                if self.stage == "accepted" or not (client.lost_a_write or (is_taken and is_named)):
                    raise
                if not is_named:
                    self.find_in_list(failure)
                if not is_named or self.find_by_name(failure, 1 if is_taken else ATTEMPTS.in_doubt):
                    return None
                # A name that nothing seems to have may belong to a resource that is still being cleared away.
                if not is_taken or (attempt := next(attempts)) >= ATTEMPTS.not_yet_shown:
                    raise
                client.clock.back_off(attempt, f"to retry after: {failure}")
            else:
                if written is not None:
                    self.stage = "ours"
                return written

    def finds_name_taken(self, failure: Failure) -> bool:
        """A 409 to a poll says nothing of the name."""
        if isinstance(failure, RequestFailure):
            return failure.is_taken and self.stage == "sent"
        return isinstance(failure, OperationFailure) and failure.is_taken

    def learn(self, written: Values) -> None:
        identity = identity_from_object(self.remote.resource, written, self.given)
        if all(identity.get(name) for name in self.remote.resource.identity):
            self.remote.identity = identity

    def find_by_name(self, failure: Failure, attempts: int) -> bool:
        """Says whether a lost attempt made the resource, and raises if someone else did."""
        remote = self.remote
        try:
            with remote.client.aftermath():
                remote.read_until(attempts, "to appear", bool)
        except Failure:
            raise failure from None
        if remote.live is None:
            return False
        if not (remote.client.lost_a_write and self.is_as_created(remote.live)):
            raise self.theirs(failure)
        self.stage = "ours"
        return True

    def find_in_list(self, failure: Failure) -> None:
        remote, resource = self.remote, self.remote.resource
        self.stage = "accepted"
        alike = []
        with suppress(Failure), remote.client.aftermath():
            alike = [found for found, live in remote.listed() if is_as_created(resource, self.config, live, found)]
        if not alike:
            raise failure
        if len(alike) > 1:
            ids = ", ".join(fill_name(resource.id_format, identity) for identity in alike)
            raise advising(failure, f"These look like it: {ids}.")
        self.stage, remote.identity = "ours", alike[0]

    def is_as_created(self, live: Values) -> bool:
        return is_as_created(self.remote.resource, self.config, live, self.remote.identity)

    def requests_left(self, live: Values) -> list[Request]:
        return requests_after_create(self.remote.resource, self.desired, live, self.remote.identity)

    def theirs(self, failure: Failure) -> Failure:
        might_be_ours = self.remote.client.lost_a_write or self.stage == "accepted"
        why = " and differs from what this create would have made" if might_be_ours else ""
        self.stage, self.remote.client.wrote = "theirs", might_be_ours
        remedy = "If it is the resource that you mean, run the task again; otherwise choose another name."
        return advising(failure, f"{self.remote.label} already exists{why}, so it is left alone. {remedy}")

    def with_what_is_left(self, failure: Failure) -> Failure:
        """With no state to record it in, what the create may have left is named."""
        remote = self.remote
        if self.stage == "theirs" or (self.stage == "sent" and not remote.client.lost_a_write):
            return failure
        note = f"Note that {remote.label} may have been created all the same."
        return advising(failure, f"{note} {WILL_NOT_RUN}" if remote.resource.post_create else note)
