package core

import (
	"slices"
	"strings"
)

var scopes = []string{"global", "regions", "zones"}

// completeLink puts in front of a path the part of the template that comes before its first segment.
func completeLink(template, path string, identity Identity) (string, error) {
	if !strings.HasPrefix(template, "https://") {
		path = withoutHost(path)
	}
	if pattern(`^(https?:)?//`).MatchString(path) {
		return path, nil
	}
	first, _, _ := strings.Cut(path, "/")
	start := ""
	for segment := range strings.SplitSeq(template, "/") {
		if segment == first || (slices.Contains(scopes, segment) && slices.Contains(scopes, first)) {
			filled, err := FillName(start, identity)
			return filled + path, err
		}
		start += segment + "/"
	}
	if before, spans := strings.CutSuffix(template, "{{%"+lastOf(VariablesOf(template))+"}}"); spans {
		filled, err := FillName(before, identity)
		return filled + path, err
	}
	return path, nil
}
