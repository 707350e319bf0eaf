"""Sends requests to one endpoint, with bounded retries."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ssl import SSLCertVerificationError
from typing import Callable, TypeVar

from .access import Access, TokenUnavailable
from .core.answers import Head, is_plain, plain_reply
from .core.equivalence import parse_json
from .core.identity import fill_endpoint
from .core.paging import Pager
from .core.retry_table import ATTEMPTS, SECONDS
from .core.shaping import Request
from .core.spec import Failure, Identity, RetryRule, Value, Values
from .core.values import as_object
from .errors import ApiError, RequestFailure, bad_reply
from .timing import Clock

try:
    import requests
    from urllib3.exceptions import ConnectTimeoutError
except ImportError as cause:
    REQUESTS_IMPORT_ERROR = str(cause)
else:
    REQUESTS_IMPORT_ERROR = ""

LONGEST_REQUEST_SECONDS = 120

Result = TypeVar("Result")
# Tells a reply that holds what a read asked for. A write has none.
Holds = Callable[[Values], bool]


def causes_of(failure: BaseException | None) -> Iterator[BaseException]:
    while failure:
        yield failure
        failure = failure.__cause__ or failure.__context__


def no_reply(call: str, failure: Exception) -> RequestFailure:
    causes = list(causes_of(failure))
    # In urllib3 a refused connection and an unknown host are kinds of ConnectTimeoutError too.
    never_connected = any(isinstance(each, ConnectTimeoutError) for each in causes) or isinstance(
        failure, (requests.exceptions.ProxyError, requests.exceptions.SSLError, ValueError)
    )
    proxy = " through the proxy" if isinstance(failure, requests.exceptions.ProxyError) else ""
    attempts = ATTEMPTS.unreachable if never_connected else ATTEMPTS.no_reply
    if any(isinstance(each, SSLCertVerificationError) for each in causes):
        attempts = 1
    return RequestFailure(f"{call} got no reply{proxy}: {causes[-1]}", attempts, not never_connected)


class Client:
    def __init__(
        self,
        access: Access,
        clock: Clock,
        user_agent: str,
        retry_on: Sequence[RetryRule] = (),
        base_url: str = "",
    ) -> None:
        endpoint = access.endpoint
        if not re.match(r"https?://[^/\s]", endpoint):
            raise Failure(f'The endpoint "{endpoint}" must be a URL that starts with https:// or http://')
        self.endpoint = endpoint.removesuffix("/") + "/"
        # The API's own, whatever the endpoint.
        self.base_url = base_url or self.endpoint
        self.access = access
        self.clock = clock
        self.retry_on = retry_on
        # The server took a write of ours, or may have.
        self.wrote = False
        # The server may have acted on an attempt at a write that failed.
        self.lost_a_write = False
        # That of the last reply.
        self.head = Head(0, "", {})
        self.session = requests.Session()
        self.session.headers.update({"User-Agent": user_agent, "Accept": "application/json"})
        # Without an auth of its own, a session would replace the token with a password from .netrc.
        self.session.auth = lambda request: request

    @contextmanager
    def aftermath(self) -> Iterator[None]:
        """A short step that the current one's time limit does not end."""
        clock, self.clock = self.clock, Clock(SECONDS.aftermath)
        try:
            yield
        finally:
            self.clock = clock

    def read(self, request: Request, identity: Identity, holds: Holds, retry_on: Sequence[RetryRule] = ()) -> Values:
        return as_object(self.exchange(request, identity, holds, retry_on))

    def write(self, request: Request, identity: Identity, at_most_once: bool = False) -> Values | None:
        """Returns nothing if the reply claims success and has no body, which a proxy can send too."""
        reply = self.exchange(request, identity, None, (), at_most_once)
        self.wrote = True
        return reply

    def post_form(self, request: Request, form: str) -> tuple[int, str]:
        try:
            reply = self.session.post(
                request.url, form, headers=request.headers, timeout=LONGEST_REQUEST_SECONDS, allow_redirects=False
            )
        except requests.RequestException as cause:
            failure = no_reply(f"cannot get an access token: {request.url}", cause)
            raise (TokenUnavailable if failure.attempts > 1 else Failure)(str(failure)) from None
        return reply.status_code, reply.content.decode("utf-8", "replace")

    def signed(self, request: Request, renew: bool) -> Request:
        try:
            return self.access.sign(request, renew, self.post_form)
        except TokenUnavailable as failure:
            raise RequestFailure(str(failure), ATTEMPTS.unreachable, may_have_arrived=False) from None

    def attempt(self, request: Request, holds: Holds | None, retry_on: Sequence[RetryRule]) -> Values | None:
        call = f"{request.verb} {request.url}"
        # A write in flight is left to finish, or nobody would know whether it arrived.
        patience = max(self.clock.remaining(), SECONDS.shortest_request) if holds else LONGEST_REQUEST_SECONDS
        try:
            reply = self.session.request(
                request.verb,
                request.address,
                json=request.body,
                headers=request.headers,
                timeout=min(patience, LONGEST_REQUEST_SECONDS),
                allow_redirects=False,
            )
        except requests.RequestException as failure:
            raise no_reply(call, failure) from None
        text = "{}" if reply.status_code == 204 else reply.content.decode("utf-8", "replace").strip()
        self.head = Head(reply.status_code, request.url, reply.headers)
        if reply.status_code >= 300:
            retry_after = reply.headers.get("Retry-After", "")
            raise ApiError(call, reply.status_code, text, retry_after, [*retry_on, *self.retry_on], request.replies)
        if not holds and is_plain(request, text):
            return plain_reply(request, reply.status_code, text)
        if not text and not holds:
            return None
        is_json, body = parse_json(text or ("{}" if reply.status_code == 202 else ""))
        if not is_json or list(as_object(body)) == ["error"]:
            raise bad_reply(call)
        try:
            body = request.reshape(body) if request.reshape and reply.status_code != 204 else body
        except Failure as failure:
            # The server took the write, so it is not sent again: a read tells what came of it.
            if not holds:
                return None
            raise bad_reply(call, str(failure)) from None
        if not isinstance(body, dict) or (holds and not holds(body)):
            raise bad_reply(call)
        return body

    def exchange(
        self,
        request: Request,
        identity: Identity,
        holds: Holds | None,
        retry_on: Sequence[RetryRule],
        at_most_once: bool = False,
    ) -> Values | None:
        request = request.below(fill_endpoint(self.endpoint, identity), fill_endpoint(self.base_url, identity))
        # Failures count against their own limit, so that one 503 does not end a long wait for something else.
        failures: Counter[int] = Counter()
        lost = renewed = renew = False
        attempts = itertools.count(1)
        while True:
            sent = request
            try:
                sent = self.signed(request, renew)
                return self.attempt(sent, holds, retry_on)
            except RequestFailure as failure:
                advice = self.access.advice if failure.status in (401, 403) else ""
                failure.args = (f"{sent.without_secrets(str(failure))}\n{advice}".strip(),)
                failure.follows_lost_attempt = lost
                lost |= failure.may_have_arrived and not holds
                if lost:
                    self.wrote = self.lost_a_write = True
                renew = failure.status == 401 and not renewed and self.access.renews
                if renew:
                    renewed = True
                    continue
                failures[failure.attempts] += 1
                if failures[failure.attempts] == failure.attempts or (lost and at_most_once):
                    raise
                self.clock.before_retry(next(attempts), failure)

    def until_uncontested(self, read_and_write: Callable[[], Result]) -> Result:
        """Starts again from the read whenever someone else, or a lost attempt of ours, wrote first."""
        for attempt in range(1, ATTEMPTS.conflict):
            try:
                return read_and_write()
            except RequestFailure as failure:
                if not failure.is_contested:
                    raise
                self.clock.before_retry(attempt, failure)
        return read_and_write()

    def items(self, pager: Pager, identity: Identity) -> list[Value]:
        """Every item of a list, page after page."""
        while pager.request:
            try:
                pager.take(self.read(pager.request, identity, lambda _page: True), self.head)
            except RequestFailure as failure:
                if not (failure.not_found and pager.may_be_missing):
                    raise
                pager.end()
        return pager.items
