"""The deletion policy, under which Terraform and Pulumi would keep a resource that state: absent names."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .core.spec import Failure, Field, Resource, Values
from .options import ArgumentSpec, option_of
from .remote import Remote

OPTION = "deletion_policy"
KEEPING_POLICIES = ("PREVENT", "ABANDON")


def own_policy_field(resource: Resource) -> Field | None:
    return next((field for field in resource.fields if option_of(field) == OPTION), None)


def policy_option(resource: Resource) -> ArgumentSpec:
    default = resource.deletion_policy_default
    if default not in KEEPING_POLICIES or not resource.delete or own_policy_field(resource):
        return {}
    return {OPTION: {"type": "str", "choices": ["DELETE", *KEEPING_POLICIES], "default": default}}


def refuse_if_kept(remote: Remote, config: Values, params: Mapping[str, Any]) -> None:
    """With no state to forget it from, a resource that is abandoned would only be reported gone while it stays."""
    for field in remote.resource.fields:
        is_on = config.get(field.name, field.default_value) is True
        if field.abandon_when is is_on and remote.find(config) is not None:
            raise Failure(f"{remote.label} stays. To delete it, set {option_of(field)} to {str(not is_on).lower()}")
    own = own_policy_field(remote.resource)
    # A field of that name which the API takes is the server's business.
    if not remote.resource.delete or (own and not own.client_side):
        return
    policy = params.get(OPTION) or (own and own.default_value) or remote.resource.deletion_policy_default
    if policy in KEEPING_POLICIES and remote.find(config) is not None:
        raise Failure(f"{remote.label} stays, because its {OPTION} is {policy}. To delete it, set {OPTION} to DELETE")
