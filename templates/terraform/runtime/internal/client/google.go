package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"
	"sync"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"cloud.google.com/go/auth/credentials/externalaccount"
	"cloud.google.com/go/auth/credentials/impersonate"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"modsmith/internal/core"
)

const (
	cloudPlatformScope = "https://www.googleapis.com/auth/cloud-platform"
	payerHeader        = "x-goog-user-project"
)

// The auth library would log tokens if its own variable asked it to.
var silent = slog.New(slog.DiscardHandler)

// Credentials say who calls. With none of the first three, Google's default credentials are used.
type Credentials struct {
	// AccessToken is a token, or the path of a file that holds one.
	AccessToken string
	// Key is the path or the contents of a credentials file.
	Key      string
	External *External

	Impersonate    string
	Delegates      []string
	Scopes         []string
	UniverseDomain string
}

// External is an identity token from outside Google, exchanged for a service account's access token.
type External struct{ Audience, ServiceAccount, IdentityToken string }

// SubjectToken lets the auth library exchange the token.
func (e *External) SubjectToken(context.Context, *externalaccount.RequestOptions) (string, error) {
	return e.IdentityToken, nil
}

type fixedToken string

func (t fixedToken) Token(context.Context) (*auth.Token, error) {
	return &auth.Token{Value: strings.TrimSpace(string(t))}, nil
}

// Google signs with the credentials that all of Google's products share. It looks for them when the first call needs them.
type Google struct {
	Credentials   Credentials
	RequestReason string
	// UserProjectOverride bills each call to BillingProject, or else to the resource's own project.
	UserProjectOverride bool
	BillingProject      string

	lock  sync.Mutex
	found *auth.Credentials
}

// Forget has the credentials looked for again.
func (g *Google) Forget() bool {
	g.lock.Lock()
	defer g.lock.Unlock()
	g.found = nil
	return true
}

// Advice says what to do about a 401 or a 403.
func (g *Google) Advice(status int) string {
	if status == http.StatusUnauthorized {
		return "Check the provider's credentials or access_token, or run `gcloud auth application-default login`."
	}
	return "Check that the API is enabled in this project and that the caller has the permission. " +
		"Google also answers 403 when the project does not exist."
}

func (g *Google) credentials(through *http.Client) (found *auth.Credentials, err error) {
	g.lock.Lock()
	defer g.lock.Unlock()
	if g.found == nil {
		g.found, err = g.Credentials.find(through)
	}
	return g.found, err
}

func (g *Google) token(ctx context.Context, through *http.Client) (string, error) {
	found, err := g.credentials(through)
	if err != nil {
		return "", fmt.Errorf("%w\n\nSet credentials or access_token in the provider block, or run `gcloud auth application-default login`", err)
	}
	token, err := found.Token(ctx)
	if err != nil {
		return "", fmt.Errorf("cannot get an access token: %w", err)
	}
	return token.Value, nil
}

// Sign also says who pays for the call, and why it is made.
func (g *Google) Sign(ctx context.Context, call Call, through *http.Client) (core.Request, error) {
	token, err := g.token(ctx, through)
	if err != nil {
		if tokenMayYetCome(err) {
			err = unavailable{err}
		}
		return call.Request, err
	}
	// Like hashicorp/google, ignore the quota project that gcloud leaves in a credentials file. It may be any project.
	payer := cmp.Or(call.Headers[payerHeader], os.Getenv("GOOGLE_CLOUD_QUOTA_PROJECT"))
	if g.UserProjectOverride {
		payer = cmp.Or(g.BillingProject, call.Headers[payerHeader], call.Project)
	}
	request := call.WithHeader("authorization", "Bearer "+token, token)
	for name, value := range map[string]string{payerHeader: payer, "x-goog-request-reason": g.RequestReason} {
		if value != "" {
			request = request.WithHeader(name, value)
		}
	}
	return request, nil
}

// For impersonation and federation, the auth library gives the status only in its message.
var transientTokenStatus = regexp.MustCompile(`: status code (429|50[023]):`)

