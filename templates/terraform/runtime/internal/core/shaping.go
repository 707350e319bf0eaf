package core

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Subject is what a request is about. An import has no values.
type Subject struct {
	Resource *Resource
	Identity Identity
	Values   Values
}

// Request is one call.
type Request struct {
	Verb string
	// URL is relative to the endpoint, unless it was taken from a field.
	URL string
	// Query holds encoded pairs, which messages and logs leave out: Terraform may hold any value sensitive.
	Query   string
	Headers map[string]string
	Body    Values
	Async   bool // the reply is an operation
	// Edit is what it does to the parent's list. Until EditOf has made it, Body is the item.
	Edit string
	// TokenPath is where the body holds a token that every earlier write outdates.
	TokenPath string
	// Reshape gives the object to read in place of the reply.
	Reshape func(reply any) (Values, error)
	// Secrets were computed from sensitive fields, and a server may quote them.
	Secrets []string
	Replies *Replies
}

const (
	wholeURL = `^https?://`
	// Cutting out anything shorter would garble a message.
	shortestSecret = 4
)

// WithOutputs gives the values, with the outputs that held has.
func WithOutputs(resource *Resource, values, held Values) Values {
	result := Copy(values)
	for _, field := range resource.Fields {
		if field.Output && held[field.Name] != nil {
			result[field.Name] = held[field.Name]
		}
	}
	return result
}

// self has the defaults filled in. State cannot tell a default from a choice, so in no request do they differ.
func (s Subject) self() Values {
	self := Copy(s.Values)
	for _, field := range s.Resource.Fields {
		value := Or(self[field.Name], field.DefaultValue)
		if text := s.Identity[field.Name]; text != "" && (value == nil || slices.Contains(s.Resource.Identity, field.Name)) {
			value = variableValue(field, text)
		}
		Put(self, field.Name, value)
	}
	return self
}

// shaper computes the parts of one request, and keeps the first failure.
type shaper struct {
	variables Values
	secrets   []string
	err       error
}

func (s *shaper) fail(place string, err error) {
	if err != nil {
		s.err = cmp.Or(s.err, fmt.Errorf("%s: %w", place, err))
	}
}

func (s *shaper) compute(place string, expression *Expression) any {
	result, err := Evaluate(expression, s.variables, nil)
	s.fail(place, err)
	return result
}

func (s *shaper) object(place string, expression *Expression) Values {
	result := s.compute(place, expression)
	if AsObject(result) == nil && result != Unknown {
		s.fail(place, fmt.Errorf("`%s` gives no object", expression.Source))
	}
	return AsObject(result)
}

// url escapes a name, and a whole URL is so already. An empty or a dotted step would address something else.
func (s *shaper) url(template string, expression *Expression, identity Identity) (string, error) {
	path := ""
	if expression != nil {
		path = TextOf(s.compute("the URL", expression))
	}
	if path == "" {
		return FillURL(template, identity)
	}
	faults, escaped := `[?#]|(^|/)\.{0,2}(/|:|$)`, pattern(`[^/:]+`).ReplaceAllStringFunc(path, escape)
	if pattern(wholeURL).MatchString(path) {
		faults, escaped = `[^\w\-.~:/@!$&()*+,;=%]|/(\.|%2[eE]){0,2}(/|:|$)`, path
	}
	if pattern(faults).MatchString(pattern(wholeURL).ReplaceAllString(path, "")) {
		return "", fmt.Errorf("the URL: `%s` gives text that is neither a path nor a plain URL", expression.Source)
	}
	query, err := FillURL(strings.TrimPrefix(template, pathOf(template)), identity)
	return joinPresent("?", escaped, query), err
}

// each visits the values to send. The method's own parameters take the place of those that every request has.
func (s *shaper) each(kind string, common, own []Parameter, visit func(name, text string)) {
	isKept := func(shared Parameter) bool {
		return !slices.ContainsFunc(own, func(other Parameter) bool { return other.Name == shared.Name })
	}
	for _, parameter := range slices.Concat(Filter(common, isKept), own) {
		if parameter.IfSet != "" && GetPath(s.variables["self"], parameter.IfSet) == nil {
			continue
		}
		value := s.compute("the "+kind+" "+parameter.Name, parameter.Value)
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			if text := TextOf(item); text != "" {
				if visit(parameter.Name, text); parameter.Secret {
					s.secrets = append(s.secrets, text)
				}
			}
		}
	}
}

// RequestFor fills in a method. The body may be nil.
func RequestFor(subject Subject, method Method, body Values) (Request, error) {
	return maskedRequest(subject, method, body, "")
}

