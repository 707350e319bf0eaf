package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"modsmith/internal/core"
)

// Signer puts a product's credential on its requests, and on no other's.
type Signer interface {
	// Sign may ask for a token through the client that it is given.
	Sign(ctx context.Context, call Call, through *http.Client) (core.Request, error)
	// Forget drops a token that the server refused, and reports whether another can be had.
	Forget() bool
	// Advice says what to do about a 401 or a 403.
	Advice(status int) string
}

// unavailable is a token service that is out of reach or busy, and has not refused the credentials.
type unavailable struct{ error }

func (u unavailable) Unwrap() error { return u.error }

// A token is renewed this long before it expires, or halfway through a shorter life.
const renewalMargin = 30 * time.Second

// Own signs with the credential that a product's definition declares.
type Own struct {
	Auth       *core.Auth
	Credential core.Credential
	Endpoint   string
	Scopes     []string
	// Fault is why no request can be made. It matters only once the product is used.
	Fault error

	lock    sync.Mutex
	token   string
	renewAt time.Time
}

// Sign gets an OAuth token when the first request needs one.
func (o *Own) Sign(ctx context.Context, call Call, through *http.Client) (core.Request, error) {
	if o.Fault != nil {
		return call.Request, o.Fault
	}
	if o.Auth.Type != "oauth2" {
		return o.Auth.Signed(call.Request, o.Credential)
	}
	o.lock.Lock()
	defer o.lock.Unlock()
	if o.token == "" || (!o.renewAt.IsZero() && Time.Now().After(o.renewAt)) {
		if err := o.renew(ctx, through); err != nil {
			return call.Request, fmt.Errorf("cannot get an access token: %w", err)
		}
	}
	return o.Auth.Signed(call.Request, core.Credential{"token": o.token})
}

// Forget is false for a fixed credential, since trying a wrong password again may lock the account.
func (o *Own) Forget() bool {
	o.lock.Lock()
	defer o.lock.Unlock()
	o.token = ""
	return o.Auth.Type == "oauth2"
}

// Advice names the product's settings.
func (o *Own) Advice(int) string { return o.Auth.Advice() }

func post(ctx context.Context, through *http.Client, asked core.TokenRequest) (int, any, error) {
	request, err := http.NewRequestWithContext(ctx, asked.Verb, asked.URL, strings.NewReader(asked.Form))
	if err != nil {
		return 0, nil, err
	}
	for name, value := range asked.Headers {
		request.Header.Set(name, value)
	}
	response, err := through.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	reply, _ := core.ParseJSON(body)
	return response.StatusCode, reply, err
}

func (o *Own) renew(ctx context.Context, through *http.Client) error {
	requests, err := o.Auth.TokenRequests(o.Credential, o.Endpoint, o.Scopes)
	for _, request := range requests {
		status, reply, failure := post(ctx, through, request)
		if failure != nil {
			if (&Error{}).fromNetwork(failure).attempts == 0 {
				return failure
			}
			return unavailable{failure}
		}
		if token := core.TextOf(core.Entry(reply, "access_token")); token != "" && status < http.StatusMultipleChoices {
			o.token, o.renewAt = token, time.Time{}
			if seconds, _ := strconv.ParseFloat(core.TextOf(core.Entry(reply, "expires_in")), 64); seconds > 0 {
				o.renewAt = Time.Now().Add(max(Seconds(seconds)-renewalMargin, Seconds(seconds)/2))
			}
			return nil
		}
		reason := cmp.Or(core.TextOf(core.Entry(reply, "error_description")), core.TextOf(core.Entry(reply, "error")), "no token")
		err = errors.New(request.WithoutSecrets(fmt.Sprintf("%s answered %d: %s", request.URL, status, reason)))
		if status == http.StatusTooManyRequests || status >= http.StatusInternalServerError {
			return unavailable{err}
		}
		if err = fmt.Errorf("%w. %s", err, o.Auth.Advice()); status != http.StatusBadRequest && status != http.StatusUnauthorized {
			break
		}
	}
	return err
}