// tokenMayYetCome tells a token service that is out of reach or busy from one that refuses the credentials.
func tokenMayYetCome(err error) bool {
	if refusal, ok := errors.AsType[*auth.Error](err); ok {
		return refusal.Temporary()
	}
	_, unanswered := errors.AsType[*url.Error](err)
	return unanswered || transientTokenStatus.MatchString(err.Error())
}

func (c Credentials) find(plain *http.Client) (*auth.Credentials, error) {
	if c.Impersonate == "" {
		return c.own(plain, c.Scopes)
	}
	own, err := c.own(plain, []string{cloudPlatformScope})
	if err != nil {
		return nil, err
	}
	authorized := *plain
	authorized.Transport = authorizing{own, plain.Transport}
	return impersonate.NewCredentials(&impersonate.CredentialsOptions{
		TargetPrincipal: c.Impersonate,
		Delegates:       c.Delegates,
		Scopes:          c.Scopes,
		Credentials:     own,
		Client:          &authorized,
		UniverseDomain:  c.UniverseDomain,
		Logger:          silent,
	})
}

type authorizing struct {
	credentials *auth.Credentials
	next        http.RoundTripper
}

func (a authorizing) RoundTrip(request *http.Request) (*http.Response, error) {
	token, err := a.credentials.Token(request.Context())
	if err != nil {
		return nil, err
	}
	request = request.Clone(request.Context())
	request.Header.Set("Authorization", "Bearer "+token.Value)
	return a.next.RoundTrip(request)
}

func (c Credentials) own(plain *http.Client, scopes []string) (*auth.Credentials, error) {
	options := &credentials.DetectOptions{Scopes: scopes, Client: plain, UniverseDomain: c.UniverseDomain, Logger: silent}
	switch {
	case c.External != nil:
		account := "https://iamcredentials." + c.UniverseDomain + "/v1/projects/-/serviceAccounts/" + c.External.ServiceAccount
		return externalaccount.NewCredentials(&externalaccount.Options{
			Audience:                       c.External.Audience,
			SubjectTokenType:               "urn:ietf:params:oauth:token-type:jwt",
			SubjectTokenProvider:           c.External,
			ServiceAccountImpersonationURL: account + ":generateAccessToken",
			Scopes:                         scopes,
			UniverseDomain:                 c.UniverseDomain,
			Client:                         plain,
			Logger:                         silent,
		})
	case c.AccessToken != "":
		token, err := readToken(c.AccessToken)
		if err != nil {
			return nil, err
		}
		return auth.NewCredentials(&auth.CredentialsOptions{TokenProvider: fixedToken(token)}), nil
	case c.Key == "":
		return credentials.DetectDefault(options)
	}
	key, err := readKey(c.Key)
	if err != nil {
		return nil, err
	}
	var header struct{ Type credentials.CredType }
	if json.Unmarshal(key, &header) != nil || header.Type == "" {
		return nil, errors.New(`the credentials are not a Google credentials file, which is JSON with a "type"`)
	}
	return credentials.NewCredentialsFromJSON(header.Type, key, options)
}

var pathStart = regexp.MustCompile(`^(~|\.{0,2})[/\\]|^[A-Za-z]:[/\\]`)

func readToken(pathOrToken string) (string, error) {
	contents, err := readFile(pathOrToken)
	switch {
	case err == nil && strings.TrimSpace(contents) == "":
		return "", errors.New("the access token's file is empty")
	case err == nil:
		return contents, nil
	case pathStart.MatchString(pathOrToken) || errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("the access token's file cannot be read: %w", err)
	}
	return pathOrToken, nil
}

func readKey(pathOrContents string) ([]byte, error) {
	if contents := asText([]byte(pathOrContents)); strings.HasPrefix(strings.TrimSpace(contents), "{") {
		return []byte(contents), nil
	}
	contents, err := readFile(pathOrContents)
	if err != nil {
		return nil, fmt.Errorf("the credentials are neither JSON nor a readable file: %w", err)
	}
	return []byte(contents), nil
}

// readFile never repeats its argument in an error, since a mangled secret looks like a path.
func readFile(path string) (string, error) {
	contents, err := os.ReadFile(expandHome(path))
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return "", failure.Err
	}
	return asText(contents), err
}

// asText follows the byte order mark that Windows tools put in a file.
func asText(saved []byte) string {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), saved)
	return string(text)
}
