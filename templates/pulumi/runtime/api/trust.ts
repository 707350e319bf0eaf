import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import tls from 'node:tls';

/** As in Go and OpenSSL, what cannot be read adds nothing. */
function orNothing(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const textsOf = (files: (string | undefined)[]) =>
  files.flatMap((file) => orNothing(() => (file ? [readFileSync(file, 'latin1')] : [])));

/**
 * Trusts the authorities in `SSL_CERT_FILE` and `SSL_CERT_DIR`, which Node ignores. It does so for the whole process,
 * because Node 20 cannot change its default roots, and the libraries pass no `ca` on to a proxy's tunnel.
 */
export function trustSystemAuthorities(environment: NodeJS.ProcessEnv): void {
  const inFolders = (environment.SSL_CERT_DIR?.split(delimiter) ?? []).flatMap((folder) =>
    orNothing(() => readdirSync(folder).map((name) => join(folder, name))),
  );
  const added = textsOf([environment.SSL_CERT_FILE, ...inFolders]);
  if (added.length === 0) return;
  const ca = [...new Set([...tls.rootCertificates, ...textsOf([environment.NODE_EXTRA_CA_CERTS]), ...added])];
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) => createSecureContext({ ...options, ca: options?.ca ?? ca });
}
