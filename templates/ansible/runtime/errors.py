"""Failed requests: what to tell the user, and whether to try again."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable
from email.utils import mktime_tz, parsedate_tz

from .core.equivalence import parse_json
from .core.spec import Failure, RetryOn, Values
from .core.values import as_list, entry, get_path, text_of

TRANSIENT_STATUSES = (429, 500, 502, 503)
LONGEST_PAGE_EXCERPT = 300


class RequestFailure(Failure):
    # Zero when there was no reply.
    status = 0
    # The canonical code, such as ABORTED.
    reason = ""
    retry_after = 0.0
    # This attempt may have taken effect.
    in_doubt = False
    # An earlier attempt may have taken effect, so this failure may be its echo.
    repeated = False
    # The API says that there is no such thing. A 404 from a web server in front of it says nothing of the kind.
    not_found = False

    def attempts_allowed(self, retry_on: Iterable[RetryOn]) -> int:
        matches = any(self.status == each.status and each.message.lower() in str(self).lower() for each in retry_on)
        return 10 if matches or self.status in TRANSIENT_STATUSES else 1

    @property
    def is_conflict(self) -> bool:
        """Someone else wrote first."""
        return self.status == 412 or (self.status == 409 and self.reason == "ABORTED")

    @property
    def already_exists(self) -> bool:
        return self.status == 409 and (self.reason == "ALREADY_EXISTS" or "already exists" in str(self).lower())


class NoReply(RequestFailure):
    def __init__(self, message: str, in_doubt: bool, attempts: int) -> None:
        super().__init__(message)
        self.in_doubt = in_doubt
        self.attempts = attempts

    def attempts_allowed(self, retry_on: Iterable[RetryOn]) -> int:
        return self.attempts


class OperationFailure(Failure):
    def __init__(self, message: str, operation: Values) -> None:
        super().__init__(message)
        errors = [operation.get("error"), *as_list(get_path(operation, "error.errors"))]
        # Some APIs accept a create, and only then find that the name is taken.
        self.already_exists = any(re.search("^(6|409)$|ALREADY_EXISTS", text_of(entry(e, "code"))) for e in errors)


def page_excerpt(page: str) -> str:
    """Front ends answer in HTML, of which only the words help."""
    words = re.sub(r"(?is)<(style|script)\b.*?</\1>|<[^>]*>", " ", page[:20000]).split()
    return " ".join(words)[:LONGEST_PAGE_EXCERPT]


def seconds_until(retry_after: str) -> float:
    if retry_after.strip().isdecimal():
        return int(retry_after)
    date = parsedate_tz(retry_after)
    return mktime_tz(date) - time.time() if date else 0


class ApiError(RequestFailure):
    def __init__(self, call: str, status: int, text: str, retry_after: str = "") -> None:
        error = entry(parse_json(text)[1], "error")
        self.status = status
        self.reason = text_of(entry(error, "status"))
        self.retry_after = seconds_until(retry_after)
        self.in_doubt = status >= 500
        self.not_found = status == 404 and not text.lstrip().startswith("<")
        explanation = text_of(entry(error, "message")) or page_excerpt(text)
        if 300 <= status < 400:
            explanation = "redirects are not followed, so check the endpoint"
        details = f" Details: {text_of(entry(error, 'details'))}" if entry(error, "details") else ""
        code = f"{status} {self.reason}".strip()
        super().__init__(f"{call} answered {code}: {explanation}{details}".removesuffix(": "))
