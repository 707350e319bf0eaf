"""What the runtime knows about a resource."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Callable, Literal, NamedTuple, Protocol, TypedDict, Union

from .cel import Expression as Expression  # pylint: disable=useless-import-alias,unused-import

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


class CallError(Failure):
    """A hook's call failed. The status is 0 if the API did not refuse it."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class HookClient(Protocol):
    def send(
        self,
        method: str,
        path: str,
        body: dict[str, Any] | None = None,
        *,
        wait: bool = False,
        repeatable: bool = False,
    ) -> dict[str, Any]:
        """Calls a path below the endpoint, in which the resource's URL variables are filled in and escaped.

        With wait, the reply is an operation, whose result is returned. A repeatable POST does no harm if it is
        sent twice, so it is retried even if it may have arrived.
        """


class StepContext(TypedDict):
    project: str
    location: str
    identity: Identity
    # The user's, by field name.
    values: dict[str, Any]
    client: HookClient


# Runs after a create or before a delete, and gets the resource as the API returns it.
StepHook = Callable[[Any, Any], object]


class Problem(NamedTuple):
    path: Path
    code: str
    message: str
    warning: bool = False
    # Something is lacking, which an existing resource may yet supply.
    lacking: bool = False


@dataclass(frozen=True)
class Api:
    base_url: str
    endpoint_variable: str = ""
    scopes: Sequence[str] = ()
    # None if the product takes the collection's shared credentials.
    auth: Auth | None = None
    # Only an endpoint that the user sets gets those.
    foreign_host: bool = False
    takes_project: bool = True


# The rest of this file is written by `npm run docs` from generator/compiler/keys.

Format = Literal["base64", "cron", "duration", "json", "region", "time", "time_zone"]
Comparison = Literal[
    "base64",
    "case",
    "duration",
    "ip_address",
    "ip_range",
    "json",
    "last_segment",
    "minimum_version",
    "name",
    "project",
    "quantity",
    "time",
    "trailing_slash",
]


@dataclass(frozen=True)
class ServerAdded:
    """A pattern. `*` is a wildcard, and case is ignored."""

    # The key of a map entry.
    key: str | None = None
    # The value of that entry.
    value: str | None = None
    # Properties that a list item must have.
    item: Mapping[str, str] | None = None


@dataclass(frozen=True)
class Validation:
    """Checks that run before any request."""

    # A pattern that must match somewhere in the text.
    regex: str = ""
    # A well-known form of text.
    format: Format | None = None
    # The least number, or the shortest duration in seconds.
    min: float | None = None
    # The greatest number, or the longest duration in seconds.
    max: float | None = None
    # The fewest characters.
    min_length: int | None = None
    # The most characters.
    max_length: int | None = None
    # Map keys that are refused.
    forbidden_keys: Sequence[str] = ()
    # A sentence added to the error, saying what to write instead.
    hint: str = ""


@dataclass(frozen=True)
class Constraint:
    """Relates the fields of one object."""

    # The relation.
    kind: Literal["exactly_one_of", "at_least_one_of", "conflicts", "required_with"]
    # Dotted paths from that object.
    fields: Sequence[str]


@dataclass(frozen=True)
class Shape:
    """The form of a value: of a field, or of the items of a list or map."""

    # The type of the value.
    kind: Kind
    # The values of an Enum.
    enum_values: Sequence[str] = ()
    # This URL variable may hold slashes, as in `nginx/requests`.
    allow_slashes: bool = False
    # The API carries this Integer as a string.
    int64: bool = False
    # Users write a short id or a whole path.
    name_format: Literal["full", "link", "short"] | None = None
    # With `name_format: full`, the path for a short id, which replaces the last variable.
    name_pattern: str = ""
    # Turns the user's value, `self`, into the API's.
    to_api: Expression | None = None
    # Turns the API's value, `self`, into the user's.
    from_api: Expression | None = None
    # Which spellings count as the same value.
    compare: Comparison | None = None
    # For a value that users send, the other values that the server may report for it.
    reads_back_as: Mapping[str, Sequence[str]] | None = None
    # The property by which list items are matched, whatever their order.
    list_key: str = ""
    # Other writers may add keys to this map; theirs are kept and ignored.
    shared: bool = False
    # Map entries or list items that the server adds.
    server_added: Sequence[ServerAdded] = ()
    # The fewest items of an Array.
    min_items: int | None = None
    # The most items of an Array.
    max_items: int | None = None
    # All must hold: one from the definition, and perhaps one from an override.
    validations: Sequence[Validation] = ()
    # Empty text, lists and objects are dropped, unless: `unset`, zero is dropped too; `keep`, an empty object
    # differs from none; `send`, they are sent, also for an omitted value; `value`, they are sent if configured, and
    # zero differs from absent.
    when_empty: Literal["unset", "keep", "send", "value"] | None = None
    # The order of the items does not matter.
    unordered: bool = False
    # Which of its fields go together.
    constraints: Sequence[Constraint] = ()
    # The fields of an object.
    fields: Sequence[Field] = ()
    # The items of a list, or the values of a map.
    item: Shape | None = None
    # Beside text, the option takes a registered result, and uses its path or its id, or leaves it to a hook.
    takes_result: Literal["path", "id", "hook"] | None = None


