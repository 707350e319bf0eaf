"""Changes who has one role, and leaves the rest of the policy alone."""

from __future__ import annotations

import re
from copy import deepcopy
from typing import NamedTuple

from .core.replies import holds_policy
from .core.retry_table import ATTEMPTS, SECONDS
from .core.shaping import request_for
from .core.spec import Failure, Iam, Value, Values
from .core.values import as_list, as_object, entry, present, text_of
from .errors import RequestFailure
from .lifecycle import Outcome
from .remote import Remote
from .timing import Clock

# Only this version shows conditions; writing back a policy read in an older one would lose them.
POLICY_VERSION = 3
MEMBER = re.compile(r"allUsers|allAuthenticatedUsers|project(Owners|Readers|Writers)|[A-Za-z]+:\S.*")


def member_key(member: Value) -> str:
    """The server ignores case in e-mail addresses and domains, but not in the names of federated principals."""
    kind, colon, name = text_of(member).partition(":")
    return kind + colon + (name.lower() if kind in ("user", "serviceAccount", "group", "domain") else name)


def condition_key(condition: Value) -> list[str]:
    return [text_of(entry(condition, key)) for key in ("title", "description", "expression")]


def check_member(member: str) -> None:
    if not MEMBER.fullmatch(member):
        raise Failure(f'member "{member}" must be allUsers, or start with its kind, as in user:a@example.com')


class Grant(NamedTuple):
    role: str
    member: str
    condition: Values | None = None

    def applied_to(self, bindings: list[Value], granted: bool) -> list[Value]:
        result = [as_object(binding) for binding in deepcopy(bindings)]
        own = [binding for binding in result if belongs_in(self, binding)]
        key = member_key(self.member)
        if granted == any(key in map(member_key, as_list(binding.get("members"))) for binding in own):
            return bindings
        if granted and not own:
            own = [present([("role", self.role), ("condition", self.condition)])]
            result += own
        for binding in own[:1] if granted else own:
            others = [member for member in as_list(binding.get("members")) if member_key(member) != key]
            binding["members"] = [*others, self.member] if granted else others
        return [binding for binding in result if binding.get("members")]


class Binding(NamedTuple):
    """Everyone who has a role."""

    role: str
    # Only a revocation may leave them out, and so take the role from whoever has it.
    members: list[str] | None
    condition: Values | None = None

    def applied_to(self, bindings: list[Value], granted: bool) -> list[Value]:
        named = {member_key(member): member for member in self.members or []}
        wanted = named if granted else {}
        own = [binding for binding in bindings if belongs_in(self, binding)]
        held = {member_key(member) for binding in own for member in as_list(entry(binding, "members"))}
        if not granted and self.members is not None and (unnamed := sorted(held - set(named))):
            raise Failure(
                f"{self.role} is also held by {', '.join(unnamed)}, so nothing is revoked. Leave members out to take "
                "the role from everyone, or use the _iam_member module to take it from one member"
            )
        if held == set(wanted):
            return bindings
        others = [binding for binding in bindings if not belongs_in(self, binding)]
        members: list[Value] = list(wanted.values())
        new = present([("role", self.role), ("condition", self.condition), ("members", members)])
        return [*others, new] if members else others


def belongs_in(grant: Grant | Binding, binding: Value) -> bool:
    same_condition = condition_key(entry(binding, "condition")) == condition_key(grant.condition)
    return entry(binding, "role") == grant.role and same_condition


def read_policy(remote: Remote, iam: Iam) -> Values:
    request = request_for(remote.subject, iam.get)
    version, is_in_query = iam.policy_version or POLICY_VERSION, iam.get.verb == "GET" or iam.version_in_query
    if iam.get.verb != "GET":
        options: Values = {"options": {"requestedPolicyVersion": version}}
        request = request._replace(body=options if iam.version_parameter and not is_in_query else {})
    if iam.version_parameter and is_in_query:
        request = request.with_query(iam.version_parameter, str(version))
    return remote.client.read(request, remote.identity, holds_policy)


def change_policy(remote: Remote, iam: Iam, grant: Grant | Binding, granted: bool, check_mode: bool) -> Outcome:
    diff: Values = {}

    def read() -> Values:
        try:
            return read_policy(remote, iam)
        except RequestFailure as failure:
            # In check mode, the task that would have created the resource did not.
            if not failure.not_found or (granted and not check_mode):
                raise
            return {}

    def write(policy: Values) -> Values:
        mask: Values = {"updateMask": "bindings,etag,version"} if iam.names_mask else {}
        request = request_for(remote.subject, iam.set, policy if iam.bare_policy else {"policy": policy, **mask})
        try:
            return remote.client.write(request, remote.identity) or {}
        except RequestFailure as failure:
            if not failure.not_found:
                raise
            return {}

    def read_and_write() -> Values:
        # A write that is answered without a policy may not have been made, and only a read can tell.
        for writes in range(ATTEMPTS.bad_reply + 1):
            policy = read()
            before = as_list(policy.get("bindings"))
            after = grant.applied_to(before, granted)
            if after is before:
                return policy
            diff.update(before={"bindings": before}, after={"bindings": after})
            wanted: Values = {**policy, "bindings": after, "version": iam.policy_version or POLICY_VERSION}
            if check_mode:
                return wanted
            if writes < ATTEMPTS.bad_reply and holds_policy(written := write(wanted)):
                return written
        raise Failure("The server did not confirm the change, and the policy does not show it")

    remote.client.clock = Clock(SECONDS.iam_change)
    policy = remote.client.until_uncontested(read_and_write)
    return Outcome(bool(diff) if check_mode else remote.wrote, policy, diff)
