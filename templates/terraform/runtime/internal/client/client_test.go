package client

import (
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"modsmith/internal/core"
)

func testClient(signer *Google) *Client {
	signer.Credentials.AccessToken = "dummy"
	return New(Options{Signer: signer, Pace: Pace{RetryBase: time.Microsecond}})
}

// recorder stands in for the network: it notes each request, and answers as the token service would.
type recorder struct{ lines []string }

func (r *recorder) RoundTrip(request *http.Request) (*http.Response, error) {
	r.lines = append(r.lines, strings.TrimSpace(request.URL.Path+" "+request.Header.Get("Authorization")+" "+request.Header.Get("X-Goog-User-Project")))
	reply := `{"access_token": "federated", "expires_in": 3600, "accessToken": "borrowed", "expireTime": "2999-01-01T00:00:00Z"}`
	return &http.Response{StatusCode: 200, Body: io.NopCloser(strings.NewReader(reply))}, nil
}

func TestWhoCallsAndWhoPays(t *testing.T) {
	const borrow = "/v1/projects/-/serviceAccounts/robot@example.com:generateAccessToken"
	external := &External{Audience: "pool", ServiceAccount: "robot@example.com", IdentityToken: "jwt"}
	for expected, options := range map[string]*Google{
		"/ Bearer dummy":                            {BillingProject: "payer"},
		"/ Bearer dummy own":                        {UserProjectOverride: true},
		"/ Bearer dummy payer":                      {UserProjectOverride: true, BillingProject: "payer"},
		borrow + " Bearer dummy, / Bearer borrowed": {Credentials: Credentials{Impersonate: "robot@example.com", Scopes: []string{"s"}}},
		"/v1/token, " + borrow + " Bearer federated, / Bearer borrowed": {Credentials: Credentials{External: external, UniverseDomain: "googleapis.com"}},
	} {
		client, network := testClient(options), &recorder{}
		client.http.Transport = network
		_, err := client.Do(context.Background(), Call{Request: core.Request{Verb: "GET", URL: "http://127.0.0.1/"}, Project: "own"})
		if got := strings.Join(network.lines, ", "); err != nil || got != expected {
			t.Errorf("expected %q, got %q and the error %v", expected, got, err)
		}
	}
}

func TestKeyFiles(t *testing.T) {
	for _, saved := range []string{"{}", "\xef\xbb\xbf{}", "\xff\xfe{\x00}\x00", "\xfe\xff\x00{\x00}"} {
		path := filepath.Join(t.TempDir(), "key.json")
		if err := os.WriteFile(path, []byte(saved), 0o600); err != nil {
			t.Fatal(err)
		}
		if key, err := readKey(path); string(key) != "{}" {
			t.Errorf("%q reads as %q, with the error %v", saved, key, err)
		}
	}
	if _, err := readKey(`"private_key": "hunter2"}`); err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a mangled key gives the error %v", err)
	}
}
