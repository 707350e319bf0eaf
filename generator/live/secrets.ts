// Finds the secrets in values and replies, and keeps them out of what is printed or recorded.
import type { Resource } from '../compiler/model/types.js';
import { allFields } from '../compiler/model/walk.js';
import { escapeRegex, escapeText, isObject, jsonText, parseJson, type Maybe } from '../core/index.js';

const SECRET_KEY =
  /(token|secret|passw(or)?d|passphrase|(private|api|access|secret)_?key|credentials?|authorization(_?header)?)$/i;
/** A shorter one is cut out only where it is a whole value. */
const DISTINCTIVE_LENGTH = 8;

export const STAND_IN = /redacted-\d+-/g;

const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

export class Secrets {
  private readonly keys: Set<string>;
  private readonly standIns = new Map<string, string>();

  constructor(resources: Resource[]) {
    const fields = resources.flatMap((resource) => allFields(resource)).filter(({ sensitive }) => sensitive);
    const paths = fields.flatMap(({ name, apiPath, readPath }) => [name, apiPath, readPath]);
    this.keys = new Set(paths.flatMap((path) => path?.split('.').slice(-1) ?? []));
  }

  isSecret(key: string): boolean {
    return this.keys.has(key) || SECRET_KEY.test(key);
  }

  /** Takes note of the texts in sensitive fields, under keys that look like a secret's, and that encode a known one. */
  learn(value: Maybe, isSecret = false): void {
    if (
      typeof value === 'string' &&
      value !== '' &&
      !this.standIns.has(value) &&
      (isSecret || this.isEncoded(value))
    )
      this.standIns.set(value, `redacted-${this.standIns.size + 1}-`);
    else if (Array.isArray(value)) for (const item of value) this.learn(item, isSecret);
    // By key, so that a replay numbers the secrets alike in whatever order they are written.
    else if (isObject(value))
      for (const [key, item] of Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        this.learn(item, isSecret || this.keys.has(key) || (!isObject(item) && SECRET_KEY.test(key)));
  }

  knows(standIn: string): boolean {
    return [...this.standIns.values()].includes(standIn);
  }

  /** Takes note of a secret under the stand-in that a recording gave it. */
  adopt(secret: string, standIn: string): void {
    if (!this.standIns.has(secret)) this.standIns.set(secret, standIn);
  }

  /** JSON is written afresh first, since a server may escape characters in ways of its own. */
  hide(text: string): string {
    const value = parseJson(text);
    const longestFirst = [...this.standIns].sort(([a], [b]) => b.length - a.length);
    return longestFirst.reduce(
      (rest, [secret, standIn]) => {
        const forms = [secret, inJson(secret), escapeText(secret)].map(escapeRegex).join('|');
        const isShort = secret.length < DISTINCTIVE_LENGTH;
        const pattern = isShort ? `(?<=["=])(${forms})(?="(?!:)|&|$)` : `(${forms})(?!":)`;
        return rest.replace(new RegExp(pattern, 'g'), standIn);
      },
      value === undefined ? text : jsonText(value),
    );
  }

  /** Puts back into JSON the secrets that have been learnt here. */
  restore(text: string): string {
    return [...this.standIns].reduce(
      (rest, [secret, standIn]) => rest.replaceAll(standIn, () => inJson(secret)),
      text,
    );
  }

  private isEncoded(text: string): boolean {
    const decoded = /^[\w+/-]+=*$/.test(text) ? Buffer.from(text, 'base64').toString() : '';
    return [...this.standIns.keys()].some((secret) =>
      secret.length < DISTINCTIVE_LENGTH ? decoded === secret : decoded.includes(secret),
    );
  }
}
