"""Prepares the process's variables, which Google's library and requests read as well."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path
from typing import Callable

# A task says that it is missing before it gets this far.
with suppress(ImportError):
    from requests.utils import DEFAULT_CA_BUNDLE_PATH

SETTING_PREFIXES = ("GCP_", "GOOGLE_", "GCE_", "CLOUDSDK_", "MODSMITH_")


def drop_blank_variables() -> None:
    """CI sets the variable of a missing secret to nothing."""
    for name, value in list(os.environ.items()):
        if name.startswith(SETTING_PREFIXES) and not value.strip():
            del os.environ[name]


def trust_private_authority(scratch_folder: Callable[[], str]) -> None:
    """Adds SSL_CERT_FILE, which requests ignores, to what every session trusts, google-auth's own included."""
    usual = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE") or DEFAULT_CA_BUNDLE_PATH
    private = os.environ.get("SSL_CERT_FILE", "")
    if private != usual and os.path.isfile(private) and os.path.isfile(usual):
        both = Path(scratch_folder(), "authorities.pem")
        both.write_bytes(b"\n".join(Path(path).read_bytes() for path in (usual, private)))
        os.environ["REQUESTS_CA_BUNDLE"] = str(both)
