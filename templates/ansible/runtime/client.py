"""Sends requests to one endpoint, with bounded retries."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterator, Sequence

from .auth import Authenticator, TokenUnavailable
from .core.calls import Request
from .core.equivalence import parse_json
from .core.identity import fill_endpoint, fill_url
from .core.spec import Failure, Identity, Listing, RetryOn, Values
from .core.values import as_list, as_object, get_path, text_of
from .errors import ApiError, NoReply, RequestFailure, page_excerpt
from .timing import Deadline, retry_wait

try:
    import requests
    from urllib3.exceptions import ConnectTimeoutError
except ImportError as cause:
    REQUESTS_IMPORT_ERROR = str(cause)
else:
    REQUESTS_IMPORT_ERROR = ""

SHORTEST_REQUEST_SECONDS = 5
LONGEST_REQUEST_SECONDS = 120


def causes_of(failure: BaseException | None) -> Iterator[BaseException]:
    while failure:
        yield failure
        failure = failure.__cause__ or failure.__context__


def no_reply(call: str, failure: Exception) -> NoReply:
    causes = list(causes_of(failure))
    # In urllib3 a refused connection and an unknown host are kinds of ConnectTimeoutError too.
    never_connected = any(isinstance(each, ConnectTimeoutError) for each in causes) or isinstance(
        failure, (requests.exceptions.ProxyError, requests.exceptions.SSLError, ValueError)
    )
    proxy = " through the proxy" if isinstance(failure, requests.exceptions.ProxyError) else ""
    attempts = 3 if never_connected and not isinstance(failure, requests.Timeout) else 10
    return NoReply(f"{call} got no reply{proxy}: {causes[-1]}", not never_connected, attempts)


class Client:
    def __init__(
        self,
        endpoint: str,
        authenticator: Authenticator,
        deadline: Deadline,
        user_agent: str,
        retry_on: Sequence[RetryOn] = (),
    ) -> None:
        if not re.match(r"https?://[^/\s]", endpoint):
            raise Failure(f'The endpoint "{endpoint}" must be a URL that starts with https:// or http://')
        self.endpoint = endpoint.removesuffix("/") + "/"
        self.authenticator = authenticator
        self.deadline = deadline
        self.retry_on = retry_on
        # The server may have acted on an attempt at a write that failed.
        self.lost_a_write = False
        self.session = requests.Session()
        self.session.headers["User-Agent"] = user_agent
        # Without an auth of its own, a session would replace the token with a password from .netrc.
        self.session.auth = lambda request: request

    def attempt(self, request: Request, url: str, renew: bool) -> Values:
        call = f"{request.verb} {url}"
        try:
            reply = self.session.request(
                request.verb,
                url,
                json=request.body,
                headers=self.authenticator.headers(renew),
                timeout=min(max(self.deadline.remaining(), SHORTEST_REQUEST_SECONDS), LONGEST_REQUEST_SECONDS),
                allow_redirects=False,
            )
        except TokenUnavailable as failure:
            raise NoReply(str(failure), in_doubt=False, attempts=3) from None
        except requests.RequestException as failure:
            raise no_reply(call, failure) from None
        text = reply.content.decode("utf-8", "replace")
        if reply.status_code >= 300:
            raise ApiError(call, reply.status_code, text, reply.headers.get("Retry-After", ""))
        body = parse_json(text.strip() or "{}")[1]
        if not isinstance(body, dict):
            raise Failure(f"{call} answered with something other than a JSON object: {page_excerpt(text)}")
        return body

    def send(self, request: Request, identity: Identity, repeatable: bool = True) -> Values:
        """Unless it is repeatable, a request that may have arrived is not sent again."""
        url = fill_endpoint(self.endpoint, identity) + request.url
        repeated = renewed = renew = False
        attempts = itertools.count(1)
        while True:
            try:
                return self.attempt(request, url, renew)
            except RequestFailure as failure:
                attempt = next(attempts)
                failure.repeated = repeated
                repeated |= failure.in_doubt
                self.lost_a_write |= failure.in_doubt and request.verb != "GET"
                renew = failure.status == 401 and not renewed and self.authenticator.can_renew
                renewed |= renew
                may_retry = attempt < failure.attempts_allowed(self.retry_on) and (repeatable or not failure.in_doubt)
                wait = max(retry_wait(attempt), failure.retry_after)
                if not renew and not (may_retry and self.deadline.sleep(wait)):
                    raise

    def items(self, listing: Listing, identity: Identity) -> Iterator[Values]:
        """Every item of a list, page after page."""
        first = request = Request("GET", fill_url(listing.url, identity))
        seen = set()
        while True:
            page = self.send(request, identity)
            yield from map(as_object, as_list(get_path(page, listing.items_path)))
            token = text_of(get_path(page, listing.next_token_path))
            if not token:
                return
            if token in seen:
                raise Failure(f"The list at {first.url} never ends: the server repeats a page token")
            seen.add(token)
            request = first.with_query(listing.token_parameter, token)
