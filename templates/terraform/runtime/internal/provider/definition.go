// Package provider serves generated declarations over Terraform's plugin protocol.
package provider

import "modsmith/internal/core"

// Definition is the whole provider.
type Definition struct {
	// Address is the provider's source address, with its registry.
	Address string
	// Prefix starts the name of every resource type and data source.
	Prefix   string
	Version  string
	Products []*Product
}

// Product is one API.
type Product struct {
	BaseURL          string
	EndpointSetting  string
	EndpointVariable string
	Scopes           []string
	// Auth is nil if the product takes the provider's shared credentials.
	Auth *core.Auth
	// ForeignHost keeps those from BaseURL, so that only an endpoint that the user sets gets them.
	ForeignHost bool
	Resources   []*Resource
	Lookups     []Lookup
	Removed     []Removed
}

// Resource gives a managed resource, its data sources and, if it has a policy, its IAM resources.
// Type names are written without the prefix.
type Resource struct {
	Type            string
	Description     string
	Deprecation     string
	PolicyOnly      bool // something else manages it, so only its IAM types are served
	ListType        string
	ListAttribute   string
	IAMParent       string // the attribute in which IAM resources name this one
	SchemaVersion   int64
	IdentityVersion int64
	// IdentityAttributes are those of another provider's resource identity, whose state must open here.
	IdentityAttributes []string
	MovedFrom          []Move
	FormerTypes        []FormerType
	Successor          string // for a former type, the whole name of today's
	Spec               *core.Resource
}

// FormerType is what a resource was called. It still works, and a moved block may lead from it.
type FormerType struct{ Type, ListType, ListAttribute, IAMParent string }

// Removed is a resource type that is gone.
type Removed struct{ Type, Message string }

// Move is another resource type that stands for the same thing on the server.
type Move struct {
	Type string
	// Attributes holds, for a top-level attribute of ours, the dotted path of its value in the other type.
	Attributes map[string]string
	// Shared holds, for a map of the other type that others write to, our fields with the keys that they stand for.
	Shared map[string]map[string][]string
	// IAMParent is the attribute in which the other type's IAM resources name their parent.
	IAMParent string
}

// Lookup is a data source that gives a list of strings.
type Lookup struct {
	Type        string
	Description string
	List        core.Listing
	ValuePath   string
	Attribute   string
}
