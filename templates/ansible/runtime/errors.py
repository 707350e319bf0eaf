"""Failed requests: what to tell the user, and whether to try again."""

from __future__ import annotations

import re
import time
from collections.abc import Iterable
from email.utils import mktime_tz, parsedate_tz

from .core.answers import error_message_in, first_lines, is_doubtfully_missing, is_from_elsewhere
from .core.cel import ExpressionError, evaluate
from .core.equivalence import parse_json
from .core.retry_table import ATTEMPTS, ERRORS
from .core.spec import Failure, Replies, RetryRule, Value, Values
from .core.values import as_list, entry, first_given, get_path, text_of

LONGEST_PAGE = 20000
MISSING_ADVICE = "; if this is how the API itself reports a missing resource, describe the reply under `missing_on`"


class RequestFailure(Failure):
    # Zero when the API did not answer.
    status = 0
    # The canonical code, such as ABORTED.
    reason = ""
    retry_after = 0.0
    # An earlier attempt at the same request may have taken effect.
    follows_lost_attempt = False
    # A web server in front of the API answered, so a 404 says nothing of the resource.
    is_from_elsewhere = False
    # The API says that there is no such thing.
    not_found = False

    def __init__(self, message: str, attempts: int, may_have_arrived: bool) -> None:
        super().__init__(message)
        # How often such a failure is tried, or zero for no limit.
        self.attempts = attempts
        self.may_have_arrived = may_have_arrived

    def has_status(self, status: int) -> bool:
        return self.status == status and not self.is_from_elsewhere

    @property
    def is_taken(self) -> bool:
        """A conflict that does not pass by itself, which for a create means that its name is in use."""
        return self.has_status(409) and self.attempts == 1

    @property
    def is_contested(self) -> bool:
        """Someone else wrote first, or the refusal may only mean that our own lost attempt has done the work."""
        lost_race = self.has_status(412) or (self.is_taken and self.reason == "ABORTED")
        return lost_race or (self.follows_lost_attempt and self.status in (400, 409))


def bad_reply(call: str, fault: str = "the reply does not hold what was asked for") -> RequestFailure:
    message = f"{call}: {fault}; check the endpoint and any proxy"
    return RequestFailure(message, ATTEMPTS.bad_reply, may_have_arrived=True)


class OperationFailure(Failure):
    """Some APIs accept a write, and only then find that the name is taken or that there is nothing to delete."""

    def __init__(self, message: str, operation: Values) -> None:
        super().__init__(message)
        errors = [operation.get("error"), *as_list(get_path(operation, "error.errors"))]
        codes = [text_of(entry(error, "code")) for error in errors]
        self.is_taken = any(re.search("^(6|409)$|ALREADY_EXISTS", code) for code in codes)
        self.found_nothing = any(re.search("^(5|404)$|NOT_FOUND", code) for code in codes)


def page_excerpt(page: str) -> str:
    """Front ends answer in HTML, of which only the words help."""
    lines = re.sub(r"(?is)<(style|script)\b.*?</\1>|<[^>]*>", "\n", page[:LONGEST_PAGE]).split("\n")
    # A line that was cut short may end in part of a secret.
    whole = lines[:-1] if len(page) > LONGEST_PAGE else lines
    return first_lines("\n".join(filter(None, map(str.strip, whole)))).replace("\n", " ")


def seconds_until(retry_after: str) -> float:
    if retry_after.strip().isdecimal():
        return int(retry_after)
    date = parsedate_tz(retry_after)
    return mktime_tz(date) - time.time() if date else 0


def rule_for(
    rules: Iterable[RetryRule], status: int, reasons: list[str], message: str, body: Value
) -> tuple[RetryRule | None, str]:
    """The first rule that fits an error, and a note for the error's message if a rule's expression failed."""
    reply = {"status": status, "reasons": [*filter(None, reasons)], "message": message, "body": first_given(body, {})}
    fault = ""
    for rule in rules:
        fits = rule.status in (0, status) and rule.reason in ("", *reasons) and rule.message.lower() in message.lower()
        try:
            if fits and (not rule.when or evaluate(rule.when, {"self": reply})):
                return rule, fault
        except ExpressionError as cause:
            fault = f" (retry_on: {cause})"
    return None, fault


class ApiError(RequestFailure):
    def __init__(
        self,
        call: str,
        status: int,
        text: str,
        retry_after: str = "",
        retry_on: Iterable[RetryRule] = (),
        replies: Replies | None = None,
    ) -> None:
        replies = replies or Replies()
        body = parse_json(text)[1]
        error = entry(body, "error")
        self.status = status
        self.reason = text_of(entry(error, "status"))
        self.retry_after = seconds_until(retry_after)
        self.is_from_elsewhere = is_from_elsewhere(replies, text)
        message = error_message_in(replies, text)
        parts = [*as_list(entry(error, "errors")), *as_list(entry(error, "details"))]
        reasons = [self.reason, *(text_of(entry(part, "reason")) for part in parts)]
        rule, fault = rule_for([*retry_on, *ERRORS], status, reasons, message, body)
        is_usual = self.has_status(404) or (replies.plain and self.has_status(410))
        is_described = rule_for(replies.missing_on, status, reasons, message, body)[0] is not None
        is_in_doubt = is_doubtfully_missing(replies, status, text)
        self.not_found = is_described or (is_usual and not is_in_doubt)
        advice = MISSING_ADVICE if is_in_doubt and not is_described else ""
        attempts = rule.attempts if rule and (status == 404 or not self.not_found) else 1
        explanation = message or (page_excerpt(text) if self.is_from_elsewhere else "")
        if 300 <= status < 400:
            explanation = "redirects are not followed, so check the endpoint"
        details = f" Details: {text_of(entry(error, 'details'))}" if entry(error, "details") else ""
        code = f"{status} {self.reason}".strip()
        whole = f"{call} answered {code}: {explanation}{details}".removesuffix(": ")
        super().__init__(whole + fault + advice, attempts, may_have_arrived=status >= 500)