@dataclass(frozen=True)
class Toggle:
    """Makes a top-level Boolean a pair of POST calls instead of a body field."""

    # The API field that tells the present value.
    read_path: str
    # The values of that field that mean true.
    true_when: Sequence[str]
    # The call that makes it true.
    true_url: str
    # The call that makes it false.
    false_url: str


@dataclass(frozen=True)
class UpdateCall:
    """Updates the field, in place of the general update."""

    # The HTTP method.
    verb: str
    # Relative to the endpoint.
    url: str
    # Where the body holds the value.
    body_path: str
    # Fields with the same verb, URL and group share one request.
    group: str = ""
    # Where replies hold a token that the body sends back.
    token_path: str = ""


@dataclass(frozen=True)
class Field(Shape):
    """A field of a resource, at any depth."""

    # Its name in the definition.
    name: str = ""
    # Users must set it.
    required: bool = False
    # Only the server sets it.
    output: bool = False
    # No update changes this output, so Pulumi's previews keep it.
    stable: bool = False
    # A change replaces the resource; Ansible refuses it.
    immutable: bool = False
    # The value is a secret, and is kept out of plans and logs.
    sensitive: bool = False
    # Where the body holds the value, if not at `name`.
    api_path: str = ""
    # Where replies hold the value, if not at `api_name`.
    read_path: str = ""
    # The value goes into URLs and not into the body.
    url_only: bool = False
    # No update holds the field, so it is `immutable` too.
    create_only: bool = False
    # The create cannot hold the field, so an update follows it.
    update_only: bool = False
    # Every general update holds the field, even an immutable one or an output, because the server requires it or
    # would wipe it.
    send_unchanged: bool = False
    # Makes this object one alternative of a `oneOf`: the API properties that tell it from the siblings with the same
    # `api_name`.
    variant: Mapping[str, str] | None = None
    # When this `location` is omitted and the provider has a zone but no region, it is that zone and not the zone's
    # region.
    allow_zone: bool = False
    # The API does not hold the value.
    client_side: bool = False
    # While this client-side Boolean is true, Terraform and Pulumi refuse to delete.
    blocks_delete: bool = False
    # While this client-side Boolean has this value, Terraform and Pulumi only forget the resource, and Ansible
    # refuses to delete it.
    abandon_when: bool | None = None
    # Makes a top-level Boolean a pair of POST calls instead of a body field.
    toggle: Toggle | None = None
    # What to put in the update mask for this field.
    mask_paths: Sequence[str] | None = None
    # The value that is sent when users omit the field.
    default_value: Value = None
    # Computes, from the resource `self`, the value that is sent when users omit the field.
    default_from: Expression | None = None
    # The value that the server reports when the field is omitted.
    server_default: Value = None
    # Computes, from the resource `self`, the value that the server reports when the field is omitted.
    server_default_from: Expression | None = None
    # With `default_from_api` or `stable`: siblings whose change lets the server choose again.
    recomputed_with: Sequence[str] = ()
    # With `default_from_api`, in an item of a list: only one item can have it, so setting it on one takes it from
    # the item that the server gave it to.
    moves_between_items: bool = False
    # Sending the value makes the server act, so it is sent only when it changes.
    trigger: bool = False
    # Dotted path, from the resource, of an output that ends with the last value of this trigger.
    trigger_result: str = ""
    # The API tells null from zero, and an update clears the field with null.
    nullable: bool = False
    # When the wanted value `self` and the present one, `oldSelf`, count as the same, although they differ.
    same_when: Expression | None = None
    # When a change from `oldSelf` to `self` replaces the resource.
    replace_when: Expression | None = None
    # Omitting the field clears it, unless: `keep`, the server's value is shown and sent back; `ignore`, it is
    # neither.
    when_omitted: Literal["keep", "ignore"] | None = None
    # Replies hold the value always, or else as this says, and the last one that was sent then stands.
    returned: Literal["unless_empty", "never"] | None = None
    # Not offered to users of this target, but preserved on the server.
    hidden: bool = False
    # The provider setting that a URL variable falls back to.
    fallback: Literal["project", "region", "zone"] | None = None
    # It is a stamp, but the tools declare it as a value that the server may choose.
    computed: bool = False
    # Omitting this object means an empty one, because it holds labels or annotations that others share.
    implied: bool = False
    # A map to which the provider adds its own entries.
    role: Literal["labels", "annotations"] | None = None
    # Updates the field, in place of the general update.
    update_call: UpdateCall | None = None
    # It stands in for a former name or place.
    former: bool = False
    # Where a stand-in's value goes: a dotted path from the resource, or from the item that holds it.
    moved_to: str = ""
    # Gives today's value from a stand-in's.
    convert: Expression | None = None
    # A required field that users may give under a former name.
    renamed: bool = False
    # Turns the user's value into the API's.
    expand: Hook | None = None
    # Turns the API's value into the user's.
    flatten: Hook | None = None
    # What tasks call the field, if not by its name.
    option: str = ""
    # Advice to those who still use it.
    deprecation: str = ""


