package provider

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"modsmith/internal/client"
	"modsmith/internal/core"
)

// shop serves one kind of resource from a script.
type shop struct {
	*server
	box resourceType
}

// newShop fails the test unless the requests are those of the script, whose lines are "VERB URL -> STATUS BODY".
func newShop(t *testing.T, serverAssignsID bool, script ...string) shop {
	next := make(chan string, len(script))
	for _, line := range script {
		next <- line
	}
	close(next)
	api := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		expected, reply, _ := strings.Cut(<-next, " -> ")
		if got := r.Method + " " + r.RequestURI; got != expected {
			t.Errorf("expected %q, got %q", expected, got)
			reply = "403"
		}
		status, body, _ := strings.Cut(reply, " ")
		code, _ := strconv.Atoi(status)
		w.WriteHeader(code)
		io.WriteString(w, body)
	}))
	t.Cleanup(func() {
		api.Close()
		for line := range next {
			t.Errorf("never requested: %s", line)
		}
	})
	const self = "zones/{{zone}}/boxes/{{name}}"
	spec := &core.Resource{
		Identity: []string{"zone", "name"},
		IDFormat: self,
		Fields: []*core.Field{
			{Name: "zone", Kind: core.String, URLOnly: true, Fallback: "zone"},
			{Name: "name", Kind: core.String, Output: serverAssignsID},
		},
		Create:         core.Method{Verb: "POST", URL: "boxes?id={{name}}", Async: true},
		Read:           core.Method{Verb: "GET", URL: self},
		Delete:         &core.Method{Verb: "DELETE", URL: self, Async: true},
		List:           &core.Listing{URL: "zones/{{zone}}/boxes", ItemsPath: "boxes", TokenParameter: "page", NextTokenPath: "next"},
		Operation:      &core.Operation{Style: "done", URL: "{{%op_id}}"},
		TimeoutMinutes: core.Timeouts{Create: 1, Delete: 1},
	}
	product := &Product{Resources: []*Resource{{Type: "box", ListType: "boxes", ListAttribute: "boxes", Spec: spec}}}
	s := newServer(Definition{Prefix: "a", Products: []*Product{product}})
	s.settings = &settings{
		defaults: core.Defaults{"zone": "z"},
		connections: map[*Product]connection{product: {api.URL + "/", client.New(client.Options{
			Signer: &client.Google{Credentials: client.Credentials{AccessToken: "dummy"}},
			Pace:   client.Pace{Poll: time.Microsecond, RetryBase: time.Microsecond},
		})}},
	}
	return shop{s, s.resources["a_box"]}
}

func (r report) text() (all string) {
	for _, diagnostic := range r.diagnostics {
		all += diagnostic.Detail
	}
	return all
}

// bystander gives the address of a server that nothing may call.
func bystander(t *testing.T) string {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { t.Errorf("%s went to another server", r.URL) }))
	t.Cleanup(other.Close)
	return other.URL
}

func TestACreateStaysAtItsEndpoint(t *testing.T) {
	const (
		post, get = "POST /boxes?id=b -> ", "GET /zones/z/boxes/b -> "
		id        = "zones/z/boxes/b"
		box       = `200 {"kind": "box"}`
	)
	other := bystander(t)
	for name, c := range map[string]struct {
		name        string // empty if the server assigns it
		script      []string
		id, failure string
	}{
		"a name that needs escaping": {"a b?c#%2F", []string{
			`POST /boxes?id=a%20b%3Fc%23%252F -> 200 {"done": true}`, "GET /zones/z/boxes/a%20b%3Fc%23%252F -> " + box,
		}, "zones/z/boxes/a b?c#%2F", ""},
		"links to another server": {"", []string{
			`POST /boxes -> 200 {"name": "` + other + `/op", "selfLink": "` + other + `"}`,
			"GET /" + strings.ReplaceAll(other, ":", "%3A") + `/op -> 200 {"done": true, "targetLink": "` + other + `/boxes/b"}`,
			get + box,
		}, id, ""},
		"an operation's name that climbs": {"b", []string{post + `200 {"name": "../op"}`, get + box}, id, "cannot be part of a name"},
	} {
		t.Run(name, func(t *testing.T) {
			s, config := newShop(t, c.name == "", c.script...), withoutZeros(core.Values{"name": c.name})
			var r report
			planned, _ := s.box.plan(s.settings, instance{}, config, &r)
			after := s.box.apply(context.Background(), s.settings, nil, planned, nil, &r)
			got := core.TextOf(after.state[idField.Name])
			if got != c.id || (r.text() == "") != (c.failure == "") || !strings.Contains(r.text(), c.failure) {
				t.Errorf("state has %q, with the error %q", got, r.text())
			}
		})
	}
}

func TestAListOfEveryZone(t *testing.T) {
	other := bystander(t)
	s := newShop(t, false,
		`GET /zones/-/boxes -> 200 {"boxes": [{"name": "zones/y/boxes/a"}, {"name": "b", "zone": "x"}], "next": "`+other+`?a&b"}`,
		"GET /zones/-/boxes?page="+strings.NewReplacer(":", "%3A", "/", "%2F").Replace(other)+`%3Fa%26b -> 200 {"boxes": [{"name": "c"}]}`,
	)
	state, err := s.dataSources["a_boxes"].read(context.Background(), s.settings, core.Values{"zone": "-"})
	ids := core.JSON(core.MapItems(state[resultsName], func(item any) any { return core.Entry(item, idField.Name) }))
	if err != nil || ids != `["zones/y/boxes/a","zones/x/boxes/b","zones/-/boxes/c"]` {
		t.Errorf("got %s, with the error %v", ids, err)
	}
}
