import { readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import tls from 'node:tls';
import { messageOf } from '../../../../generator/core/failures.js';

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

const inEnvironment = (environment: NodeJS.ProcessEnv): string[] => {
  const inFolders = (environment.SSL_CERT_DIR?.split(delimiter) ?? []).flatMap((folder) =>
    orNothing(() => readdirSync(folder).map((name) => join(folder, name))),
  );
  return textsOf([environment.SSL_CERT_FILE, ...inFolders]);
};

const withUsual = (added: string[], environment: NodeJS.ProcessEnv) => [
  ...new Set([...tls.rootCertificates, ...textsOf([environment.NODE_EXTRA_CA_CERTS]), ...added]),
];

/**
 * Trusts the authorities in `SSL_CERT_FILE` and `SSL_CERT_DIR`, which Node ignores. It does so for the whole process,
 * because Node 20 cannot change its default roots, and the libraries pass no `ca` on to a proxy's tunnel.
 */
export function trustSystemAuthorities(environment: NodeJS.ProcessEnv): void {
  const added = inEnvironment(environment);
  if (added.length === 0) return;
  const ca = withUsual(added, environment);
  const { createSecureContext } = tls;
  tls.createSecureContext = (options) => createSecureContext({ ...options, ca: options?.ca ?? ca });
}

export const expandHome = (path: string): string => path.replace(/^~(?=[/\\])/, homedir);

/** The system's authorities, and those in the PEM file that a setting names. */
export function withAuthorities(file: string, setting: string, environment: NodeJS.ProcessEnv): string[] {
  try {
    const own = readFileSync(expandHome(file), 'latin1').match(
      /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g,
    );
    if (!own) throw new Error('it holds no PEM certificate');
    return withUsual([...inEnvironment(environment), ...own], environment);
  } catch (cause) {
    throw new Error(`${setting} cannot be used: ${messageOf(cause)}`, { cause });
  }
}
