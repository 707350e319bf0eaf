"""What every module shares: the connection options, secrets, and how a run ends."""

from __future__ import annotations

import os
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Callable

from ansible.module_utils.basic import env_fallback, missing_required_lib

from .ansible_module import Module
from .auth import GOOGLE_AUTH_IMPORT_ERROR, Authenticator, variable_of
from .checks import Checks
from .client import REQUESTS_IMPORT_ERROR, Client
from .core.convert import expand_fields, run_decoder
from .core.identity import resolve_identity
from .core.retry_table import SECONDS
from .core.spec import Api, Failure, Field, Resource, RetryRule, Value, Values
from .core.values import shape_of
from .environment import drop_blank_variables, trust_private_authority
from .errors import RequestFailure
from .masking import as_in_api, cut_out, holds_secrets, secrets_in
from .options import ArgumentSpec, OptionReader
from .remote import Remote
from .timing import Clock

CONNECTION_OPTIONS: ArgumentSpec = {
    "auth_kind": {"type": "str", "choices": ["application", "serviceaccount", "machineaccount", "accesstoken"]},
    "service_account_file": {"type": "path"},
    "service_account_contents": {"type": "jsonarg", "no_log": True},
    "service_account_email": {"type": "str"},
    "access_token": {"type": "str", "no_log": True},
    "scopes": {"type": "list", "elements": "str"},
    "env_type": {"type": "str"},
}


def ambient_defaults() -> dict[str, str]:
    """Not Ansible fallbacks, because the parts of a whole path must beat them."""
    return {
        name: os.environ.get(variable_of(name)) or os.environ.get(f"GOOGLE_{name.upper()}", "")
        for name in ("project", "region", "zone")
    }


class WatchedRemote(Remote):
    """Notes the secrets that the server holds, since an update sends them back and its refusal may quote them."""

    secrets: list[Value]

    def read(self) -> Values | None:
        live = super().read()
        if live is not None and holds_secrets(shape := shape_of(self.resource)):
            self.secrets += secrets_in(shape, [live, run_decoder(self.resource, live, self.identity)], as_in_api)
        return live


class Task:
    def __init__(self, api: Api, options: ArgumentSpec, fields: Sequence[Field] = ()) -> None:
        """The fields are those among the options."""
        drop_blank_variables()
        connection = {
            name: {**spec, "fallback": (env_fallback, [variable_of(name)])} for name, spec in CONNECTION_OPTIONS.items()
        }
        # Every module takes a project, so that one set of module_defaults suits them all.
        shared = {"project": {"type": "str"}, "api_endpoint": {"type": "str"}, **connection}
        self.module = Module({**shared, **options}, fields)
        self.params: dict[str, Any] = self.module.params
        self.api = api
        self.remote: Remote | None = None

    def read(self, fields: Sequence[Field]) -> Values:
        return OptionReader(self.module.deprecate).read(fields, self.module.given)

    def client(self, retry_on: Sequence[RetryRule] = ()) -> Client:
        for library, cause in (("requests", REQUESTS_IMPORT_ERROR), ("google-auth", GOOGLE_AUTH_IMPORT_ERROR)):
            if cause:
                raise Failure(f"{missing_required_lib(library)} ({cause})")
        trust_private_authority(lambda: self.module.tmpdir)
        params = self.params
        endpoint = params["api_endpoint"] or os.environ.get(self.api.endpoint_variable) or self.api.base_url
        timeout = params.get("wait_timeout")
        clock = Clock(SECONDS.read if timeout is None else timeout)
        user_agent = " ".join(filter(None, ["modsmith-ansible", params["env_type"]]))
        authenticator = Authenticator(params, self.api.scopes, self.module.conceal)
        return Client(endpoint, authenticator, clock, user_agent, retry_on, self.api.base_url)

    def checks(self, resource: Resource) -> Checks:
        return Checks(resource, self.module.warn)

    def connect(self, resource: Resource, config: Values) -> Remote:
        """Refuses values that are wrong by themselves. No request is sent yet."""
        if resource.deprecation:
            self.module.deprecate(f"{resource.name} is deprecated. {resource.deprecation}")
        checks = self.checks(resource)
        checks.values_alone(config)
        identity = resolve_identity(resource, config, ambient_defaults())
        checks.values_alone({field.name: identity.get(field.name) for field in resource.fields if field.fallback})
        self.remote = WatchedRemote(resource, self.client(resource.retry_on), identity, config)
        self.remote.secrets = self.module.secrets
        # A hook may give a secret another form. Its failure is reported when the request is made.
        with suppress(Failure):
            body = expand_fields(list(filter(holds_secrets, resource.fields)), config, identity)
            self.module.secrets += secrets_in(shape_of(resource), body, as_in_api)
        return self.remote

    def run(self, work: Callable[[], Values]) -> None:
        """Exits with the work's result, or with the cause of its failure and no traceback."""
        failed: Values = {}
        try:
            result = work()
        except RequestFailure as failure:
            failed = {"msg": str(failure), **({"status_code": failure.status} if failure.status else {})}
        except Failure as failure:
            failed = {"msg": str(failure)}
        except Exception as failure:
            failed = {"msg": f"Unexpected {type(failure).__name__}: {failure}"}
        if failed:
            failed["msg"] = cut_out(self.module.secrets, str(failed["msg"]))
            self.module.fail_json(changed=bool(self.remote and self.remote.wrote), **failed)
        self.module.exit_json(**result)
