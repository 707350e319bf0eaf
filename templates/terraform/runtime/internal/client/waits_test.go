package client

import (
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"modsmith/internal/core"
)

// These tests run on synctest's clock, which jumps over every wait, and with a function for the network.

type network func(*http.Request) *http.Response

func (n network) RoundTrip(request *http.Request) (*http.Response, error) { return n(request), nil }

func answer(status int, body string, header ...string) *http.Response {
	response := &http.Response{StatusCode: status, Header: http.Header{}, Body: io.NopCloser(strings.NewReader(body))}
	if header != nil {
		response.Header.Set(header[0], header[1])
	}
	return response
}

func testCall() Call {
	return Call{Request: core.Request{Verb: "POST", URL: "http://127.0.0.1/api"}, Writes: &Writes{}}
}

func init() {
	core.Retries = core.RetryTable{
		Errors:   []core.RetryRule{{Status: 429, Attempts: 3}, {Status: 500, Attempts: 3}},
		Attempts: core.Attempts{Unreachable: 3},
		Seconds:  core.Seconds{Read: 1200},
	}
}

func TestRetryAfter(t *testing.T) {
	for header, c := range map[string]struct {
		limit, waited time.Duration
		succeeds      bool
	}{
		"90":                            {time.Hour, 90 * time.Second, true},
		"Sat, 01 Jan 2000 00:02:00 GMT": {0, 2 * time.Minute, true}, // the clock starts at midnight
		"Fri, 31 Dec 1999 00:00:00 GMT": {0, 0, true},
		"soon":                          {0, 0, true},
		"61":                            {time.Minute, 0, false},
		"86400":                         {0, 0, false},
	} {
		synctest.Test(t, func(t *testing.T) {
			client, started, calls, ctx := testClient(&Google{}), time.Now(), 0, context.Background()
			client.http.Transport = network(func(*http.Request) *http.Response {
				if calls++; calls == 1 {
					return answer(429, "", "Retry-After", header)
				}
				return answer(200, "{}")
			})
			if c.limit > 0 {
				ctx = WithLimit(ctx, c.limit, "")
			}
			_, err := client.Do(ctx, testCall())
			if waited := time.Since(started).Round(time.Second); waited != c.waited || (err == nil) != c.succeeds {
				t.Errorf("%q: waited %s, with the error %v", header, waited, err)
			}
		})
	}
}

func testKey(t *testing.T) string {
	key, err := rsa.GenerateKey(rand.Reader, 1024)
	if err != nil {
		t.Fatal(err)
	}
	secret := pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
	return core.JSON(core.Values{
		"type": "service_account", "client_email": "robot@example.com", "private_key": string(secret), "token_uri": "http://127.0.0.1/token",
	})
}

func TestTokensDuringAWait(t *testing.T) {
	key := testKey(t)
	for name, c := range map[string]struct {
		// Each path gets its statuses in turn, and then 200. A 429 asks for a wait that outlasts a token.
		token, api []int
		requests   string
		failure    string
		arrived    bool
	}{
		"it expires":                {nil, []int{429}, "/token, /api 1, /token, /api 2", "", false},
		"it is revoked":             {nil, []int{401}, "/token, /api 1, /token, /api 2", "", false},
		"its service is busy":       {[]int{200, 503}, []int{429}, "/token, /api 1, /token, /token, /api 2", "", false},
		"its service refuses":       {[]int{400}, nil, "/token", "cannot get an access token", false},
		"its service redirects":     {[]int{307}, nil, "/token", "307", false},
		"none follows a lost reply": {[]int{200, 400}, []int{500, 401}, "/token, /api 1, /api 1, /token", "access token", true},
	} {
		synctest.Test(t, func(t *testing.T) {
			client := New(Options{Signer: &Google{Credentials: Credentials{Key: key, Scopes: []string{"s"}}}})
			statuses, issued := map[string][]int{"/token": c.token, "/api": c.api}, 0
			var requests []string
			client.http.Transport = network(func(request *http.Request) *http.Response {
				path := request.URL.Path
				requests = append(requests, path+strings.TrimPrefix(request.Header.Get("Authorization"), "Bearer"))
				queue := slices.Concat(statuses[path], []int{200})
				statuses[path] = queue[1:]
				switch {
				case queue[0] == 429:
					return answer(429, "", "Retry-After", "900")
				case queue[0] != 200:
					return answer(queue[0], "", "Location", "/elsewhere")
				case path == "/token":
					issued++
				}
				return answer(200, fmt.Sprintf(`{"access_token": "%d", "expires_in": 600}`, issued))
			})
			call := testCall()
			_, err := client.Do(context.Background(), call)
			got := strings.Join(requests, ", ")
			if got != c.requests || (err == nil) != (c.failure == "") || !strings.Contains(fmt.Sprint(err), c.failure) || call.Writes.Lost != c.arrived {
				t.Errorf("%s: %s, with the error %v", name, got, err)
			}
		})
	}
}
