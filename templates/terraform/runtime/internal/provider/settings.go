package provider

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"modsmith/internal/client"
	"modsmith/internal/core"
	"modsmith/internal/lifecycle"
)

const publicUniverse = "googleapis.com"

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
	text("project", "The project of resources that name none."),
	text("region", "The region of resources that name none. Defaults to the zone's."),
	text("zone", "The zone of resources that name none."),
	{Name: "credentials", Kind: core.String, Sensitive: true, Description: "The path or contents of a credentials file."},
	{Name: "access_token", Kind: core.String, Sensitive: true, Description: "An OAuth access token, or the path of a file that holds one."},
	{Name: "external_credentials", Kind: core.Object, Description: "An identity token to exchange through workload identity federation.", Fields: []*core.Field{
		requiredText("audience", "The workload identity pool's provider."),
		requiredText("service_account_email", "The service account to act as."),
		{Name: "identity_token", Kind: core.String, Required: true, Sensitive: true, Description: "The token."},
	}},
	text("impersonate_service_account", "A service account to act as."),
	{Name: "impersonate_service_account_delegates", Kind: core.List, Description: "The chain of accounts that leads to it."},
	{Name: "scopes", Kind: core.List, Description: "OAuth scopes. Defaults to those that the APIs need."},
	{Name: "user_project_override", Kind: core.Boolean, Description: "Bill calls to `billing_project`, or else to the resource's project."},
	text("billing_project", "The project to bill, with `user_project_override`."),
	text("request_timeout", "The time limit of one HTTP request, such as `60s`."),
	text("request_reason", "A justification to send with each request."),
	text("poll_interval", "A fixed wait between polls, such as `5s`."),
	text("universe_domain", "The domain that stands in for `googleapis.com`."),
	{Name: "default_labels", Kind: core.Map, Description: "Labels for every resource that has labels."},
	{Name: "add_terraform_attribution_label", Kind: core.Boolean, Description: "Add the `" + attributionLabel + "` label. Defaults to true."},
	{Name: "terraform_attribution_label_addition_strategy", Kind: core.String, EnumValues: []string{"CREATION_ONLY", "PROACTIVE"},
		Description: "Whether only new resources get that label (`CREATION_ONLY`, the default) or all do (`PROACTIVE`)."},
	{Name: "deletion_policy", Kind: core.String, EnumValues: deletionPolicies, Description: "The default of each resource's `deletion_policy`."},
	{Name: "prefer_global_endpoints", Kind: core.Boolean, Description: noEffect},
	{Name: "prefer_regional_endpoints", Kind: core.Boolean, Description: "Must not be true. Set a product's custom endpoint instead."},
	{Name: "batching", Kind: core.Object, Description: noEffect, Fields: []*core.Field{
		{Name: "enable_batching", Kind: core.Boolean}, {Name: "send_after", Kind: core.String},
	}},
}

var settingVariables = map[string][]string{
	"project":                     {"GOOGLE_PROJECT", "GOOGLE_CLOUD_PROJECT", "GCLOUD_PROJECT", "CLOUDSDK_CORE_PROJECT"},
	"region":                      {"GOOGLE_REGION", "GCLOUD_REGION", "CLOUDSDK_COMPUTE_REGION"},
	"zone":                        {"GOOGLE_ZONE", "GCLOUD_ZONE", "CLOUDSDK_COMPUTE_ZONE"},
	"credentials":                 {"GOOGLE_CREDENTIALS", "GOOGLE_CLOUD_KEYFILE_JSON", "GCLOUD_KEYFILE_JSON"},
	"access_token":                {"GOOGLE_OAUTH_ACCESS_TOKEN"},
	"impersonate_service_account": {"GOOGLE_IMPERSONATE_SERVICE_ACCOUNT"},
	"user_project_override":       {"USER_PROJECT_OVERRIDE"},
	"billing_project":             {"GOOGLE_BILLING_PROJECT"},
	"request_reason":              {"CLOUDSDK_CORE_REQUEST_REASON"},
}

func settingsSpec(products []*Product) *core.Resource {
	fields := slices.Clone(commonSettings)
	for _, product := range products {
		fields = append(fields, text(product.EndpointSetting, "Replaces `"+product.BaseURL+"`."))
	}
	return &core.Resource{Fields: fields, Constraints: []core.Constraint{
		{Kind: "conflicts", Fields: []string{"credentials", "access_token", "external_credentials"}},
	}}
}

