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

// Field describes a field or, without a name, the items of a list or map.
type Field struct {
	Name   string
	Kind   Kind
	Fields []*Field
	Item   *Field

	EnumValues  []string
	Validations []Validation
	Constraints []Constraint
	MinItems    *int
	MaxItems    *int

	Compare     string
	ReadsBackAs map[string][]string
	NameFormat  string
	NamePattern string // the path that a short name stands for
	Int64       bool   // the API carries the integer as a string
	AllowEmpty  bool   // an empty object differs from none
	ListKey     string
	Unordered   bool
	Shared      bool // other writers may add map keys, which are kept and not compared
	ServerAdded []ServerAdded

	APIPath      string // dotted place in the parent's API object, if not Name
	ReadPath     string // where replies hold the value, if not APIPath
	URLOnly      bool
	AllowSlashes bool // the slashes in this URL variable belong to it, and are escaped
	ClientSide   bool
	Required     bool
	Output       bool
	Immutable    bool
	Sensitive    bool
	Hidden       bool // not offered to users, but preserved on the server

	Fallback          string // the provider setting that a URL variable falls back to
	AllowZone         bool   // without a default region, the default zone stands in as it is
	DefaultValue      any
	DefaultFrom       string // the URL variable that is sent when the field is omitted
	DefaultFromAPI    bool
	ServerDefault     any
	ServerDefaultFrom string   // the field that the server copies when this one is omitted
	RecomputedWith    []string // siblings whose change makes the server choose afresh
	Stamp             bool
	Trigger           bool   // sending it makes the server act, so it is sent only when it changes
	TriggerResult     string // an output that ends with the trigger's last value
	IgnoreRead        bool
	IgnoreEmptyRead   bool
	ZeroIsUnset       bool
	SendEmpty         bool
	Implied           bool   // omitting the object means an empty one
	Role              string // "labels" or "annotations"
	BlocksDelete      bool

	Toggle     *Toggle
	UpdateCall *UpdateCall
	MaskPaths  []string
	Expand     hook.Func
	Flatten    hook.Func

	// The rest says how Terraform shows the field, and has no effect in this package.

	Attribute       string // the name in configurations, if not Name
	Description     string
	Deprecation     string
	IsSet           bool
	KeyName         string   // what each block of a map of objects calls its key
	ChangesOnUpdate bool     // an output that is unknown until an update is applied
	ServerKeys      []string // if not nil, the only keys of a shared map in another provider's state that may not be the user's
}

// Validation bounds one value. Min and Max are numbers, or durations in seconds.
type Validation struct {
	Regex         string
	Format        string
	Min           *float64
	Max           *float64
	MinLength     *int
	MaxLength     *int
	ForbiddenKeys []string
	Hint          string
}

// Constraint relates fields, named by dotted paths from the object that holds it.
type Constraint struct {
	Kind   string
	Fields []string
}

// ServerAdded matches map entries or list items that the server adds by itself.
type ServerAdded struct {
	Key   *string
	Value *string
	Item  map[string]string
}

// Toggle is a Boolean that is read from another field and changed by a POST.
type Toggle struct {
	ReadPath string
	TrueWhen []string
	TrueURL  string
	FalseURL string
}

// UpdateCall is a field's own update request. Fields with the same verb, URL and group share one.
type UpdateCall struct {
	Verb     string
	URL      string
	BodyPath string
	Group    string
}

// Condition tests one field. All of its tests must hold.
type Condition struct {
	Field         string
	Set           *bool
	OneOf         []any
	Matches       *string
	HasKey        *string
	VersionAtMost *string
	Changed       *bool
	Not           bool
}

// Rule is broken when all of When holds and Require, if given, does not.
type Rule struct {
	Name    string
	When    []Condition
	Require []Condition
	Message string
	Warning bool
	OptOut  string
}

// Method is one API call. In its URL, {{x}} is one escaped segment and {{%x}} may hold slashes.
type Method struct {
	Verb    string
	URL     string
	BodyKey string // the body is wrapped in an object with this one key
	Async   bool   // the reply is an operation
	Mask    bool   // the request names what changed in updateMask
}

// Listing is a paged list call.
type Listing struct {
	URL            string
	ItemsPath      string
	TokenParameter string
	NextTokenPath  string
}

// Operation says how to poll a long-running operation.
type Operation struct {
	Style       string
	URL         string
	DetailPaths []string
}

// Ready says how to tell that a write has taken effect.
type Ready struct {
	Condition          string
	StatusField        string
	ReadyValues        []string
	FailedValues       []string
	ReadyReasons       []string
	Generation         string
	ObservedGeneration string
	Reconciling        string
	EverReady          string
}

// IAM locates a resource's policy.
type IAM struct {
	Get              Method
	Set              Method
	VersionParameter string
	ParentArgument   string // the name under which IAM resources take the last URL variable
	IDFormat         string
	ImportFormats    []string
}

// StateTest holds when the value at an API path is one of Values.
type StateTest struct {
	Path   string
	Values []string
}

// Timeouts are the default time limits, in minutes.
type Timeouts struct{ Create, Update, Delete int }

// Resource is all that the runtime knows about one kind of resource.
type Resource struct {
	Name             string
	Fields           []*Field
	Identity         []string // the fields that identify it, in URL order
	FindBy           []string // the fields that find it in the list when the server assigns its id
	IDFormat         string
	ImportFormats    []string
	Create           Method
	Read             Method
	Update           *Method
	Delete           *Method
	List             *Listing
	Operation        *Operation
	Ready            *Ready
	GoneWhen         *StateTest
	FailedWhen       *StateTest
	SettleSeconds    int
	TimeoutMinutes   Timeouts
	ConcurrencyToken string // API path of the etag or resource version
	RetryOn          []RetryRule
	BodyConstants    Values
	NeverSent        []string // globs of API paths that no field has, and that an update must not send back
	Constraints      []Constraint
	Rules            []Rule
	IAM              *IAM
	Encoder          hook.Func
	Decoder          hook.Func

	// DeletionPolicyDefault applies when neither the resource nor the provider sets a policy. Empty means DELETE.
	DeletionPolicyDefault string
}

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
