package provider

import (
	"strings"
	"testing"

	"modsmith/internal/core"
)

func TestSettingsBeatTheEnvironment(t *testing.T) {
	for _, variables := range settingVariables {
		for _, name := range variables {
			t.Setenv(name, "")
		}
	}
	t.Setenv("GOOGLE_CLOUD_PROJECT", "from-environment")
	t.Setenv("GOOGLE_OAUTH_ACCESS_TOKEN", "dummy")
	product := &Product{BaseURL: "https://shop.googleapis.com/v1/", EndpointSetting: "shop_custom_endpoint"}
	definition := Definition{Products: []*Product{product}}
	s, err := newSettings(definition, core.Values{"zone": "europe-west1-b", "credentials": "key.json", "universe_domain": "example.com"}, "")
	got := core.JSON([]any{s.defaults, s.credentials(nil).AccessToken, s.connections[product].endpoint})
	expected := `[{"project":"from-environment","region":"","zone":"europe-west1-b"},"","https://shop.example.com/v1/"]`
	if err != nil || got != expected {
		t.Errorf("got %s and the error %v", got, err)
	}
	for name, value := range map[string]string{"request_timeout": "soon", "shop_custom_endpoint": "shop.example.com"} {
		if _, err := newSettings(definition, core.Values{name: value}, ""); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s = %q gives the error %v", name, value, err)
		}
	}
}

func TestPrivateState(t *testing.T) {
	written := record{Applied: core.Values{"big": core.WholeNumber(1<<53 + 1)}}
	if read, err := readRecord(written.bytes()); err != nil || read.Applied["big"] != written.Applied["big"] {
		t.Errorf("read %v, with the error %v", read, err)
	}
	if read, err := readRecord([]byte(`{"schema_version": "2"}`)); err != nil || read.Applied != nil {
		t.Errorf("another provider's reads as %v, with the error %v", read, err)
	}
	if _, err := readRecord([]byte(`{"modsmith": {"version": 2}}`)); err == nil {
		t.Error("a newer format is accepted")
	}
}

func TestOnlyAPolicyIsTakenForOne(t *testing.T) {
	for data, valid := range map[string]bool{
		`{}`: true,
		`{"version": 3, "bindings": [{"role": "r", "members": ["allUsers"]}]}`: true,
		`{"binding": []}`:                                                      false,
		`{"Bindings": [{"role": "r"}]}`:                                        false,
		`{"bindings": [{"role": "r", "member": "allUsers"}]}`:                  false,
		`{"bindings": [{"role": "r", "Members": ["allUsers"]}]}`:               false,
		`{"AuditConfigs": [{"service": "allServices"}]}`:                       false,
		`{"auditConfigs": [{"auditLogConfigs": [{"log_type": "DATA_READ"}]}]}`: false,
		`[]`:   false,
		`null`: false,
	} {
		if _, err := parsePolicy(data); (err == nil) != valid {
			t.Errorf("%s gives the error %v", data, err)
		}
	}
}

func TestAGrantLeavesOtherConditionsAlone(t *testing.T) {
	const conditional = `{"condition":{"title":"t"},"members":["user:a@x"],"role":"r"}`
	policy, _ := parsePolicy(`{"bindings":[` + conditional + `,{"members":["user:a@x","user:b@x"],"role":"r"}]}`)
	(&grant{kind: iamMember}).edit(policy, core.Values{"role": "r", "member": "user:A@x"}, true)
	if got := core.JSON(policy["bindings"]); got != `[`+conditional+`,{"members":["user:b@x"],"role":"r"}]` {
		t.Error(got)
	}
}
