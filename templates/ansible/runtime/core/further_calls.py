"""The requests that a definition adds around the usual ones."""

from __future__ import annotations

from .convert import decode
from .shaping import Request, Subject, bodiless_request, compute, self_of
from .spec import Values
from .values import present


def calls_at(moment: str, subject: Subject, live: Values, config: Values | None = None) -> list[Request]:
    """The API's object gives self its outputs; and everything else too, where nothing is being written.

    With a config, a call that options ask for is made only if the config has one of them, since the rest is kept.
    """
    resource, identity, values = subject
    calls = [
        call
        for call in (resource.calls if resource else ())
        if moment in call.moments
        and (config is None or not call.options or any(name in config for name in call.options))
    ]
    if not (resource and calls):
        return []
    current = decode(resource, live, identity)
    is_write, known = moment not in ("after read", "before delete"), dict(values or {})
    for field in resource.fields:
        if field.output or not (is_write or field.client_side or field.url_only or field.returned == "never"):
            known[field.name] = current.get(field.name)
    subject = subject._replace(values=present(known.items()))
    variables: Values = {"self": self_of(subject)}
    return [
        bodiless_request(subject, call.method)
        for call in calls
        if not call.when or compute("the condition of a call", call.when, variables) is True
    ]
