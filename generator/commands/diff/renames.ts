// A renamed field is named in URLs, constraints and expressions too. Those have not changed for following it.
import { isExpression } from '../../compiler/expressions/index.js';
import { isObject } from '../../core/index.js';
import type { Match } from './matching.js';

const PATH = /[A-Za-z_]\w*(\.[A-Za-z_]\w*)*/g;

/** These hold the API's names or users' values, or are compared one by one. */
const NOT_REFERENCES =
  /^(name|path|rename|fields|item|apiPath|readPath|updateMaskFields|defaultValue|serverDefault|enumValues|concurrencyToken|ready|goneWhen|failedWhen)$/;

export class Renames {
  private readonly paths = new Map<string, string>();
  private readonly names = new Map<string, string>();

  constructor(matches: Match[]) {
    for (const { before, after } of matches) {
      if (before.path !== after.path) this.paths.set(before.path, after.path);
      if (before.name !== after.name) this.names.set(before.name, after.name);
    }
  }

  private follow(path: string): string {
    const [first = '', ...rest] = path.split('.');
    if (this.paths.has(path) || rest.length === 0)
      return this.paths.get(path) ?? this.names.get(path) ?? path;
    if (first === 'self' || first === 'oldSelf') return `${first}.${this.follow(rest.join('.'))}`;
    const last = rest.pop() ?? '';
    return `${this.follow([first, ...rest].join('.'))}.${this.names.get(last) ?? last}`;
  }

  private reword(text: string): string {
    const places = text.includes('{{') ? /(?<=\{\{%?)\w+(?=\}\})/g : PATH;
    return text.replace(places, (path) => this.follow(path));
  }

  private value(before: unknown, after: unknown): unknown {
    if (typeof before === 'string') return this.reword(before) === after ? after : before;
    if (isExpression(before))
      return isExpression(after) && this.reword(before.source) === after.source ? after : before;
    if (Array.isArray(before) && Array.isArray(after))
      return before.map((item, index) => this.value(item, after[index]));
    if (!isObject(before) || !isObject(after)) return before;
    return Object.fromEntries(
      Object.entries(before).map(([key, item]) => [key, this.value(item, after[key])]),
    );
  }

  /** A part of the old model, with today's wording wherever only these renames tell the two apart. */
  align<T extends object>(before: T, after: T): T {
    if (this.paths.size === 0) return before;
    const members = Object.entries(before).map(([key, item]: [string, unknown]) => [
      key,
      NOT_REFERENCES.test(key) ? item : this.value(item, Reflect.get(after, key)),
    ]);
    return Object.fromEntries(members) as T;
  }
}
