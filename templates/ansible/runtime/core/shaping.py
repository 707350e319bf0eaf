"""Fills in a method: its URL, and the query, headers, body and reply that the definition computes."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping, Sequence
from typing import Callable, NamedTuple
from urllib.parse import quote

from .cel import Expression, ExpressionError, evaluate
from .convert import variable_value
from .identity import fill_url, path_of
from .spec import Failure, Identity, Listing, Method, Parameter, Replies, Resource, Shaping, Value, Values
from .values import as_object, first_given, get_path, present, set_path, text_of

WHOLE_URL = re.compile("^https?://")
FAULTS_OF_A_URL = re.compile(r"[^\w\-.~:/@!$&()*+,;=%]|/(\.|%2[eE]){0,2}(/|:|\Z)", re.ASCII)
FAULTS_OF_A_PATH = re.compile(r"[?#]|(^|/)\.{0,2}(/|:|\Z)")
# Cutting out anything shorter would garble a message.
SHORTEST_SECRET = 4


class Subject(NamedTuple):
    """What a request is about. A lookup has no resource."""

    resource: Resource | None
    identity: Identity
    values: Values | None = None


def join_query(url: str, query: str) -> str:
    return f"{url}{'&' if '?' in url else '?'}{query}" if query else url


class Request(NamedTuple):
    verb: str
    # Relative to the endpoint, unless it was taken from a field.
    url: str
    body: Values | None = None
    # The reply is an operation.
    is_async: bool = False
    # Encoded pairs, which messages leave out: any value may come from a vault.
    query: str = ""
    headers: Mapping[str, str] | None = None
    # Gives the object to read in place of the reply, or raises.
    reshape: Callable[[Value], Values] | None = None
    # What was computed from sensitive fields, since a server may quote it.
    secrets: Sequence[str] = ()
    replies: Replies = Replies()
    # What it does to the parent's list. Until edit_of has made it, the body is the item.
    edit: str | None = None
    # Where the body holds a token that every earlier write outdates.
    token_path: str = ""

    def with_query(self, name: str, value: str) -> Request:
        return self._replace(url=join_query(self.url, name + "=" + quote(value, safe="!*'()")))

    def below(self, endpoint: str, base_url: str) -> Request:
        """With its whole URL, which is always below the endpoint, since that gets the credentials.

        A URL that the server wrote may start with the API's own base URL instead.
        """
        for start in (endpoint, base_url) if WHOLE_URL.match(self.url) else ("",):
            if self.url.startswith(start):
                return self._replace(url=endpoint + self.url.removeprefix(start))
        raise Failure(f"{self.url} is not below {endpoint}, so nothing is sent to it")

    @property
    def address(self) -> str:
        return join_query(self.url, self.query)

    def without_secrets(self, message: str) -> str:
        spellings = [
            spelling
            for secret in self.secrets
            if len(secret) >= SHORTEST_SECRET
            for spelling in (secret, quote(secret, safe=""), json.dumps(secret, ensure_ascii=False)[1:-1])
        ]
        for spelling in sorted(spellings, key=len, reverse=True):
            message = message.replace(spelling, "[secret]")
        return message


def with_outputs(resource: Resource, values: Values, held: Values) -> Values:
    return {**values, **present((field.name, held.get(field.name)) for field in resource.fields if field.output)}


def self_of(subject: Subject) -> Values:
    """State cannot tell a default from a choice, so in no request do they differ."""
    resource, identity, values = subject
    found = dict(values or {})
    for field in resource.fields if resource else ():
        value = first_given(found.get(field.name), field.default_value)
        if resource and identity.get(field.name) and (value is None or field.name in resource.identity):
            value = variable_value(field, identity[field.name])
        found[field.name] = value
    return present(found.items())


def compute(place: str, expression: Expression, variables: Values) -> Value:
    try:
        result: Value = evaluate(expression, variables)
    except ExpressionError as cause:
        raise Failure(f"{place}: {cause}") from None
    return result


def compute_object(place: str, expression: Expression, variables: Values) -> Values:
    if isinstance(result := compute(place, expression, variables), dict):
        return result
    raise Failure(f"{place}: `{expression.source}` gives no object")


def url_of(template: str, expression: Expression | None, identity: Identity, variables: Values) -> str:
    """A name is escaped, and a whole URL is so already. An empty or a dotted step would address something else."""
    if not (expression and (path := text_of(compute("the URL", expression, variables)))):
        return fill_url(template, identity)
    is_whole = WHOLE_URL.match(path)
    if (FAULTS_OF_A_URL if is_whole else FAULTS_OF_A_PATH).search(WHOLE_URL.sub("", path)):
        raise Failure(f"the URL: `{expression.source}` gives text that is neither a path nor a plain URL")
    query = fill_url(template.removeprefix(path_of(template)), identity)
    return join_query(path if is_whole else quote(path, safe="/:"), query)


def parameters_of(
    kind: str, common: Sequence[Parameter], own: Sequence[Parameter], variables: Values, secrets: list[str]
) -> list[tuple[str, str]]:
    """The method's own parameters take the place of those that every request has."""
    pairs = []
    for parameter in [*(shared for shared in common if all(each.name != shared.name for each in own)), *own]:
        if parameter.if_set and get_path(variables["self"], parameter.if_set) is None:
            continue
        value = compute(f"the {kind} {parameter.name}", parameter.value, variables)
        texts = list(filter(None, map(text_of, value if isinstance(value, list) else [value])))
        secrets += texts if parameter.secret else []
        pairs += [(parameter.name, text) for text in texts]
    return pairs


