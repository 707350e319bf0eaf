package core

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Credential has, by role, what the user's settings and environment give.
type Credential map[string]string

// Setting gives the one with a role, such as ca_file.
func (a *Auth) Setting(role string) AccessSetting {
	for _, setting := range a.Settings {
		if setting.Role == role {
			return setting
		}
	}
	return AccessSetting{Name: role}
}

// Names says where a user gives it.
func (s AccessSetting) Names() string { return s.Name + " (or " + s.Variable + ")" }

func (a *Auth) part(given Credential, role string) (string, error) {
	setting, value := a.Setting(role), strings.TrimSpace(given[role])
	// A password may end in a space. A value that was read from a file often ends in a line break.
	if role == "password" {
		value = strings.TrimRight(given[role], "\r\n")
	}
	switch isBasic := role == "username" || role == "password"; {
	case value == "":
		return "", fmt.Errorf("a credential is missing: set %s, or the variable %s", setting.Name, setting.Variable)
	case !isBasic && !pattern(`^[ -~]+$`).MatchString(value):
		return "", fmt.Errorf("%s must be one line of ASCII text", setting.Names())
	case role == "username" && strings.Contains(value, ":"):
		return "", fmt.Errorf("%s cannot hold a colon", setting.Names())
	}
	return value, nil
}

func (a *Auth) parts(given Credential, nameRole, secretRole string) (name, secret string, err error) {
	if name, err = a.part(given, nameRole); err == nil {
		secret, err = a.part(given, secretRole)
	}
	return name, secret, err
}

func pairOf(name, secret string) string {
	return base64.StdEncoding.EncodeToString([]byte(name + ":" + secret))
}

// WithHeader gives a copy that has the header, and whose messages leave out the secrets.
func (r Request) WithHeader(name, value string, secrets ...string) Request {
	headers := map[string]string{}
	maps.Copy(headers, r.Headers)
	headers[strings.ToLower(name)] = value
	r.Headers, r.Secrets = headers, slices.Concat(r.Secrets, secrets)
	return r
}

// Signed puts the credential on a request. For oauth2, the credential's token is the access token.
func (a *Auth) Signed(request Request, given Credential) (Request, error) {
	switch a.Type {
	case "none":
		return request, nil
	case "basic":
		user, password, err := a.parts(given, "username", "password")
		pair := pairOf(user, password)
		return request.WithHeader("authorization", "Basic "+pair, pair, password), err
	case "api_key":
		key, err := a.part(given, "api_key")
		if a.Query == "" {
			return request.WithHeader(a.Header, a.Prefix+key, key), err
		}
		request.Query = joinPresent("&", request.Query, escape(a.Query)+"="+escape(key))
		request.Secrets = slices.Concat(request.Secrets, []string{key})
		return request, err
	}
	token, err := a.part(given, "token")
	return request.WithHeader("authorization", "Bearer "+token, token), err
}

// TokenRequest is a POST of a form.
type TokenRequest struct {
	Request
	Form string
}

// TokenRequests gives the client credentials grant, with the secret in a header and then in the form.
// Servers differ in which they take, so the second is for one that refuses the first.
func (a *Auth) TokenRequests(given Credential, endpoint string, scopes []string) ([]TokenRequest, error) {
	id, secret, err := a.parts(given, "client_id", "client_secret")
	if err != nil {
		return nil, err
	}
	address, err := url.Parse(endpoint)
	if err == nil {
		address, err = address.Parse(cmp.Or(given["token_url"], a.TokenURL))
	}
	if err != nil || !pattern(webAddress).MatchString(strings.Split(address.String(), "?")[0]) {
		return nil, fmt.Errorf("%s must be an http or https URL, without a password", a.Setting("token_url").Names())
	}
	pair, form := pairOf(escape(id), escape(secret)), "grant_type=client_credentials"
	if len(scopes) > 0 {
		form += "&scope=" + escape(strings.Join(scopes, " "))
	}
	request := Request{
		Verb: "POST", URL: address.String(), Secrets: []string{pair, secret},
		Headers: map[string]string{"accept": "application/json", "content-type": "application/x-www-form-urlencoded"},
	}
	return []TokenRequest{
		{request.WithHeader("authorization", "Basic "+pair), form},
		{request, form + "&client_id=" + escape(id) + "&client_secret=" + escape(secret)},
	}, nil
}

// Advice says what to do about a 401 or a 403.
func (a *Auth) Advice() string {
	if a.Type == "none" {
		return "No credential was sent. If the API needs one, say which in the definition's `auth`."
	}
	var names []string
	for _, setting := range a.Settings {
		if !slices.Contains([]string{"endpoint", "token_url", "ca_file"}, setting.Role) {
			names = append(names, setting.Names())
		}
	}
	return "Check " + strings.Join(names, " and ") + ", and what that account may do."
}

const webAddress = `^https?://[^\s/?#@]+(/[^\s?#]*)?$`

// CheckedEndpoint gives it with a slash at its end. Messages show an endpoint, so it may hold no password.
func (a *Auth) CheckedEndpoint(endpoint string) (string, error) {
	if !pattern(webAddress).MatchString(endpoint) {
		return "", fmt.Errorf("%s must be an http or https URL, without a password or a query", a.Setting("endpoint").Names())
	}
	return strings.TrimSuffix(endpoint, "/") + "/", nil
}