func maskedRequest(subject Subject, method Method, body Values, mask string) (Request, error) {
	own, common := cmp.Or(method.Shaping, &Shaping{}), cmp.Or(subject.Resource.EveryRequest, &Shaping{})
	s := shaper{variables: Values{"self": subject.self(), "body": Copy(body), "mask": mask}}
	request := Request{Verb: method.Verb, Headers: map[string]string{}, Body: body, Async: method.Async, Edit: method.Edit, Replies: subject.Resource.Replies}
	if method.UpdateStyle == "merge_patch" {
		request.Headers["content-type"] = "application/merge-patch+json"
	}
	s.each("query parameter", common.Query, own.Query, func(name, text string) {
		request.Query = joinPresent("&", request.Query, escape(name)+"="+escape(text))
	})
	s.each("header", common.Headers, own.Headers, func(name, text string) {
		if request.Headers[name] = strings.TrimSpace(text); pattern(`[^ -~]`).MatchString(text) {
			s.err = cmp.Or(s.err, fmt.Errorf("the header %s can hold only printable ASCII, on one line", name))
		}
	})
	address, err := s.url(method.URL, own.URL, subject.Identity)
	if request.URL, request.Secrets = address, s.secrets; method.Mask && !own.PlacesMask {
		request.URL = WithQuery(address, "updateMask", mask)
	}
	if own.Body != nil {
		request.Body = s.object("the body", own.Body)
	}
	if own.Reply != nil {
		request.Reshape = func(reply any) (Values, error) {
			reader := shaper{variables: Values{"self": subject.self(), "reply": reply}}
			object := reader.object("the reply", own.Reply)
			return object, reader.err
		}
	}
	return request, cmp.Or(s.err, err)
}

// BodilessRequest is a read or a delete, which holds none of the fields.
func BodilessRequest(subject Subject, method Method) (Request, error) {
	if method.Verb == "GET" || method.Verb == "DELETE" {
		return RequestFor(subject, method, nil)
	}
	return RequestFor(subject, method, Values{})
}

func holdsItems(value any) bool {
	return len(AsList(value)) > 0 || slices.ContainsFunc(Keys(value), func(key string) bool { return holdsItems(Entry(value, key)) })
}

// listRequest is a list, without its paging. Whatever form a page has, its items are then at ItemsPath.
func listRequest(subject Subject, listing *Listing) (Request, error) {
	method := Method{Verb: "GET", URL: listing.URL, Shaping: cmp.Or(listing.Shaping, &Shaping{})}
	if method.Shaping.Body != nil {
		method.Verb = "POST"
	}
	request, err := RequestFor(subject, method, nil)
	if listing.InBody {
		request.Verb, request.Body = "POST", Copy(request.Body)
	}
	expression, isPlain := method.Shaping.Reply, request.Replies.orUsual().Plain
	request.Reshape = func(reply any) (Values, error) {
		reader, page := shaper{variables: Values{"self": subject.self(), "reply": reply}}, Copy(reply)
		found, fault := reply, fmt.Errorf("the reply holds no list at %s", listing.ItemsPath)
		switch {
		case expression != nil:
			found, fault = Or(reader.compute("the reply", expression), []any{}), fmt.Errorf("the reply: `%s` gives no list", expression.Source)
		case AsObject(reply) != nil && isPlain && holdsItems(reply):
			// Taking it for empty would hide every resource.
			found = GetPath(reply, listing.ItemsPath)
		case AsObject(reply) != nil || (reply == nil && isPlain):
			found = Or(GetPath(reply, listing.ItemsPath), []any{})
		}
		items, isList := found.([]any)
		if SetPath(page, listing.ItemsPath, items); !isList {
			return nil, cmp.Or(reader.err, fault)
		}
		return page, reader.err
	}
	return request, err
}

// Below gives the request with its whole URL. That is always below the endpoint, which gets the credentials.
// A URL that the server wrote may start with the API's own base URL instead.
func (r Request) Below(endpoint, baseURL string) (Request, error) {
	for _, start := range []string{endpoint, baseURL, ""} {
		if path, starts := strings.CutPrefix(r.URL, start); starts && pattern(wholeURL).MatchString(r.URL) == (start != "") {
			r.URL = endpoint + path
			return r, nil
		}
	}
	return r, fmt.Errorf("%s is not below %s, so nothing is sent to it", r.URL, endpoint)
}

// Address is the URL as it is sent.
func (r Request) Address() string { return joinQuery(r.URL, r.Query) }

// WithoutSecrets cuts the request's secrets out of a message.
func (r Request) WithoutSecrets(message string) string {
	var spellings []string
	for _, secret := range r.Secrets {
		if quoted := JSON(secret); len(secret) >= shortestSecret {
			spellings = append(spellings, secret, escape(secret), quoted[1:len(quoted)-1])
		}
	}
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	for _, spelling := range spellings {
		message = strings.ReplaceAll(message, spelling, "[secret]")
	}
	return message
}
