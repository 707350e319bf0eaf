"""What compiled expressions call, and `evaluate`, which runs one. Go and TypeScript have the same functions.

An error is a value, as in CEL, so that && can outweigh it. Python's True equals 1, so types are tested exactly.
Deployment Manager's templates use this file too. They can import few libraries, so only a pattern and base64 need one.
"""

# pylint: disable=unidiomatic-typecheck,comparison-with-itself,arguments-out-of-order,invalid-unary-operand-type
from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Mapping, Sequence
    from typing import Any

    Step = Callable[[Any], Any]


class Expression:
    """A definition's expression, compiled."""

    def __init__(self, source: str, run: Step) -> None:
        self.source = source
        self.run = run


compiled = Expression


class ExpressionError(Exception):
    """Its message names the expression and holds no value, since values may be secret."""

    def __init__(self, expression: Expression, reason: str) -> None:
        super().__init__(f"`{expression.source}` failed: {reason}")


class Fault:
    def __init__(self, reason: str) -> None:
        self.reason = reason


UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9"
NOT_KNOWN = Fault("a value is not known yet")
WRONG_TYPE = Fault("a value has the wrong type")
OVERFLOW = Fault("integer overflow")
OUT_OF_RANGE = Fault("index out of range")
BY_ZERO = Fault("division by zero")
INFINITY = float("inf")


def evaluate(
    expression: Expression,
    variables: Mapping[str, Any],
    changed: Callable[[str], Any] | None = None,
    is_unknown: Callable[[str], bool] | None = None,
) -> Any:
    """Gives UNKNOWN if the result depends on a value that is UNKNOWN, or on text of which is_unknown is true."""

    def from_plain(value: Any) -> Any:
        # Tools hand over subclasses of the plain types. Joining its characters makes a plain str.
        if isinstance(value, str):
            return NOT_KNOWN if value == UNKNOWN or (is_unknown and is_unknown(value)) else "".join(value)
        if isinstance(value, dict):
            return {"".join(str(key)): from_plain(item) for key, item in value.items()}
        if isinstance(value, (list, tuple)):
            return [from_plain(item) for item in value]
        if isinstance(value, float):
            return _as_whole(float(value))
        return int(value) if isinstance(value, int) and not isinstance(value, bool) else value

    def to_plain(value: Any) -> Any:
        if isinstance(value, Fault):
            raise ExpressionError(expression, value.reason)
        if isinstance(value, float) and not abs(value) < INFINITY:
            raise ExpressionError(expression, "the result is not a finite number")
        if isinstance(value, dict):
            if not _are(str, *value):
                raise ExpressionError(expression, "the result has a key that is not text")
            return {key: to_plain(item) for key, item in value.items()}
        return [to_plain(item) for item in value] if isinstance(value, list) else _as_whole(value)

    scope = from_plain(dict(variables))
    if changed:
        scope["changed"] = lambda path: from_plain(changed(path))
    result = expression.run(scope)
    return UNKNOWN if _holds_unknown(result) else to_plain(result)


def _are(kind: type, *values: Any) -> bool:
    are_of_kind = all(type(value) is kind for value in values)
    return are_of_kind and (kind is not int or all(-(2**63) <= value < 2**63 for value in values))


def _are_numbers(*values: Any) -> bool:
    return all(_are(int, value) or _are(float, value) for value in values)


def _as_whole(value: Any) -> Any:
    return int(value) if _are(float, value) and value.is_integer() and abs(value) < 2**53 else value


def _checked(value: int) -> Any:
    return value if _are(int, value) else OVERFLOW


def _fault_or(result: Any, *values: Any) -> Any:
    """An unknown comes before an error, which may go away once all is known."""
    faults = [value for value in values if isinstance(value, Fault)]
    return NOT_KNOWN if NOT_KNOWN in faults else faults[0] if faults else result


def _misfit(*operands: Any) -> Any:
    """What to answer when the operands are not of the types that a function takes."""
    return _fault_or(WRONG_TYPE, *operands)


