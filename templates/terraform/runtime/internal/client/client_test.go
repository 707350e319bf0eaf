package client

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"modsmith/internal/core"
)

func testClient(options Options) *Client {
	options.Credentials.AccessToken, options.Pace = "dummy", Pace{RetryBase: time.Microsecond}
	return New(options)
}

// scripted answers with each reply in turn, and then repeats the last. A reply is "STATUS BODY", or "drop".
func scripted(t *testing.T, replies ...string) (address string, calls *atomic.Int32) {
	calls = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		status, body, _ := strings.Cut(replies[min(int(calls.Add(1)), len(replies))-1], " ")
		code, err := strconv.Atoi(status)
		if err != nil {
			panic(http.ErrAbortHandler)
		}
		w.Header().Set("Location", "/elsewhere")
		w.WriteHeader(code)
		io.WriteString(w, body)
	}))
	t.Cleanup(server.Close)
	return server.URL, calls
}

func TestRetries(t *testing.T) {
	busy := `409 {"error": {"message": "It is BUSY."}}`
	for name, c := range map[string]struct {
		replies []string
		call    Call
		calls   int32
		failure string
	}{
		"transient errors":           {[]string{"503", "429", "drop", "200 {}"}, Call{}, 4, ""},
		"a lasting one":              {[]string{"500"}, Call{}, MaxAttempts, "500 Internal Server Error (10 attempts)"},
		"a permanent 409":            {[]string{busy}, Call{}, 1, "409 Conflict: It is BUSY."},
		"a 409 that the API retries": {[]string{busy, "204"}, Call{RetryOn: []core.Transient{{Status: 409, Message: "busy"}}}, 2, ""},
		"a stale token, once":        {[]string{"401"}, Call{}, 2, "gcloud auth"},
		"a redirect":                 {[]string{"307", "200 {}"}, Call{}, 1, "307"},
		"a web page":                 {[]string{"404 <html>"}, Call{}, 1, "not from the API"},
		"a possible duplicate":       {[]string{`503 {"error": {"status": "UNAVAILABLE"}}`, "drop", "200 {}"}, Call{AtMostOnce: true}, 2, "EOF"},
		"a proxy that lost the API":  {[]string{"503 upstream reset", "200 {}"}, Call{AtMostOnce: true}, 1, "upstream reset"},
	} {
		t.Run(name, func(t *testing.T) {
			address, calls := scripted(t, c.replies...)
			c.call.Verb, c.call.URL = "POST", address
			_, err := testClient(Options{}).Do(context.Background(), c.call)
			if calls.Load() != c.calls || (err == nil) != (c.failure == "") || (err != nil && !strings.Contains(err.Error(), c.failure)) || IsNotFound(err) {
				t.Errorf("%d calls, and the error %v", calls.Load(), err)
			}
		})
	}
}

func TestRefusedConnection(t *testing.T) {
	server := httptest.NewServer(nil)
	server.Close()
	_, err := testClient(Options{}).Do(context.Background(), Call{Verb: "GET", URL: server.URL})
	if text := err.Error(); !strings.Contains(text, server.URL+" (3 attempts)") || !strings.Contains(text, "refused") || Failure(err).MayHaveArrived {
		t.Error(text)
	}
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
	for expected, options := range map[string]Options{
		"/ Bearer dummy":                            {BillingProject: "payer"},
		"/ Bearer dummy own":                        {UserProjectOverride: true},
		"/ Bearer dummy payer":                      {UserProjectOverride: true, BillingProject: "payer"},
		borrow + " Bearer dummy, / Bearer borrowed": {Credentials: Credentials{Impersonate: "robot@example.com", Scopes: []string{"s"}}},
		"/v1/token, " + borrow + " Bearer federated, / Bearer borrowed": {Credentials: Credentials{External: external, UniverseDomain: "googleapis.com"}},
	} {
		client, network := testClient(options), &recorder{}
		client.http.Transport = network
		_, err := client.Do(context.Background(), Call{Verb: "GET", URL: "http://127.0.0.1/", Project: "own"})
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
