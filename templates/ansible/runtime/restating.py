"""A live resource as options that a task can give back without changing it."""

from __future__ import annotations

from collections.abc import Iterable

from .core.convert import decode
from .core.observe import observe
from .core.spec import Field, Identity, Problem, Resource, Shape, Value, Values
from .core.validate import as_defined, check_constraint, check_field
from .core.values import as_list, as_object, entries, entry, item_of, present, shape_of
from .options import as_options, offered, option_of


def is_no_setting(field: Field, value: Value) -> bool:
    """The server did not tell this value, or giving it would make the server act."""
    is_assumed = field.returned == "unless_empty" and value == field.default_value
    return field.client_side or field.returned == "never" or field.trigger or is_assumed


def is_refusal(problems: Iterable[Problem]) -> bool:
    return any(not problem.lacking for problem in problems)


def givable_fields(shape: Shape, value: Value, withheld: list[str]) -> Values:
    kept: Values = {}
    for field in offered(shape.fields):
        held = entry(value, field.name)
        if held is None or is_no_setting(field, held):
            continue
        given = givable(field, held, withheld)
        # An empty value would clear the field.
        if given is None or (given in ("", [], {}) and field.when_empty != "keep"):
            continue
        if field.sensitive or is_refusal(check_field(field, given, (), as_defined)):
            withheld.append(field.name)
        else:
            kept[field.name] = given
    broken = [each for each in shape.constraints if is_refusal(check_constraint(shape, each, kept, (), as_defined))]
    clashing = [path.split(".")[0] for constraint in broken for path in constraint.fields]
    withheld += clashing
    return {name: given for name, given in kept.items() if name not in clashing}


def givable(shape: Shape, value: Value, withheld: list[str]) -> Value:
    """Without secrets and what a task may not say. An omitted option is kept, so leaving them out is safe."""
    if shape.kind == "object":
        return givable_fields(shape, value, withheld)
    if shape.kind == "map":
        return present((key, givable(item_of(shape), item, withheld)) for key, item in entries(value))
    if shape.kind != "list":
        return value
    before = len(withheld)
    items = [givable(item_of(shape), item, withheld) for item in as_list(value)]
    # An item without a key is replaced whole, and would lose what was left out of it.
    return items if shape.list_key or len(withheld) == before else None


def restated(resource: Resource, live: Values, identity: Identity) -> Values:
    shape, current = shape_of(resource), decode(resource, live, identity)
    settings = givable_fields(shape, observe(resource, current, None, identity), [])
    settings.pop(resource.concurrency_token, None)
    naming = [field for field in resource.fields if field.name in resource.identity and not field.sensitive]
    return {
        **as_object(as_options(shape, settings)),
        **present((option_of(field), current.get(field.name)) for field in naming),
    }
