"""Tasks that run at once are separate processes, so those with the same mutex take turns at a file."""

from __future__ import annotations

import fcntl
import hashlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .core.spec import Failure


@contextmanager
def turn(name: str) -> Iterator[None]:
    """Without a name there is nothing to wait for. The system ends the turn of a process that dies."""
    with ExitStack() as held:
        if name:
            folder = Path.home() / ".ansible" / "modsmith-locks"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                lock = held.enter_context((folder / hashlib.sha256(name.encode()).hexdigest()).open("a"))
                fcntl.flock(lock, fcntl.LOCK_EX)
            except OSError as cause:
                raise Failure(f"Cannot lock {name} in {folder}: {cause.strerror}") from cause
        yield
