// Package client makes authenticated calls to Google's JSON APIs, with bounded retries.
package client

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"modsmith/internal/core"
)

const (
	// MaxAttempts bounds the retries of one call, and the restarts of one change.
	MaxAttempts           = 10
	maxAttemptsToConnect  = 3
	defaultRequestTimeout = 2 * time.Minute
	// Reads and IAM changes have no time limit of their own to bound a Retry-After.
	longestUnlimitedWait = 20 * time.Minute
)

// Options are the provider's settings for every call.
type Options struct {
	Credentials    Credentials
	Pace           Pace
	RequestTimeout time.Duration
	UserAgent      string
	RequestReason  string
	// UserProjectOverride bills each call to BillingProject, or else to the resource's own project.
	UserProjectOverride bool
	BillingProject      string
}

// Client is safe for concurrent use.
type Client struct {
	Options
	http   *http.Client
	tokens *tokenSource
}

// New makes a client. It looks for credentials only when the first call needs them.
func New(options Options) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32
	transport.TLSClientConfig = trust()
	plain := &http.Client{
		Transport: transport,
		Timeout:   cmp.Or(options.RequestTimeout, defaultRequestTimeout),
		// A redirect could carry the token somewhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &Client{options, plain, &tokenSource{settings: options.Credentials, http: plain}}
}

// Call is one request with its whole URL.
type Call struct {
	Verb    string
	URL     string
	Body    core.Values
	Project string
	RetryOn []core.Transient
	// AtMostOnce forbids repeating an attempt that may have arrived.
	AtMostOnce bool
}

// Do makes the call, retrying what is transient until the context ends.
func (c *Client) Do(ctx context.Context, call Call) (core.Values, error) {
	reply, _, err := c.DoTracked(ctx, call)
	return reply, err
}

// DoTracked is Do, and also says whether the server may have acted on an attempt that failed.
func (c *Client) DoTracked(ctx context.Context, call Call) (reply core.Values, mayHaveArrived bool, err error) {
	renewed := false
	for attempt := 1; ; attempt++ {
		if ctx.Err() != nil && attempt == 1 {
			return nil, false, context.Cause(ctx)
		}
		reply, failure := c.attempt(ctx, call)
		if failure == nil {
			return reply, mayHaveArrived, nil
		}
		mayHaveArrived = mayHaveArrived || failure.MayHaveArrived
		failure.MayHaveArrived, failure.attempts = mayHaveArrived, attempt
		if failure.Status == http.StatusUnauthorized && !renewed {
			renewed = true
			c.tokens.forget()
			continue
		}
		if attempt >= attemptsFor(failure, call.RetryOn) || (call.AtMostOnce && mayHaveArrived) {
			return nil, mayHaveArrived, failure
		}
		if failure.retryAfter > timeLeft(ctx) {
			failure.Message += fmt.Sprintf("\nThe server asks for a wait of %s, which is past the time limit.", failure.retryAfter.Round(time.Second))
			return nil, mayHaveArrived, failure
		}
		if err := Sleep(ctx, max(failure.retryAfter, c.Pace.Backoff(attempt))); err != nil {
			return nil, mayHaveArrived, fmt.Errorf("%w: %w", err, failure)
		}
	}
}

func timeLeft(ctx context.Context) time.Duration {
	if deadline, limited := ctx.Deadline(); limited {
		return max(time.Until(deadline), 0)
	}
	return longestUnlimitedWait
}

func attemptsFor(failure *Error, retryOn []core.Transient) int {
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](failure.cause)
	switch {
	case untrusted, failure.lacksToken && !tokenMayYetCome(failure.cause):
		return 1
	case failure.lacksToken, failure.Status == 0 && neverConnected(failure.cause):
		return maxAttemptsToConnect
	case slices.Contains([]int{0, 429, 500, 502, 503}, failure.Status):
		return MaxAttempts
	}
	for _, transient := range retryOn {
		if transient.Status == failure.Status && strings.Contains(strings.ToLower(failure.Message), strings.ToLower(transient.Message)) {
			return MaxAttempts
		}
	}
	return 1
}

func neverConnected(err error) bool {
	failure, ok := errors.AsType[*net.OpError](err)
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	return untrusted || (ok && (failure.Op == "dial" || failure.Op == "proxyconnect"))
}

func (c *Client) request(ctx context.Context, call Call, token bearer) (*http.Request, error) {
	var body io.Reader
	if call.Body != nil {
		body = strings.NewReader(core.JSON(call.Body))
	}
	if call.Verb != http.MethodGet {
		// A write in flight is left to finish, or nobody would know whether it arrived.
		ctx = context.WithoutCancel(ctx)
	}
	request, err := http.NewRequestWithContext(ctx, call.Verb, call.URL, body)
	if err != nil {
		return nil, err
	}
	billedProject := token.quotaProject
	if c.UserProjectOverride {
		billedProject = cmp.Or(c.BillingProject, call.Project)
	}
	for name, value := range map[string]string{
		"Authorization":         "Bearer " + token.value,
		"Content-Type":          "application/json",
		"User-Agent":            c.UserAgent,
		"X-Goog-Request-Reason": c.RequestReason,
		"X-Goog-User-Project":   billedProject,
	} {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	return request, nil
}

func (c *Client) exchange(ctx context.Context, call Call, token bearer) (*http.Response, []byte, error) {
	request, err := c.request(ctx, call, token)
	if err != nil {
		return nil, nil, err
	}
	response, err := c.http.Do(request)
	if err != nil {
		return nil, nil, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	return response, body, err
}

func (c *Client) attempt(ctx context.Context, call Call) (core.Values, *Error) {
	failure := &Error{Verb: call.Verb, URL: call.URL}
	token, err := c.tokens.token(ctx)
	if err != nil {
		failure.Message, failure.cause, failure.lacksToken = err.Error(), err, true
		return nil, failure
	}
	response, body, err := c.exchange(ctx, call, token)
	if err != nil {
		if withURL, ok := errors.AsType[*url.Error](err); ok {
			err = withURL.Err
		}
		failure.Message, failure.cause, failure.MayHaveArrived = err.Error(), err, !neverConnected(err)
		return nil, failure
	}
	// Headers and bodies can hold secrets, so they are never logged.
	tflog.Debug(ctx, "API call", map[string]any{"verb": call.Verb, "url": call.URL, "status": response.StatusCode})
	failure.Status = response.StatusCode
	if response.StatusCode/100 == 2 {
		reply, err := core.ParseJSON(body)
		if err == nil || len(body) == 0 {
			return core.Copy(reply), nil
		}
		failure.Message = errNotFromAPI.Error()
		return nil, failure
	}
	failure.describe(body)
	// The API's own 503 is a refusal. A proxy gives one also when it has lost the API's reply.
	isRefusal := response.StatusCode == http.StatusServiceUnavailable && failure.fromAPI
	failure.MayHaveArrived = response.StatusCode >= 500 && !isRefusal
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		failure.retryAfter = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(response.Header.Get("Retry-After")); err == nil {
		failure.retryAfter = time.Until(date)
	}
	return nil, failure
}
