// Package core is the pure part of the runtime: values, comparison and requests, with no I/O.
// Shared test vectors hold it to the TypeScript and Python runtimes.
package core

import "modsmith/hook"

// Kind is the type of a value.
type Kind string

const (
	String  Kind = "string"
	Integer Kind = "integer"
	Double  Kind = "double"
	Boolean Kind = "boolean"
	// JSONText is text for users and any JSON value in the API.
	JSONText Kind = "json"
	Object   Kind = "object"
	List     Kind = "list"
	Map      Kind = "map"
)

// Identity holds URL variables by field name.
type Identity = map[string]string

// Defaults holds the provider's "project", "region" and "zone".
type Defaults = map[string]string

// Path holds field names and map keys as strings, and list indexes as ints.
type Path []any

// Problem is a finding about a configuration.
type Problem struct {
	Path    Path
	Code    string
	Message string
	Warning bool
}

// The rest of this file is written by `npm run docs` from generator/compiler/keys.

// ServerAdded: A pattern.
type ServerAdded struct {
	// The key of a map entry.
	Key *string
	// The value of that entry.
	Value *string
	// Properties that a list item must have.
	Item map[string]string
}

// Validation: Checks that run before any request.
type Validation struct {
	// A pattern that must match somewhere in the text.
	Regex string
	// A well-known form of text.
	Format string
	// The least number, or the shortest duration in seconds.
	Min *float64
	// The greatest number, or the longest duration in seconds.
	Max *float64
	// The fewest characters.
	MinLength *int
	// The most characters.
	MaxLength *int
	// Map keys that are refused.
	ForbiddenKeys []string
	// A sentence added to the error, saying what to write instead.
	Hint string
}

// Constraint: Relates the fields of one object.
type Constraint struct {
	// The relation.
	Kind string
	// Dotted paths from that object.
	Fields []string
}

// Toggle: Makes a top-level Boolean a pair of POST calls instead of a body field.
type Toggle struct {
	// The API field that tells the present value.
	ReadPath string
	// The values of that field that mean true.
	TrueWhen []string
	// The call that makes it true.
	TrueURL string
	// The call that makes it false.
	FalseURL string
}

// UpdateCall: Updates the field, in place of the general update.
type UpdateCall struct {
	// The HTTP method.
	Verb string
	// Relative to the endpoint.
	URL string
	// Where the body holds the value.
	BodyPath string
	// Fields with the same verb, URL and group share one request.
	Group string
	// Where replies hold a token that the body sends back.
	TokenPath string
}

