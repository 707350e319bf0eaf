"""Between user values (keyed by field name) and API bodies."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from copy import deepcopy

from .computed import compute, is_converted
from .equivalence import parse_json
from .identity import fill_name, id_name, match_template, name_path, variables_of
from .links import complete_link
from .spec import Failure, Field, Hook, Identity, Resource, Shape, Value, Values
from .values import (
    as_list,
    as_number_of,
    as_object,
    entries,
    field_at,
    first_given,
    get_path,
    is_number_or_boolean,
    is_zero,
    item_of,
    last_segment,
    overlay,
    present,
    set_path,
    text_of,
    zero_of,
)


def variable_value(field: Field | None, text: str | None) -> Value:
    """A URL variable is text, whatever its field's type."""
    if field and field.kind == "integer" and text and re.fullmatch("0|-?[1-9][0-9]{0,14}", text):
        return int(text)
    return text


def api_path_of(field: Field) -> str:
    return field.api_path or field.name


def read_path_of(field: Field) -> str:
    return field.read_path or api_path_of(field)


def is_in_body(field: Field) -> bool:
    return not (field.output or field.url_only or field.client_side or field.toggle)


def is_variant(field: Field, value: Value) -> bool:
    """Whether an API value is this field's alternative. A field that is none takes any value."""
    return all(text_of(as_object(value).get(key)) == text for key, text in (field.variant or {}).items())


def run_hook(hook: Hook, label: str, value: Value, identity: Identity, siblings: Values) -> Value:
    context = {
        "project": identity.get("project", ""),
        "location": identity.get("location") or identity.get("region") or identity.get("zone", ""),
        "identity": dict(identity),
        "siblings": deepcopy(siblings),
    }
    try:
        # Through JSON, so that a tuple becomes a list and what no request could carry is the hook's error.
        result: Value = json.loads(json.dumps(hook(deepcopy(value), context)))
    except Exception as cause:
        raise Failure(f"{label}: {cause}") from cause
    return result


def expand_name(shape: Shape, name: str, identity: Identity) -> str:
    is_path = "/" in name and not shape.allow_slashes
    if shape.name_format == "short":
        return last_segment(name) if is_path else name
    if not shape.name_pattern or name == "":
        return name
    if is_path:
        return complete_link(shape.name_pattern, name, identity) if shape.name_format == "link" else name
    return fill_name(shape.name_pattern, {**identity, ["", *variables_of(shape.name_pattern)][-1]: name})


def name_of(shape: Shape) -> str:
    return shape.name if isinstance(shape, Field) else "an item"


def expand_value(shape: Shape, value: Value, identity: Identity) -> Value:
    if shape.to_api:
        made = compute(f"expanding {name_of(shape)}", shape.to_api, value)
        return text_of(made) if shape.int64 and made is not None else made
    item = item_of(shape)
    if shape.kind == "object":
        return expand_fields(shape.fields, as_object(value), identity)
    if shape.kind == "list":
        return [expand_value(item, first_given(each, zero_of(item)), identity) for each in as_list(value)]
    if shape.kind == "map":
        return {key: expand_value(item, each, identity) for key, each in entries(value)}
    if shape.kind == "json":
        return parse_json(value)[1] if isinstance(value, str) else value
    if shape.int64:
        return text_of(value)
    if shape.name_format and isinstance(value, str):
        return expand_name(shape, value, identity)
    return as_number_of(shape, value)


def expand_field(field: Field, value: Value, identity: Identity, siblings: Values) -> Value:
    if field.expand:
        return run_hook(field.expand, f"expanding {field.name}", value, identity, siblings)
    expanded = expand_value(field, value, identity)
    return {**as_object(expanded), **field.variant} if field.variant else expanded


def sends_empty(field: Field) -> bool:
    return field.when_empty in ("keep", "send", "value")


def expand_fields(fields: Iterable[Field], values: Values, identity: Identity) -> Values:
    """An explicit false or 0 is sent. Empty text, lists and objects are not, unless the field says so."""
    body: Values = {}
    for field in filter(is_in_body, fields):
        has_zero = field.kind != "object" and field.when_omitted != "keep" and not field.enum_values
        value = first_given(values.get(field.name), zero_of(field) if has_zero and field.when_empty == "send" else None)
        expanded = None if value is None else expand_field(field, value, identity, values)
        is_empty = is_zero(expanded) and not is_number_or_boolean(expanded)
        if expanded is not None and (not is_empty or sends_empty(field) or field.kind == "json"):
            # Two blocks may be halves of one object.
            if isinstance(half := get_path(body, api_path_of(field)), dict) and isinstance(expanded, dict):
                expanded = overlay(half, expanded)
            set_path(body, api_path_of(field), expanded)
    return body


