"""What a Jinja template cannot do: rules and hooks. Deployment Manager lets templates import few libraries."""

from __future__ import annotations

import modsmith_cel as cel

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any, Protocol

    Values = dict[str, Any]
    Hook = Callable[[Any, Values], Any]

    class TemplateContext(Protocol):
        properties: Values
else:
    Values = dict
    TemplateContext = object

REFERENCE = "$(ref."


class Refused(Exception):
    """The properties break a rule, or a hook rejects them."""


def get_path(value: Any, path: str) -> Any:
    for key in path.split("."):
        # Everything below a reference is unknown too.
        if isinstance(value, str) and REFERENCE in value:
            return value
        value = value.get(key) if isinstance(value, dict) else None
    return value


def put_path(owner: Values, path: str, value: Any) -> None:
    """Sets a dotted path, or removes it if the value is None."""
    *parents, last = path.split(".")
    for key in parents:
        owner = owner.setdefault(key, {})
    owner[last] = value
    if value is None:
        del owner[last]


def copied(value: Any) -> Any:
    """A deep copy, in which the surrogate pairs that YAML makes of Jinja's JSON are characters again."""
    if isinstance(value, dict):
        return {copied(key): copied(item) for key, item in value.items()}
    if isinstance(value, list):
        return [copied(item) for item in value]
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if isinstance(value, str) else value


def text_of(value: Any) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


class Rule:
    def __init__(
        self, assertion: cel.Expression, *, message: str, opt_out: str | None = None, is_warning: bool = False
    ) -> None:
        self.assertion = assertion
        self.opt_out = opt_out
        self.is_warning = is_warning
        self.message = message + (f" To go ahead anyway, set {opt_out} to true." if opt_out else "")

    def fault_in(self, values: Values) -> str | None:
        if self.opt_out and get_path(values, self.opt_out):
            return None

        def changed(path: str) -> bool:
            """A template cannot tell an update from a create, so whatever is set has changed."""
            return get_path(values, path) not in (None, "", [])

        try:
            # What a reference stands for is unknown until the deployment runs.
            holds = cel.evaluate(self.assertion, {"self": values}, changed, lambda text: REFERENCE in text)
        except cel.ExpressionError as cause:
            return f"A rule cannot be judged: {cause}."
        return self.message if holds is False else None


class Step:
    """One field on the way to a hook. `nesting` counts the lists and maps around its objects."""

    def __init__(self, name: str, api_path: str, nesting: int = 0) -> None:
        self.name = name
        self.api_path = api_path
        self.nesting = nesting


def paired_objects(written: Any, sent: Any, nesting: int) -> Iterator[tuple[Values, Values]]:
    if nesting == 0 and isinstance(sent, dict):
        yield written if isinstance(written, dict) else {}, sent
    elif isinstance(sent, (list, dict)):
        sources = dict(enumerate(written)) if isinstance(written, list) else written or {}
        for key, item in enumerate(sent) if isinstance(sent, list) else sent.items():
            yield from paired_objects(sources.get(key), item, nesting - 1)


def run_hook(hook: Hook, label: str, value: Any, identity: dict[str, str], siblings: Values) -> Any:
    context = {
        "project": identity.get("project", ""),
        "location": identity.get("location") or identity.get("region") or identity.get("zone", ""),
        "identity": dict(identity),
        "siblings": copied(siblings),
    }
    try:
        return hook(copied(value), context)
    except Exception as cause:
        raise Refused(f"{label}: {cause}") from cause


class Expander:
    """A field's hook. The Jinja template has put the user's value where the hook's result belongs."""

    def __init__(self, steps: Sequence[Step], hook: Hook, keeps_empty: bool = False) -> None:
        self.steps = steps
        self.hook = hook
        self.keeps_empty = keeps_empty

    def apply(self, written: Values, sent: Values, identity: dict[str, str], depth: int = 0) -> None:
        step = self.steps[depth]
        value = get_path(sent, step.api_path)
        if value is None:
            return
        if depth + 1 < len(self.steps):
            for inner_written, inner_sent in paired_objects(written.get(step.name), value, step.nesting):
                self.apply(inner_written, inner_sent, identity, depth + 1)
            return
        expanded = run_hook(self.hook, f"expanding {step.name}", value, identity, written)
        put_path(sent, step.api_path, None if expanded in ("", [], {}) and not self.keeps_empty else expanded)


class Finisher:
    """Turns what a Jinja template prepared into the resource that Deployment Manager creates."""

    def __init__(
        self,
        *,
        rules: Sequence[Rule] = (),
        expanders: Sequence[Expander] = (),
        encoder: Hook | None = None,
        body_key: str | None = None,
        url_properties: Sequence[str] = (),
        short_id_path: str | None = None,
    ) -> None:
        self.rules = rules
        self.expanders = expanders
        self.encoder = encoder
        self.body_key = body_key
        self.url_properties = url_properties
        self.short_id_path = short_id_path

    def finish(self, properties: Values) -> Values:
        values, resource = copied(properties["values"]), copied(properties["resource"])
        broken = [(rule, fault) for rule in self.rules if (fault := rule.fault_in(values))]
        errors = [fault for rule, fault in broken if not rule.is_warning]
        if errors:
            raise Refused("\n".join(errors))
        identity = {name: text_of(value) for name, value in properties["identity"].items() if value is not None}
        resource["properties"] = self._with_hooks(resource["properties"], values, identity)
        # A template has no other way to warn. An output's references would be resolved, so none may start.
        warnings = [fault.replace(REFERENCE, "$ (ref.") for _rule, fault in broken]
        return {"resources": [resource], "outputs": [{"name": "warnings", "value": warnings}] if warnings else []}

    def _with_hooks(self, properties: Values, values: Values, identity: dict[str, str]) -> Values:
        of_url = {name: properties.pop(name) for name in self.url_properties}
        body = properties.get(self.body_key, {}) if self.body_key else properties
        for expander in self.expanders:
            expander.apply(values, body, identity)
        if self.encoder:
            body = run_hook(self.encoder, "encoding", body, identity, {})
            if not isinstance(body, dict):
                raise Refused("encoding: the encoder must return the body, as a dict")
        # One of Google's own types puts the path in front of the id itself.
        name = self.short_id_path and get_path(body, self.short_id_path)
        if self.short_id_path and isinstance(name, str):
            put_path(body, self.short_id_path, name.rsplit("/", 1)[-1])
        return {**of_url, **({self.body_key: body} if self.body_key else body)}
