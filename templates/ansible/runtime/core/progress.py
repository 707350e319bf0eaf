"""Reads operations and readiness. Polling itself belongs to the caller."""

from __future__ import annotations

from typing import Literal, NamedTuple

from .spec import Operation, Ready, Resource, StateTest, Values
from .values import entry, get_path, is_zero, text_of


class Progress(NamedTuple):
    state: Literal["pending", "succeeded", "failed"]
    # Why it failed, or what is still awaited.
    detail: str = ""


def operation_progress(spec: Operation, operation: Values) -> Progress:
    """A failure's detail names the operation and holds its whole error and conditions."""
    finished = operation.get("done") is True if spec.style == "done" else operation.get("status") == "DONE"
    if not finished:
        return Progress("pending")
    error = operation.get("error")
    if is_zero(error):
        return Progress("succeeded")
    extras = [
        f"{path}: {text_of(get_path(operation, path))}"
        for path in ["error.errors", "error.details", *spec.detail_paths]
        if not is_zero(get_path(operation, path))
    ]
    code = text_of(entry(error, "code"))
    parts = filter(None, [code and f"code {code}", text_of(entry(error, "message")), *extras])
    return Progress("failed", f"operation {text_of(operation.get('name'))} failed: {'; '.join(parts)}")


def count_at(live: Values, path: str) -> int:
    text = text_of(get_path(live, path))
    return int(text) if text.isdecimal() else 0


def generation_of(spec: Ready | None, live: Values) -> int:
    return count_at(live, spec.generation) if spec and spec.generation else 0


def readiness(spec: Ready, live: Values, written: int = 0) -> Progress:
    """Takes the generation that our write returned, since an older Ready is not ours."""
    condition = get_path(live, spec.condition)
    status, reason = text_of(get_path(condition, spec.status_field)), text_of(entry(condition, "reason"))
    detail = ": ".join(filter(None, [status, reason, text_of(entry(condition, "message"))]))
    has_failed, wanted = status in spec.failed_values, written or generation_of(spec, live)
    if spec.observed_generation and count_at(live, spec.observed_generation) < wanted:
        # A rollout that fails leaves the observed generation at the last one that served.
        has_stopped = spec.reconciling and not get_path(live, spec.reconciling) and generation_of(spec, live) >= wanted
        if has_failed and has_stopped:
            return Progress("failed", detail)
        return Progress("pending", f"{spec.observed_generation} to reach {wanted}")
    if status in spec.ready_values:
        return Progress("succeeded")
    if has_failed:
        return Progress("failed", detail)
    if reason in spec.ready_reasons:
        return Progress("succeeded")
    path = ".".join(filter(None, [spec.condition, spec.status_field]))
    return Progress("pending", f"{path} to be {' or '.join(spec.ready_values)} (it is {detail or 'absent'})")


def is_in(test: StateTest | None, live: Values) -> bool:
    return test is not None and text_of(get_path(live, test.path)) in test.values


def health_of(resource: Resource, live: Values, written: int = 0) -> Progress:
    """Readiness for any resource: one that declares nothing is ready as soon as it exists."""
    if (test := resource.failed_when) and is_in(test, live):
        return Progress("failed", f"{test.path} is {text_of(get_path(live, test.path))}")
    return readiness(resource.ready, live, written) if resource.ready else Progress("succeeded")


def is_gone(resource: Resource, live: Values) -> bool:
    return is_in(resource.gone_when, live)
