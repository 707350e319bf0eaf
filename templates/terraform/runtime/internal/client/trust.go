package client

import (
	"bytes"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"os"
	"path/filepath"
	"strings"
)

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return filepath.Join(home, path[2:])
	}
	return path
}

// ReadAuthorities gives the certificates in a PEM file.
func ReadAuthorities(path string) ([]byte, error) {
	saved, err := os.ReadFile(expandHome(path))
	saved = bytes.TrimPrefix(saved, []byte("\uFEFF"))
	if err == nil && !x509.NewCertPool().AppendCertsFromPEM(saved) {
		return nil, errors.New("it holds no PEM certificate")
	}
	return saved, err
}

// trust adds a product's authorities and those in SSL_CERT_FILE to the system's. Go itself does not read that on macOS or Windows.
func trust(own []byte) *tls.Config {
	shared, _ := ReadAuthorities(os.Getenv("SSL_CERT_FILE"))
	if shared == nil && own == nil {
		return nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool()
	}
	pool.AppendCertsFromPEM(shared)
	pool.AppendCertsFromPEM(own)
	return &tls.Config{RootCAs: pool}
}
