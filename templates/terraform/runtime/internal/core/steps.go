package core

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"modsmith/hook"
)

// An empty or a dotted step would address something else, perhaps outside the endpoint.
const faultsOfACall = `[#\\\x00- \x7f]|^([^?]*/)?(\.|%2[eE]){0,2}(/|:|\?|$)`

// StepContext is what the hooks after create and before delete get, but for the client.
func StepContext(subject Subject) hook.StepContext {
	self, values := subject.self(), Values{}
	for _, field := range subject.Resource.Fields {
		if !field.Output {
			Put(values, field.Name, self[field.Name])
		}
	}
	copied, _ := ParseJSON([]byte(JSON(values)))
	identity := maps.Clone(subject.Identity)
	return hook.StepContext{
		Project:  identity["project"],
		Location: cmp.Or(identity["location"], identity["region"], identity["zone"]),
		Identity: identity,
		Values:   Copy(copied),
	}
}

// StepRequest is the request for a call of such a hook.
func StepRequest(subject Subject, call hook.Call) (Request, error) {
	text, err := json.Marshal(call.Body)
	parsed, _ := ParseJSON(text)
	body := AsObject(parsed)
	switch methods := []string{"GET", "POST", "PUT", "PATCH", "DELETE"}; {
	case !slices.Contains(methods, call.Method):
		return Request{}, fmt.Errorf("%q is none of %s", call.Method, strings.Join(methods, ", "))
	case err != nil || (parsed != nil && (call.Method == "GET" || body == nil)):
		return Request{}, errors.Join(errors.New("a body must be an object, and a GET has none"), err)
	case call.Wait && subject.Resource.Operation == nil:
		return Request{}, fmt.Errorf("cannot wait, because the definition of %s has no operations", subject.Resource.Name)
	case body == nil && call.Method != "GET" && call.Method != "DELETE":
		body = Values{}
	}
	request, err := RequestFor(subject, Method{Verb: call.Method, URL: call.Path, Async: call.Wait}, body)
	if err == nil && pattern(faultsOfACall).MatchString(pattern(wholeURL).ReplaceAllString(request.URL, "")) {
		err = fmt.Errorf(`"%s" is not a plain path below the endpoint`, request.URL)
	}
	return request, err
}
