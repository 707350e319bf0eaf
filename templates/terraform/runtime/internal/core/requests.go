package core

import (
	"slices"
	"strings"
)

func (c *converter) request(subject Subject, method Method, body Values, mask ...string) Request {
	request, err := maskedRequest(subject, method, body, strings.Join(mask, ","))
	c.fail(err)
	return request
}

func (c *converter) subjectOfUpdate(resource *Resource, desired, live Values) Subject {
	if resource.EveryRequest != nil || (resource.Update != nil && resource.Update.Shaping != nil) {
		current, err := Decode(resource, live, c.identity)
		c.fail(err)
		desired = WithOutputs(resource, desired, current)
	}
	return Subject{resource, c.identity, desired}
}

func (c *converter) toggles(fields []*Field, subject Subject) (requests []Request) {
	for _, field := range fields {
		if field.Toggle == nil {
			continue
		}
		method := Method{Verb: "POST", URL: field.Toggle.TrueURL}
		if IsZero(subject.Values[field.Name]) {
			method.URL = field.Toggle.FalseURL
		}
		requests = append(requests, c.request(subject, method, Values{}))
	}
	return requests
}

// CreateRequest is the call that creates the resource.
func CreateRequest(resource *Resource, desired Values, identity Identity) (Request, error) {
	c := converter{identity: identity}
	request := c.request(Subject{resource, identity, desired}, resource.Create, c.encode(resource, c.expandFields(resource.Fields, desired)))
	return request, c.err
}

// FollowUpRequests are the calls that follow a create, once the id is known.
func FollowUpRequests(resource *Resource, desired Values, identity Identity) ([]Request, error) {
	c := converter{identity: identity}
	switchedOn := Filter(resource.Fields, func(field *Field) bool { return desired[field.Name] == true })
	requests := c.toggles(switchedOn, Subject{resource, identity, desired})
	return requests, c.err
}

// GeneralChanges are the changed fields that the general update sends.
func GeneralChanges(resource *Resource, changes []Change) []*Field {
	return Filter(changedFields(resource, changes), func(field *Field) bool { return field.UpdateCall == nil && field.isInBody() })
}

func changedFields(resource *Resource, changes []Change) []*Field {
	return Filter(resource.Fields, func(field *Field) bool {
		return slices.ContainsFunc(changes, func(change Change) bool { return change.Path[0] == field.Name })
	})
}

// UpdateRequests are the calls of an update, in order. live is the API object that was just read, for its etag.
func UpdateRequests(resource *Resource, merged Reconciliation, live Values, identity Identity) ([]Request, error) {
	c := converter{identity: identity}
	changed := changedFields(resource, merged.Changes)
	var requests []Request
	if general := GeneralChanges(resource, merged.Changes); len(general) > 0 {
		requests = c.generalUpdate(resource, general, merged.Desired, live)
	}
	requests = append(requests, c.ownUpdates(resource, changed, merged.Desired, live)...)
	requests = append(requests, c.toggles(changed, c.subjectOfUpdate(resource, merged.Desired, live))...)
	return requests, c.err
}

// RewriteRequests send the desired values again although nothing differs, which retries a rollout that failed.
func RewriteRequests(resource *Resource, desired, live Values, identity Identity) ([]Request, error) {
	c := converter{identity: identity}
	requests := c.generalUpdate(resource, Filter(resource.Fields, func(field *Field) bool {
		return field.isInBody() && field.UpdateCall == nil && !field.Immutable && desired[field.Name] != nil
	}), desired, live)
	return requests, c.err
}

func (c *converter) generalUpdate(resource *Resource, changed []*Field, desired, live Values) []Request {
	method := resource.Update
	if method == nil {
		return nil
	}
	mask := updateMask(changed)
	known := c.expandFields(Filter(resource.Fields, func(field *Field) bool {
		if method.Mask {
			isMasked := slices.ContainsFunc(mask, func(path string) bool { return strings.HasPrefix(field.apiPath()+".", path+".") })
			return slices.Contains(changed, field) || isMasked || slices.Contains(resource.Identity, field.Name)
		}
		return !(field.Immutable && field.Returned == "never")
	}), desired)
	body := c.preserve(resource, known, live)
	if method.Mask {
		for _, path := range mask {
			copyPath(body, path, known, path)
		}
		for _, field := range changed {
			copyPath(body, field.apiPath(), known, field.apiPath())
		}
		body = known
	}
	body = c.encode(resource, body)
	if path := resource.ConcurrencyToken; path != "" && !IsZero(GetPath(live, path)) {
		SetPath(body, path, GetPath(live, path))
	}
	return []Request{c.request(c.subjectOfUpdate(resource, desired, live), *method, body, mask...)}
}

func updateMask(changed []*Field) (mask []string) {
	for _, field := range changed {
		paths := field.MaskPaths
		if paths == nil {
			paths = []string{field.apiPath()}
		}
		mask = append(mask, Filter(paths, func(path string) bool { return !slices.Contains(mask, path) })...)
	}
	return mask
}

func copyPath(source Values, from string, target Values, to string) {
	if value := GetPath(source, from); value != nil {
		SetPath(target, to, value)
	}
}

func (c *converter) ownUpdates(resource *Resource, changed []*Field, desired, live Values) (requests []Request) {
	groupOf := func(call *UpdateCall) UpdateCall {
		return UpdateCall{Verb: call.Verb, URL: call.URL, Group: call.Group}
	}
	async := resource.Create.Async
	if resource.Update != nil {
		async = resource.Update.Async
	}
	sent := map[UpdateCall]bool{}
	for _, field := range changed {
		if field.UpdateCall == nil || sent[groupOf(field.UpdateCall)] {
			continue
		}
		group := groupOf(field.UpdateCall)
		sent[group] = true
		members := Filter(resource.Fields, func(other *Field) bool { return other.UpdateCall != nil && groupOf(other.UpdateCall) == group })
		// Such a method has no way to say "choose again", so the server keeps what it has.
		if every(members, func(member *Field) bool { return member.WhenOmitted == "keep" && desired[member.Name] == nil }) {
			continue
		}
		whole, body := c.preserve(resource, c.expandFields(members, desired), live), Values{}
		for _, member := range members {
			copyPath(whole, member.apiPath(), body, member.UpdateCall.BodyPath)
		}
		method := Method{Verb: group.Verb, URL: group.URL, Async: async}
		requests = append(requests, c.request(c.subjectOfUpdate(resource, desired, live), method, body))
	}
	return requests
}
