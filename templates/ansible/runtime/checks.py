"""Refuses a task before it writes anything."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import zip_longest
from typing import Callable

from .core.cel import UNKNOWN
from .core.observe import observe
from .core.reconcile import Reconciliation, reconcile
from .core.rules import Update, check_rules
from .core.spec import Failure, Field, Identity, Path, Problem, Resource, Shape, Value, Values
from .core.validate import validate
from .core.values import as_list, as_object, deep_equal, entry, item_of, shape_of
from .options import spell_path, without


def is_cleared(shape: Shape, value: Value) -> bool:
    """An empty object asks for there to be none, so it needs no fields and conflicts with nothing."""
    is_plain_object = isinstance(shape, Field) and shape.kind == "object" and not shape.implied
    return is_plain_object and shape.when_empty != "keep" and value == {}


def with_unknowns(shape: Shape, value: Value) -> Value:
    if isinstance(value, list):
        return [with_unknowns(item_of(shape), item) for item in value]
    if value is None or shape.shared:
        return None if isinstance(shape, Field) and shape.client_side else UNKNOWN
    if shape.kind != "object" or not isinstance(value, dict):
        return value
    return {field.name: with_unknowns(field, value.get(field.name)) for field in shape.fields}


def without_defaults(shape: Shape, desired: Value, given: Value) -> Value:
    """A default that the merge put in is nothing that the user set."""
    if isinstance(desired, list):
        items = zip_longest(desired, as_list(given)[: len(desired)])
        return [without_defaults(item_of(shape), item, own) for item, own in items]
    if given is None and isinstance(shape, Field) and deep_equal(desired, shape.default_value):
        return None
    if shape.kind != "object" or not isinstance(desired, dict):
        return desired
    return {
        field.name: without_defaults(field, desired.get(field.name), entry(given, field.name)) for field in shape.fields
    }


class Checks:
    def __init__(self, resource: Resource, warn: Callable[[str], None]) -> None:
        self.resource = resource
        self.warn = warn

    def spell(self, owner: Path, relative: str) -> str:
        steps = relative.split(".")
        return ".".join(spell_path(self.resource, (*owner, *steps)).split(".")[-len(steps) :])

    def problems(self, values: Values) -> list[Problem]:
        return validate(self.resource, self.meant(values), self.spell)

    def meant(self, config: Values) -> Values:
        return as_object(without(is_cleared, shape_of(self.resource), config))

    def report(self, problems: Iterable[Problem]) -> None:
        errors = []
        for problem in problems:
            place = spell_path(self.resource, problem.path) or "The task"
            text = f"{place}: {problem.message}" if problem.code.startswith("rule:") else f"{place} {problem.message}"
            if problem.warning:
                self.warn(text)
            else:
                errors.append(text)
        if errors:
            raise Failure("; ".join(errors))

    def values_alone(self, config: Values) -> None:
        """What is wrong whatever the server holds. A task may leave out anything that is already there."""
        self.report(problem for problem in self.problems(config) if not problem.lacking)

    def rules_alone(self, config: Values) -> None:
        """What a rule refuses whatever the server holds in the fields that the task omits."""
        timeless = replace(self.resource, rules=[rule for rule in self.resource.rules if not rule.needs])
        values = as_object(with_unknowns(shape_of(self.resource), self.meant(config)))
        self.report(problem for problem in check_rules(timeless, values, None, self.spell) if not problem.warning)

    def creation(self, config: Values) -> None:
        self.report([*self.problems(config), *check_rules(self.resource, self.meant(config), None, self.spell)])

    def update(self, config: Values, plan: Reconciliation, current: Values, identity: Identity) -> None:
        """Judges the resource as the task would leave it, and blames the task only for what was not so before."""
        fixed = dict.fromkeys(spell_path(self.resource, change.path) for change in plan.changes if change.replace)
        if fixed:
            advice = "Delete the resource first, with state: absent, to create it anew."
            raise Failure(f"{', '.join(fixed)} cannot be changed once the resource exists. {advice}")
        resource, shape = self.resource, shape_of(self.resource)
        untouched, seen = reconcile(resource, identity, {}, current).desired, observe(resource, current, None, identity)
        was = as_object(without_defaults(shape, untouched, None))
        old = [*self.problems(untouched), *check_rules(resource, was, Update(untouched, [], seen))]
        before = {(problem.path, problem.code) for problem in old if not problem.warning}
        lacks = [problem for problem in self.problems(plan.desired) if problem.lacking]
        values = as_object(without_defaults(shape, plan.desired, config))
        broken = check_rules(resource, values, Update(plan.desired, plan.changes, seen), self.spell)
        self.report(problem for problem in [*lacks, *broken] if (problem.path, problem.code) not in before)
