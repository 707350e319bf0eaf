package core

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// namePart is the project or the location in the name of a resource, which may be written whole or in part.
type namePart struct {
	inPath    string
	variables []string // the URL variables that hold it
}

var (
	projectPart  = namePart{`(?:^|/)projects/([^/]+)`, []string{"project"}}
	locationPart = namePart{`(?:^|/)(?:locations|regions|zones)/([^/]+)`, []string{"location", "region", "zone"}}
)

func (p namePart) in(path string) string {
	if match := pattern(p.inPath).FindStringSubmatch(path); match != nil {
		return match[1]
	}
	return ""
}

// of gives the part that a name states, else its pattern's, else the resource's own.
func (p namePart) of(name string, shape *Field, identity Identity) string {
	filled, _ := FillName(shape.NamePattern, identity) // its last variable need not have a value
	candidates := []string{p.in(name), p.in(filled)}
	for _, key := range p.variables {
		candidates = append(candidates, LastSegment(identity[key]))
	}
	for _, key := range slices.Sorted(maps.Keys(identity)) {
		candidates = append(candidates, p.in(identity[key]))
	}
	return cmp.Or(candidates...)
}

// A client cannot tell which id a project number stands for, so a number matches any id.
func sameProject(a, b string) bool {
	a, b = LastSegment(a), LastSegment(b)
	return a == b || isDigits(a) != isDigits(b)
}

func locationsOverlap(a, b string) bool {
	anywhere := []string{"", "-", "global"}
	first, second := strings.ToLower(a)+"-", strings.ToLower(b)+"-"
	return slices.Contains(anywhere, a) || slices.Contains(anywhere, b) || strings.HasPrefix(first, second) || strings.HasPrefix(second, first)
}

func withoutHost(name string) string {
	return pattern(`^(?:https?:)?//.*?/(projects|organizations|folders)/`).ReplaceAllString(name, "$1/")
}

// The shorter name must be the tail of the longer. With an identity, what it leaves out must also be the
// resource's own project and location.
func sameName(shape *Field, wanted, held string, identity Identity) bool {
	short, long := strings.Split(withoutHost(wanted), "/"), strings.Split(withoutHost(held), "/")
	userSaysMore := len(short) > len(long)
	if userSaysMore {
		short, long = long, short
	}
	start := len(long) - len(short)
	for index, segment := range short {
		at := start + index
		if segment != long[at] && !(at > 0 && long[at-1] == "projects" && sameProject(segment, long[at])) {
			return false
		}
	}
	// An email address is unique without a project.
	if identity == nil || strings.Contains(lastOf(short), "@") {
		return true
	}
	omitted := strings.Join(long[:start], "/")
	project, own := projectPart.in(omitted), projectPart.of("", shape, identity)
	// A server may add the project's number, but one that the user adds could be any project's.
	isOwn := own == "" || slices.Contains([]string{"", "-", own}, project) || (!userSaysMore && sameProject(project, own))
	return isOwn && locationsOverlap(locationPart.in(omitted), locationPart.of("", shape, identity))
}
