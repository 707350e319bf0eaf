"""Time limits, and the waits between retries and polls."""

from __future__ import annotations

import os
from random import uniform
from time import monotonic, sleep

from .core.retry_table import SECONDS
from .core.spec import Failure
from .errors import RequestFailure

# Past this, a growing wait has long reached its limit, and a larger power could overflow.
LARGEST_POWER = 64


def configured_seconds(variable: str) -> float | None:
    text = os.environ.get(variable, "")
    if text and not text.isdecimal():
        raise Failure(f'{variable} must be a whole number of milliseconds, not "{text}"')
    return int(text) / 1000 if text else None


def now() -> float:
    return monotonic()


def scaled(seconds: float) -> float:
    base = configured_seconds("MODSMITH_RETRY_BASE_MS")
    return seconds if base is None else seconds * base


class Clock:
    """All the waiting of one step, within its time limit. Rounds and attempts count from 1."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.started = monotonic()

    def remaining(self) -> float:
        return max(self.started + self.seconds - monotonic(), 0)

    def poll(self, round_: int, awaited: str) -> None:
        fixed = configured_seconds("MODSMITH_POLL_INTERVAL_MS")
        growing = min(SECONDS.first_poll * 1.5 ** min(round_ - 1, LARGEST_POWER), SECONDS.longest_poll)
        self.wait(growing if fixed is None else fixed, awaited)

    def back_off(self, attempt: int, awaited: str, at_least: float = 0) -> None:
        growing = min(SECONDS.first_retry * 2 ** min(attempt - 1, LARGEST_POWER), SECONDS.longest_retry)
        # Jitter keeps parallel tasks from colliding again.
        self.wait(max(scaled(growing) * uniform(0.5, 1), at_least), awaited)

    def before_retry(self, attempt: int, failure: RequestFailure) -> None:
        if failure.retry_after > self.remaining():
            wait = round(failure.retry_after)
            failure.args = (f"{failure}; the server asks for a wait of {wait}s, which is past the time limit",)
            raise failure
        self.back_off(attempt, f"to retry after: {failure}", failure.retry_after)

    def settle(self, seconds: int) -> None:
        if seconds:
            self.wait(scaled(seconds), "for the change to settle")

    def wait(self, seconds: float, awaited: str) -> None:
        if not self.remaining():
            raise Failure(f"The task timed out after {self.seconds:g}s while waiting {awaited}")
        sleep(min(seconds, self.remaining()))