def _items_of(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []


def _holds_unknown(value: Any) -> bool:
    return value is NOT_KNOWN or any(map(_holds_unknown, _items_of(value)))


def _same(a: Any, b: Any) -> bool:
    if _are(list, a, b):
        return len(a) == len(b) and all(map(_same, a, b))
    if _are(dict, a, b):
        return a.keys() == b.keys() and all(_same(a[key], b[key]) for key in a)
    return bool(a == b) if type(a) is type(b) else _are_numbers(a, b) and float(a) == float(b)


# Operators


def _junction(decisive: bool, operands: Sequence[Any]) -> Any:
    """One decisive operand settles it, whatever the others are."""
    if any(operand is decisive for operand in operands):
        return decisive
    return not decisive if _are(bool, *operands) else _misfit(*operands)


def all_of(*operands: Any) -> Any:
    return _junction(False, operands)


def any_of(*operands: Any) -> Any:
    return _junction(True, operands)


def invert(value: Any) -> Any:
    return not value if _are(bool, value) else _misfit(value)


def choose(condition: Any, then: Any, otherwise: Any) -> Any:
    return (then if condition else otherwise) if _are(bool, condition) else _misfit(condition)


def _arithmetic(a: Any, b: Any, compute: Callable[[Any, Any], Any]) -> Any:
    """An int meets a double only where one came from JSON, which does not tell 1.0 from 1."""
    if _are(int, a, b):
        return _checked(compute(a, b))
    return compute(float(a), float(b)) if _are_numbers(a, b) else _misfit(a, b)


def add(a: Any, b: Any) -> Any:
    return a + b if _are(str, a, b) or _are(list, a, b) else _arithmetic(a, b, lambda a, b: a + b)


def subtract(a: Any, b: Any) -> Any:
    return _arithmetic(a, b, lambda a, b: a - b)


def multiply(a: Any, b: Any) -> Any:
    return _arithmetic(a, b, lambda a, b: a * b)


def divide(a: Any, b: Any) -> Any:
    if _are(int, a, b):
        return _checked(abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)) if b else BY_ZERO
    # Python refuses to divide by a zero, whose sign only its text shows.
    return _arithmetic(a, b, lambda a, b: a / b if b else a * (-INFINITY if str(b) == "-0.0" else INFINITY))


def remainder(a: Any, b: Any) -> Any:
    return subtract(a, multiply(divide(a, b), b)) if _are(int, a, b) else _misfit(a, b)


def negate(value: Any) -> Any:
    return -value if _are(float, value) else subtract(0, value)


def equal(a: Any, b: Any) -> Any:
    return NOT_KNOWN if _holds_unknown([a, b]) else _fault_or(_same(a, b), a, b)


def unequal(a: Any, b: Any) -> Any:
    return invert(equal(a, b))


def less(a: Any, b: Any) -> Any:
    if _are(str, a, b) or _are(int, a, b) or _are(bool, a, b):
        return a < b
    return float(a) < float(b) if _are_numbers(a, b) else _misfit(a, b)


def greater(a: Any, b: Any) -> Any:
    return _fault_or(less(b, a), a, b)


def _or_same(holds: Any, a: Any, b: Any) -> Any:
    return _same(a, b) if holds is False else holds


def at_most(a: Any, b: Any) -> Any:
    return _or_same(less(a, b), a, b)


def at_least(a: Any, b: Any) -> Any:
    return _or_same(greater(a, b), a, b)


# Fields, lists and maps


def _follow(owner: Any, path: str) -> Any:
    for name in path.split("."):
        if owner is not None:
            owner = owner.get(name) if _are(dict, owner) else _misfit(owner)
    return owner


def field(owner: Any, path: str, fallback: Any) -> Any:
    """The fallback also tells which kind of number the field holds."""
    value = _follow(owner, path)
    if value is None:
        return fallback
    return ints(value) if _are(int, fallback) else doubles(value) if _are(float, fallback) else value


def has(owner: Any, path: str) -> Any:
    value = _follow(owner, path)
    return _fault_or(value is not None, value)


def has_content(owner: Any, path: str) -> Any:
    """`has`, for text, a list or a map: an empty one is not set."""
    return greater(size(field(owner, path, "")), 0)


def changed(variables: Any, path: str) -> Any:
    return variables["changed"](path) if "changed" in variables else WRONG_TYPE


def _at_leaves(value: Any, kind: type, convert: Step) -> Any:
    if _are(dict, value):
        return {key: _at_leaves(item, kind, convert) for key, item in value.items()}
    if _are(list, value):
        return [_at_leaves(item, kind, convert) for item in value]
    return convert(value) if type(value) is kind else value


def ints(value: Any) -> Any:
    """A runtime may hold a large integer as text."""
    return _at_leaves(value, str, to_int)


def doubles(value: Any) -> Any:
    return _at_leaves(value, int, to_double)


def _is_of_type(value: Any, name: str) -> bool:
    kind, _of, inner = name.partition(" of ")
    kinds = {"bool": bool, "int": int, "double": float, "string": str, "list": list, "map": dict}
    if kind not in kinds or value is None or isinstance(value, Fault):
        return True
    fits = _are_numbers(value) if kind == "double" else _are(kinds[kind], value)
    return fits and all(_is_of_type(item, inner) for item in _items_of(value))


def expect(value: Any, name: str, may_be_null: bool) -> Any:
    """Holds a result to a type such as "list of string", where the generator could not."""
    fits = (may_be_null or value is not None) and _is_of_type(value, name)
    return value if fits else Fault(f"the result is not of type {name}")


