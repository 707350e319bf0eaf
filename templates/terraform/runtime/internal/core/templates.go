package core

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// {{%x}} may hold slashes. {{*x}}, which the generator writes in ids, may be empty.
const variable = `\{\{([%*]?)(\w+)\}\}`

// VariablesOf lists the variables of a URL or id template.
func VariablesOf(template string) (names []string) {
	for _, match := range pattern(variable).FindAllStringSubmatch(template, -1) {
		if !slices.Contains(names, match[2]) {
			names = append(names, match[2])
		}
	}
	return names
}

func lastOf(names []string) string {
	if len(names) == 0 {
		return ""
	}
	return names[len(names)-1]
}

func pathOf(template string) string {
	path, _, _ := strings.Cut(template, "?")
	return path
}

func substitute(template string, identity Identity, encode func(value string, slashes bool) (string, error)) (string, error) {
	var failure error
	filled := pattern(variable).ReplaceAllStringFunc(template, func(match string) string {
		name := strings.Trim(match, "{%*}")
		if identity[name] == "" && !strings.Contains(match, "*") {
			failure = cmp.Or(failure, fmt.Errorf("%s has no value, and %s needs one", name, template))
		}
		text, err := encode(identity[name], strings.Contains(match, "%"))
		failure = cmp.Or(failure, err)
		return text
	})
	return filled, failure
}

// FillName fills a template for an id or a name in a body.
func FillName(template string, identity Identity) (string, error) {
	return substitute(template, identity, func(value string, _ bool) (string, error) { return value, nil })
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func escapeSegments(value string, slashes bool) (string, error) {
	// A path may hold an id whose own slashes are escaped already.
	if before, after, found := strings.Cut(value, "%2F"); found && slashes {
		head, headErr := escapeSegments(before, true)
		tail, tailErr := escapeSegments(after, true)
		return head + "%2F" + tail, cmp.Or(headErr, tailErr)
	}
	segments := []string{value}
	if slashes {
		segments = strings.Split(value, "/")
	}
	for index, segment := range segments {
		// Clients resolve these two even when they are escaped, which would address another resource.
		if segment == "." || segment == ".." {
			return "", fmt.Errorf("%q cannot be part of a name", segment)
		}
		segments[index] = escape(segment)
	}
	return strings.Join(segments, "/"), nil
}

// FillURL fills a URL template. A query parameter whose variable has no value is left out.
func FillURL(template string, identity Identity) (string, error) {
	path, query, _ := strings.Cut(template, "?")
	parameters := Filter(strings.Split(query, "&"), func(pair string) bool {
		return every(VariablesOf(pair), func(name string) bool { return identity[name] != "" })
	})
	return substitute(joinPresent("?", path, joinPresent("&", parameters...)), identity, escapeSegments)
}

func joinQuery(address, query string) string {
	if strings.Contains(address, "?") {
		return joinPresent("&", address, query)
	}
	return joinPresent("?", address, query)
}

// WithQuery adds a query parameter.
func WithQuery(address, name, value string) string { return joinQuery(address, name+"="+escape(value)) }

// locationInPaths is the segment after locations/ in the first variable, by name, that holds such a path.
func locationInPaths(identity Identity) string {
	for _, name := range slices.Sorted(maps.Keys(identity)) {
		if match := pattern(`(?:^|/)locations/([^/]+)`).FindStringSubmatch(identity[name]); match != nil {
			return match[1]
		}
	}
	return ""
}

// FillEndpoint fills a base URL's regional variable, from a parent's path if need be. Without a value the global host is used.
func FillEndpoint(endpoint string, identity Identity) (filled string, err error) {
	filled = pattern(`\{\{\w+\}\}-?`).ReplaceAllStringFunc(endpoint, func(match string) string {
		name, hyphen, _ := strings.Cut(match[2:], "}}")
		value := cmp.Or(identity[name], locationInPaths(identity))
		switch {
		case value == "" && hyphen == "":
			return "global"
		case value == "":
			return ""
		case !pattern(`^[a-z0-9-]+$`).MatchString(value):
			// The value becomes part of a host name, where anything else could send the token to a stranger.
			err = fmt.Errorf("%s %q is not a valid location", name, value)
		}
		return value + hyphen
	})
	return filled, err
}

// MatchTemplate reads the variables out of a filled template. It gives nil if the text does not fit.
// Only the pattern of its field can tell where a path ends if another follows it.
func MatchTemplate(template, text string, fields ...*Field) Identity {
	source := pattern(`\\\{\\\{(%|\\\*)?\w+\\\}\\\}`).ReplaceAllStringFunc(regexp.QuoteMeta(template), func(match string) string {
		if strings.Contains(match, "*") {
			return "([^/]*)"
		}
		if strings.Contains(match, "%") {
			return "(" + pathPattern(FieldAt(fields, strings.Trim(match, `\{%}`))) + ")"
		}
		return "([^/]+)"
	})
	match := pattern("^" + source + "$").FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	identity := Identity{}
	for index, place := range pattern(variable).FindAllStringSubmatch(template, -1) {
		identity[place[2]] = match[index+1]
	}
	return identity
}

func pathPattern(field *Field) string {
	if field != nil && len(field.Validations) > 0 {
		if match := pattern(`^\^([^(|]*)\$$`).FindStringSubmatch(field.Validations[0].Regex); match != nil {
			return match[1]
		}
	}
	return ".+"
}
