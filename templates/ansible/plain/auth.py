"""Every product of this collection has options of its own, so they share no cloud's."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .access import Access, Conceal, OwnAccess
from .core.spec import Api, Auth
from .options import ArgumentSpec

SETTING_PREFIXES = ()


def shared_options() -> ArgumentSpec:
    return {}


def ambient_defaults() -> dict[str, str]:
    return dict.fromkeys(("project", "region", "zone"), "")


def shared_access(api: Api, params: Mapping[str, Any], conceal: Conceal) -> Access:
    return OwnAccess(api, Auth(type="none"), params, conceal)