def list_of(*items: Any) -> Any:
    return _fault_or(list(items), *items)


def pair(key: Any, value: Any) -> tuple[Any, Any]:
    return key, value


def _as_key(value: Any) -> Any:
    """A Boolean key is held in a tuple, or it would be the key 1 or 0. What cannot be a key gives None."""
    return (value,) if _are(bool, value) else value if _are(str, value) or _are(int, value) else None


def map_of(*pairs: tuple[Any, Any]) -> Any:
    result: dict[Any, Any] = {}
    fault = _fault_or(None, *(part for entry in pairs for part in entry))
    for key, value in pairs:
        if _as_key(key) is None or _as_key(key) in result:
            return fault or (WRONG_TYPE if _as_key(key) is None else Fault("a key is repeated"))
        result[_as_key(key)] = value
    return fault or result


def size(value: Any) -> Any:
    return len(value) if isinstance(value, (str, list, dict)) else _misfit(value)


def has_key(owner: Any, key: Any) -> Any:
    return _fault_or(_as_key(_as_whole(key)) in owner, key) if _are(dict, owner) else _misfit(owner, key)


def index(owner: Any, place: Any) -> Any:
    place = _as_whole(place)
    if _are(list, owner) and _are(int, place):
        return owner[place] if 0 <= place < len(owner) else OUT_OF_RANGE
    if not _are(dict, owner):
        return _misfit(owner, place)
    return _fault_or(owner.get(_as_key(place), Fault("no such key")), place)


def is_in(value: Any, owner: Any) -> Any:
    if _are(dict, owner):
        return has_key(owner, value)
    if _holds_unknown(value):
        return NOT_KNOWN
    if not _are(list, owner) or isinstance(value, Fault):
        return _misfit(value, owner)
    return any(_same(item, value) for item in owner) or (_holds_unknown(owner) and NOT_KNOWN)


def _macro(owner: Any, finish: Step) -> Any:
    """A macro works on the items of a list, or on the keys of a map in order."""
    if _are(dict, owner):
        keys = [key[0] if isinstance(key, tuple) else key for key in owner]
        owner = sorted(keys, key=lambda key: (type(key).__name__, key))
    return finish(owner) if _are(list, owner) else _misfit(owner)


def every(owner: Any, step: Step) -> Any:
    return _macro(owner, lambda items: all_of(*map(step, items)))


def exists(owner: Any, step: Step) -> Any:
    return _macro(owner, lambda items: any_of(*map(step, items)))


def exists_one(owner: Any, step: Step) -> Any:
    return equal(size(select(owner, step)), 1)


def transform(owner: Any, step: Step) -> Any:
    return _macro(owner, lambda items: list_of(*map(step, items)))


def select(owner: Any, step: Step) -> Any:
    def chosen(items: list[Any]) -> Any:
        results = list(map(step, items))
        return [item for item, keeps in zip(items, results) if keeps] if _are(bool, *results) else _misfit(*results)

    return _macro(owner, chosen)


def merge(owner: Any, patch: Any) -> Any:
    """As a JSON merge patch: maps merge at every depth, and null removes a key."""
    if not _are(dict, owner, patch):
        return _misfit(owner, patch)
    merged = dict(owner)
    for key, value in patch.items():
        held = merged.get(key)
        if value is None:
            merged.pop(key, None)
        elif not _are(dict, value):
            merged[key] = value
        elif held is not NOT_KNOWN:
            merged[key] = merge(held if _are(dict, held) else {}, value)
    return merged


def without(owner: Any, keys: Any) -> Any:
    if not (_are(dict, owner) and _are(list, keys)):
        return _misfit(owner, keys)
    return {key: item for key, item in owner.items() if key not in keys} if _are(str, *keys) else _misfit(*keys)


def sort(items: Any) -> Any:
    if not _are(list, items):
        return _misfit(items)
    return sorted(items) if _are(str, *items) or _are(int, *items) else _misfit(*items)


# Conversions and text

DIGITS = "0123456789"
SPACES = "\t\n\v\f\r \x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))


def _cannot_convert(name: str) -> Fault:
    return Fault(f"the text cannot be converted to {name}")


def _unsigned(text: str) -> str:
    return text[1:] if text.startswith(("+", "-")) else text


def to_int(value: Any) -> Any:
    if _are(float, value):
        return int(value) if abs(value) < 2**63 else OVERFLOW
    if not _are(str, value):
        return value if _are(int, value) else _misfit(value)
    digits = _unsigned(value)
    # Twenty digits are too many already, and Python refuses thousands.
    number = int(digits.lstrip("0")[:20] or "0") if digits and not digits.strip(DIGITS) else None
    number = -number if number and value.startswith("-") else number
    return number if _are(int, number) else _cannot_convert("int")


