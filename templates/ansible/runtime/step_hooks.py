"""Runs the hooks after create and before delete, and makes their calls."""

from __future__ import annotations

from copy import deepcopy

from .core.shaping import self_of
from .core.spec import CallError, Failure, StepContext, StepHook, Values
from .core.steps import step_request
from .errors import RequestFailure
from .remote import Remote

WILL_NOT_RUN = (
    "A later run finds it and does not run its post_create hook. "
    "Do the hook's work yourself, or remove it with state: absent and run the task again."
)


class StepClient:
    def __init__(self, remote: Remote) -> None:
        self._remote = remote

    def send(
        self, method: str, path: str, body: Values | None = None, *, wait: bool = False, repeatable: bool = False
    ) -> Values:
        remote = self._remote
        try:
            request = step_request(remote.subject, method, path, body, wait)
            reply = (
                remote.client.read(request, remote.identity, lambda _reply: True)
                if method == "GET"
                else remote.client.write(request, remote.identity, method == "POST" and not repeatable)
            )
            result = remote.finish(request, reply, True)
        except Failure as failure:
            status = failure.status if isinstance(failure, RequestFailure) and not failure.is_from_elsewhere else 0
            raise CallError(str(failure), status) from None
        if result is None and wait:
            raise CallError(f"the server did not confirm {method} {request.url}", 0)
        return result or {}


def run(remote: Remote, hook: StepHook, live: Values) -> None:
    identity, inputs = remote.identity, {field.name for field in remote.resource.fields if not field.output}
    context = StepContext(
        project=identity.get("project", ""),
        location=identity.get("location") or identity.get("region") or identity.get("zone", ""),
        identity=dict(identity),
        values={name: deepcopy(value) for name, value in self_of(remote.subject).items() if name in inputs},
        client=StepClient(remote),
    )
    hook(deepcopy(live), context)


def after_create(remote: Remote, live: Values) -> Values:
    """Returns the resource as the hook left it."""
    if not remote.resource.post_create:
        return live
    try:
        run(remote, remote.resource.post_create, live)
        return remote.after_write(None)
    except Exception as cause:
        raise Failure(f"{remote.label} was created, but its post_create hook failed: {cause}\n{WILL_NOT_RUN}") from None


def before_delete(remote: Remote, live: Values) -> None:
    if not remote.resource.pre_delete:
        return
    try:
        run(remote, remote.resource.pre_delete, live)
    except Exception as cause:
        raise Failure(f"{remote.label} stays, because its pre_delete hook failed: {cause}") from None
