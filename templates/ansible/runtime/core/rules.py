"""Checks that involve several fields."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from .cel import ExpressionError, evaluate
from .reconcile import Change
from .spec import Problem, Resource, Rule, Values
from .validate import Speller, as_defined
from .values import field_at, format_path, get_path, is_configured


class Update(NamedTuple):
    """What rules may ask about an update."""

    # The resource as the update leaves it, with what the server chose for omitted fields.
    desired: Values
    changes: list[Change]
    before: Values


def overlaps(a: str, b: str) -> bool:
    return f"{a}.".startswith(f"{b}.") or f"{b}.".startswith(f"{a}.")


def check_rules(
    resource: Resource, config: Values, update: Update | None = None, spell: Speller = as_defined
) -> Iterator[Problem]:
    """There is no update to pass when creating, where every configured field counts as changed."""

    def changed(path: str) -> bool:
        if update:
            return any(overlaps(format_path(change.path), path) for change in update.changes)
        field = field_at(resource, path)
        return field is not None and is_configured(field, get_path(config, path))

    def fault_of(rule: Rule) -> str | None:
        variables = {"self": config}
        if rule.needs == "oldSelf":
            if not update or not update.changes:
                return None
            # An omitted field would read as zero beside the value that the server chose for it.
            variables = {"self": update.desired, "oldSelf": update.before}
        try:
            return rule.message if evaluate(rule.assertion, variables, changed) is False else None
        except ExpressionError as cause:
            return f"A rule cannot be judged: {cause}."

    for rule in resource.rules:
        fault = None if config.get(rule.opt_out) is True else fault_of(rule)
        if fault is not None:
            way_out = f" To go ahead anyway, set {spell((), rule.opt_out)} to true." if rule.opt_out else ""
            path = tuple(filter(None, rule.field.split(".")))
            yield Problem(path, f"rule:{rule.name}", fault + way_out, rule.warning)
