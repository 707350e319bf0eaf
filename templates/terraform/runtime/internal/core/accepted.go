package core

import (
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// This file reads writes that answer 202, and what a reply's Location tells. Polling itself belongs to the caller.

const (
	usuallyPending   = `(?i)^(pending|queued|accepted|waiting|running|started|processing|in.?progress|not.?started)$`
	usuallySucceeded = `(?i)^(succeeded|success|successful|done|complete|completed|finished)$`
	usuallyFailed    = `(?i)^(failed|failure|error|errored|cancell?ed|aborted)$`
)

var usualResults = []string{"resource", "resource_id", "resourceId", "resource_url", "resourceLocation"}

// valuesAt gives the values of the read's variables, or nil if the URL is not that of such a read.
func valuesAt(resource *Resource, address string) []string {
	parts := pattern(`\{\{%?\w+\}\}`).Split(strings.TrimSuffix(pathOf(resource.Read.URL), "/"), -1)
	for index, part := range parts {
		parts[index] = regexp.QuoteMeta(part)
	}
	if found := pattern(`(?:^|/)` + strings.Join(parts, `([^/]+)`) + `/?$`).FindStringSubmatch(pathOf(address)); found != nil {
		return found[1:]
	}
	return nil
}

// objectAt is what a URL tells of the resource: its id, if the URL is that of one of its kind. A parent's URL holds none.
func objectAt(resource *Resource, address string) Values {
	values, places := valuesAt(resource, address), pattern(variable).FindAllStringSubmatch(resource.Read.URL, -1)
	at := slices.IndexFunc(places, func(place []string) bool { return place[2] == resource.IDName() })
	if at < 0 || at >= len(values) {
		return nil
	}
	id, _ := url.PathUnescape(values[at])
	return ObjectNamed(resource, cmp.Or(id, values[at]))
}

// WithLocation is a write's reply, with the id that only its Location may tell.
func WithLocation(resource *Resource, reply Values, head Head) Values {
	return Overlay(objectAt(resource, head.Header.Get("Location")), reply)
}

// IsAccepted reports whether a reply is a 202 to wait for.
func IsAccepted(request Request, head Head) bool {
	return head.Status == http.StatusAccepted && !request.Async && request.Replies.orUsual().Plain
}

// PollOf is the request that polls a 202. Without one, the reply is about the resource itself, and only reads can tell.
func PollOf(subject Subject, reply Values, head Head) (*Request, error) {
	spec := cmp.Or(subject.Resource.Operation, &Operation{})
	if id := TextOf(GetPath(reply, spec.IDPath)); spec.URL != "" && id != "" {
		request, err := RequestFor(subject.With("op_id", id), Method{Verb: http.MethodGet, URL: spec.URL}, nil)
		return &request, err
	}
	link := cmp.Or(head.Header.Get("Operation-Location"), head.Header.Get("Location"))
	request, err := RequestFor(subject, Method{Verb: http.MethodGet}, nil)
	if link == "" || valuesAt(subject.Resource, link) != nil || err != nil {
		return nil, err
	}
	return request.following(head, link)
}

// AcceptedProgress has no state if the operation has ended without saying how.
func AcceptedProgress(resource *Resource, operation Values, head Head) Progress {
	spec, status := cmp.Or(resource.Operation, &Operation{}), TextOf(Or(operation["status"], operation["state"]))
	if spec.StatusPath != "" {
		status = TextOf(GetPath(operation, spec.StatusPath))
	}
	isIn := func(values []string, usual string) bool {
		return slices.Contains(values, status) || (values == nil && pattern(usual).MatchString(status))
	}
	switch {
	case isIn(spec.FailedValues, usuallyFailed):
		parts := []string{status, resource.Replies.ErrorMessageIn([]byte(JSON(operation)))}
		for _, path := range spec.DetailPaths {
			parts = append(parts, TextOf(GetPath(operation, path)))
		}
		return Progress{Failed, "the operation failed: " + joinPresent("; ", parts...)}
	case head.Status == http.StatusSeeOther || isIn(spec.ReadyValues, usuallySucceeded):
		return Progress{State: Succeeded}
	case head.Status == http.StatusAccepted || isIn(nil, usuallyPending) || (spec.StatusPath != "" && status != ""):
		return Progress{State: Pending}
	}
	return Progress{}
}

// AcceptedResult is what an operation tells of its resource. Its own id is never taken for the resource's.
func AcceptedResult(resource *Resource, operation Values, head Head) Values {
	paths := usualResults
	if own := cmp.Or(resource.Operation, &Operation{}).ResultPath; own != "" {
		paths = []string{own}
	} else if AsObject(operation["result"]) != nil {
		paths = []string{"result"}
	}
	var result any
	for _, path := range paths {
		result = Or(result, nonEmpty(GetPath(operation, path)))
	}
	switch text := TextOf(result); {
	case result == nil || AsObject(result) != nil:
		return WithLocation(resource, AsObject(result), head)
	case strings.Contains(text, "/"):
		return Copy(objectAt(resource, text))
	default:
		return ObjectNamed(resource, text)
	}
}
