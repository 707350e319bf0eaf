"""What tasks return: the API's own object, in its own spelling, and the same as options."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from .core.convert import decode, read_path_of, run_decoder
from .core.identity import fill_name
from .core.spec import Failure, Identity, Resource, Values
from .core.values import get_path, set_path, shape_of
from .masking import as_in_api, masked
from .restating import restated

# Ansible would take these for the task's own verdict, or act on them.
KEYS_OF_ANSIBLE = {
    *("changed", "failed", "skipped", "unreachable", "rc", "msg", "exception", "invocation", "diff", "results"),
    *("warnings", "deprecations", "stdout", "stderr", "add_host", "add_group", "self"),
}


def listed_form(resource: Resource, live: Values, identity: Identity) -> Values:
    result = dict(run_decoder(resource, live, identity))
    if all(name in identity for name in resource.identity):
        result["resource_id"] = fill_name(resource.id_format, identity)
    # A hook that cannot read one item is no reason to fail a listing.
    with suppress(Failure):
        result["resource_options"] = restated(resource, live, identity)
    return result


def managed_form(resource: Resource, live: Values, identity: Identity) -> Values:
    """As in google.cloud, an id that the task gave short comes back short."""
    result = listed_form(resource, live, identity)
    values = decode(resource, live, identity)
    for field in resource.fields:
        is_shortened = field.name in resource.identity and (
            field.name_format in ("full", "link") or field.flatten or field.from_api
        )
        if is_shortened and get_path(result, read_path_of(field)):
            set_path(result, read_path_of(field), values.get(field.name))
    return result


def guarded(resource: Resource, result: Values, params: Mapping[str, Any]) -> Values:
    return result if params.get("return_secrets") else masked(shape_of(resource), result, as_in_api)


def at_top_level(result: Values) -> Values:
    def is_reserved(key: str) -> bool:
        return key in KEYS_OF_ANSIBLE or key.lstrip("_").startswith("ansible_")

    return {f"resource_{key}" if is_reserved(key) else key: value for key, value in result.items()}
