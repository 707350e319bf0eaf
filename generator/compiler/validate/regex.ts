// A pattern runs in Go, JavaScript and Python. RE2JS compiles what Go does, and `toRegExp` what our JavaScript does.
import { createRequire } from 'node:module';
import type * as Re2 from 're2js';
import { messageOf } from '../../core/failures.js';
import { toRegExp } from '../../core/index.js';
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';

/** What both compile, but Python cannot or one of the three reads otherwise. */
const READ_DIFFERENTLY: [place: 'outside' | 'inside', syntax: RegExp, name: string][] = [
  ['outside', /\\[1-9]/, 'backreferences'],
  ['outside', /\(\?(?!:)/, 'named groups or inline flags'],
  ['outside', /\{,\d*\}|\{(\d+,)?0\d+[,\d]*\}/, 'a repeat with no minimum, or with a leading zero'],
  ['inside', /^\[\^?\]/, 'a class that starts with ]'],
  ['inside', /.\[:\^?\w+:\]/s, 'POSIX classes'],
  ['inside', /\\[dDsSwW]-[^\]]/, 'a range that starts at a class such as \\w'],
];

export function re2Fault(pattern: string): string | undefined {
  // It takes longer to load than most definitions do, and many have no pattern.
  const { RE2JS } = createRequire(import.meta.url)('re2js') as typeof Re2;
  try {
    RE2JS.compile(pattern);
  } catch (cause) {
    return messageOf(cause).replace('error parsing regexp: ', '');
  }
  return undefined;
}

function compileFault(pattern: string): string | undefined {
  const fault = re2Fault(pattern);
  if (fault) return `Go refuses it (${fault})`;
  try {
    toRegExp(pattern);
  } catch (cause) {
    return `JavaScript refuses it (${messageOf(cause).replace(/^.*: /s, '').toLowerCase()})`;
  }
  return undefined;
}

function difference(pattern: string): string | undefined {
  // Escaped punctuation means itself in all three.
  const plain = pattern.replace(/\\[^A-Za-z\d]/g, '_');
  const classes = /\[\^?\]?[^\]]*\]/g;
  const parts = {
    outside: [plain.replace(classes, '_')],
    inside: plain.match(classes) ?? [],
  };
  const name = READ_DIFFERENTLY.find(([place, syntax]) =>
    parts[place].some((part) => syntax.test(part)),
  )?.[2];
  return name && `Go, JavaScript and Python differ on ${name}`;
}

export function checkRegex(pattern: string | undefined, location: Location): Diagnostic[] {
  const reason = pattern && (compileFault(pattern) ?? difference(pattern));
  return reason ? [diagnostic('invalid-regex', location, { reason })] : [];
}
