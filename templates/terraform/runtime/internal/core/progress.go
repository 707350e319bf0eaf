package core

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Progress is how far an operation or a rollout has come.
type Progress struct {
	State  string
	Detail string // why it failed, or what is still awaited
}

// The states of a Progress.
const (
	Pending   = "pending"
	Succeeded = "succeeded"
	Failed    = "failed"
)

// OperationProgress reads an operation. A failure's detail names it and holds its whole error and conditions.
func OperationProgress(spec *Operation, operation Values) Progress {
	if (spec.Style == "done" && operation["done"] != true) || (spec.Style != "done" && operation["status"] != "DONE") {
		return Progress{State: Pending}
	}
	failure := operation["error"]
	if IsZero(failure) {
		return Progress{State: Succeeded}
	}
	var parts []string
	if code := TextOf(Entry(failure, "code")); code != "" {
		parts = append(parts, "code "+code)
	}
	parts = append(parts, TextOf(Entry(failure, "message")))
	for _, path := range append([]string{"error.errors", "error.details"}, spec.DetailPaths...) {
		if detail := GetPath(operation, path); !IsZero(detail) {
			parts = append(parts, path+": "+TextOf(detail))
		}
	}
	return Progress{Failed, fmt.Sprintf("operation %s failed: %s", TextOf(operation["name"]), joinPresent("; ", parts...))}
}

// FailedWith reports whether one of an operation's error codes matches a regular expression.
func FailedWith(operation Values, codes string) bool {
	failures := append([]any{operation["error"]}, AsList(GetPath(operation, "error.errors"))...)
	return slices.ContainsFunc(failures, func(failure any) bool {
		return pattern(codes).MatchString(TextOf(Entry(failure, "code")))
	})
}

func numberAt(object Values, path string) float64 {
	number, _ := strconv.ParseFloat(TextOf(GetPath(object, path)), 64)
	return number
}

// GenerationOf is the number that each write raises, or 0.
func GenerationOf(spec *Ready, object Values) float64 {
	if spec == nil || spec.Generation == "" {
		return 0
	}
	return numberAt(object, spec.Generation)
}

// Readiness reads a resource's status. written is the generation that our write returned: an older Ready is not ours.
func Readiness(spec *Ready, live Values, written float64) Progress {
	if written == 0 {
		written = GenerationOf(spec, live)
	}
	condition := GetPath(live, spec.Condition)
	status, reason := TextOf(GetPath(condition, spec.StatusField)), TextOf(Entry(condition, "reason"))
	detail := joinPresent(": ", status, reason, TextOf(Entry(condition, "message")))
	hasFailed := slices.Contains(spec.FailedValues, status)
	if spec.ObservedGeneration != "" && numberAt(live, spec.ObservedGeneration) < written {
		// A rollout that fails leaves the observed generation at the last one that served.
		if hasFailed && spec.Reconciling != "" && IsZero(GetPath(live, spec.Reconciling)) && GenerationOf(spec, live) >= written {
			return Progress{Failed, detail}
		}
		return Progress{Pending, spec.ObservedGeneration + " to reach " + TextOf(written)}
	}
	switch {
	case slices.Contains(spec.ReadyValues, status):
		return Progress{State: Succeeded}
	case hasFailed:
		return Progress{Failed, detail}
	case slices.Contains(spec.ReadyReasons, reason):
		return Progress{State: Succeeded}
	}
	path, wanted := joinPresent(".", spec.Condition, spec.StatusField), strings.Join(spec.ReadyValues, " or ")
	return Progress{Pending, fmt.Sprintf("%s to be %s (it is %s)", path, wanted, cmp.Or(detail, "absent"))}
}

// Holds is false of a test that is not declared.
func (test *StateTest) Holds(live Values) bool {
	return test != nil && slices.Contains(test.Values, TextOf(GetPath(live, test.Path)))
}

// HealthOf is Readiness for any resource: one that declares nothing is ready as soon as it exists.
func HealthOf(resource *Resource, live Values, written float64) Progress {
	if test := resource.FailedWhen; test.Holds(live) {
		return Progress{Failed, test.Path + " is " + TextOf(GetPath(live, test.Path))}
	}
	if resource.Ready == nil {
		return Progress{State: Succeeded}
	}
	return Readiness(resource.Ready, live, written)
}

// WasEverReady reports whether the resource is ready, or shows that it once was.
func WasEverReady(spec *Ready, live Values) bool {
	return (spec.EverReady != "" && !IsZero(GetPath(live, spec.EverReady))) || Readiness(spec, live, 0).State == Succeeded
}

// IsGone recognises a deleted resource that the API still returns.
func IsGone(resource *Resource, live Values) bool { return resource.GoneWhen.Holds(live) }