// settings are the provider block, completed from the environment, and what one run has learnt.
type settings struct {
	// written is the block as it is. In values, a setting that is not known yet is not set, so no request can hold it.
	written, values core.Values
	defaults        core.Defaults
	endpoints       map[*Product]string
	client          *client.Client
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

func (s *settings) credentials(products []*Product) client.Credentials {
	found := client.Credentials{
		AccessToken:    core.TextOf(s.values["access_token"]),
		Key:            core.TextOf(s.values["credentials"]),
		Impersonate:    s.text("impersonate_service_account"),
		Delegates:      texts(s.values["impersonate_service_account_delegates"]),
		Scopes:         texts(s.values["scopes"]),
		UniverseDomain: cmp.Or(s.text("universe_domain"), publicUniverse),
	}
	// Either kind of credentials in the provider block beats both kinds in the environment.
	if found.AccessToken == "" && found.Key == "" {
		found.AccessToken, found.Key = s.text("access_token"), s.text("credentials")
	}
	if external := core.AsObject(s.values["external_credentials"]); external != nil {
		found.External = &client.External{
			Audience:       core.TextOf(external["audience"]),
			ServiceAccount: core.TextOf(external["service_account_email"]),
			IdentityToken:  core.TextOf(external["identity_token"]),
		}
	}
	if len(found.Scopes) == 0 {
		for _, product := range products {
			found.Scopes = append(found.Scopes, product.Scopes...)
		}
		found.Scopes = slices.Compact(slices.Sorted(slices.Values(found.Scopes)))
	}
	return found
}

func (s *settings) endpoint(product *Product) (string, error) {
	standard := strings.Replace(product.BaseURL, publicUniverse, cmp.Or(s.text("universe_domain"), publicUniverse), 1)
	endpoint := cmp.Or(s.text(product.EndpointSetting), os.Getenv(product.EndpointVariable), standard)
	global, _ := core.FillEndpoint(endpoint, nil)
	if address, err := url.Parse(global); err != nil || address.Host == "" || !strings.HasPrefix(address.Scheme, "http") {
		return "", fmt.Errorf("%s (or %s) must be a URL such as %s", product.EndpointSetting, product.EndpointVariable, product.BaseURL)
	}
	return strings.TrimSuffix(endpoint, "/") + "/", nil
}

func (s *settings) ambient() core.Defaults {
	return core.Defaults{
		"project": s.text("project"),
		"region":  core.LastSegment(s.text("region")),
		"zone":    core.LastSegment(s.text("zone")),
	}
}

var errRegionalEndpoints = errors.New("prefer_regional_endpoints cannot be honoured, since this provider knows no regional endpoints. " +
	"Remove it, and set the *_custom_endpoint of each product whose traffic must stay in a region")

func newSettings(definition Definition, written core.Values, terraformVersion string) (*settings, error) {
	values := core.Copy(written)
	maps.DeleteFunc(values, func(_ string, value any) bool { return core.ContainsUnknown(value) })
	s := &settings{written: written, values: values, endpoints: map[*Product]string{}}
	s.defaults = s.ambient()
	s.grants.open()
	timeout, timeoutErr := parseDuration("request_timeout", values["request_timeout"])
	poll, pollErr := parseDuration("poll_interval", values["poll_interval"])
	failures := []error{timeoutErr, pollErr}
	if values["prefer_regional_endpoints"] == true {
		failures = append(failures, errRegionalEndpoints)
	}
	for _, product := range definition.Products {
		endpoint, err := s.endpoint(product)
		s.endpoints[product], failures = endpoint, append(failures, err)
	}
	pace := client.PaceFromEnvironment()
	pace.Poll = cmp.Or(poll, pace.Poll)
	override, err := strconv.ParseBool(cmp.Or(s.text("user_project_override"), "false"))
	if err != nil {
		failures = append(failures, errors.New("USER_PROJECT_OVERRIDE must be true or false"))
	}
	s.client = client.New(client.Options{
		Credentials:         s.credentials(definition.Products),
		Pace:                pace,
		RequestTimeout:      timeout,
		UserAgent:           fmt.Sprintf("Terraform/%s modsmith-terraform-provider/%s", terraformVersion, definition.Version),
		RequestReason:       s.text("request_reason"),
		UserProjectOverride: override,
		BillingProject:      s.text("billing_project"),
	})
	return s, errors.Join(failures...)
}

func (s *settings) remote(product *Product, spec *core.Resource, identity core.Identity) *lifecycle.Remote {
	return &lifecycle.Remote{Client: s.client, Endpoint: s.endpoints[product], BaseURL: product.BaseURL, Spec: spec, Identity: identity}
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
