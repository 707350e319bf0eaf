"""Brings one resource to the state that a task asks for."""

from __future__ import annotations

from typing import NamedTuple

from .checks import Checks
from .core.calls import update_requests
from .core.convert import encode
from .core.further_calls import calls_at
from .core.identity import id_name, variables_of
from .core.reconcile import Reconciliation, reconcile
from .core.shaping import Request, Subject
from .core.spec import Failure, Values
from .core.values import set_path
from .creation import Creation
from .errors import RequestFailure
from .options import spell_path
from .planning import Wish, had_effect, is_certain, plan_update, shown, shown_before, shown_live, with_unseen
from .remote import Remote
from .step_hooks import after_create, before_delete
from .timing import Clock
from .writes import mending_requests, remove, write_until_done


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
            self.remote.client.clock = Clock(getattr(self.resource.timeout_minutes, action) * 60)

    def present(self, wish: Wish) -> Outcome:
        live = self.remote.find(wish.config)
        return self.create(wish.config) if live is None else self.update(wish, live)

    def create(self, config: Values) -> Outcome:
        remote, resource = self.remote, self.resource
        is_assigned = any(field.output and field.name in resource.identity for field in resource.fields)
        if is_assigned and remote.is_identified:
            raise Failure(f"{remote.label} does not exist. To create one, omit the id, which the server assigns")
        if not remote.can_find(config):
            raise self.cannot_find_again()
        self.checks.creation(config)
        self.start("create")
        desired = reconcile(resource, remote.identity, config, None).desired
        diff: Values = {"before": {}, "after": shown(resource, desired)}
        if self.mode.check:
            return Outcome(True, encode(resource, desired, remote.identity), diff)
        # The hook needs a resource that is ready.
        live = Creation(remote, config, desired).run(self.mode.wait or resource.post_create is not None)
        return Outcome(True, after_create(remote, live), diff)

    def cannot_find_again(self) -> Failure:
        resource = self.resource
        options = " or ".join(spell_path(resource, tuple(path.split("."))) for path in resource.find_by)
        remedy = (
            f"Set {options}, by which a later run finds it"
            if options and resource.listing
            else "To create one, add `identity` to its definition: the fields by which a later run finds it in the list"
        )
        return Failure(
            f"The server assigns a {resource.name}'s id, so each run would create another. {remedy}. "
            f"To manage one that exists, give its {spell_path(resource, (id_name(resource),))}"
        )

    def update(self, wish: Wish, live: Values) -> Outcome:
        remote, resource = self.remote, self.resource
        self.start("update")
        if not self.mode.check:
            live = write_until_done(remote, lambda seen: self.requests_for(wish, seen), live, self.mode.wait)
        elif self.requests_for(wish, live) and self.applied:
            live = dict(live)
            for key, value in encode(resource, self.applied.plan.desired, remote.identity).items():
                set_path(live, key, value)
        if not self.applied or not (self.mode.check or remote.wrote):
            return Outcome(False, live)
        plan, before, certain = self.applied
        if self.mode.sees_result and not certain and not had_effect(resource, plan, before, remote.decode(live)):
            return Outcome(False, live)
        was = shown_before(resource, remote.identity, before, plan)
        return Outcome(True, live, {"before": was, "after": shown(resource, plan.desired)})

    def requests_for(self, wish: Wish, live: Values) -> list[Request]:
        remote, resource, identity = self.remote, self.resource, self.remote.identity
        current = remote.decode(live)
        plan = plan_update(resource, identity, wish, current)
        self.checks.update(wish.config, plan, current, identity)
        certain = is_certain(resource, wish, plan)
        if plan.changes or not self.mode.check:
            plan = with_unseen(resource, identity, wish, current, plan)
        mending = mending_requests(remote, plan, live) if self.mode.wait else []
        subject = Subject(resource, identity, plan.desired)
        before, after = (calls_at(f"{side} update", subject, live, wish.config) for side in ("before", "after"))
        requests = [*before, *mending, *update_requests(resource, plan, live, identity), *after]
        if requests and not remote.wrote:
            self.applied = Applied(plan, current, certain or bool(mending or before or after))
        return requests

    def absent(self, config: Values) -> Outcome:
        remote, resource = self.remote, self.resource
        if not remote.can_find(config):
            raise Failure("The server assigns this resource's id, so give the id of the one to delete")
        try:
            live = remote.find(config)
        except RequestFailure as failure:
            # What has no parent has no list either.
            has_parent = resource.listing and variables_of(resource.listing.url)
            if not (failure.not_found and has_parent and resource.replies and resource.replies.plain):
                raise
            live = None
        if live is None:
            return Outcome(False)
        if not resource.delete:
            raise Failure(f"The API cannot delete {remote.label}, so it stays. Remove the task to stop managing it")
        self.start("delete")
        current = remote.decode(live)
        before = shown_live(resource, remote.identity, current)
        # Where the other tools have state, the server tells what the task leaves out.
        remote.values = {**current, **config}
        if not self.mode.check:
            for call in calls_at("before delete", remote.subject, live):
                remote.finish(call, remote.client.write(call, remote.identity), True)
            before_delete(remote, live)
            remove(remote, resource.delete, self.mode.wait)
        return Outcome(self.mode.check or remote.wrote, None, {"before": before, "after": {}})
