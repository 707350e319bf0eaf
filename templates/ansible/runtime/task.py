"""What every module shares: the connection options, secrets, and how a run ends."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Callable

from ansible.module_utils.basic import env_fallback, missing_required_lib

from .access import OwnAccess
from .ansible_module import Module
from .auth import ambient_defaults, shared_access, shared_options
from .checks import Checks
from .client import REQUESTS_IMPORT_ERROR, Client
from .core.auth import names_of, setting_of
from .core.convert import expand_fields, run_decoder
from .core.identity import resolve_identity
from .core.retry_table import SECONDS
from .core.spec import Api, Auth, Failure, Field, Resource, RetryRule, Value, Values
from .core.values import shape_of
from .environment import drop_blank_variables, read_authorities, trust_private_authorities
from .errors import RequestFailure
from .masking import as_in_api, cut_out, holds_secrets, secrets_in
from .options import ArgumentSpec, OptionReader
from .remote import Remote
from .timing import Clock


def own_options(auth: Auth) -> ArgumentSpec:
    return {
        setting.name: {
            "type": "path" if setting.role == "ca_file" else "str",
            "no_log": setting.secret,
            "fallback": (env_fallback, [setting.variable]),
        }
        for setting in auth.settings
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
        connection = own_options(api.auth) if api.auth else shared_options()
        # Every module of such a product takes a project, so that one set of module_defaults suits them all.
        project: ArgumentSpec = {"project": {"type": "str"}} if api.takes_project else {}
        self.module = Module({**project, **connection, **options}, fields)
        self.params: dict[str, Any] = self.module.params
        self.api = api
        self.remote: Remote | None = None

    def read(self, fields: Sequence[Field]) -> Values:
        return OptionReader(self.module.deprecate).read(fields, self.module.given)

    def client(self, retry_on: Sequence[RetryRule] = ()) -> Client:
        if REQUESTS_IMPORT_ERROR:
            raise Failure(f"{missing_required_lib('requests')} ({REQUESTS_IMPORT_ERROR})")
        api, params, conceal = self.api, self.params, self.module.conceal
        ca_file = api.auth and setting_of(api.auth, "ca_file")
        own = read_authorities(params[ca_file.name], names_of(ca_file)) if ca_file and params[ca_file.name] else b""
        trust_private_authorities(own, lambda: self.module.tmpdir)
        timeout = params.get("wait_timeout")
        clock = Clock(SECONDS.read if timeout is None else timeout)
        user_agent = " ".join(filter(None, ["modsmith-ansible", "" if api.auth else params["env_type"]]))
        access = OwnAccess(api, api.auth, params, conceal) if api.auth else shared_access(api, params, conceal)
        return Client(access, clock, user_agent, retry_on, api.base_url)

    def checks(self, resource: Resource) -> Checks:
        return Checks(resource, self.module.warn)

    def connect(self, resource: Resource, config: Values) -> Remote:
        """Refuses values that are wrong by themselves. No request is sent yet."""
        if resource.deprecation:
            # A definition does not say which release will remove it.
            # pylint: disable-next=ansible-deprecated-no-version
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
