package core

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"modsmith/hook"
)

type vector struct {
	Name                            string
	Spec                            *Resource
	Config, Previous, Live, Current exactValues
	Operation                       Values
	Call                            hook.Call
	Known                           Identity
	Omitted, Endpoint               string
	Defaults                        Defaults
	ImportID                        *string
	Written                         float64
	Expect                          exactValues
}

// exactValues are read as the runtime reads JSON, without rounding.
type exactValues Values

func (values *exactValues) UnmarshalJSON(text []byte) error {
	parsed, err := ParseJSON(text)
	*values = AsObject(parsed)
	return err
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func asIs(path string) string { return path }

func (v vector) identity() Identity {
	if v.ImportID != nil {
		return must(ParseImportID(v.Spec, *v.ImportID, v.Defaults, v.Spec.ImportFormats))
	}
	return must(ResolveIdentity(v.Spec, v.Config, v.Defaults))
}

func (v vector) current() Values {
	if v.Live == nil {
		return v.Current
	}
	return must(Decode(v.Spec, v.Live, v.identity()))
}

func (v vector) merge() Reconciliation {
	versions := Versions{Config: v.Config, Previous: v.Previous, Current: v.current(), KeepOmitted: v.Omitted == "keep"}
	return must(Reconcile(v.Spec, versions, v.identity()))
}

func (v vector) progress() Progress {
	if v.Operation != nil {
		return OperationProgress(v.Spec.Operation, v.Operation)
	}
	return Readiness(v.Spec.Ready, v.Live, v.Written)
}

func describe[T any](items []T, line func(T) (text string, marked bool), mark string) []string {
	lines := []string{}
	for _, item := range items {
		text, marked := line(item)
		if marked {
			text += mark
		}
		lines = append(lines, strings.TrimSpace(text))
	}
	slices.Sort(lines)
	return lines
}

func describeProblems(problems []Problem) []string {
	return describe(problems, func(p Problem) (string, bool) { return p.Path.String() + " " + p.Code, p.Warning }, " (warning)")
}

func describeRequests(requests []Request) []any {
	described := []any{}
	for _, r := range requests {
		var headers any
		if len(r.Headers) > 0 {
			headers = r.Headers
		}
		described = append(described, Values{
			"verb": r.Verb, "url": r.URL, "query": nonEmpty(r.Query), "headers": headers, "body": present(r.Body), "async": nonEmpty(r.Async),
		})
	}
	return described
}

func nullsIn(value any, prefix string) (paths []string) {
	for _, key := range Keys(value) {
		if Entry(value, key) == nil {
			paths = append(paths, prefix+key)
		}
		paths = append(paths, nullsIn(Entry(value, key), prefix+key+".")...)
	}
	return paths
}

func (v vector) compute(key string) any {
	switch key {
	case "identity":
		return v.identity()
	case "endpoint":
		return must(FillEndpoint(v.Endpoint, v.identity()))
	case "identityFromObject":
		if v.Config == nil {
			return IdentityFromObject(v.Spec, v.Live, v.Known)
		}
		return IdentityFromObject(v.Spec, v.Live, v.identity())
	case "problems":
		return describeProblems(Validate(v.Spec, v.Config, func(*Field) Speller { return asIs }))
	case "brokenRules":
		var update *Update
		if v.Live != nil {
			update = &Update{v.merge(), must(Decode(v.Spec, v.Live, v.identity()))}
		}
		return describeProblems(CheckRules(v.Spec, v.Spec.Rules, v.Config, update, asIs))
	case "changes":
		return describe(v.merge().Changes, func(c Change) (string, bool) { return c.Path.String(), c.Replace }, " (replace)")
	case "requests":
		if v.Live != nil {
			return describeRequests(must(UpdateRequests(v.Spec, v.merge(), v.Live, v.identity())))
		}
		create := must(CreateRequest(v.Spec, v.merge().Desired, v.identity()))
		return describeRequests(append([]Request{create}, must(FollowUpRequests(v.Spec, v.merge().Desired, nil, v.identity()))...))
	case "nulls":
		return nullsIn(must(UpdateRequests(v.Spec, v.merge(), v.Live, v.identity()))[0].Body, "")
	case "rewrite":
		return describeRequests(must(RewriteRequests(v.Spec, v.merge().Desired, v.Live, v.identity())))
	case "state":
		return must(Observe(v.Spec, v.current(), v.Config, v.identity()))
	case "progress":
		return v.progress().State
	case "detail":
		return v.progress().Detail
	case "everReady":
		return WasEverReady(v.Spec.Ready, v.Live)
	case "stepRequest":
		return describeRequests([]Request{must(StepRequest(Subject{v.Spec, v.identity(), v.Config}, v.Call))})[0]
	case "upgraded":
		values, _, err := Upgrade(v.Spec.Fields, v.Config)
		return must(values, err)
	case "clashes":
		_, clashes, err := Upgrade(v.Spec.Fields, v.Config)
		return describe(must(clashes, err), func(c Clash) (string, bool) { return c.Former.String(), false }, "")
	case "gone":
		return IsGone(v.Spec, v.Live)
	}
	panic("no such result: " + key)
}

func (v vector) check(t *testing.T, key string, expected any) {
	failure := TextOf(Entry(expected, "error"))
	defer func() {
		cause := recover()
		if err, ok := cause.(error); (cause != nil || failure != "") && !(ok && failure != "" && strings.Contains(err.Error(), failure)) {
			t.Errorf("%s: failed with %v, expected the error %q", key, cause, failure)
		}
	}()
	got := must(ParseJSON([]byte(JSON(v.compute(key)))))
	matches := DeepEqual(got, expected)
	if key == "detail" {
		matches = every(AsList(expected), func(part any) bool { return strings.Contains(TextOf(got), TextOf(part)) })
	}
	if !matches {
		t.Errorf("%s:\n got %s\nwant %s", key, JSON(got), JSON(expected))
	}
}

func TestSharedVectors(t *testing.T) {
	path := os.Getenv("MODSMITH_VECTORS")
	if path == "" {
		t.Skip("set MODSMITH_VECTORS, as `npm run test:e2e` does")
	}
	var vectors []vector
	if err := json.Unmarshal(must(os.ReadFile(path)), &vectors); err != nil || len(vectors) == 0 {
		t.Fatalf("no vectors in %s: %v", path, err)
	}
	for _, v := range vectors {
		t.Run(v.Name, func(t *testing.T) {
			for key, expected := range v.Expect {
				v.check(t, key, expected)
			}
		})
	}
}