def header_value(name: str, text: str) -> str:
    if re.search("[^ -~]", text):
        raise Failure(f"the header {name} can hold only printable ASCII, on one line")
    return text.strip()


def request_for(subject: Subject, method: Method, body: Values | None = None, mask: str = "") -> Request:
    """The mask names what an update changes."""
    own = method.shaping or Shaping()
    common = (subject.resource and subject.resource.every_request) or Shaping()
    variables: Values = {"self": self_of(subject), "body": body or {}, "mask": mask}
    secrets: list[str] = []
    query = parameters_of("query parameter", common.query, own.query, variables, secrets)
    headers = parameters_of("header", common.headers, own.headers, variables, secrets)
    if method.update_style == "merge_patch":
        headers.insert(0, ("content-type", "application/merge-patch+json"))
    reply = own.reply
    request = Request(
        verb=method.verb,
        query="&".join(f"{quote(name, safe='')}={quote(text, safe='')}" for name, text in query),
        headers={name: header_value(name, text) for name, text in headers},
        url=url_of(method.url, own.url, subject.identity, variables),
        body=compute_object("the body", own.body, variables) if own.body else body,
        is_async=method.is_async,
        reshape=(lambda held: compute_object("the reply", reply, {**variables, "reply": held})) if reply else None,
        secrets=secrets,
        edit=method.edit,
        replies=(subject.resource and subject.resource.replies) or Replies(),
    )
    return request.with_query("updateMask", mask) if method.mask and not own.places_mask else request


def bodiless_request(subject: Subject, method: Method) -> Request:
    """A read or a delete, which holds none of the fields."""
    return request_for(subject, method, None if method.verb in ("GET", "DELETE") else {})


def holds_items(value: Value) -> bool:
    return bool(value) if isinstance(value, list) else any(map(holds_items, as_object(value).values()))


def list_request(subject: Subject, listing: Listing) -> Request:
    """A list, without its paging. Whatever form a page has, its items are then where the listing says."""
    shaping = listing.shaping or Shaping()
    request = request_for(subject, Method("POST" if shaping.body else "GET", listing.url, shaping=shaping))
    if listing.in_body:
        request = request._replace(verb="POST", body=request.body or {})
    expression, is_plain = shaping.reply, request.replies.plain

    def items_in(reply: Value) -> Value:
        if expression:
            return first_given(compute("the reply", expression, {"self": self_of(subject), "reply": reply}), [])
        if not isinstance(reply, dict):
            return first_given(reply, [] if is_plain else None)
        # Taking it for empty would hide every resource.
        return first_given(get_path(reply, listing.items_path), None if is_plain and holds_items(reply) else [])

    def reshape(reply: Value) -> Values:
        if not isinstance(items := items_in(reply), list):
            if expression:
                raise Failure(f"the reply: `{expression.source}` gives no list")
            raise Failure(f"the reply holds no list at {listing.items_path}")
        page = dict(as_object(reply))
        set_path(page, listing.items_path, items)
        return page

    return request._replace(reshape=reshape)
