package provider

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"modsmith/internal/client"
	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

func text(name, description string) *core.Field {
	return &core.Field{Name: name, Kind: core.String, Description: description}
}

func requiredText(name, description string) *core.Field {
	return &core.Field{Name: name, Kind: core.String, Required: true, Description: description}
}

func outputText(name, description string) *core.Field {
	return &core.Field{Name: name, Kind: core.String, Output: true, Description: description}
}

var deletionPolicies = []string{"DELETE", "PREVENT", "ABANDON"}

const noEffect = "Accepted so that existing provider blocks work. It has no effect."

var commonSettings = []*core.Field{
	text("request_timeout", "The time limit of one HTTP request, such as `60s`."),
	text("poll_interval", "A fixed wait between polls, such as `5s`."),
	{Name: "default_labels", Kind: core.Map, Description: "Labels for every resource that has labels."},
	{Name: "deletion_policy", Kind: core.String, EnumValues: deletionPolicies, Description: "The default of each resource's `deletion_policy`."},
}

func settingsSpec(products []*Product) *core.Resource {
	fields := slices.Concat(cloudSettings, commonSettings)
	for _, product := range products {
		if product.Auth == nil {
			fields = append(fields, text(product.EndpointSetting, "Replaces `"+product.BaseURL+"`."))
			continue
		}
		for _, setting := range product.Auth.Settings {
			description := setting.Description + " Also read from `" + setting.Variable + "`."
			fields = append(fields, &core.Field{Name: setting.Name, Kind: core.String, Sensitive: setting.Secret, Description: description})
		}
	}
	return &core.Resource{Fields: fields, Constraints: cloudConstraints}
}

// connection is where one product's requests go, and the client that signs them.
type connection struct {
	endpoint string
	client   *client.Client
}

// settings are the provider block, completed from the environment, and what one run has learnt.
type settings struct {
	// written is the block as it is. In values, a setting that is not known yet is not set, so no request can hold it.
	written, values core.Values
	defaults        core.Defaults
	connections     map[*Product]connection
	grants          grantBook
	// protected has the reason for each resource that was read and may not be deleted.
	protected sync.Map
}

func (s *settings) text(name string) string {
	value := core.TextOf(s.values[name])
	for _, variable := range settingVariables[name] {
		value = cmp.Or(value, os.Getenv(variable))
	}
	return value
}

func texts(list any) (items []string) {
	for _, item := range core.AsList(list) {
		items = append(items, core.TextOf(item))
	}
	return items
}

func parseDuration(name string, value any) (time.Duration, error) {
	if core.IsZero(value) || value == core.Unknown {
		return 0, nil
	}
	duration, err := time.ParseDuration(core.TextOf(value))
	if err != nil || duration < 0 {
		return 0, fmt.Errorf(`%s must be a duration such as "90s" or "1h30m"`, name)
	}
	return duration, nil
}

// connect serves a product that has a credential of its own.
func (s *settings) connect(product *Product, options client.Options) (connection, error) {
	signer := &client.Own{Auth: product.Auth, Credential: core.Credential{}, Scopes: product.Scopes}
	for _, setting := range product.Auth.Settings {
		signer.Credential[setting.Role] = cmp.Or(s.text(setting.Name), os.Getenv(setting.Variable))
		// A default in its place could send the credential to another server.
		if s.written[setting.Name] == core.Unknown {
			signer.Fault = fmt.Errorf("the provider's %s is not known yet; apply what it depends on first, with -target", setting.Name)
		}
	}
	var err error
	if file := signer.Credential["ca_file"]; file != "" {
		if options.Authorities, err = client.ReadAuthorities(file); err != nil {
			signer.Fault = fmt.Errorf("%s cannot be used: %w", product.Auth.Setting("ca_file").Names(), err)
		}
	}
	signer.Endpoint, err = product.Auth.CheckedEndpoint(cmp.Or(strings.TrimSpace(signer.Credential["endpoint"]), product.BaseURL))
	endpoint := signer.Endpoint
	signer.Endpoint, _ = core.FillEndpoint(endpoint, nil)
	options.Signer = signer
	return connection{endpoint, client.New(options)}, err
}

func (s *settings) ambient() core.Defaults {
	return core.Defaults{
		"project": s.text("project"),
		"region":  core.LastSegment(s.text("region")),
		"zone":    core.LastSegment(s.text("zone")),
	}
}

func newSettings(definition Definition, written core.Values, terraformVersion string) (*settings, error) {
	values := core.Copy(written)
	maps.DeleteFunc(values, func(_ string, value any) bool { return core.ContainsUnknown(value) })
	s := &settings{written: written, values: values, connections: map[*Product]connection{}}
	s.defaults = s.ambient()
	s.grants.open()
	timeout, timeoutErr := parseDuration("request_timeout", values["request_timeout"])
	poll, pollErr := parseDuration("poll_interval", values["poll_interval"])
	options := client.Options{
		Pace:           client.PaceFromEnvironment(),
		RequestTimeout: timeout,
		UserAgent:      fmt.Sprintf("Terraform/%s modsmith-terraform-provider/%s", terraformVersion, definition.Version),
	}
	options.Pace.Poll = cmp.Or(poll, options.Pace.Poll)
	sharing := core.Filter(definition.Products, func(product *Product) bool { return product.Auth == nil })
	failures := []error{timeoutErr, pollErr, s.connectCloud(sharing, options)}
	for _, product := range definition.Products {
		if product.Auth != nil {
			own, err := s.connect(product, options)
			s.connections[product], failures = own, append(failures, err)
		}
	}
	return s, errors.Join(failures...)
}

func (s *settings) remote(product *Product, spec *core.Resource, identity core.Identity) *lifecycle.Remote {
	to := s.connections[product]
	return &lifecycle.Remote{Client: to.client, Endpoint: to.endpoint, BaseURL: product.BaseURL, Spec: spec, Identity: identity}
}

// defaultsAfter prefers what an existing resource already has, so that a new provider default never moves it.
// A new resource is planned with a default that is not known yet as unknown.
func (s *settings) defaultsAfter(fields []*core.Field, prior core.Values) core.Defaults {
	defaults := core.Defaults{}
	maps.Copy(defaults, s.defaults)
	for name, value := range (&settings{values: s.written}).ambient() {
		if value == core.Unknown {
			defaults[name] = value
		}
	}
	for _, field := range fields {
		if held := core.TextOf(prior[field.Name]); field.Fallback != "" && held != "" {
			defaults[field.Fallback] = held
		}
	}
	return defaults
}
