// Package client makes authenticated calls to JSON APIs, with bounded retries.
package client

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-log/tflog"

	"modsmith/internal/core"
)

const defaultRequestTimeout = 2 * time.Minute

// Options are the provider's settings for the calls to a product.
type Options struct {
	Signer         Signer
	Pace           Pace
	RequestTimeout time.Duration
	UserAgent      string
	// Authorities are certificates to trust beside the system's, in PEM.
	Authorities []byte
}

// Client is safe for concurrent use.
type Client struct {
	Options
	http *http.Client
}

// New makes a client. It looks for credentials only when the first call needs them.
func New(options Options) *Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 32
	transport.TLSClientConfig = trust(options.Authorities)
	plain := &http.Client{
		Transport: transport,
		Timeout:   cmp.Or(options.RequestTimeout, defaultRequestTimeout),
		// A redirect could carry the token somewhere else.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &Client{options, plain}
}

// Writes gathers what the server may have made of a step's writes.
type Writes struct {
	// Made says that the server took one, or may have.
	Made bool
	// Lost says that one may have taken effect although it failed.
	Lost bool
}

// Call is one request with its whole URL.
type Call struct {
	core.Request
	Project string
	RetryOn []core.RetryRule
	// Holds tells a reply that holds what a read asked for.
	Holds func(reply core.Values) bool
	// Writes is nil for a read.
	Writes *Writes
	// AtMostOnce forbids repeating an attempt that may have arrived.
	AtMostOnce bool
	// Head, if it is set, is given that of each reply.
	Head *core.Head
}

// Do makes the call, retrying what is transient. A write that is answered with no body gives nil.
func (c *Client) Do(ctx context.Context, call Call) (core.Values, error) {
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	ctx = OrLimit(ctx, core.Retries.Seconds.Read)
	// Failures count against their own limit, so that one 503 does not end a long wait for something else.
	failures, lost, renewed := map[int]int{}, false, false
	for attempt := 1; ; {
		sent := call
		reply, failure := c.attempt(ctx, &sent)
		if failure == nil {
			if call.Writes != nil {
				call.Writes.Made = true
			}
			return reply, nil
		}
		failure.Message, failure.URL = sent.WithoutSecrets(failure.Message), sent.WithoutSecrets(failure.URL)
		if failure.Status == http.StatusUnauthorized || failure.Status == http.StatusForbidden {
			failure.advice = c.Signer.Advice(failure.Status)
		}
		failure.followsLostAttempt, failure.attemptsMade = lost, attempt
		if lost = lost || (failure.mayHaveArrived && call.Writes != nil); lost {
			*call.Writes = Writes{Made: true, Lost: true}
		}
		if failure.Status == http.StatusUnauthorized && !renewed && c.Signer.Forget() {
			renewed = true
			continue
		}
		if failures[failure.attempts]++; failures[failure.attempts] == failure.attempts || (lost && call.AtMostOnce) {
			return nil, failure
		}
		if err := c.Pace.BeforeRetry(ctx, attempt, failure); err != nil {
			return nil, err
		}
		attempt++
	}
}

func (c *Client) request(ctx context.Context, call Call) (*http.Request, error) {
	var body io.Reader
	if call.Body != nil {
		body = strings.NewReader(core.JSON(call.Body))
	}
	request, err := http.NewRequestWithContext(ctx, call.Verb, call.Address(), body)
	if err != nil {
		return nil, err
	}
	for name, value := range call.Headers {
		request.Header.Set(name, value)
	}
	// Some servers refuse a type without a body, and some answer with a web page unless they are asked for JSON.
	if body != nil {
		request.Header.Set("Content-Type", cmp.Or(request.Header.Get("Content-Type"), "application/json"))
	}
	request.Header.Set("Accept", cmp.Or(request.Header.Get("Accept"), "application/json"))
	request.Header.Set("User-Agent", cmp.Or(request.Header.Get("User-Agent"), c.UserAgent))
	return request, nil
}

func (c *Client) exchange(ctx context.Context, call Call) (*http.Response, []byte, error) {
	if call.Writes != nil {
		// A write in flight is left to finish, or nobody would know whether it arrived.
		ctx = context.WithoutCancel(ctx)
	} else if patience := max(limitOf(ctx).remaining(), Seconds(core.Retries.Seconds.ShortestRequest)); patience > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, patience)
		defer cancel()
	}
	request, err := c.request(ctx, call)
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

// attempt signs the call in place, so that its secrets include the credential.
func (c *Client) attempt(ctx context.Context, call *Call) (core.Values, *Error) {
	failure := &Error{Verb: call.Verb, URL: call.URL, attempts: 1}
	var err error
	if call.Request, err = c.Signer.Sign(ctx, *call, c.http); err != nil {
		failure.Message, failure.cause = err.Error(), err
		if _, mayYetCome := errors.AsType[unavailable](err); mayYetCome {
			failure.attempts = core.Retries.Attempts.Unreachable
		}
		return nil, failure
	}
	response, body, err := c.exchange(ctx, *call)
	if err != nil {
		return nil, failure.fromNetwork(err)
	}
	// Queries, headers and bodies can hold secrets, so they are never logged.
	path, _, _ := strings.Cut(call.URL, "?")
	tflog.Debug(ctx, "API call", map[string]any{"verb": call.Verb, "url": path, "status": response.StatusCode})
	if call.Head != nil {
		*call.Head = core.Head{Status: response.StatusCode, URL: call.URL, Header: response.Header}
	}
	switch body = bytes.TrimSpace(body); {
	case response.StatusCode >= http.StatusMultipleChoices:
		return nil, failure.fromReply(response, body, call.RetryOn, call.Replies)
	case call.Writes != nil && call.IsPlain(body):
		return call.PlainReply(response.StatusCode, body), nil
	case response.StatusCode == http.StatusNoContent:
		body, call.Reshape = []byte("{}"), nil
	case len(body) == 0 && call.Writes != nil:
		return nil, nil
	case len(body) == 0 && response.StatusCode == http.StatusAccepted:
		body = []byte("{}")
	}
	reply, err := call.read(body)
	if err != nil {
		failure.Message = err.Error() + "; check the endpoint and any proxy"
		failure.attempts, failure.mayHaveArrived = core.Retries.Attempts.BadReply, true
		return nil, failure
	}
	return reply, nil
}

var errBadReply = errors.New("the reply does not hold what was asked for")

func (call Call) read(body []byte) (core.Values, error) {
	parsed, err := core.ParseJSON(body)
	reply := core.AsObject(parsed)
	if _, hasError := reply["error"]; err != nil || (hasError && len(reply) == 1) {
		return nil, errBadReply
	}
	if call.Reshape != nil {
		reply, err = call.Reshape(parsed)
	}
	switch {
	case err != nil && call.Writes != nil:
		// The server took the write, so it is not sent again: a read tells what came of it.
		return nil, nil
	case err == nil && (reply == nil || (call.Holds != nil && !call.Holds(reply))):
		return nil, errBadReply
	}
	return reply, err
}
