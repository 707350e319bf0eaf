"""The requests that carry out a create or an update."""

from __future__ import annotations

from collections.abc import Iterable

from .convert import api_path_of, decode, encode, expand_fields, finish_body, is_in_body
from .preserve import preserve
from .reconcile import Change, Reconciliation
from .shaping import Request, Subject, request_for, with_outputs
from .spec import Field, Identity, Method, Resource, Values
from .values import entry, get_path, set_path


def toggle_requests(fields: Iterable[Field], subject: Subject) -> list[Request]:
    urls = (
        toggle.true_url if entry(subject.values, field.name) else toggle.false_url
        for field in fields
        if (toggle := field.toggle)
    )
    return [request_for(subject, Method("POST", url), {}) for url in urls]


def create_request(resource: Resource, desired: Values, identity: Identity) -> Request:
    return request_for(Subject(resource, identity, desired), resource.create, encode(resource, desired, identity))


def follow_up_requests(resource: Resource, desired: Values, identity: Identity) -> list[Request]:
    """The calls that follow a create, once the id is known."""
    switched_on = (field for field in resource.fields if desired.get(field.name) is True)
    return toggle_requests(switched_on, Subject(resource, identity, desired))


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


def general_update(
    resource: Resource, changed: list[Field], desired: Values, live: Values, identity: Identity
) -> list[Request]:
    method = resource.update
    if not method:
        return []
    masks = ([api_path_of(field)] if field.mask_paths is None else field.mask_paths for field in changed)
    mask = list(dict.fromkeys(path for paths in masks for path in paths))

    def is_sent(field: Field) -> bool:
        if not method.mask:
            return not (field.immutable and field.returned == "never")
        is_masked = any(f"{api_path_of(field)}.".startswith(f"{path}.") for path in mask)
        return field in changed or is_masked or field.name in resource.identity

    known = expand_fields(filter(is_sent, resource.fields), desired, identity)
    whole = preserve(resource, known, live, identity)
    for path in [*mask, *map(api_path_of, changed)]:
        copy_path(whole, path, known, path)
    body = finish_body(resource, known if method.mask else whole, identity)
    token = get_path(live, resource.concurrency_token) if resource.concurrency_token else None
    if token:
        set_path(body, resource.concurrency_token, token)
    return [request_for(subject_of_update(resource, desired, live, identity), method, body, ",".join(mask))]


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
        whole = preserve(resource, expand_fields(fields, desired, identity), live, identity)
        body: Values = {}
        for member, body_path in members:
            copy_path(whole, api_path_of(member), body, body_path)
        subject = subject_of_update(resource, desired, live, identity)
        requests.append(request_for(subject, Method(verb, url, is_async=is_async), body))
    return requests
