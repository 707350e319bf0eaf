package client

import (
	"cmp"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"modsmith/internal/core"
)

// Error is a call that failed. It never holds credentials or the request's body.
type Error struct {
	Verb string
	URL  string
	// Status is the HTTP status, or 0 if the API did not answer.
	Status int
	// Code is the API's name for the error, such as NOT_FOUND.
	Code    string
	Message string

	// attempts is how often such a failure is tried, or 0 for no limit.
	attempts, attemptsMade int
	retryAfter             time.Duration
	cause                  error
	advice                 string
	// The server may have acted on this attempt, or on an earlier one at the same request.
	mayHaveArrived, followsLostAttempt bool
	isMissing                          bool
}

var remedies = map[int]string{http.StatusTooManyRequests: "Lower Terraform's -parallelism, or ask for more quota."}

func (e *Error) Error() string {
	text := fmt.Sprintf("%s %s", e.Verb, e.URL)
	if e.Status != 0 {
		text += fmt.Sprintf(" answered %d %s", e.Status, cmp.Or(e.Code, http.StatusText(e.Status)))
	}
	if e.attemptsMade > 1 {
		text += fmt.Sprintf(" (%d attempts)", e.attemptsMade)
	}
	return strings.TrimSpace(text + ": " + e.Message + "\n\n" + cmp.Or(e.advice, remedies[e.Status]))
}

func (e *Error) Unwrap() error { return e.cause }

// Failure gives the failed call behind an error, or an empty one.
func Failure(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{}
}

// HasStatus reports a status from the API. One from a web server in front of it says nothing about the resource.
func HasStatus(err error, status int) bool {
	return Failure(err).Status == status && !errors.Is(err, errNotFromAPI)
}

// IsNotFound reports that the API has no such thing.
func IsNotFound(err error) bool { return Failure(err).isMissing }

// IsTaken reports a conflict that does not pass by itself, which for a create means that its name is in use.
func IsTaken(err error) bool {
	return HasStatus(err, http.StatusConflict) && Failure(err).attempts == 1
}

// IsContested reports that someone else wrote first, or a refusal that may only mean that our own lost attempt has done the work.
func IsContested(err error) bool {
	e := Failure(err)
	return HasStatus(err, http.StatusPreconditionFailed) || (IsTaken(err) && e.Code == "ABORTED") ||
		(e.followsLostAttempt && (e.Status == http.StatusBadRequest || e.Status == http.StatusConflict))
}

func (e *Error) fromNetwork(err error) *Error {
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	e.Message, e.cause = err.Error(), err
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	switch failure, ok := errors.AsType[*net.OpError](err); {
	case untrusted:
	case ok && (failure.Op == "dial" || failure.Op == "proxyconnect"):
		e.attempts = core.Retries.Attempts.Unreachable
	default:
		e.attempts, e.mayHaveArrived = core.Retries.Attempts.NoReply, true
	}
	return e
}

var errNotFromAPI = errors.New("the reply is not from the API; check the location and the endpoint")

// fromReply does not show a body that is not JSON, such as a proxy's page.
func (e *Error) fromReply(response *http.Response, body []byte, retryOn []core.RetryRule, replies *core.Replies) *Error {
	parsed, _ := core.ParseJSON(body)
	failure := core.Entry(parsed, "error")
	e.Status, e.mayHaveArrived = response.StatusCode, response.StatusCode >= http.StatusInternalServerError
	e.Code = core.TextOf(core.Entry(failure, "status"))
	e.Message = cmp.Or(replies.ErrorMessageIn(body), "the server gave no reason")
	if replies.IsFromElsewhere(body) {
		e.Message, e.cause = errNotFromAPI.Error(), errNotFromAPI
	}
	details, reasons := core.Entry(failure, "details"), []string{e.Code}
	for _, part := range slices.Concat(core.AsList(core.Entry(failure, "errors")), core.AsList(details)) {
		reasons = append(reasons, core.TextOf(core.Entry(part, "reason")))
	}
	reply := core.ErrorReply{Status: e.Status, Reasons: reasons, Message: e.Message, Body: parsed}
	rule, fault := core.RetryRuleFor(retryOn, reply)
	if e.isMissing = replies.MeansMissing(reply, body); rule != nil && (e.Status == http.StatusNotFound || !e.isMissing) {
		e.attempts = rule.Attempts
	}
	e.Message += fault
	if !e.isMissing && replies.IsDoubtfullyMissing(e.Status, body) {
		e.Message += "; if this is how the API itself reports a missing resource, describe the reply under `missing_on`"
	}
	if !core.IsZero(details) {
		e.Message += "\nDetails: " + core.JSON(details)
	}
	if seconds, err := strconv.Atoi(response.Header.Get("Retry-After")); err == nil {
		e.retryAfter = time.Duration(seconds) * time.Second
	} else if date, err := http.ParseTime(response.Header.Get("Retry-After")); err == nil {
		e.retryAfter = time.Until(date)
	}
	return e
}
