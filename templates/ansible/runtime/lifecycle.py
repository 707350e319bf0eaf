"""Brings one resource to the state that a task asks for."""

from __future__ import annotations

from typing import NamedTuple

from .checks import Checks
from .core.calls import Request, create_request, follow_up_requests, request_for, rewrite_requests, update_requests
from .core.convert import encode
from .core.identity import id_name
from .core.progress import readiness
from .core.reconcile import Reconciliation, reconcile
from .core.spec import Failure, Values
from .core.values import set_path
from .errors import OperationFailure, RequestFailure
from .planning import Wish, had_effect, is_certain, plan_update, shown, shown_before, shown_live, with_unseen
from .remote import Remote
from .timing import Deadline


class Outcome(NamedTuple):
    changed: bool
    # The API's object, or in check mode what it would be. None once it is gone.
    live: Values | None = None
    diff: Values | None = None


class Mode(NamedTuple):
    check: bool
    wait: bool
    timeout_seconds: int | None

    @property
    def sees_result(self) -> bool:
        return self.wait and not self.check


class Applied(NamedTuple):
    plan: Reconciliation
    before: Values
    # Otherwise only the values after the write tell whether it changed anything.
    is_certain: bool


class LifeCycle:
    def __init__(self, remote: Remote, checks: Checks, mode: Mode) -> None:
        self.remote = remote
        self.resource = remote.resource
        self.checks = checks
        self.mode = mode
        # The first attempt at an update that wrote something.
        self.applied: Applied | None = None

    def start(self, action: str) -> None:
        if self.mode.timeout_seconds is None:
            self.remote.client.deadline = Deadline(self.resource.timeout_minutes[action] * 60)

    def present(self, wish: Wish) -> Outcome:
        live = self.remote.find(wish.config)
        return self.create(wish.config) if live is None else self.update(wish, live)

    def write_all(self, requests: list[Request]) -> Values | None:
        """Only the last write may go unawaited, since a server refuses one while another is under way."""
        live = None
        for request in requests:
            wait = self.mode.wait or request is not requests[-1]
            self.remote.write(request, wait)
            live = self.remote.await_ready() if wait else self.remote.read()
        return live

    def create(self, config: Values) -> Outcome:
        remote, resource = self.remote, self.resource
        is_assigned = any(field.output and field.name in resource.identity for field in resource.fields)
        if is_assigned and remote.is_identified:
            raise Failure(f"{remote.label} does not exist. To create one, omit the id, which the server assigns")
        if not remote.can_find(config):
            self.checks.warn("The server assigns this resource's id, so each run without one creates another")
        self.checks.creation(config)
        self.start("create")
        desired = reconcile(resource, remote.identity, config, None).desired
        diff: Values = {"before": {}, "after": shown(resource, desired)}
        if self.mode.check:
            return Outcome(True, encode(resource, desired, remote.identity), diff)
        toggles = {
            field.name: desired[field.name] for field in resource.fields if field.toggle and desired.get(field.name)
        }
        wait = self.mode.wait or bool(toggles)
        try:
            remote.write(create_request(resource, desired, remote.identity), wait, repeatable=not is_assigned)
        except RequestFailure as failure:
            if not (failure.repeated and failure.already_exists):
                raise
        except OperationFailure as failure:
            if not (remote.client.lost_a_write and failure.already_exists):
                raise
        if not wait:
            return Outcome(True, remote.find(config) or {}, diff)
        if not remote.is_identified and remote.find(config) is None:
            raise Failure(f"The resource was created, but the server's reply does not tell its {id_name(resource)}")
        live = remote.await_ready()
        try:
            return Outcome(True, self.write_all(follow_up_requests(resource, desired, remote.identity)) or live, diff)
        except RequestFailure as failure:
            if not (failure.repeated or failure.is_conflict):
                raise
        return Outcome(True, self.update(Wish(toggles, {}), remote.read_existing()).live, diff)

    def update(self, wish: Wish, first_read: Values) -> Outcome:
        remote, resource = self.remote, self.resource
        self.start("update")
        reads = [first_read]
        live = remote.restarting(lambda: self.update_once(wish, reads.pop() if reads else remote.read_existing()))
        if not self.applied or not (self.mode.check or remote.wrote):
            return Outcome(False, live)
        plan, before, certain = self.applied
        if self.mode.sees_result and not certain and not had_effect(resource, plan, before, remote.decode(live)):
            return Outcome(False, live)
        was = shown_before(resource, remote.identity, before, plan)
        return Outcome(True, live, {"before": was, "after": shown(resource, plan.desired)})

    def update_once(self, wish: Wish, live: Values) -> Values:
        remote, resource, identity = self.remote, self.resource, self.remote.identity
        current = remote.decode(live)
        plan = plan_update(resource, identity, wish, current)
        self.checks.update(plan, reconcile(resource, identity, {}, current).desired)
        certain = is_certain(resource, wish, plan)
        if plan.changes or not self.mode.check:
            plan = with_unseen(resource, identity, wish, current, plan)
        requests = update_requests(resource, plan, live, identity)
        state = readiness(resource.ready, live).state if resource.ready and self.mode.wait else "succeeded"
        if not requests and state == "failed" and not remote.wrote:
            requests, certain = rewrite_requests(resource, plan.desired, live, identity), True
        if not requests:
            return live if state == "succeeded" or self.mode.check else remote.await_ready()
        if not remote.wrote:
            self.applied = Applied(plan, current, certain)
        if not self.mode.check:
            return self.write_all(requests) or live
        expected = dict(live)
        for key, value in encode(resource, plan.desired, identity).items():
            set_path(expected, key, value)
        return expected

    def absent(self, config: Values) -> Outcome:
        remote, resource = self.remote, self.resource
        if not remote.can_find(config):
            raise Failure("The server assigns this resource's id, so give the id of the one to delete")
        live = remote.find(config)
        if live is None:
            return Outcome(False)
        if not resource.delete:
            self.checks.warn(f"The API cannot delete {remote.label}, so it stays")
            return Outcome(False)
        self.start("delete")
        before = shown_live(resource, remote.identity, remote.decode(live))
        if not self.mode.check:
            self.delete(request_for(resource.delete, remote.identity))
        return Outcome(self.mode.check or remote.wrote, None, {"before": before, "after": {}})

    def delete(self, request: Request) -> None:
        try:
            self.remote.write(request, self.mode.wait)
        except RequestFailure as failure:
            # Our first request, whose reply was lost, may be why the server refuses the second.
            is_echo = failure.repeated and failure.status in (400, 409)
            # A missing operation does not show that the resource is gone.
            if is_echo or (failure.not_found and self.remote.operation):
                self.remote.await_gone()
            elif not failure.not_found:
                raise
