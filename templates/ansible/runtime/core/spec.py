"""What the runtime knows about a resource. These types mirror those of the Go and TypeScript runtimes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Callable, Literal, NamedTuple, Union

# None is both null and absent.
Value = Union[None, bool, int, float, str, list["Value"], dict[str, "Value"]]
Values = dict[str, Value]
Identity = dict[str, str]
# Field names, list indexes and map keys, from the resource down.
Path = tuple[Union[str, int], ...]
# Takes a value and a context with project, location, identity and siblings. It reports an error by raising.
Hook = Callable[[Any, Any], Any]
# "json" is JSON text for users and any JSON value in the API.
Kind = Literal["string", "integer", "double", "boolean", "json", "object", "list", "map"]


class Failure(Exception):
    """Something went wrong that the message explains to the user."""


class Problem(NamedTuple):
    path: Path
    code: str
    message: str
    warning: bool = False
    # Something is lacking, which an existing resource may yet supply.
    lacking: bool = False


@dataclass(frozen=True)
class Validation:
    regex: str | None = None
    format: str | None = None
    min: float | None = None
    max: float | None = None
    min_length: int | None = None
    max_length: int | None = None
    forbidden_keys: Sequence[str] = ()
    hint: str = ""


@dataclass(frozen=True)
class Constraint:
    kind: Literal["exactly_one_of", "at_least_one_of", "conflicts", "required_with"]
    # Dotted paths from the object that holds the constraint. For required_with, the first needs the others.
    fields: Sequence[str]


@dataclass(frozen=True)
class ServerAdded:
    key: str | None = None
    value: str | None = None
    item: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Shape:
    kind: Kind
    fields: Sequence[Field] = ()
    # The items of a list, or the values of a map.
    item: Shape | None = None
    enum_values: Sequence[str] = ()
    validations: Sequence[Validation] = ()
    constraints: Sequence[Constraint] = ()
    min_items: int | None = None
    max_items: int | None = None
    compare: str | None = None
    reads_back_as: Mapping[str, Sequence[str]] | None = None
    name_format: Literal["full", "short"] | None = None
    name_pattern: str = ""
    # The slashes in this URL variable belong to it, and are escaped.
    allow_slashes: bool = False
    int64: bool = False
    allow_empty: bool = False
    list_key: str = ""
    unordered: bool = False
    shared: bool = False
    server_added: Sequence[ServerAdded] = ()
    # Beside text, the option takes a registered result, and uses its path or its id, or leaves it to a hook.
    takes_result: Literal["path", "id", "hook"] | None = None


@dataclass(frozen=True)
class Toggle:
    read_path: str
    true_when: Sequence[str]
    true_url: str
    false_url: str


@dataclass(frozen=True)
class UpdateCall:
    verb: str
    url: str
    body_path: str
    group: str = ""


@dataclass(frozen=True)
class Field(Shape):
    name: str = ""
    # What tasks call the field, if not by its name.
    option: str = ""
    deprecation: str = ""
    api_path: str = ""
    read_path: str = ""
    url_only: bool = False
    client_side: bool = False
    required: bool = False
    output: bool = False
    immutable: bool = False
    sensitive: bool = False
    hidden: bool = False
    fallback: str = ""
    # Without a default region, the default zone stands in as it is.
    allow_zone: bool = False
    default_value: Value = None
    default_from: str = ""
    default_from_api: bool = False
    server_default: Value = None
    server_default_from: str = ""
    recomputed_with: Sequence[str] = ()
    stamp: bool = False
    # Sending it makes the server act, so it is sent only when it changes.
    trigger: bool = False
    # An output that ends with the trigger's last value.
    trigger_result: str = ""
    ignore_read: bool = False
    ignore_empty_read: bool = False
    zero_is_unset: bool = False
    send_empty: bool = False
    implied: bool = False
    role: Literal["labels", "annotations"] | None = None
    toggle: Toggle | None = None
    update_call: UpdateCall | None = None
    mask_paths: Sequence[str] | None = None
    expand: Hook | None = None
    flatten: Hook | None = None


@dataclass(frozen=True)
class Condition:
    field: str
    is_set: bool | None = None
    one_of: Sequence[Value] | None = None
    matches: str | None = None
    has_key: str | None = None
    version_at_most: str | None = None
    changed: bool | None = None
    negated: bool = False


@dataclass(frozen=True)
class Rule:
    name: str
    when: Sequence[Condition]
    message: str
    require: Sequence[Condition] = ()
    warning: bool = False
    opt_out: str = ""


@dataclass(frozen=True)
class Method:
    verb: str
    # Relative to the endpoint. {{x}} is one escaped segment; {{%x}} may hold slashes.
    url: str
    body_key: str = ""
    is_async: bool = False
    mask: bool = False


@dataclass(frozen=True)
class Listing:
    url: str
    items_path: str
    token_parameter: str
    next_token_path: str


@dataclass(frozen=True)
class Operation:
    style: Literal["done", "status"]
    url: str
    detail_paths: Sequence[str] = ()


@dataclass(frozen=True)
class Ready:
    status_field: str
    ready_values: Sequence[str]
    condition: str = ""
    failed_values: Sequence[str] = ()
    ready_reasons: Sequence[str] = ()
    generation: str = ""
    observed_generation: str = ""
    reconciling: str = ""


@dataclass(frozen=True)
class Iam:
    get: Method
    set: Method
    parent_argument: str
    id_format: str
    import_formats: Sequence[str]
    version_parameter: str = ""


@dataclass(frozen=True)
class StateTest:
    """Holds when the value at an API path is one of the values."""

    path: str
    values: Sequence[str]


@dataclass(frozen=True)
class RetryRule:
    """A kind of error that passes by itself."""

    status: int
    # The status's name, or a reason in the error's errors or details.
    reason: str = ""
    # Text that the message contains, ignoring case.
    message: str = ""
    # Zero to try until the step's time limit.
    attempts: int = 0


@dataclass(frozen=True)
class Resource:
    name: str
    fields: Sequence[Field]
    # Names of the fields that identify the resource, in URL order.
    identity: Sequence[str]
    id_format: str
    import_formats: Sequence[str]
    create: Method
    read: Method
    timeout_minutes: Mapping[str, int]
    deprecation: str = ""
    find_by: Sequence[str] = ()
    update: Method | None = None
    delete: Method | None = None
    deletion_policy_default: Literal["DELETE", "PREVENT", "ABANDON"] = "DELETE"
    listing: Listing | None = None
    operation: Operation | None = None
    ready: Ready | None = None
    gone_when: StateTest | None = None
    failed_when: StateTest | None = None
    settle_seconds: int = 0
    concurrency_token: str = ""
    retry_on: Sequence[RetryRule] = ()
    body_constants: Mapping[str, Value] | None = None
    # Globs of API paths that no field has, and that an update must not send back.
    never_sent: Sequence[str] = ()
    constraints: Sequence[Constraint] = ()
    rules: Sequence[Rule] = ()
    iam: Iam | None = None
    encoder: Hook | None = None
    decoder: Hook | None = None


@dataclass(frozen=True)
class Lookup:
    name: str
    listing: Listing
    value_path: str
    result_name: str


@dataclass(frozen=True)
class Api:
    base_url: str
    endpoint_variable: str
    scopes: Sequence[str]
