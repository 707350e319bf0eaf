"""Reads what APIs answer in many ways: headers, errors, and writes that give no resource."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from .equivalence import parse_json
from .shaping import Request
from .spec import Failure, Replies, Value, Values
from .values import as_list, as_object, get_path, text_of

MESSAGE_PATHS = (
    *("error.message", "message", "error_description", "error_message", "errorMessage", "msg"),
    *("exception_detail", "exception_message", "detail", "errors", "error", "title"),
)
LONGEST_TEXT = 300
# The status in words, as many frameworks send it.
BARE_STATUS = re.compile(r"((404|410)\W*)?(not found|gone)\.?", re.IGNORECASE)
# A web page, or what a proxy with no route to the API says.
NOT_THE_API = ("<", "404 page not found")
# Servers differ in whether such a path leaves the endpoint.
HIDDEN_DOTS = re.compile(r"[^?]*(%2e|\\|\.\.%|%2f\.\.)", re.IGNORECASE)


class Head(NamedTuple):
    """What a reply says outside its body."""

    status: int
    # Where the request went.
    url: str
    headers: Mapping[str, str]

    def header(self, name: str) -> str:
        return self.headers.get(name, "")


def words_of(value: Value) -> str:
    """The parts of an error often quote the request, so only their words and places are taken."""
    if isinstance(value, list):
        return "; ".join(filter(None, map(words_of, value)))
    if not isinstance(value, dict):
        return value if isinstance(value, str) else ""
    place = ".".join(map(text_of, as_list(value.get("loc")))) or words_of(value.get("field"))
    if words := first_words(value, MESSAGE_PATHS):
        return f"{place}: {words}" if place else words
    return "; ".join(f"{key}: {said}" for key in sorted(value) if (said := words_of(as_list(value[key]))))


def first_words(body: Value, paths: Iterable[str]) -> str:
    return next(filter(None, (words_of(get_path(body, path)) for path in paths)), "")


def is_from_elsewhere(replies: Replies, text: str) -> bool:
    """Whether a web server in front of the API answered, so that a 404 says nothing of the resource."""
    is_object = isinstance(parse_json(text)[1], dict)
    return bool(text) and not is_object and (not replies.plain or text.startswith(NOT_THE_API))


def is_doubtfully_missing(replies: Replies, status: int, text: str) -> bool:
    """Whether a 404 or a 410 has a text that a proxy may have written, so that only missing_on can vouch for it."""
    is_text = bool(text) and not parse_json(text)[0]
    return replies.plain and status in (404, 410) and is_text and not BARE_STATUS.fullmatch(text)


def first_lines(text: str) -> str:
    """Secrets are cut out of a message later, whole or line by line, so a long text is cut only where a line ends."""
    return text[:LONGEST_TEXT] + text[LONGEST_TEXT:].partition("\n")[0]


def error_message_in(replies: Replies, text: str) -> str:
    if is_from_elsewhere(replies, text):
        return ""
    is_json, body = parse_json(text)
    return (first_words(body, replies.message_paths) or words_of(body)) if is_json else first_lines(text)


def is_plain(request: Request, text: str) -> bool:
    """Whether a successful reply to a write is read by plain_reply."""
    is_error = list(as_object(parse_json(text)[1])) == ["error"]
    return request.replies.plain and not text.startswith(NOT_THE_API) and not is_error


def plain_reply(request: Request, status: int, text: str) -> Values | None:
    """What a write's reply tells of the resource. Returns nothing if a read must confirm a delete."""
    body = parse_json(text)[1]
    if not isinstance(body, dict) and request.verb == "DELETE" and status not in (202, 204):
        return None
    try:
        return request.reshape(body) if request.reshape else as_object(body)
    except Failure:
        # An operation need not have the resource's envelope.
        return as_object(body) if status == 202 else {}


def following(request: Request, head: Head, link: str) -> Request:
    """A request for a URL that the server wrote. It is sent only if that is below the endpoint."""
    try:
        url = urlsplit(urljoin(head.url, link))
    except ValueError:
        url = urlsplit("")
    if not url.scheme.startswith("http") or HIDDEN_DOTS.match(link):
        raise Failure("The server gave a link that is not a plain URL, so nothing is sent to it")
    # Joining resolves the dots of a relative link only.
    origin = f"{url.scheme}://{url.netloc}"
    return request._replace(url=urljoin(origin, "./" + url.path.lstrip("/")), query=url.query)
