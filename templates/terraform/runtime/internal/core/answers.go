package core

import (
	"cmp"
	"errors"
	"net/http"
	"net/url"
	"strings"
)

// Head is what a reply says outside its body.
type Head struct {
	Status int
	// URL is where the request went.
	URL    string
	Header http.Header
}

var messagePaths = []string{
	"error.message", "message", "error_description", "error_message", "errorMessage", "msg",
	"exception_detail", "exception_message", "detail", "errors", "error", "title",
}

const (
	// Secrets are cut out of a message later, whole or line by line, so a long text is cut only where a line ends.
	firstLines = `^(?s:.{0,300})[^\n]*`
	// The status in words, as many frameworks send it.
	bareStatus = `(?i)^((404|410)\W*)?(not found|gone)\.?$`
	// A web page, or what a proxy with no route to the API says.
	notTheAPI = `^<|^404 page not found`
	// Servers differ in whether such a path leaves the endpoint.
	hiddenDots = `(?i)^[^?]*(%2e|\\|\.\.%|%2f\.\.)`
)

// The parts of an error often quote the request, so only their words and places are taken.
func wordsOf(value any) string {
	var parts, steps []string
	if text, isText := value.(string); isText {
		return text
	}
	for _, step := range AsList(Entry(value, "loc")) {
		steps = append(steps, TextOf(step))
	}
	if AsObject(value) != nil {
		if words := firstWords(value, messagePaths); words != "" {
			return joinPresent(": ", cmp.Or(strings.Join(steps, "."), wordsOf(Entry(value, "field"))), words)
		}
	}
	for _, item := range AsList(value) {
		parts = append(parts, wordsOf(item))
	}
	for _, key := range Keys(value) {
		if words := wordsOf(AsList(Entry(value, key))); words != "" {
			parts = append(parts, key+": "+words)
		}
	}
	return joinPresent("; ", parts...)
}

func firstWords(body any, paths []string) string {
	for _, path := range paths {
		if words := wordsOf(GetPath(body, path)); words != "" {
			return words
		}
	}
	return ""
}

func (r *Replies) orUsual() *Replies { return cmp.Or(r, &Replies{}) }

// IsFromElsewhere reports that a web server in front of the API answered, so that a 404 says nothing of the resource.
func (r *Replies) IsFromElsewhere(text []byte) bool {
	body, _ := ParseJSON(text)
	return len(text) > 0 && AsObject(body) == nil && (!r.orUsual().Plain || pattern(notTheAPI).Match(text))
}

// ErrorMessageIn gives the server's own words, if there are any.
func (r *Replies) ErrorMessageIn(text []byte) string {
	if r.IsFromElsewhere(text) {
		return ""
	}
	body, err := ParseJSON(text)
	if err != nil {
		return string(pattern(firstLines).Find(text))
	}
	return cmp.Or(firstWords(body, r.orUsual().MessagePaths), wordsOf(body))
}

// IsDoubtfullyMissing reports a 404 or a 410 with a text that a proxy may have written, so that only missing_on can vouch for it.
func (r *Replies) IsDoubtfullyMissing(status int, text []byte) bool {
	_, err := ParseJSON(text)
	return r.orUsual().Plain && (status == http.StatusNotFound || status == http.StatusGone) &&
		len(text) > 0 && err != nil && !pattern(bareStatus).Match(text)
}

// MeansMissing reports whether an error says that there is no such resource.
func (r *Replies) MeansMissing(reply ErrorReply, text []byte) bool {
	isUsual := reply.Status == http.StatusNotFound || (reply.Status == http.StatusGone && r.orUsual().Plain)
	rule, _ := ruleFor(r.orUsual().MissingOn, reply)
	return (isUsual && !r.IsFromElsewhere(text) && !r.IsDoubtfullyMissing(reply.Status, text)) || rule != nil
}

// IsPlain reports whether a successful reply to a write is read by PlainReply.
func (r Request) IsPlain(text []byte) bool {
	body, _ := ParseJSON(text)
	return r.Replies.orUsual().Plain && !pattern(notTheAPI).Match(text) && strings.Join(Keys(body), ",") != "error"
}

// PlainReply is what a write's reply tells of the resource. It is nil if a read must confirm a delete.
func (r Request) PlainReply(status int, text []byte) Values {
	body, _ := ParseJSON(text)
	if AsObject(body) == nil && r.Verb == http.MethodDelete && status != http.StatusAccepted && status != http.StatusNoContent {
		return nil
	}
	if r.Reshape != nil {
		// An operation need not have the resource's envelope.
		if reshaped, err := r.Reshape(body); err == nil {
			return Copy(reshaped)
		} else if status != http.StatusAccepted {
			return Values{}
		}
	}
	return Copy(body)
}

// following is the request for a URL that the server wrote. Below lets it go only to the endpoint.
func (r Request) following(head Head, link string) (*Request, error) {
	address, err := url.Parse(head.URL)
	if err == nil {
		address, err = address.Parse(link)
	}
	if err != nil || !strings.HasPrefix(address.Scheme, "http") || pattern(hiddenDots).MatchString(link) {
		return nil, errors.New("the server gave a link that is not a plain URL, so nothing is sent to it")
	}
	r.URL, r.Query = address.Scheme+"://"+address.Host+address.EscapedPath(), address.RawQuery
	return &r, nil
}