@dataclass(frozen=True)
class Parameter:
    """A query parameter or a header."""

    # A header's is in lower case.
    name: str
    # Empty text and null send none.
    value: Expression
    # Dotted path of the field without which none is sent.
    if_set: str = ""
    # It is computed from a sensitive field.
    secret: bool = False


@dataclass(frozen=True)
class Shaping:
    """Absent if the request is the usual one."""

    # Unless it is empty, takes the place of the URL's path.
    url: Expression | None = None
    # Added to the URL.
    query: Sequence[Parameter] = ()
    # Added to the request.
    headers: Sequence[Parameter] = ()
    # The object to send.
    body: Expression | None = None
    # What to read in place of the reply.
    reply: Expression | None = None
    # The mask is sent by these, and not as `updateMask`.
    places_mask: bool = False


@dataclass(frozen=True)
class Method:
    """Creates the resource."""

    # The HTTP method.
    verb: str
    # Relative to the endpoint.
    url: str
    # The reply is an operation to wait for.
    is_async: bool = False
    # The request names what changed in `updateMask`.
    mask: bool = False
    # The server keeps what this update omits, so removed fields are cleared by a value.
    update_style: Literal["merge", "changes", "merge_patch"] | None = None
    # What it does to the parent's list, which it sends whole.
    edit: Literal["add", "replace", "remove"] | None = None
    # Absent if the request is the usual one.
    shaping: Shaping | None = None


@dataclass(frozen=True)
class Listing:
    """Absent if the API cannot list."""

    # Relative to the endpoint.
    url: str
    # Where a reply holds the items.
    items_path: str
    # How it continues, if not by a token.
    style: Literal["page", "offset", "link"] | None = None
    # The parameter that asks for a page: its token, number or offset.
    token_parameter: str = ""
    # Where a reply holds the next page's token or URL.
    next_token_path: str = ""
    # The number of the first page.
    first_page: int = 0
    # The parameter that asks for a page size.
    size_parameter: str = ""
    # The page size to ask for.
    size: int = 0
    # Those parameters go into the body.
    in_body: bool = False
    # With no items, it answers as a missing resource does.
    missing_if_empty: bool = False
    # Its `reply` gives the items.
    shaping: Shaping | None = None


@dataclass(frozen=True)
class Nesting:
    """Absent unless the resource is an item of what `read` gives."""

    # The read, as a list of this resource and its siblings.
    listing: Listing
    # The fields that tell it from those.
    match: Sequence[str]
    # Stands for the URL that it lacks.
    name_path: str
    # An item is only the value of the first such field.
    holds_ids: bool = False
    # The paths of the parent's own fields, if it has a definition.
    parent_paths: Sequence[str] = ()
    # What is sent beside the list, by dotted path.
    constants: Mapping[str, Value] | None = None


