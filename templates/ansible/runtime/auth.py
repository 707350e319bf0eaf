"""Credentials, through Google's own library."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ansible.module_utils.basic import env_fallback, missing_required_lib

from .access import Access, Conceal, OwnAccess, Post, TokenUnavailable
from .core.shaping import Request
from .core.spec import Api, Auth, Failure
from .options import ArgumentSpec

try:
    import google.auth
    import requests
    from google.auth import compute_engine
    from google.auth.exceptions import GoogleAuthError, TransportError
    from google.auth.transport.requests import Request as Transport
    from google.oauth2 import credentials as oauth2
    from google.oauth2 import service_account
except ImportError as cause:
    GOOGLE_AUTH_IMPORT_ERROR = str(cause)
else:
    GOOGLE_AUTH_IMPORT_ERROR = ""

# The kind of authentication that each option belongs to. Without auth_kind, the first that is given decides.
KIND_OF_OPTION = {
    "access_token": "accesstoken",
    "service_account_file": "serviceaccount",
    "service_account_contents": "serviceaccount",
    "service_account_email": "machineaccount",
}
QUOTA_HEADER = "x-goog-user-project"
SECRET_KEY_FIELDS = ("private_key", "client_secret", "refresh_token")
SETTING_PREFIXES = ("GCP_", "GOOGLE_", "GCE_", "CLOUDSDK_")
CONNECTION_OPTIONS: ArgumentSpec = {
    "auth_kind": {"type": "str", "choices": ["application", "serviceaccount", "machineaccount", "accesstoken"]},
    "service_account_file": {"type": "path"},
    "service_account_contents": {"type": "jsonarg", "no_log": True},
    "service_account_email": {"type": "str"},
    "access_token": {"type": "str", "no_log": True},
    "scopes": {"type": "list", "elements": "str"},
    "env_type": {"type": "str"},
}


def variable_of(option: str) -> str:
    return f"GCP_{option.upper()}"


def shared_options() -> ArgumentSpec:
    connection = {
        name: {**spec, "fallback": (env_fallback, [variable_of(name)])} for name, spec in CONNECTION_OPTIONS.items()
    }
    return {"api_endpoint": {"type": "str"}, **connection}


def ambient_defaults() -> dict[str, str]:
    """Not Ansible fallbacks, because the parts of a whole path must beat them."""
    return {
        name: os.environ.get(variable_of(name)) or os.environ.get(f"GOOGLE_{name.upper()}", "")
        for name in ("project", "region", "zone")
    }


def given_options(params: Mapping[str, Any]) -> list[str]:
    """Those of the task itself, or else those that only the environment sets."""

    def is_ambient(option: str) -> bool:
        ambient = os.environ.get(variable_of(option), "").strip()
        return params[option].strip() in (ambient, os.path.expanduser(os.path.expandvars(ambient)))

    given = [option for option in KIND_OF_OPTION if params.get(option)]
    own = [option for option in given if not is_ambient(option)]
    kind = params.get("auth_kind") or (KIND_OF_OPTION[own[0]] if own else None)
    for option in own:
        # Ignoring it would quietly act as someone else.
        if KIND_OF_OPTION[option] != kind:
            raise Failure(f"{option} needs auth_kind {KIND_OF_OPTION[option]}, not {kind}")
    if len(own) > 1:
        raise Failure(f"Give only one of {' and '.join(own)}")
    return own or [option for option in given if kind in (None, KIND_OF_OPTION[option])]


def read_key(option: str, value: str) -> dict[str, Any]:
    try:
        key = json.loads(Path(value).read_bytes() if option == "service_account_file" else value.lstrip("\ufeff"))
    except OSError as cause:
        raise Failure(f"Cannot read the service_account_file: {cause}") from None
    except ValueError as cause:
        raise Failure(f"{option} is not JSON: {cause}") from None
    if not isinstance(key, dict):
        raise Failure(f"{option} is not a service account key")
    return key


def read_token(given: str) -> str:
    """As in Terraform, it may be the path of a file that holds the token."""
    token, path = given.strip(), os.path.expanduser(given.strip())
    if os.path.exists(path):
        try:
            saved = Path(path).read_bytes()
            token = saved.decode(json.detect_encoding(saved)).strip()
        except (OSError, ValueError) as cause:
            raise Failure(f"Cannot read the file that access_token names: {cause}") from None
    elif token.startswith(("/", "./", "../", "~")):
        raise Failure("access_token looks like a path, but there is no such file")
    if not re.fullmatch("[!-~]+", token):
        raise Failure("access_token is not a token: it is empty, or holds spaces, line breaks or other odd characters")
    return token


def load_credentials(params: Mapping[str, Any], scopes: Sequence[str], conceal: Conceal) -> Any:
    option = next(iter(given_options(params)), "")
    kind = params.get("auth_kind") or KIND_OF_OPTION.get(option, "application")
    if kind == "application":
        return google.auth.default(scopes=scopes)[0]
    if kind == "machineaccount":
        return compute_engine.Credentials(params.get("service_account_email") or "default", scopes=params.get("scopes"))
    if not option:
        needed = " or ".join(name for name, owner in KIND_OF_OPTION.items() if owner == kind)
        raise Failure(f"auth_kind {kind} needs {needed}")
    if kind == "accesstoken":
        return oauth2.Credentials(read_token(params[option]))
    key = read_key(option, params[option])
    for secret in filter(None, map(key.get, SECRET_KEY_FIELDS)):
        conceal(str(secret))
    return service_account.Credentials.from_service_account_info(key, scopes=scopes)


def token_transport() -> Any:
    # A redirect would carry the signed assertion or the refresh token to wherever it points.
    session = requests.Session()
    session.max_redirects = 0
    return Transport(session)


class Authenticator:
    def __init__(self, params: Mapping[str, Any], scopes: Sequence[str], conceal: Conceal) -> None:
        try:
            self.credentials = load_credentials(params, params.get("scopes") or scopes, conceal)
        except (GoogleAuthError, ValueError) as cause:
            raise Failure(f"Cannot load the credentials: {cause}") from None
        self.conceal = conceal
        # A bare access token has nothing to get another with.
        self.can_renew = not isinstance(self.credentials, oauth2.Credentials) or bool(self.credentials.refresh_token)

    def headers(self, renew: bool = False) -> dict[str, str]:
        """Renews the token if it is about to expire, so call this for each request."""
        if (renew and self.can_renew) or not self.credentials.valid:
            try:
                self.credentials.refresh(token_transport())
            except GoogleAuthError as cause:
                is_transient = isinstance(cause, TransportError) or cause.retryable
                raise (TokenUnavailable if is_transient else Failure)(f"Cannot get an access token: {cause}") from None
        self.conceal(self.credentials.token)
        headers: dict[str, str] = {}
        self.credentials.apply(headers)
        # As in Terraform. The quota project in gcloud's file is often one that has the API turned off.
        headers.pop(QUOTA_HEADER, None)
        if payer := os.environ.get("GOOGLE_CLOUD_QUOTA_PROJECT"):
            headers[QUOTA_HEADER] = payer
        return headers


class SharedAccess:
    advice = ""
    renews = True

    def __init__(self, endpoint: str, authenticator: Authenticator) -> None:
        self.endpoint, self.authenticator = endpoint, authenticator

    def sign(self, request: Request, renew: bool, post: Post) -> Request:
        # The credentials come last, so that no header takes their place.
        return request._replace(headers={**(request.headers or {}), **self.authenticator.headers(renew)})


def shared_access(api: Api, params: Mapping[str, Any], conceal: Conceal) -> Access:
    """A host outside Google gets the credentials only if the user or the definition asks."""
    custom = params["api_endpoint"] or os.environ.get(api.endpoint_variable)
    if api.foreign_host and not custom:
        return OwnAccess(api, Auth(type="none"), params, conceal)
    if GOOGLE_AUTH_IMPORT_ERROR:
        raise Failure(f"{missing_required_lib('google-auth')} ({GOOGLE_AUTH_IMPORT_ERROR})")
    return SharedAccess(custom or api.base_url, Authenticator(params, api.scopes, conceal))
