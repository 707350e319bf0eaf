package client

import (
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"testing"
)

func TestAPrivateAuthorityIsTrustedOnEverySystem(t *testing.T) {
	server := httptest.NewTLSServer(http.NotFoundHandler())
	defer server.Close()
	x509.SystemCertPool() // Go keeps the first, so it cannot be what reads the variable below.
	t.Setenv("SSL_CERT_FILE", savedAs(t, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))))
	if _, err := New(Options{}).http.Get(server.URL); err != nil {
		t.Error(err)
	}
}
