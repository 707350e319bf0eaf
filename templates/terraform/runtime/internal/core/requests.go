package core

import (
	"cmp"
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
	values := c.withoutZeros(resource, resource.Create, desired, nil)
	fields := Filter(resource.Fields, func(field *Field) bool {
		return !field.UpdateOnly && (!resource.OmitZeros || values[field.Name] != nil)
	})
	request := c.request(Subject{resource, identity, desired}, resource.Create, c.encode(resource, c.expandFields(fields, values)))
	return request, c.err
}

// FollowUpRequests are the calls that follow a create, once the id is known. current has the toggles that the server starts with.
func FollowUpRequests(resource *Resource, desired, current Values, identity Identity) ([]Request, error) {
	c := converter{identity: identity}
	switched := Filter(resource.Fields, func(field *Field) bool { return desired[field.Name] == (current[field.Name] != true) })
	requests := c.toggles(switched, Subject{resource, identity, desired})
	return requests, c.err
}

// RequestsAfterCreate are what a new resource still needs: the fields that only an update sets, its toggles and its calls.
func RequestsAfterCreate(resource *Resource, desired, live Values, identity Identity) ([]Request, error) {
	current, err := Decode(resource, live, identity)
	if err != nil {
		return nil, err
	}
	toggles, err := FollowUpRequests(resource, desired, current, identity)
	if err != nil {
		return nil, err
	}
	calls, err := CallsAt("after create", Subject{resource, identity, desired}, live)
	toggles = append(toggles, calls...)
	later := Filter(resource.Fields, func(field *Field) bool { return field.UpdateOnly && desired[field.Name] != nil })
	if err != nil || len(later) == 0 {
		return toggles, err
	}
	merged, err := Reconcile(resource, Versions{Config: desired, Current: current, KeepOmitted: true}, identity)
	if err != nil {
		return nil, err
	}
	changed := changedFields(resource, merged.Changes)
	merged.Changes = nil
	for _, field := range later {
		// Nobody has sent these yet, so a reply that lacks one does not hold its zero.
		if current[field.Name] == nil || slices.Contains(changed, field) {
			merged.Changes = append(merged.Changes, Change{Path: Path{field.Name}})
		}
	}
	updates, err := UpdateRequests(resource, merged, live, identity)
	return append(updates, toggles...), err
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
	fields, paths := extentOf(resource, changed)
	known := c.expandFields(fields, c.withoutZeros(resource, *method, desired, live))
	body, held := c.preserve(resource, known, live), c.runDecoder(resource, live)
	if method.Mask || method.UpdateStyle != "" {
		for _, path := range paths {
			copyPath(body, path, known, path)
		}
		body = known
	}
	for _, field := range Filter(fields, func(field *Field) bool { return field.Output && field.SendUnchanged }) {
		copyPath(held, field.ReplyPath(), body, field.apiPath())
	}
	if method.UpdateStyle != "" {
		body = clearer{c, method.UpdateStyle == "merge_patch"}.withClears(changed, body, held, true)
	}
	body = c.encode(resource, body)
	if path := resource.ConcurrencyToken; path != "" && !IsZero(GetPath(live, path)) {
		SetPath(body, path, GetPath(live, path))
	}
	return []Request{c.request(c.subjectOfUpdate(resource, desired, live), *method, body, mask...)}
}

func (f *Field) topKey() string { return strings.Split(f.apiPath(), ".")[0] }

// extentOf gives the fields that the general update holds and, unless that is the whole resource, its API paths.
func extentOf(resource *Resource, changed []*Field) (fields []*Field, paths []string) {
	selected := func(test func(*Field) bool) []*Field {
		return Filter(resource.Fields, func(field *Field) bool { return field.SendUnchanged || (!field.CreateOnly && test(field)) })
	}
	style := resource.Update.UpdateStyle
	if resource.Update.Mask {
		mask := updateMask(changed)
		for _, field := range changed {
			paths = append(paths, field.apiPath())
		}
		return selected(func(field *Field) bool {
			isMasked := slices.ContainsFunc(mask, func(path string) bool { return strings.HasPrefix(field.apiPath()+".", path+".") })
			return slices.Contains(changed, field) || isMasked || slices.Contains(resource.Identity, field.Name)
		}), slices.Concat(mask, paths)
	} else if style == "" {
		return selected(func(field *Field) bool { return !(field.Immutable && field.Returned == "never") }), nil
	}
	for _, field := range selected(func(field *Field) bool {
		if style == "merge" {
			return field.isInBody() && !field.Immutable && field.UpdateCall == nil
		}
		return slices.Contains(changed, field)
	}) {
		paths = append(paths, field.topKey())
	}
	// A server may replace an object that it is sent, so fields that share one go together.
	return selected(func(field *Field) bool { return slices.Contains(paths, field.topKey()) }), paths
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

// WithToken gives the request with the token that live has.
func (r Request) WithToken(live Values) Request {
	if r.TokenPath != "" {
		r.Body = Copy(r.Body)
		copyPath(live, r.TokenPath, r.Body, r.TokenPath)
	}
	return r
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
		method := Method{Verb: group.Verb, URL: group.URL, Async: async}
		whole, body := c.preserve(resource, c.expandFields(members, c.withoutZeros(resource, method, desired, live)), live), Values{}
		for _, member := range members {
			placed := *member
			placed.APIPath = member.UpdateCall.BodyPath
			copyPath(whole, member.apiPath(), body, placed.APIPath)
			if member.WhenEmpty == "value" && slices.Contains(changed, member) && GetPath(body, placed.APIPath) == nil {
				body = clearer{c, false}.withClears([]*Field{&placed}, body, nil, true)
			}
		}
		request := c.request(c.subjectOfUpdate(resource, desired, live), method, body)
		for _, member := range members {
			request.TokenPath = cmp.Or(request.TokenPath, member.UpdateCall.TokenPath)
		}
		requests = append(requests, request.WithToken(live))
	}
	return requests
}
