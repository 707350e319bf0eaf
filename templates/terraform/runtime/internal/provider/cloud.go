package provider

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

const (
	publicUniverse   = "googleapis.com"
	attributionLabel = "goog-terraform-provisioned"
	// The prefix of hashicorp/google, whose state may be moved here under any prefix of ours.
	officialPrefix = "google"
	// The provider offers the data source that writes an IAM policy.
	writesPolicies = true
)

var cloudSettings = []*core.Field{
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
	text("request_reason", "A justification to send with each request."),
	text("universe_domain", "The domain that stands in for `googleapis.com`."),
	{Name: "add_terraform_attribution_label", Kind: core.Boolean, Description: "Add the `" + attributionLabel + "` label. Defaults to true."},
	{Name: "terraform_attribution_label_addition_strategy", Kind: core.String, EnumValues: []string{"CREATION_ONLY", "PROACTIVE"},
		Description: "Whether only new resources get that label (`CREATION_ONLY`, the default) or all do (`PROACTIVE`)."},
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

var cloudConstraints = []core.Constraint{{Kind: "conflicts", Fields: []string{"credentials", "access_token", "external_credentials"}}}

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
	endpoint := cmp.Or(s.customEndpoint(product), standard)
	global, _ := core.FillEndpoint(endpoint, nil)
	if address, err := url.Parse(global); err != nil || address.Host == "" || !strings.HasPrefix(address.Scheme, "http") {
		return "", fmt.Errorf("%s (or %s) must be a URL such as %s", product.EndpointSetting, product.EndpointVariable, product.BaseURL)
	}
	return strings.TrimSuffix(endpoint, "/") + "/", nil
}

var errRegionalEndpoints = errors.New("prefer_regional_endpoints cannot be honoured, since this provider knows no regional endpoints. " +
	"Remove it, and set the *_custom_endpoint of each product whose traffic must stay in a region")

// connectCloud serves the products that take Google's credentials. A host outside Google gets them only if it is asked to.
func (s *settings) connectCloud(products []*Product, options client.Options) error {
	var failures []error
	if s.values["prefer_regional_endpoints"] == true {
		failures = append(failures, errRegionalEndpoints)
	}
	override, err := strconv.ParseBool(cmp.Or(s.text("user_project_override"), "false"))
	if err != nil {
		failures = append(failures, errors.New("USER_PROJECT_OVERRIDE must be true or false"))
	}
	anonymous := options
	anonymous.Signer = &client.Own{Auth: &core.Auth{Type: "none"}}
	options.Signer = &client.Google{
		Credentials:         s.credentials(products),
		RequestReason:       s.text("request_reason"),
		UserProjectOverride: override,
		BillingProject:      s.text("billing_project"),
	}
	shared := client.New(options)
	for _, product := range products {
		endpoint, err := s.endpoint(product)
		s.connections[product], failures = connection{endpoint, shared}, append(failures, err)
		if product.ForeignHost && s.customEndpoint(product) == "" {
			s.connections[product] = connection{endpoint, client.New(anonymous)}
		}
	}
	return errors.Join(failures...)
}

func (s *settings) customEndpoint(product *Product) string {
	return cmp.Or(s.text(product.EndpointSetting), os.Getenv(product.EndpointVariable))
}
