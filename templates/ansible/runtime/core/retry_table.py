"""Empty only here: the generator writes this file from generator/core/retry-table.ts."""

from __future__ import annotations

from .retries import Attempts, Seconds
from .spec import RetryRule

ERRORS: list[RetryRule] = []
ATTEMPTS = Attempts()
SECONDS = Seconds()
