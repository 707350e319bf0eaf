"""IP addresses and ranges, which have many spellings."""

from __future__ import annotations

from ipaddress import ip_interface


def same_address(a: str, b: str) -> bool:
    """A prefix length counts only if both have one."""
    try:
        first, second = ip_interface(a), ip_interface(b)
    except ValueError:
        return False
    return first == second if "/" in a and "/" in b else first.ip == second.ip


def same_range(a: str, b: str) -> bool:
    """The bits beyond the prefix do not count."""
    try:
        return ip_interface(a).network == ip_interface(b).network
    except ValueError:
        return False
