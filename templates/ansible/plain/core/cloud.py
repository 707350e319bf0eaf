"""No label is the server's unless the definition says so."""

from __future__ import annotations


def is_reserved_key(key: str) -> bool:
    return False
