"""The parts of the retry table."""

from __future__ import annotations

from typing import NamedTuple


class Attempts(NamedTuple):
    """Bounds each kind of retry that no status names."""

    unreachable: int = 1
    no_reply: int = 1
    bad_reply: int = 1
    conflict: int = 1
    not_yet_shown: int = 1
    in_doubt: int = 1


class Seconds(NamedTuple):
    """Waits, and the time limits that a definition does not give."""

    first_retry: float = 0
    longest_retry: float = 0
    first_poll: float = 0
    longest_poll: float = 0
    shortest_request: float = 1
    read: float = 0
    iam_change: float = 0
    aftermath: float = 0
