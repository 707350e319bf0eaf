"""Ansible's module class, made to see a task's options before Ansible checks, converts and logs them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any

from ansible.module_utils.basic import AnsibleModule
from ansible.module_utils.parsing.convert_bool import BOOLEANS_FALSE, BOOLEANS_TRUE

from .core.spec import Field, Shape, Value
from .masking import as_option, escapings_of, secrets_in, texts_in
from .options import ArgumentSpec

try:
    # From ansible-core 2.22 on, no_log_values is not read.
    from ansible.module_utils.secrets import register_secrets
except ImportError:
    register_secrets = None


def choice_meant(choices: Sequence[str], given: Any) -> Any:
    """YAML reads a choice such as ON as a Boolean."""
    if isinstance(given, list):
        return [choice_meant(choices, item) for item in given]
    words = BOOLEANS_TRUE if given else BOOLEANS_FALSE
    meant = [choice for choice in choices if isinstance(given, bool) and choice.lower() in words]
    return meant[0] if len(meant) == 1 else given


def means_omitted(spec: dict[str, Any], given: Any) -> bool:
    """Where Ansible would refuse or misread it. A null state is still refused, being too much to guess."""
    if "fallback" in spec and isinstance(given, str):
        return not given.strip()
    return given is None and ("choices" in spec) != ("default" in spec)


def settle(options: ArgumentSpec, given: Any) -> None:
    for owner in given if isinstance(given, list) else [given]:
        for name in options.keys() & owner.keys() if isinstance(owner, dict) else ():
            settle(options[name].get("options", {}), owner[name])
            if means_omitted(options[name], owner[name]):
                del owner[name]
            elif "choices" in options[name]:
                owner[name] = choice_meant(options[name]["choices"], owner[name])


class Module(AnsibleModule):  # type: ignore[misc]
    def __init__(self, options: ArgumentSpec, fields: Sequence[Field]) -> None:
        self.shape = Shape(kind="object", fields=fields)
        # The options as the task wrote them. Ansible would turn true into "True".
        self.given: dict[str, Any] = {}
        self.secrets: list[Value] = []
        super().__init__(argument_spec=options, supports_check_mode=True)

    def _load_params(self) -> None:
        super()._load_params()
        params = self.params
        settle(self.argument_spec, params)
        # Of a dictionary Ansible masks every value, which would star out the project's name.
        if isinstance(params.get("service_account_contents"), dict):
            params["service_account_contents"] = json.dumps(params["service_account_contents"])
        self.given = dict(params)
        self.conceal(secrets_in(self.shape, params, as_option))

    def conceal(self, secret: Value) -> None:
        """Keeps the texts of a value out of everything that Ansible prints or logs."""
        self.secrets.append(secret)
        forms = {form for text in texts_in(secret) for form in escapings_of(text)}
        (register_secrets or self.no_log_values.update)(forms)

    def add_path_info(self, kwargs: dict[str, Any]) -> dict[str, Any]:
        """A resource's "path" is no local file, whose owner and state Ansible would otherwise add."""
        return kwargs
