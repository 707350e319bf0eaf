package client

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"time"

	"modsmith/internal/core"
)

// Error is a call that failed. It never holds credentials or the request's body.
type Error struct {
	Verb string
	URL  string
	// Status is the HTTP status, or 0 if there was no reply.
	Status int
	// Code is Google's name for the error, such as NOT_FOUND.
	Code    string
	Message string
	// MayHaveArrived says that the server may have acted on this attempt, or on an earlier one.
	MayHaveArrived bool

	attempts   int
	retryAfter time.Duration
	cause      error
	// fromAPI says that the reply is an error in Google's format.
	fromAPI bool
	// lacksToken says that the request was not sent, for want of an access token.
	lacksToken bool
}

var remedies = map[int]string{
	http.StatusUnauthorized: "Check the provider's credentials or access_token, or run `gcloud auth application-default login`.",
	http.StatusForbidden: "Check that the API is enabled in this project and that the caller has the permission. " +
		"Google also answers 403 when the project does not exist.",
	http.StatusTooManyRequests: "Lower Terraform's -parallelism, or ask for more quota.",
}

func (e *Error) Error() string {
	text := fmt.Sprintf("%s %s", e.Verb, e.URL)
	if e.Status != 0 {
		text += fmt.Sprintf(" answered %d %s", e.Status, cmp.Or(e.Code, http.StatusText(e.Status)))
	}
	if e.attempts > 1 {
		text += fmt.Sprintf(" (%d attempts)", e.attempts)
	}
	return strings.TrimSpace(text + ": " + e.Message + "\n\n" + remedies[e.Status])
}

func (e *Error) Unwrap() error { return e.cause }

// Failure gives the failed call behind an error, or an empty one.
func Failure(err error) *Error {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure
	}
	return &Error{}
}

// IsNotFound reports a 404 from the API. One from a web server in front of it says nothing about the resource.
func IsNotFound(err error) bool {
	return Failure(err).Status == http.StatusNotFound && !errors.Is(err, errNotFromAPI)
}

// LostRace reports that someone else wrote first, so that the change should start again from the read.
func LostRace(err error) bool {
	e := Failure(err)
	return e.Status == http.StatusPreconditionFailed || (e.Status == http.StatusConflict && e.Code == "ABORTED")
}

// IsEcho reports a refusal that our own earlier attempt may have caused, such as "already paused".
func IsEcho(err error) bool {
	e := Failure(err)
	return e.MayHaveArrived && (e.Status == http.StatusBadRequest || e.Status == http.StatusConflict)
}

// AlreadyExists reports a create that found its name taken.
func AlreadyExists(err error) bool {
	return Failure(err).Status == http.StatusConflict && !LostRace(err)
}

var errNotFromAPI = errors.New("the reply is not from the API; check the location and the endpoint")

func (e *Error) describe(reply []byte) {
	parsed, err := core.ParseJSON(reply)
	if err != nil && strings.HasPrefix(strings.TrimSpace(string(reply)), "<") {
		e.Message, e.cause = errNotFromAPI.Error(), errNotFromAPI
		return
	}
	failure := core.Entry(parsed, "error")
	e.fromAPI = core.AsObject(failure) != nil
	e.Code = core.TextOf(core.Entry(failure, "status"))
	e.Message = core.TextOf(core.Or(core.Entry(failure, "message"), core.Entry(parsed, "message")))
	if e.Message == "" {
		e.Message = fmt.Sprintf("%.300s", cmp.Or(strings.TrimSpace(string(reply)), "the server gave no reason"))
	}
	if details := core.Entry(failure, "details"); !core.IsZero(details) {
		e.Message += "\nDetails: " + core.JSON(details)
	}
}