@dataclass(frozen=True)
class Operation:
    """For the methods that are `async`."""

    # It is finished when `done` is true, or when `status` is DONE.
    style: Literal["done", "status", "accepted"]
    # `{{%op_id}}` is the operation's `name`.
    url: str = ""
    # Where a 202 holds `op_id`.
    id_path: str = ""
    # Where it holds its status.
    status_path: str = ""
    # Statuses that mean success.
    ready_values: Sequence[str] = ()
    # Statuses that mean failure.
    failed_values: Sequence[str] = ()
    # Where it holds the new resource, its id or its URL.
    result_path: str = ""
    # Fields beside `error` that explain a failure.
    detail_paths: Sequence[str] = ()


@dataclass(frozen=True)
class FurtherCall:
    """A request around the usual ones."""

    # When it is made, such as `after create` or `before delete`.
    moments: Sequence[str]
    # The request.
    method: Method
    # Whether it is needed.
    when: Expression | None = None
    # The client-side fields that `when` reads.
    options: Sequence[str] = ()


@dataclass(frozen=True)
class Ready:
    """After a write, poll the resource until it is ready."""

    # The field of that object to test.
    status_field: str
    # Values that mean ready.
    ready_values: Sequence[str]
    # API path of the object that holds the status, `reason` and `message`.
    condition: str = ""
    # Values that mean failure.
    failed_values: Sequence[str] = ()
    # Reasons that count as ready while the status is undecided.
    ready_reasons: Sequence[str] = ()
    # API path of the number that each write raises.
    generation: str = ""
    # API path of the generation that the status describes.
    observed_generation: str = ""
    # API path of a Boolean that is true while the server works.
    reconciling: str = ""
    # API path of a value that stays set once the resource has been ready.
    ever_ready: str = ""


@dataclass(frozen=True)
class StateTest:
    """The API still returns deleted resources."""

    # The API field to test.
    path: str
    # Its values that mean so.
    values: Sequence[str]


@dataclass(frozen=True)
class Timeouts:
    """The default time limits."""

    # For creating.
    create: int
    # For updating.
    update: int
    # For deleting.
    delete: int


@dataclass(frozen=True)
class RetryRule:
    """A kind of error that passes by itself."""

    # The HTTP status.
    status: int = 0
    # The status's name, or a `reason` in the error's `errors` or `details`.
    reason: str = ""
    # Text that the message contains, ignoring case.
    message: str = ""
    # What must be true of the error.
    when: Expression | None = None
    # Without it, the request is tried until the step's time limit.
    attempts: int = 0


@dataclass(frozen=True)
class Replies:
    """Absent if the API answers as Google's do."""

    # A write need not answer with a JSON object, and an error may be plain text.
    plain: bool = False
    # Where an error's body holds its message, before the usual places.
    message_paths: Sequence[str] = ()
    # Errors that mean that the resource does not exist.
    missing_on: Sequence[RetryRule] = ()


@dataclass(frozen=True)
class Rule:
    """A check that runs before any write."""

    # Names the rule in errors.
    name: str
    # What must be true.
    assertion: Expression
    # The cause and the remedy.
    message: str
    # Dotted path of the field at which a problem is reported.
    field: str = ""
    # What it asks about an update, if anything.
    needs: Literal["changes", "oldSelf"] | None = None
    # Breaking it does not stop the run.
    warning: bool = False
    # A client-side Boolean that switches the rule off.
    opt_out: str = ""


@dataclass(frozen=True)
class Iam:
    """Absent if the resource has no policy."""

    # Reads the policy.
    get: Method
    # Writes the policy.
    set: Method
    # The name under which IAM resources take the last URL variable.
    parent_argument: str
    # The parent's id.
    id_format: str
    # Ids of the parent that are accepted on import.
    import_formats: Sequence[str]
    # The policy is the body, and not inside `policy`.
    bare_policy: bool = False
    # Query parameter of a GET that asks for policy version 3.
    version_parameter: str = ""
    # A POST asks as a GET does.
    version_in_query: bool = False
    # Every write has `updateMask` in its body.
    names_mask: bool = False
    # The version that is asked for and written, if it is not 3.
    policy_version: int = 0


