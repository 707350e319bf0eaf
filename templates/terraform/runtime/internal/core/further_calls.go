package core

import (
	"cmp"
	"slices"
)

// MakesCallsAt says whether the definition has a call for a moment such as "before delete".
func (r *Resource) MakesCallsAt(moment string) bool {
	return slices.ContainsFunc(r.Calls, func(call FurtherCall) bool { return slices.Contains(call.Moments, moment) })
}

// CallsAt gives the requests that the definition adds at a moment. live gives self its outputs; and everything else
// too, where nothing is being written.
func CallsAt(moment string, subject Subject, live Values) ([]Request, error) {
	return callsAt(moment, subject, live, func(FurtherCall) bool { return true })
}

func callsAt(moment string, subject Subject, live Values, isAsked func(FurtherCall) bool) (requests []Request, err error) {
	if !subject.Resource.MakesCallsAt(moment) {
		return nil, nil
	}
	current, err := Decode(subject.Resource, live, subject.Identity)
	subject.Values = Copy(subject.Values)
	isWrite := moment != "after read" && moment != "before delete"
	for _, field := range subject.Resource.Fields {
		if isUnread := field.ClientSide || field.URLOnly || field.Returned == "never"; field.Output || !(isWrite || isUnread) {
			Put(subject.Values, field.Name, current[field.Name])
		}
	}
	s := shaper{variables: Values{"self": subject.self()}, err: err}
	for _, call := range subject.Resource.Calls {
		if !slices.Contains(call.Moments, moment) || !isAsked(call) {
			continue
		}
		if call.When == nil || s.compute("the condition of a call", call.When) == true {
			request, err := BodilessRequest(subject, call.Method)
			requests, s.err = append(requests, request), cmp.Or(s.err, err)
		}
	}
	return requests, s.err
}

// WithCallsAround adds the calls before and after an update. No plan shows that the server has left what an option
// asks for, so only a change to the option mends that.
func WithCallsAround(requests []Request, subject Subject, versions Versions, live Values) ([]Request, error) {
	isAsked := func(call FurtherCall) bool {
		return len(call.Options) == 0 || slices.ContainsFunc(call.Options, func(name string) bool {
			return !DeepEqual(versions.Config[name], versions.Previous[name])
		})
	}
	before, err := callsAt("before update", subject, live, isAsked)
	after, laterErr := callsAt("after update", subject, live, isAsked)
	return slices.Concat(before, requests, after), cmp.Or(err, laterErr)
}
