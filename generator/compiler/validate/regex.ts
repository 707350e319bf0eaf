import { error, warning, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';

/** Syntax that Go, JavaScript and Python do not all read alike, tested outside escapes. */
const UNPORTABLE: [RegExp, string][] = [
  [/\(\?<?[=!]/, 'lookaround'],
  [/\(\?(?!:)/, 'named groups or inline flags'],
  [/\\[1-9k]/, 'backreferences'],
  [/\\[pPAzZQEuchHGRC]|\\x\{/, 'that escape'],
  [/\[:\w+:\]/, 'POSIX classes'],
  [/\[\^?\]/, 'an empty class, or a class that starts with ]'],
  [/\{,\d+\}/, 'a repeat without a minimum'],
  [/\{(\d+,)?(100[1-9]|10[1-9]\d|1[1-9]\d\d|[2-9]\d{3}|\d{5,}),?\}/, 'repeats above 1000'],
];

/** These mean something to JavaScript, so they are only warned of. */
const DOUBTFUL: [RegExp, string][] = [
  [/\\(?![abBdDfnrsStvwW]|x[0-9A-Fa-f]{2})[A-Za-z]/, 'that escape'],
  [/\[[^\]]*\\[bB]/, 'a word boundary in a class'],
  [/\[[^\]]*([^[\]^]-\\[dDsSwW]|\\[dDsSwW]-[^\]])/, 'a range that starts or ends at a class such as \\w'],
];
const MOST_REPEATS = 1000;

const featureIn = (unescaped: string, table: [RegExp, string][]) =>
  table.find(([syntax]) => syntax.test(unescaped))?.[1];

/** Go multiplies the counts of repeats that are inside each other. */
function mostRepeats(unescaped: string): number {
  const largest = [1];
  const tokens = unescaped.replace(/\[[^\]]*\]/g, '_').matchAll(/\(|(\))?\{(\d+),?(\d*)\}|(\))/g);
  for (const [token, closesAndRepeats, least = '1', most, closes] of tokens) {
    if (token === '(') {
      largest.push(1);
      continue;
    }
    const inner = (closesAndRepeats ?? closes) ? (largest.pop() ?? 1) : 1;
    largest.push(Math.max(largest.pop() ?? 1, inner * Number(most || least)));
  }
  return Math.max(...largest);
}

function syntaxFault(pattern: string): string | undefined {
  try {
    new RegExp(pattern);
    return undefined;
  } catch (cause) {
    return (cause as Error).message.replace(/^.*: /s, '').toLowerCase();
  }
}

const unsupported = (feature: string) => `Go, JavaScript and Python do not all support ${feature}`;

export function checkRegex(pattern: string | undefined, location: Location): Diagnostic[] {
  if (pattern === undefined) return [];
  const unescaped = pattern.replace(/\\[^A-Za-z0-9]/g, '_');
  const feature = featureIn(unescaped, UNPORTABLE);
  const fault = feature ? unsupported(feature) : syntaxFault(pattern);
  if (fault) return [error('invalid-regex', location, `This regular expression cannot be used: ${fault}`)];
  const doubt =
    featureIn(unescaped, DOUBTFUL) ??
    (mostRepeats(unescaped) > MOST_REPEATS && `repeats that multiply to more than ${MOST_REPEATS}`);
  const message = doubt && `This regular expression will fail in some targets: ${unsupported(doubt)}`;
  return message ? [warning('unportable-regex', location, message)] : [];
}