@dataclass(frozen=True)
class Resource:
    """All that a runtime knows about one kind of resource."""

    # `Product.Resource`, for messages.
    name: str
    # The top-level fields.
    fields: Sequence[Field]
    # Names of the fields that identify the resource, in URL order.
    identity: Sequence[str]
    # The resource's id.
    id_format: str
    # Ids that are accepted on import.
    import_formats: Sequence[str]
    # Creates the resource.
    create: Method
    # Reads it.
    read: Method
    # The default time limits.
    timeout_minutes: Timeouts
    # Absent if the API has no general update.
    update: Method | None = None
    # Absent if the API cannot delete: the resource is then only forgotten.
    delete: Method | None = None
    # Absent if the API cannot list.
    listing: Listing | None = None
    # Absent unless the resource is an item of what `read` gives.
    nesting: Nesting | None = None
    # `region` and `zone`, if names of other resources need them and no URL has them.
    places: Sequence[str] = ()
    # For the methods that are `async`.
    operation: Operation | None = None
    # The query and headers of every request.
    every_request: Shaping | None = None
    # Further requests, in order.
    calls: Sequence[FurtherCall] = ()
    # What deleting does when neither the resource's nor the provider's deletion policy is set.
    deletion_policy_default: Literal["DELETE", "PREVENT", "ABANDON"] | None = None
    # When the server assigns the id: the fields that find the resource in a list, for Ansible, for
    # `look_before_create`, and after a lost reply.
    find_by: Sequence[str] = ()
    # Terraform and Pulumi do not add their own label to the resource.
    exclude_attribution_label: bool = False
    # An update sends back what the server holds and the definition lacks, apart from these API paths.
    never_sent: Sequence[str] = ()
    # Values that every create and update body holds, by dotted path.
    body_constants: Mapping[str, Value] | None = None
    # As in Magic Modules, false and 0 are sent only for a field with `send_empty_value`, and a create holds no
    # top-level field that is omitted.
    omit_zeros: bool = False
    # Before a create, look for the resource by its id or its `identity`, and fail if it exists.
    look_before_create: bool = False
    # After a write, poll the resource until it is ready.
    ready: Ready | None = None
    # The API still returns deleted resources.
    gone_when: StateTest | None = None
    # A failed update leaves the resource in a state that another update mends.
    failed_when: StateTest | None = None
    # Time to wait after a write, for APIs that are slow to show it.
    settle_seconds: int = 0
    # API path of the etag or resource version to send back with updates.
    concurrency_token: str = ""
    # Resources for which this name is the same are written one at a time.
    mutex: str = ""
    # Errors that are transient for this API, beside the usual ones.
    retry_on: Sequence[RetryRule] = ()
    # Absent if the API answers as Google's do.
    replies: Replies | None = None
    # Which of its fields go together.
    constraints: Sequence[Constraint] = ()
    # Checks that involve several fields.
    rules: Sequence[Rule] = ()
    # Absent if the resource has no policy.
    iam: Iam | None = None
    # Rewrites each create and update body.
    encoder: Hook | None = None
    # Rewrites each resource that the API returns.
    decoder: Hook | None = None
    # Runs once a new resource is ready.
    post_create: StepHook | None = None
    # Runs before the resource is deleted.
    pre_delete: StepHook | None = None
    # Advice to those who still use it.
    deprecation: str = ""


@dataclass(frozen=True)
class Lookup:
    """A read-only list of strings, such as the regions of a product."""

    # `Product.Lookup`, for messages.
    name: str
    # The call that gives the items.
    listing: Listing
    # The field of each item that goes into the result.
    value_path: str
    # What the result is called.
    result_name: str


@dataclass(frozen=True)
class AccessSetting:
    """A setting that says where a product is, or who calls it."""

    # What it is for, such as `endpoint` or `token`.
    role: str
    # What users of this tool call it.
    name: str
    # The environment variable to fall back to.
    variable: str
    # It is never shown.
    secret: bool = False
    # For the documentation.
    description: str = ""


@dataclass(frozen=True)
class Auth:
    """How a product with a credential of its own is reached."""

    # The kind of credential.
    type: Literal["api_key", "bearer", "basic", "oauth2", "none"]
    # For `api_key`: the header that carries the key.
    header: str = ""
    # For `api_key`: text that goes before the key in the header, such as `'token '`.
    prefix: str = ""
    # For `api_key`: the query parameter that carries the key, in place of a header.
    query: str = ""
    # For `oauth2`: where tokens are issued, perhaps relative to the endpoint.
    token_url: str = ""
    # Its endpoint, the parts of its credential, and its authorities.
    settings: Sequence[AccessSetting] = ()
