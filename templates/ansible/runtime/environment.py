"""Prepares the process's variables, which the libraries read as well."""

from __future__ import annotations

import os
import re
from contextlib import suppress
from pathlib import Path
from typing import Callable

from .auth import SETTING_PREFIXES
from .core.spec import Failure

# A task says that it is missing before it gets this far.
with suppress(ImportError):
    from requests.utils import DEFAULT_CA_BUNDLE_PATH


def drop_blank_variables() -> None:
    """CI sets the variable of a missing secret to nothing."""
    for name, value in list(os.environ.items()):
        if name.startswith((*SETTING_PREFIXES, "MODSMITH_")) and not value.strip():
            del os.environ[name]


def read_authorities(path: str, option: str) -> bytes:
    try:
        found = re.findall(rb"-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----", Path(path).read_bytes())
    except OSError as cause:
        raise Failure(f"{option} cannot be used: {cause}") from None
    if not found:
        raise Failure(f"{option} cannot be used: it holds no PEM certificate")
    return b"\n".join(found)


def trust_private_authorities(own: bytes, scratch_folder: Callable[[], str]) -> None:
    """Adds the product's own and SSL_CERT_FILE, which requests ignores, to what every session trusts."""
    usual = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE") or DEFAULT_CA_BUNDLE_PATH
    files = [path for path in dict.fromkeys([usual, os.environ.get("SSL_CERT_FILE", "")]) if os.path.isfile(path)]
    if own or len(files) > 1:
        bundle = Path(scratch_folder(), "authorities.pem")
        bundle.write_bytes(b"\n".join([*(Path(path).read_bytes() for path in files), own]))
        os.environ["REQUESTS_CA_BUNDLE"] = str(bundle)