// Field: A field of a resource, at any depth.
type Field struct {
	// Its name in the definition.
	Name string
	// Users must set it.
	Required bool
	// Only the server sets it.
	Output bool
	// No update changes this output, so Pulumi's previews keep it.
	Stable bool
	// A change replaces the resource; Ansible refuses it.
	Immutable bool
	// The value is a secret, and is kept out of plans and logs.
	Sensitive bool
	// Where the body holds the value, if not at `name`.
	APIPath string
	// Where replies hold the value, if not at `api_name`.
	ReadPath string
	// The value goes into URLs and not into the body.
	URLOnly bool
	// No update holds the field, so it is `immutable` too.
	CreateOnly bool
	// The create cannot hold the field, so an update follows it.
	UpdateOnly bool
	// Every general update holds the field, even an immutable one or an output, because the server requires it or would
	// wipe it.
	SendUnchanged bool
	// Makes this object one alternative of a `oneOf`: the API properties that tell it from the siblings with the same
	// `api_name`.
	Variant map[string]string
	// When this `location` is omitted and the provider has a zone but no region, it is that zone and not the zone's
	// region.
	AllowZone bool
	// The API does not hold the value.
	ClientSide bool
	// While this client-side Boolean is true, Terraform and Pulumi refuse to delete.
	BlocksDelete bool
	// While this client-side Boolean has this value, Terraform and Pulumi only forget the resource, and Ansible refuses
	// to delete it.
	AbandonWhen *bool
	// Makes a top-level Boolean a pair of POST calls instead of a body field.
	Toggle *Toggle
	// What to put in the update mask for this field.
	MaskPaths []string
	// The value that is sent when users omit the field.
	DefaultValue any
	// Computes, from the resource `self`, the value that is sent when users omit the field.
	DefaultFrom *Expression
	// The value that the server reports when the field is omitted.
	ServerDefault any
	// Computes, from the resource `self`, the value that the server reports when the field is omitted.
	ServerDefaultFrom *Expression
	// With `default_from_api` or `stable`: siblings whose change lets the server choose again.
	RecomputedWith []string
	// With `default_from_api`, in an item of a list: only one item can have it, so setting it on one takes it from the
	// item that the server gave it to.
	MovesBetweenItems bool
	// Sending the value makes the server act, so it is sent only when it changes.
	Trigger bool
	// Dotted path, from the resource, of an output that ends with the last value of this trigger.
	TriggerResult string
	// The API tells null from zero, and an update clears the field with null.
	Nullable bool
	// When the wanted value `self` and the present one, `oldSelf`, count as the same, although they differ.
	SameWhen *Expression
	// When a change from `oldSelf` to `self` replaces the resource.
	ReplaceWhen *Expression
	// Omitting the field clears it, unless: `keep`, the server's value is shown and sent back; `ignore`, it is neither.
	WhenOmitted string
	// Replies hold the value always, or else as this says, and the last one that was sent then stands.
	Returned string
	// Not offered to users of this target, but preserved on the server.
	Hidden bool
	// The provider setting that a URL variable falls back to.
	Fallback string
	// It is a stamp, but the tools declare it as a value that the server may choose.
	Computed bool
	// Omitting this object means an empty one, because it holds labels or annotations that others share.
	Implied bool
	// A map to which the provider adds its own entries.
	Role string
	// Updates the field, in place of the general update.
	UpdateCall *UpdateCall
	// It stands in for a former name or place.
	Former bool
	// Where a stand-in's value goes: a dotted path from the resource, or from the item that holds it.
	MovedTo string
	// Gives today's value from a stand-in's.
	Convert *Expression
	// A required field that users may give under a former name.
	Renamed bool
	// Turns the user's value into the API's.
	Expand hook.Func
	// Turns the API's value into the user's.
	Flatten hook.Func
	// The type of the value.
	Kind Kind
	// The values of an Enum.
	EnumValues []string
	// This URL variable may hold slashes, as in `nginx/requests`.
	AllowSlashes bool
	// The API carries this Integer as a string.
	Int64 bool
	// Users write a short id or a whole path.
	NameFormat string
	// With `name_format: full`, the path for a short id, which replaces the last variable.
	NamePattern string
	// Turns the user's value, `self`, into the API's.
	ToAPI *Expression
	// Turns the API's value, `self`, into the user's.
	FromAPI *Expression
	// Which spellings count as the same value.
	Compare string
	// For a value that users send, the other values that the server may report for it.
	ReadsBackAs map[string][]string
	// The property by which list items are matched, whatever their order.
	ListKey string
	// Other writers may add keys to this map; theirs are kept and ignored.
	Shared bool
	// Map entries or list items that the server adds.
	ServerAdded []ServerAdded
	// The fewest items of an Array.
	MinItems *int
	// The most items of an Array.
	MaxItems *int
	// All must hold: one from the definition, and perhaps one from an override.
	Validations []Validation
	// Empty text, lists and objects are dropped, unless: `unset`, zero is dropped too; `keep`, an empty object differs
	// from none; `send`, they are sent, also for an omitted value; `value`, they are sent if configured, and zero
	// differs from absent.
	WhenEmpty string
	// The order of the items does not matter.
	Unordered bool
	// Which of its fields go together.
	Constraints []Constraint
	// The fields of an object.
	Fields []*Field
	// The items of a list, or the values of a map.
	Item *Field
	// The name in configurations, if not Name.
	Attribute string
	// What the schema says of it.
	Description string
	// Advice to those who still use it.
	Deprecation string
	// The list is a set.
	IsSet bool
	// What each block of a map of objects calls its key.
	KeyName string
	// Two siblings, whose names add Wo and WoVersion, can give the value instead.
	WriteOnly bool
	// An output that is unknown until an update is applied.
	ChangesOnUpdate bool
	// If not nil, the only keys of a shared map in another provider's state that may not be the user's.
	ServerKeys []string
}

// Parameter: A query parameter or a header.
type Parameter struct {
	// A header's is in lower case.
	Name string
	// Empty text and null send none.
	Value *Expression
	// Dotted path of the field without which none is sent.
	IfSet string
	// It is computed from a sensitive field.
	Secret bool
}

// Shaping: Absent if the request is the usual one.
type Shaping struct {
	// Unless it is empty, takes the place of the URL's path.
	URL *Expression
	// Added to the URL.
	Query []Parameter
	// Added to the request.
	Headers []Parameter
	// The object to send.
	Body *Expression
	// What to read in place of the reply.
	Reply *Expression
	// The mask is sent by these, and not as `updateMask`.
	PlacesMask bool
}

