"""Where a product's requests go, and how its credential is put on them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Callable, Protocol

from .core.auth import advice_on, checked_endpoint, signed, token_requests
from .core.equivalence import parse_json
from .core.identity import fill_endpoint
from .core.shaping import Request
from .core.spec import Api, Auth, Failure
from .core.values import as_object, text_of
from .timing import now

# A token is renewed this long before it expires, or halfway through a shorter life.
RENEWAL_SECONDS = 30

# Keeps a text out of everything that the module prints.
Conceal = Callable[[str], None]
# Posts a form, and gives the status and the text of the reply.
Post = Callable[[Request, str], "tuple[int, str]"]


class TokenUnavailable(Failure):
    """The token service could not answer, and may yet."""


class Access(Protocol):
    endpoint: str
    # What to do about a 401 or a 403.
    advice: str
    # Whether a request that met a 401 is worth a second try.
    renews: bool

    def sign(self, request: Request, renew: bool, post: Post) -> Request:
        """The request with its credential."""


class OwnAccess:
    """For a product that has a credential of its own."""

    def __init__(self, api: Api, auth: Auth, params: Mapping[str, Any], conceal: Conceal) -> None:
        self.auth, self.scopes, self.conceal = auth, api.scopes, conceal
        self.given = {setting.role: params.get(setting.name) for setting in auth.settings}
        self.endpoint = checked_endpoint(auth, (self.given.get("endpoint") or "").strip() or api.base_url)
        self.advice = advice_on(auth)
        # Trying a wrong password again may lock the account.
        self.renews = auth.type == "oauth2"
        self.token, self.renew_at = "", -math.inf

    def sign(self, request: Request, renew: bool, post: Post) -> Request:
        if not self.renews:
            return signed(request, self.auth, self.given)
        if renew or now() > self.renew_at:
            self.renew(post)
        return signed(request, self.auth, {"token": self.token})

    def renew(self, post: Post) -> None:
        self.renew_at, refusal = -math.inf, ""
        for request, form in token_requests(self.auth, self.given, fill_endpoint(self.endpoint, {}), self.scopes):
            status, text = post(request, form)
            reply = as_object(parse_json(text)[1])
            if status < 300 and (token := text_of(reply.get("access_token"))):
                self.conceal(token)
                seconds = math.inf
                with suppress(ValueError):
                    seconds = float(text_of(reply.get("expires_in"))) or math.inf
                self.token, self.renew_at = token, now() + max(seconds - RENEWAL_SECONDS, seconds / 2)
                return
            reason = text_of(reply.get("error_description") or reply.get("error")) or "no token"
            refusal = request.without_secrets(f"cannot get an access token: {request.url} answered {status}: {reason}")
            if status == 429 or status >= 500:
                raise TokenUnavailable(refusal)
            if status not in (400, 401):
                break
        raise Failure(f"{refusal}. {self.advice}")
