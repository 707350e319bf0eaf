package core

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// variableValue gives a URL variable, which is always text, its field's type.
func variableValue(field *Field, text string) any {
	if field != nil && field.Kind == Integer && pattern(`^(0|-?[1-9]\d{0,14})$`).MatchString(text) {
		if number, err := ParseJSON([]byte(text)); err == nil {
			return number
		}
	}
	return text
}

func matchFirst(templates []string, text string, fields ...*Field) Identity {
	for _, template := range templates {
		if identity := MatchTemplate(template, withoutHost(text), fields...); identity != nil {
			return identity
		}
	}
	return nil
}

func (r *Resource) urlFields() []*Field {
	urls := []string{r.IDFormat, r.Create.URL, r.Read.URL}
	for _, method := range []*Method{r.Update, r.Delete} {
		if method != nil {
			urls = append(urls, method.URL)
		}
	}
	if r.List != nil {
		urls = append(urls, r.List.URL)
	}
	if r.Operation != nil {
		urls = append(urls, r.Operation.URL)
	}
	for _, field := range r.Fields {
		if field.UpdateCall != nil {
			urls = append(urls, field.UpdateCall.URL)
		}
	}
	names := append(VariablesOf(strings.Join(urls, " ")), r.Identity...)
	return Filter(r.Fields, func(field *Field) bool { return slices.Contains(names, field.Name) })
}

// IsAssignable reports whether the server gives this URL variable its value, always or when users give none.
func (r *Resource) IsAssignable(name string) bool {
	field, isNeeded := r.Field(name), slices.Contains(VariablesOf(pathOf(r.Create.URL)), name)
	return field != nil && (field.Output || (field.WhenOmitted == "keep" && field.Fallback == "" && !isNeeded))
}

// FallbackOf is what the provider's settings give a URL variable that is not set.
func FallbackOf(field *Field, defaults Defaults) string {
	switch {
	case defaults[field.Fallback] != "" || field.Fallback != "region":
		return defaults[field.Fallback]
	case field.AllowZone:
		return defaults["zone"]
	}
	return pattern(`-[a-z]$`).ReplaceAllString(defaults["zone"], "")
}

// addressable refuses what no URL can hold. A create's URL may lack the id, and would then make a resource
// that no later request can reach.
func addressable(resource *Resource, identity Identity) (Identity, error) {
	for _, name := range resource.Identity {
		if _, err := escapeSegments(identity[name], strings.Contains(resource.Read.URL, "{{%"+name+"}}")); err != nil {
			const remedy = "so choose another. If state already holds it, forget it with `terraform state rm`"
			return nil, fmt.Errorf("%s %q cannot be put in a URL, %s", name, identity[name], remedy)
		}
	}
	return identity, nil
}

func withFallbacks(resource *Resource, found Identity, defaults Defaults) Identity {
	identity := Identity{}
	maps.Copy(identity, found)
	for _, field := range resource.urlFields() {
		settings := defaults
		if zone := found["zone"]; field.Name == "region" && (zone == Unknown || pattern(`-[a-z]$`).MatchString(zone)) {
			settings = Defaults{"zone": zone}
		}
		if value := cmp.Or(found[field.Name], FallbackOf(field, settings), TextOf(field.DefaultValue)); value != "" {
			identity[field.Name] = value
		}
	}
	return identity
}

// IDName is the URL variable that holds the resource's own id.
func (r *Resource) IDName() string { return lastOf(VariablesOf(r.NamePath())) }

// NamePath is the template of the resource's whole name. That is not escaped, so there AllowSlashes spans segments.
func (r *Resource) NamePath() string {
	path := pathOf(r.Read.URL)
	if r.Nesting != nil {
		path = r.Nesting.NamePath
	}
	for _, field := range Filter(r.Fields, func(field *Field) bool { return field.AllowSlashes }) {
		path = strings.ReplaceAll(path, "{{"+field.Name+"}}", "{{%"+field.Name+"}}")
	}
	return path
}

// pathsOfParent gives the templates of the path that ends in a variable, and of each end of that path.
func pathsOfParent(resource *Resource, name string) (tails []string) {
	segments := strings.Split(resource.NamePath(), "/")
	for own := segments[:slices.Index(segments, "{{"+name+"}}")+1]; len(own) > 1; own = own[1:] {
		tails = append(tails, strings.Join(own, "/"))
	}
	return tails
}

// partsOfWholeName reads a whole path that was written where a short id goes. A parent's id may be other text too.
func partsOfWholeName(resource *Resource, name, value string) (Identity, error) {
	// Where the query holds the id, the whole path is the parent's.
	formats, isParent := resource.ImportFormats, name != resource.IDName() || strings.Contains(resource.Read.URL, "={{")
	if isParent {
		formats = pathsOfParent(resource, name)
	} else if resource.IAM != nil {
		formats = slices.Concat(formats, resource.IAM.ImportFormats)
	}
	parts := matchFirst(Filter(formats, pattern(`(^|/)[^{/]`).MatchString), value)
	if parts != nil || isParent || strings.Contains(resource.Read.URL, "{{%"+name+"}}") {
		return parts, nil
	}
	return nil, fmt.Errorf("%s %q is neither a short id nor a path like %s", name, value, resource.IDFormat)
}

// ResolveIdentity gives the URL variables of a configuration. The id, or a parent's, may be a whole path, whose
// parts must then agree with the other fields. An id that the server assigns may be absent.
func ResolveIdentity(resource *Resource, config Values, defaults Defaults) (Identity, error) {
	found := Identity{}
	for _, field := range resource.urlFields() {
		if value := TextOf(config[field.Name]); value != "" {
			found[field.Name] = value
		}
	}
	for _, idName := range VariablesOf(resource.NamePath()) {
		id := found[idName]
		if !strings.Contains(id, "/") || resource.Field(idName).AllowSlashes {
			continue
		}
		parts, err := partsOfWholeName(resource, idName, id)
		if err != nil {
			return nil, err
		}
		for _, name := range slices.Sorted(maps.Keys(parts)) {
			given, part := found[name], parts[name]
			if name == idName || given == "" {
				found[name] = part
			} else if given != Unknown && given != part && !(name == "project" && isDigits(part)) {
				return nil, fmt.Errorf("%s %q is in %s %q, but %s is %q", idName, id, name, part, name, given)
			}
		}
	}
	identity := withFallbacks(resource, found, defaults)
	for _, name := range resource.Identity {
		switch field := resource.Field(name); {
		case identity[name] != "" || resource.IsAssignable(name):
		case field != nil && field.Fallback != "":
			return nil, fmt.Errorf("%s is not set, and there is no default %s", name, field.Fallback)
		default:
			return nil, fmt.Errorf("%s is not set", name)
		}
	}
	for _, name := range resource.Places {
		if identity["zone"] != "" {
			defaults = Defaults{"zone": identity["zone"]}
		}
		if place := cmp.Or(LastSegment(TextOf(config[name])), FallbackOf(&Field{Fallback: name}, defaults)); place != "" {
			identity[name] = place
		}
	}
	return addressable(resource, identity)
}

// ParseImportID reads an id in one of the formats: the resource's own, or those of its IAM resources.
func ParseImportID(resource *Resource, id string, defaults Defaults, formats []string) (Identity, error) {
	parts := matchFirst(formats, id, resource.Fields...)
	identity := withFallbacks(resource, parts, defaults)
	if parts != nil && every(resource.Identity, func(name string) bool { return identity[name] != "" }) {
		return addressable(resource, identity)
	}
	return nil, fmt.Errorf("%q does not identify a %s; use %s", id, resource.Name, strings.Join(formats, " or "))
}
