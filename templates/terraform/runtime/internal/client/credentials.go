package client

import (
	"bytes"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode/utf16"

	"cloud.google.com/go/auth"
	"cloud.google.com/go/auth/credentials"
	"cloud.google.com/go/auth/credentials/externalaccount"
	"cloud.google.com/go/auth/credentials/impersonate"
)

const cloudPlatformScope = "https://www.googleapis.com/auth/cloud-platform"

// The auth library would log tokens if its own variable asked it to.
var silent = slog.New(slog.DiscardHandler)

// Credentials say who calls. With none of the first three, Google's default credentials are used.
type Credentials struct {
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

type bearer struct{ value, quotaProject string }

type tokenSource struct {
	settings Credentials
	http     *http.Client
	lock     sync.Mutex
	found    *auth.Credentials
}

func (s *tokenSource) forget() {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.found = nil
}

func (s *tokenSource) credentials() (found *auth.Credentials, err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.found == nil {
		s.found, err = s.settings.find(s.http)
	}
	return s.found, err
}

func (s *tokenSource) token(ctx context.Context) (bearer, error) {
	found, err := s.credentials()
	if err != nil {
		return bearer{}, fmt.Errorf("%w\n\nSet credentials or access_token in the provider block, or run `gcloud auth application-default login`", err)
	}
	token, err := found.Token(ctx)
	if err != nil {
		return bearer{}, fmt.Errorf("cannot get an access token: %w", err)
	}
	quotaProject, err := found.QuotaProjectID(ctx)
	return bearer{token.Value, quotaProject}, err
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
		return externalaccount.NewCredentials(&externalaccount.Options{
			Audience:                       c.External.Audience,
			SubjectTokenType:               "urn:ietf:params:oauth:token-type:jwt",
			SubjectTokenProvider:           c.External,
			ServiceAccountImpersonationURL: "https://iamcredentials." + c.UniverseDomain + "/v1/projects/-/serviceAccounts/" + c.External.ServiceAccount + ":generateAccessToken",
			Scopes:                         scopes,
			UniverseDomain:                 c.UniverseDomain,
			Client:                         plain,
			Logger:                         silent,
		})
	case c.AccessToken != "":
		return auth.NewCredentials(&auth.CredentialsOptions{TokenProvider: fixedToken(c.AccessToken)}), nil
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

// readKey never repeats its argument in an error, since a mangled key looks like a path.
func readKey(pathOrContents string) ([]byte, error) {
	if contents := asUTF8([]byte(pathOrContents)); bytes.HasPrefix(bytes.TrimSpace(contents), []byte("{")) {
		return contents, nil
	}
	path := pathOrContents
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		path = filepath.Join(home, path[2:])
	}
	contents, err := os.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("the credentials are neither JSON nor a readable file: %w", failure.Err)
	}
	return asUTF8(contents), err
}

// asUTF8 undoes what Windows tools do to a file that they save.
func asUTF8(text []byte) []byte {
	for mark, order := range map[string]binary.ByteOrder{"\xff\xfe": binary.LittleEndian, "\xfe\xff": binary.BigEndian} {
		if rest, marked := bytes.CutPrefix(text, []byte(mark)); marked {
			units := make([]uint16, len(rest)/2)
			for index := range units {
				units[index] = order.Uint16(rest[2*index:])
			}
			return []byte(string(utf16.Decode(units)))
		}
	}
	return bytes.TrimPrefix(text, []byte("\xef\xbb\xbf"))
}
