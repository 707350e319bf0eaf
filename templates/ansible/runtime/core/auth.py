"""How a product's own credential is put on a request."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Mapping, Sequence
from typing import Optional
from urllib.parse import quote, urljoin

from .shaping import Request
from .spec import AccessSetting, Auth, Failure

# By role, such as username: what the task's options and the environment give.
Credential = Mapping[str, Optional[str]]

WEB_ADDRESS = re.compile(r"https?://[^\s/?#@]+(/[^\s?#]*)?")


def setting_of(auth: Auth, role: str) -> AccessSetting:
    return next((each for each in auth.settings if each.role == role), AccessSetting(role=role, name=role, variable=""))


def names_of(setting: AccessSetting) -> str:
    return f"{setting.name} (or {setting.variable})"


def part_of(auth: Auth, given: Credential, role: str) -> str:
    setting, value = setting_of(auth, role), given.get(role) or ""
    # A password may end in a space. A value that was read from a file often ends in a line break.
    value = value.rstrip("\r\n") if role == "password" else value.strip()
    if not value:
        raise Failure(f"a credential is missing: set {setting.name}, or the variable {setting.variable}")
    # A library's error for a malformed header would quote it.
    if role not in ("username", "password") and not re.fullmatch("[ -~]+", value):
        raise Failure(f"{names_of(setting)} must be one line of ASCII text")
    if role == "username" and ":" in value:
        raise Failure(f"{names_of(setting)} cannot hold a colon")
    return value


def escape(text: str) -> str:
    return quote(text, safe="")


def pair_of(name: str, secret: str) -> str:
    return b64encode(f"{name}:{secret}".encode()).decode()


def with_header(request: Request, name: str, value: str, *secrets: str) -> Request:
    headers = {**(request.headers or {}), name.lower(): value}
    return request._replace(headers=headers, secrets=[*request.secrets, *secrets])


def signed(request: Request, auth: Auth, given: Credential) -> Request:
    """For oauth2, the credential's token is the access token."""
    if auth.type == "none":
        return request
    if auth.type == "basic":
        user, password = part_of(auth, given, "username"), part_of(auth, given, "password")
        pair = pair_of(user, password)
        return with_header(request, "authorization", f"Basic {pair}", pair, password)
    if auth.type != "api_key":
        token = part_of(auth, given, "token")
        return with_header(request, "authorization", f"Bearer {token}", token)
    key = part_of(auth, given, "api_key")
    if not auth.query:
        return with_header(request, auth.header, auth.prefix + key, key)
    query = "&".join(filter(None, [request.query, f"{escape(auth.query)}={escape(key)}"]))
    return request._replace(query=query, secrets=[*request.secrets, key])


def token_requests(auth: Auth, given: Credential, endpoint: str, scopes: Sequence[str]) -> list[tuple[Request, str]]:
    """The client credentials grant and its form, with the secret in a header and then in the form.

    Servers differ in which they take, so the second is for one that refuses the first.
    """
    client, secret = part_of(auth, given, "client_id"), part_of(auth, given, "client_secret")
    url = urljoin(endpoint, given.get("token_url") or auth.token_url)
    if not WEB_ADDRESS.fullmatch(url.partition("?")[0]):
        raise Failure(f"{names_of(setting_of(auth, 'token_url'))} must be an http or https URL, without a password")
    pair = pair_of(escape(client), escape(secret))
    headers = {"accept": "application/json", "content-type": "application/x-www-form-urlencoded"}
    request = Request("POST", url, headers=headers, secrets=[pair, secret])
    form = "grant_type=client_credentials" + (f"&scope={escape(' '.join(scopes))}" if scopes else "")
    return [
        (with_header(request, "authorization", f"Basic {pair}"), form),
        (request, f"{form}&client_id={escape(client)}&client_secret={escape(secret)}"),
    ]


def advice_on(auth: Auth) -> str:
    """What to do about a 401 or a 403."""
    if auth.type == "none":
        return "No credential was sent. If the API needs one, say which in the definition's `auth`."
    parts = [each for each in auth.settings if each.role not in ("endpoint", "token_url", "ca_file")]
    return f"Check {' and '.join(map(names_of, parts))}, and what that account may do."


def checked_endpoint(auth: Auth, endpoint: str) -> str:
    """Messages show an endpoint, so it may hold no password."""
    if not WEB_ADDRESS.fullmatch(endpoint):
        names = names_of(setting_of(auth, "endpoint"))
        raise Failure(f"{names} must be an http or https URL, without a password or a query")
    return endpoint.removesuffix("/") + "/"
