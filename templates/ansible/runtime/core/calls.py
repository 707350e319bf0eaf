"""The requests that carry out a create or an update."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Callable

from .clearing import with_clears
from .convert import api_path_of, decode, expand_fields, finish_body, is_in_body, read_path_of, run_decoder
from .further_calls import calls_at
from .preserve import preserve
from .reconcile import Change, Reconciliation, reconcile
from .shaping import Request, Subject, request_for, with_outputs
from .spec import Field, Identity, Method, Resource, Values
from .values import entry, get_path, set_path
from .zeros import without_zeros


def toggle_requests(fields: Iterable[Field], subject: Subject) -> list[Request]:
    urls = (
        toggle.true_url if entry(subject.values, field.name) else toggle.false_url
        for field in fields
        if (toggle := field.toggle)
    )
    return [request_for(subject, Method("POST", url), {}) for url in urls]


def create_request(resource: Resource, desired: Values, identity: Identity) -> Request:
    values = without_zeros(resource, resource.create, desired, {}, identity)
    fields = (field for field in resource.fields if not resource.omit_zeros or field.name in values)
    body = expand_fields((field for field in fields if not field.update_only), values, identity)
    return request_for(Subject(resource, identity, desired), resource.create, finish_body(resource, body, identity))


def follow_up_requests(
    resource: Resource, desired: Values, identity: Identity, current: Values | None = None
) -> list[Request]:
    """The calls that follow a create, once the id is known. current has the toggles that the server starts with."""
    switched = (field for field in resource.fields if desired.get(field.name) is (not entry(current, field.name)))
    return toggle_requests(switched, Subject(resource, identity, desired))


def requests_after_create(resource: Resource, desired: Values, live: Values, identity: Identity) -> list[Request]:
    """What a new resource still needs: the fields that only an update sets, its toggles and its calls."""
    current = decode(resource, live, identity)
    toggles = follow_up_requests(resource, desired, identity, current)
    toggles += calls_at("after create", Subject(resource, identity, desired), live)
    if not (later := [field.name for field in resource.fields if field.update_only and field.name in desired]):
        return toggles
    plan = reconcile(resource, identity, desired, current)
    changed = {change.path[0] for change in plan.changes}
    # Nobody has sent these yet, so a reply that lacks one does not hold its zero.
    owed = [Change((name,), False) for name in later if name in changed or name not in current]
    return [*update_requests(resource, Reconciliation(plan.desired, owed), live, identity), *toggles]


def subject_of_update(resource: Resource, desired: Values, live: Values, identity: Identity) -> Subject:
    if resource.every_request or (resource.update and resource.update.shaping):
        desired = with_outputs(resource, desired, decode(resource, live, identity))
    return Subject(resource, identity, desired)


def general_changes(resource: Resource, changes: Iterable[Change]) -> list[Field]:
    """The changed fields that the general update sends."""
    names = {change.path[0] for change in changes}
    return [field for field in resource.fields if field.name in names and not field.update_call and is_in_body(field)]


def update_requests(resource: Resource, plan: Reconciliation, live: Values, identity: Identity) -> list[Request]:
    """The requests of an update, in order. The API object that was just read supplies the etag."""
    changed = [field for field in resource.fields if any(change.path[0] == field.name for change in plan.changes)]
    general = general_changes(resource, plan.changes)
    return [
        *(general_update(resource, general, plan.desired, live, identity) if general else []),
        *own_updates(resource, changed, plan.desired, live, identity),
        *toggle_requests(changed, subject_of_update(resource, plan.desired, live, identity)),
    ]


def rewrite_requests(resource: Resource, desired: Values, live: Values, identity: Identity) -> list[Request]:
    """Sends the desired values again although nothing differs, which retries a rollout that failed."""
    updatable = [
        field
        for field in resource.fields
        if is_in_body(field) and not field.update_call and not field.immutable and field.name in desired
    ]
    return general_update(resource, updatable, desired, live, identity)


def copy_path(source: Values, origin: str, target: Values, destination: str) -> None:
    if (value := get_path(source, origin)) is not None:
        set_path(target, destination, value)


def mask_of(changed: Iterable[Field]) -> list[str]:
    masks = ([api_path_of(field)] if field.mask_paths is None else field.mask_paths for field in changed)
    return list(dict.fromkeys(path for paths in masks for path in paths))


def top_key_of(field: Field) -> str:
    return api_path_of(field).partition(".")[0]


def extent_of(resource: Resource, method: Method, changed: list[Field]) -> tuple[list[Field], list[str] | None]:
    """The fields that the general update holds and, unless that is the whole resource, its API paths."""
    mask = mask_of(changed)

    def select(test: Callable[[Field], object]) -> list[Field]:
        return [field for field in resource.fields if field.send_unchanged or (not field.create_only and test(field))]

    def is_masked(field: Field) -> bool:
        is_named = any(f"{api_path_of(field)}.".startswith(f"{path}.") for path in mask)
        return field in changed or is_named or field.name in resource.identity

    def is_merged(field: Field) -> bool:
        if method.update_style == "merge":
            return is_in_body(field) and not field.immutable and not field.update_call
        return field in changed

    if method.mask:
        return select(is_masked), [*mask, *map(api_path_of, changed)]
    if not method.update_style:
        return select(lambda field: not (field.immutable and field.returned == "never")), None
    # A server may replace an object that it is sent, so fields that share one go together.
    keys = list(map(top_key_of, select(is_merged)))
    return select(lambda field: top_key_of(field) in keys), keys


def general_update(
    resource: Resource, changed: list[Field], desired: Values, live: Values, identity: Identity
) -> list[Request]:
    method = resource.update
    if not method:
        return []
    fields, paths = extent_of(resource, method, changed)
    known = expand_fields(fields, without_zeros(resource, method, desired, live, identity), identity)
    whole, held = preserve(resource, known, live, identity), run_decoder(resource, live, identity)
    sent = whole if paths is None else known
    for path in paths or ():
        copy_path(whole, path, sent, path)
    for field in fields:
        if field.output and field.send_unchanged:
            copy_path(held, read_path_of(field), sent, api_path_of(field))
    if method.update_style:
        sent = with_clears(changed, sent, held, method.update_style == "merge_patch", are_changed=True)
    body, mask = finish_body(resource, sent, identity), mask_of(changed)
    token = get_path(live, resource.concurrency_token) if resource.concurrency_token else None
    if token:
        set_path(body, resource.concurrency_token, token)
    return [request_for(subject_of_update(resource, desired, live, identity), method, body, ",".join(mask))]


def with_token(request: Request, live: Values) -> Request:
    """The request, with the token that the API object has."""
    if not request.token_path:
        return request
    body = dict(request.body or {})
    copy_path(live, request.token_path, body, request.token_path)
    return request._replace(body=body)


def own_updates(
    resource: Resource, changed: list[Field], desired: Values, live: Values, identity: Identity
) -> list[Request]:
    is_async = (resource.update or resource.create).is_async
    groups = dict.fromkeys((call.verb, call.url, call.group) for field in changed if (call := field.update_call))
    requests = []
    for verb, url, group in groups:
        members = [
            (field, call.body_path)
            for field in resource.fields
            if (call := field.update_call) and (call.verb, call.url, call.group) == (verb, url, group)
        ]
        fields = [member for member, _path in members]
        # Such a method has no way to say "choose again", so the server keeps what it has.
        if all(member.when_omitted == "keep" and member.name not in desired for member in fields):
            continue
        method = Method(verb, url, is_async=is_async)
        values = without_zeros(resource, method, desired, live, identity)
        whole = preserve(resource, expand_fields(fields, values, identity), live, identity)
        body: Values = {}
        for member, body_path in members:
            copy_path(whole, api_path_of(member), body, body_path)
            if member.when_empty == "value" and member in changed and get_path(body, body_path) is None:
                body = with_clears([replace(member, api_path=body_path)], body, None, False, are_changed=True)
        subject = subject_of_update(resource, desired, live, identity)
        token = next((call.token_path for field in fields if (call := field.update_call) and call.token_path), "")
        request = request_for(subject, method, body)
        requests.append(with_token(request._replace(token_path=token), live))
    return requests
