// Google's descriptions of an API leave many secrets unmarked, and a plan would print them.

const SECRET_NAME =
  /(password|passphrase|privatekey(data)?|(client|shared|app|api|signing|webhook)secret|secret(data|accesskey)|apikey|(access|refresh|auth|bearer)token)$/i;
const SECRET_WORDS =
  /^(?:the |an? )?(?:(?:base64|pem)[- ]encoded |plain[- ]?text )?(?:private key|secret data)(?! id)\b|\bthis (?:field|value) is (?:sensitive|a secret)|(?<=^|\. )sensitive\./i;
/** Such a field says where a secret is kept. */
const REFERENCE = /secret ?(manager|version)|resource name|reference to/i;

/** In Google's APIs these mostly name a resource or a version. Elsewhere they are what they say. */
const PLAIN_SECRET =
  /(secret(key)?|(?<!page|next|continuation)token|credentials?|authorization(header)?|passwordhash)$/i;

/** Why a text field seems to hold a secret, if it does. */
export function secretHint(name: string, description = '', isGoogle = true): string | undefined {
  const text = description.replace(/^(?:(?:optional|required|immutable|(?:in|out)put only)\.\s+)+/i, '');
  if (REFERENCE.test(`${name} ${text.split(/\.\s/)[0] ?? ''}`)) return undefined;
  const plain = name.replaceAll('_', '');
  if (SECRET_NAME.test(plain) || (!isGoogle && PLAIN_SECRET.test(plain)))
    return 'the name suggests a secret.';
  return SECRET_WORDS.test(text) ? 'the description suggests a secret.' : undefined;
}
