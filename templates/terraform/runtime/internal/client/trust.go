package client

import (
	"crypto/tls"
	"crypto/x509"
	"os"
)

// trust adds the authorities in SSL_CERT_FILE to the system's. Go itself does not read it on macOS or Windows.
func trust() *tls.Config {
	authorities, fileErr := os.ReadFile(os.Getenv("SSL_CERT_FILE"))
	if fileErr != nil {
		return nil
	}
	pool, err := x509.SystemCertPool()
	if err != nil {
		return nil
	}
	pool.AppendCertsFromPEM(authorities)
	return &tls.Config{RootCAs: pool}
}