// Method: Creates the resource.
type Method struct {
	// The HTTP method.
	Verb string
	// Relative to the endpoint.
	URL string
	// The reply is an operation to wait for.
	Async bool
	// The request names what changed in `updateMask`.
	Mask bool
	// The server keeps what this update omits, so removed fields are cleared by a value.
	UpdateStyle string
	// What it does to the parent's list, which it sends whole.
	Edit string
	// Absent if the request is the usual one.
	Shaping *Shaping
}

// Listing: Absent if the API cannot list.
type Listing struct {
	// Relative to the endpoint.
	URL string
	// Where a reply holds the items.
	ItemsPath string
	// How it continues, if not by a token.
	Style string
	// The parameter that asks for a page: its token, number or offset.
	TokenParameter string
	// Where a reply holds the next page's token or URL.
	NextTokenPath string
	// The number of the first page.
	FirstPage int
	// The parameter that asks for a page size.
	SizeParameter string
	// The page size to ask for.
	Size int
	// Those parameters go into the body.
	InBody bool
	// With no items, it answers as a missing resource does.
	MissingIfEmpty bool
	// Its `reply` gives the items.
	Shaping *Shaping
}

// Nesting: Absent unless the resource is an item of what `read` gives.
type Nesting struct {
	// The read, as a list of this resource and its siblings.
	Listing Listing
	// The fields that tell it from those.
	Match []string
	// An item is only the value of the first such field.
	HoldsIds bool
	// Stands for the URL that it lacks.
	NamePath string
	// The paths of the parent's own fields, if it has a definition.
	ParentPaths []string
	// What is sent beside the list, by dotted path.
	Constants map[string]any
}

// Operation: For the methods that are `async`.
type Operation struct {
	// It is finished when `done` is true, or when `status` is DONE.
	Style string
	// `{{%op_id}}` is the operation's `name`.
	URL string
	// Where a 202 holds `op_id`.
	IDPath string
	// Where it holds its status.
	StatusPath string
	// Statuses that mean success.
	ReadyValues []string
	// Statuses that mean failure.
	FailedValues []string
	// Where it holds the new resource, its id or its URL.
	ResultPath string
	// Fields beside `error` that explain a failure.
	DetailPaths []string
}

// FurtherCall: A request around the usual ones.
type FurtherCall struct {
	// When it is made, such as `after create` or `before delete`.
	Moments []string
	// Whether it is needed.
	When *Expression
	// The client-side fields that `when` reads.
	Options []string
	// The request.
	Method Method
}

// Ready: After a write, poll the resource until it is ready.
type Ready struct {
	// API path of the object that holds the status, `reason` and `message`.
	Condition string
	// The field of that object to test.
	StatusField string
	// Values that mean ready.
	ReadyValues []string
	// Values that mean failure.
	FailedValues []string
	// Reasons that count as ready while the status is undecided.
	ReadyReasons []string
	// API path of the number that each write raises.
	Generation string
	// API path of the generation that the status describes.
	ObservedGeneration string
	// API path of a Boolean that is true while the server works.
	Reconciling string
	// API path of a value that stays set once the resource has been ready.
	EverReady string
}

// StateTest: The API still returns deleted resources.
type StateTest struct {
	// The API field to test.
	Path string
	// Its values that mean so.
	Values []string
}

// Timeouts: The default time limits.
type Timeouts struct {
	// For creating.
	Create int
	// For updating.
	Update int
	// For deleting.
	Delete int
}

// RetryRule: A kind of error that passes by itself.
type RetryRule struct {
	// The HTTP status.
	Status int
	// The status's name, or a `reason` in the error's `errors` or `details`.
	Reason string
	// Text that the message contains, ignoring case.
	Message string
	// What must be true of the error.
	When *Expression
	// Without it, the request is tried until the step's time limit.
	Attempts int
}

// Replies: Absent if the API answers as Google's do.
type Replies struct {
	// A write need not answer with a JSON object, and an error may be plain text.
	Plain bool
	// Where an error's body holds its message, before the usual places.
	MessagePaths []string
	// Errors that mean that the resource does not exist.
	MissingOn []RetryRule
}

// Rule: A check that runs before any write.
type Rule struct {
	// Names the rule in errors.
	Name string
	// What must be true.
	Assert *Expression
	// Dotted path of the field at which a problem is reported.
	Field string
	// What it asks about an update, if anything.
	Needs string
	// The cause and the remedy.
	Message string
	// Breaking it does not stop the run.
	Warning bool
	// A client-side Boolean that switches the rule off.
	OptOut string
}