def encode(resource: Resource, desired: Values, identity: Identity) -> Values:
    """The body of a create, before wrapping."""
    return finish_body(resource, expand_fields(resource.fields, desired, identity), identity)


def finish_body(resource: Resource, fields: Values, identity: Identity) -> Values:
    body = dict(fields)
    for path, value in (resource.body_constants or {}).items():
        set_path(body, path, value)
    return as_object(run_hook(resource.encoder, "encoding", body, identity, {})) if resource.encoder else body


def parse_number(text: str) -> Value:
    if re.fullmatch("-?[0-9]*", text) and text != "-":
        return int(text or "0")
    return float(text) if re.fullmatch(r"-?\d+(\.\d+)?([eE][+-]?\d+)?", text) else text


def flatten_value(shape: Shape, value: Value, identity: Identity) -> Value:
    if shape.from_api:
        return compute(f"flattening {name_of(shape)}", shape.from_api, value)
    if shape.kind == "object":
        return flatten_fields(shape.fields, as_object(value), identity)
    if shape.kind == "list":
        return [flatten_value(item_of(shape), item, identity) for item in as_list(value)]
    if shape.kind == "map":
        return {key: flatten_value(item_of(shape), item, identity) for key, item in entries(value)}
    if shape.kind == "json":
        return json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    if shape.kind == "string":
        return last_segment(text_of(value)) if shape.name_format == "short" else text_of(value)
    return as_number_of(shape, parse_number(value) if shape.kind != "boolean" and isinstance(value, str) else value)


def flatten_field(field: Field, value: Value, identity: Identity, siblings: Values) -> Value:
    if not field.flatten:
        return flatten_value(field, value, identity)
    return run_hook(field.flatten, f"flattening {field.name}", value, identity, siblings)


def flatten_fields(fields: Iterable[Field], live: Values, identity: Identity) -> Values:
    def read(field: Field) -> Value:
        if field.url_only or field.client_side or field.returned == "never":
            return None
        if field.toggle:
            return text_of(get_path(live, field.toggle.read_path)) in field.toggle.true_when
        value = get_path(live, read_path_of(field))
        return None if value is None or not is_variant(field, value) else flatten_field(field, value, identity, live)

    return present((field.name, read(field)) for field in fields)


def run_decoder(resource: Resource, live: Values, identity: Identity) -> Values:
    return as_object(run_hook(resource.decoder, "decoding", live, identity, {})) if resource.decoder else live


def decode(resource: Resource, live: Values, identity: Identity) -> Values:
    """Everything that an API object holds, as user values."""
    values = flatten_fields(resource.fields, run_decoder(resource, live, identity), identity)
    for name in resource.identity:
        field = field_at(resource, name)
        keeps_reply = field and (field.flatten or field.from_api or field.output) and name in values
        if not keeps_reply and name in identity:
            values[name] = variable_value(field, identity[name])
    return values


def identity_from_object(resource: Resource, live: Values, known: Identity) -> Identity:
    """Adds the URL variables that only an API object tells: an id that the server assigned, or a list item's.

    They come from its name where that is a whole path, and otherwise from the fields themselves.
    """
    path = name_path(resource)
    from_name = match_template(path, text_of(live.get("name"))) or {}
    identity = dict(known)
    for name in (variable for variable in resource.identity if not known.get(variable)):
        field = field_at(resource, name)
        fallback = None if field and field.output and resource.replies and resource.replies.plain else live.get("name")
        own = text_of(first_given(get_path(live, read_path_of(field)) if field else None, fallback))
        value = from_name.get(name, own if "{{%" + name + "}}" in path else last_segment(own))
        if value:
            identity[name] = value
    return identity


def object_named(resource: Resource, name: str) -> Values:
    """An API object that holds only this id."""
    named: Values = {}
    if field := field_at(resource, id_name(resource)):
        set_path(named, read_path_of(field), variable_value(field, name))
    return named


def canonical(field: Field, value: Value, identity: Identity, siblings: Values) -> Value:
    """What a configured value would read back as, once hooks and expressions have had their way."""
    if not is_converted(field):
        return value
    expanded = expand_field(field, value, identity, siblings)
    return None if expanded is None else flatten_field(field, expanded, identity, siblings)
