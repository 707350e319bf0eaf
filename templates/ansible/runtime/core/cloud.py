"""What only a collection with a Google product knows."""

from __future__ import annotations


def is_reserved_key(key: str) -> bool:
    """Google's own labels and annotations, which a definition need not list."""
    return key.startswith("goog-") or "googleapis.com/" in key
