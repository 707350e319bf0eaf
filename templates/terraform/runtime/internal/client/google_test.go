package client

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func savedAs(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "saved")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func headersOf(settings Credentials) (map[string]string, error) {
	request, err := (&Google{Credentials: settings}).Sign(context.Background(), Call{}, &http.Client{})
	return request.Headers, err
}

func TestAnAccessTokenMayBeAFile(t *testing.T) {
	for _, setting := range []string{"a/b", savedAs(t, "a/b\r\n"), savedAs(t, "\xef\xbb\xbfa/b"), savedAs(t, "\xff\xfea\x00/\x00b\x00\n\x00")} {
		if got, err := headersOf(Credentials{AccessToken: setting}); got["authorization"] != "Bearer a/b" {
			t.Errorf("%s gives %q, with the error %v", setting, got, err)
		}
	}
	for _, setting := range []string{savedAs(t, "\n"), savedAs(t, "") + "-hunter2", "./hunter2", t.TempDir()} {
		if _, err := headersOf(Credentials{AccessToken: setting}); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gives the error %v", setting, err)
		}
	}
}

func TestOnlyTheVariableNamesAQuotaProject(t *testing.T) {
	tokens := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		io.WriteString(w, `{"access_token": "dummy", "expires_in": 3600}`)
	}))
	defer tokens.Close()
	file := savedAs(t, `{"type": "external_account_authorized_user", "client_id": "a", "client_secret": "b", "refresh_token": "c",
		"quota_project_id": "left-by-gcloud", "token_url": "`+tokens.URL+`"}`)
	t.Setenv("GOOGLE_APPLICATION_CREDENTIALS", file)
	t.Setenv("GCE_METADATA_HOST", tokens.Listener.Addr().String())
	for _, expected := range []string{"", "payer"} {
		t.Setenv("GOOGLE_CLOUD_QUOTA_PROJECT", expected)
		for _, settings := range []Credentials{{}, {Key: file}} {
			if got, err := headersOf(settings); err != nil || got[payerHeader] != expected {
				t.Errorf("expected %q, got %q and the error %v", expected, got[payerHeader], err)
			}
		}
	}
}