// IAM: Absent if the resource has no policy.
type IAM struct {
	// Reads the policy.
	Get Method
	// Writes the policy.
	Set Method
	// The policy is the body, and not inside `policy`.
	BarePolicy bool
	// Query parameter of a GET that asks for policy version 3.
	VersionParameter string
	// A POST asks as a GET does.
	VersionInQuery bool
	// Every write has `updateMask` in its body.
	NamesMask bool
	// The version that is asked for and written, if it is not 3.
	PolicyVersion int
	// The name under which IAM resources take the last URL variable.
	ParentArgument string
	// The parent's id.
	IDFormat string
	// Ids of the parent that are accepted on import.
	ImportFormats []string
}

// Resource: All that a runtime knows about one kind of resource.
type Resource struct {
	// `Product.Resource`, for messages.
	Name string
	// The top-level fields.
	Fields []*Field
	// Names of the fields that identify the resource, in URL order.
	Identity []string
	// The resource's id.
	IDFormat string
	// Ids that are accepted on import.
	ImportFormats []string
	// Creates the resource.
	Create Method
	// Reads it.
	Read Method
	// Absent if the API has no general update.
	Update *Method
	// Absent if the API cannot delete: the resource is then only forgotten.
	Delete *Method
	// Absent if the API cannot list.
	List *Listing
	// Absent unless the resource is an item of what `read` gives.
	Nesting *Nesting
	// `region` and `zone`, if names of other resources need them and no URL has them.
	Places []string
	// For the methods that are `async`.
	Operation *Operation
	// The query and headers of every request.
	EveryRequest *Shaping
	// Further requests, in order.
	Calls []FurtherCall
	// What deleting does when neither the resource's nor the provider's deletion policy is set.
	DeletionPolicyDefault string
	// When the server assigns the id: the fields that find the resource in a list, for Ansible, for
	// `look_before_create`, and after a lost reply.
	FindBy []string
	// Terraform and Pulumi do not add their own label to the resource.
	ExcludeAttributionLabel bool
	// An update sends back what the server holds and the definition lacks, apart from these API paths.
	NeverSent []string
	// Values that every create and update body holds, by dotted path.
	BodyConstants map[string]any
	// As in Magic Modules, false and 0 are sent only for a field with `send_empty_value`, and a create holds no
	// top-level field that is omitted.
	OmitZeros bool
	// Before a create, look for the resource by its id or its `identity`, and fail if it exists.
	LookBeforeCreate bool
	// After a write, poll the resource until it is ready.
	Ready *Ready
	// The API still returns deleted resources.
	GoneWhen *StateTest
	// A failed update leaves the resource in a state that another update mends.
	FailedWhen *StateTest
	// Time to wait after a write, for APIs that are slow to show it.
	SettleSeconds int
	// API path of the etag or resource version to send back with updates.
	ConcurrencyToken string
	// Resources for which this name is the same are written one at a time.
	Mutex string
	// The default time limits.
	TimeoutMinutes Timeouts
	// Errors that are transient for this API, beside the usual ones.
	RetryOn []RetryRule
	// Absent if the API answers as Google's do.
	Replies *Replies
	// Which of its fields go together.
	Constraints []Constraint
	// Checks that involve several fields.
	Rules []Rule
	// Absent if the resource has no policy.
	IAM *IAM
	// Rewrites each create and update body.
	Encoder hook.Func
	// Rewrites each resource that the API returns.
	Decoder hook.Func
	// Runs once a new resource is ready.
	PostCreate hook.Step
	// Runs before the resource is deleted.
	PreDelete hook.Step
}

// AccessSetting: A setting that says where a product is, or who calls it.
type AccessSetting struct {
	// What it is for, such as `endpoint` or `token`.
	Role string
	// What users of this tool call it.
	Name string
	// The environment variable to fall back to.
	Variable string
	// It is never shown.
	Secret bool
	// For the documentation.
	Description string
}

// Auth: How a product with a credential of its own is reached.
type Auth struct {
	// The kind of credential.
	Type string
	// For `api_key`: the header that carries the key.
	Header string
	// For `api_key`: text that goes before the key in the header, such as `'token '`.
	Prefix string
	// For `api_key`: the query parameter that carries the key, in place of a header.
	Query string
	// For `oauth2`: where tokens are issued, perhaps relative to the endpoint.
	TokenURL string
	// Its endpoint, the parts of its credential, and its authorities.
	Settings []AccessSetting
}
