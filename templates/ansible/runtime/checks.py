"""Refuses a task before it writes anything."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import Callable

from .core.reconcile import Reconciliation
from .core.rules import check_rules
from .core.spec import Failure, Field, Path, Problem, Resource, Rule, Shape, Value, Values
from .core.validate import validate
from .core.values import as_object, get_path, shape_of
from .options import spell_path, without


def is_cleared(shape: Shape, value: Value) -> bool:
    """An empty object asks for there to be none, so it needs no fields and conflicts with nothing."""
    is_plain_object = isinstance(shape, Field) and shape.kind == "object" and not shape.implied
    return is_plain_object and shape.when_empty != "keep" and value == {}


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
        def is_decided(rule: Rule) -> bool:
            conditions = [*rule.when, *rule.require]
            return all(each.changed is None and get_path(config, each.field) is not None for each in conditions)

        decided = replace(self.resource, rules=list(filter(is_decided, self.resource.rules)))
        self.report(
            problem for problem in check_rules(decided, self.meant(config), None, self.spell) if not problem.warning
        )

    def creation(self, config: Values) -> None:
        self.report([*self.problems(config), *check_rules(self.resource, self.meant(config), None, self.spell)])

    def update(self, plan: Reconciliation, untouched: Values) -> None:
        """Judges the resource as the task would leave it, and blames the task only for what was not so before."""
        fixed = dict.fromkeys(spell_path(self.resource, change.path) for change in plan.changes if change.replace)
        if fixed:
            advice = "Delete the resource first, with state: absent, to create it anew."
            raise Failure(f"{', '.join(fixed)} cannot be changed once the resource exists. {advice}")
        before = {(problem.path, problem.code) for problem in self.problems(untouched)}
        before |= {(each.path, each.code) for each in check_rules(self.resource, untouched, []) if not each.warning}
        lacks = [problem for problem in self.problems(plan.desired) if problem.lacking]
        broken = check_rules(self.resource, plan.desired, plan.changes, self.spell)
        self.report(problem for problem in [*lacks, *broken] if (problem.path, problem.code) not in before)