def to_double(value: Any) -> Any:
    if type(value) in (int, float):
        return float(str(value))
    if not _are(str, value):
        return _misfit(value)
    if lower_ascii(value) == "nan" or lower_ascii(_unsigned(value)) in ("inf", "infinity"):
        return float(value)
    try:
        is_decimal = not value.strip(DIGITS + "+-.eE") and abs(float(value)) < INFINITY
    except ValueError:
        is_decimal = False
    return float(value) if is_decimal else _cannot_convert("double")


def to_bool(value: Any) -> Any:
    if not _are(str, value):
        return value if _are(bool, value) else _misfit(value)
    if value in ("1", "t", "T", "true", "True", "TRUE"):
        return True
    return False if value in ("0", "f", "F", "false", "False", "FALSE") else _cannot_convert("bool")


def _double_text(value: float) -> str:
    """As Go's %g writes it."""
    text = repr(value)
    if not abs(value) < INFINITY:
        return {"inf": "+Inf", "-inf": "-Inf", "nan": "NaN"}[text]
    if "e" in text or abs(value) < 1e6:
        return text.removesuffix(".0")
    whole, fraction = repr(abs(value)).split(".")
    mantissa = f"{whole[0]}.{whole[1:]}{fraction}".rstrip("0").rstrip(".")
    return f"{'-' if value < 0 else ''}{mantissa}e+{len(whole) - 1:02}"


def to_text(value: Any) -> Any:
    if _are(float, value):
        return _double_text(value)
    if _are(bool, value):
        return "true" if value else "false"
    return str(value) if _are(str, value) or _are(int, value) else _misfit(value)


def starts_with(text: Any, start: Any) -> Any:
    return text.startswith(start) if _are(str, text, start) else _misfit(text, start)


def ends_with(text: Any, end: Any) -> Any:
    return text.endswith(end) if _are(str, text, end) else _misfit(text, end)


def contains(text: Any, part: Any) -> Any:
    return part in text if _are(str, text, part) else _misfit(text, part)


def matches(text: Any, pattern: str) -> Any:
    """The generator has respelt the pattern, so that it means here what it means in RE2."""
    import re

    return re.search(pattern, text, re.ASCII) is not None if _are(str, text) else _misfit(text)


def lower_ascii(text: Any) -> Any:
    return text.translate({code: code + 32 for code in range(65, 91)}) if _are(str, text) else _misfit(text)


def upper_ascii(text: Any) -> Any:
    return text.translate({code + 32: code for code in range(65, 91)}) if _are(str, text) else _misfit(text)


def trim(text: Any) -> Any:
    return text.strip(SPACES) if _are(str, text) else _misfit(text)


def version_at_most(text: Any, limit: str) -> Any:
    """Compares on as many numbers as the limit has. An alias such as "latest" is no version."""

    def numbers(version: str) -> list[float]:
        return [float(part) for part in "".join(one if one in DIGITS else " " for one in version).split()]

    if not _are(str, text):
        return _misfit(text)
    most = numbers(limit)
    return text.removeprefix("v").startswith(tuple(DIGITS)) and numbers(text + ".0" * len(most))[: len(most)] <= most


def split(text: Any, separator: Any, most: Any = -1) -> Any:
    if not (_are(str, text, separator) and _are(int, most)):
        return _misfit(text, separator, most)
    pieces = text.split(separator) if separator else list(text)
    if most < 0 or most >= len(pieces):
        return pieces
    return [*pieces[: most - 1], separator.join(pieces[most - 1 :])] if most else []


def replace(text: Any, old: Any, replacement: Any, most: Any = -1) -> Any:
    if not (_are(str, text, old, replacement) and _are(int, most)):
        return _misfit(text, old, replacement, most)
    return text.replace(old, replacement, most)


def join(items: Any, separator: Any = "") -> Any:
    if not (_are(list, items) and _are(str, separator)):
        return _misfit(items, separator)
    return separator.join(items) if _are(str, *items) else _misfit(*items)


def substring(text: Any, *bounds: Any) -> Any:
    if not (_are(str, text) and _are(int, *bounds)):
        return _misfit(text, *bounds)
    start, end = (*bounds, len(text))[:2]
    return text[start:end] if 0 <= start <= end <= len(text) else OUT_OF_RANGE


def to_base64(text: Any) -> Any:
    import base64

    return base64.b64encode(text.encode()).decode() if _are(str, text) else _misfit(text)


def from_base64(text: Any) -> Any:
    """Either alphabet will do, with or without padding. The bytes must be UTF-8."""
    import base64

    if not _are(str, text):
        return _misfit(text)
    digits = text.removesuffix("=").removesuffix("=")
    if "=" in digits:
        return _cannot_convert("string")
    try:
        return base64.b64decode(digits + "=" * (-len(digits) % 4), altchars="-_", validate=True).decode()
    except ValueError:
        return _cannot_convert("string")
