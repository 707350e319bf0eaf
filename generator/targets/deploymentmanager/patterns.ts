// Formats and globs as regular expressions, which is all that a draft-04 schema can check of a text.
import { escapeRegex, type Format } from '../../core/index.js';

function cronField(bound: string): string {
  const part = `(\\*|(${bound})(-(${bound}))?)(/[1-9]\\d*)?`;
  return `(${part}(,(?=\\S)|(?=\\s|$)))+`;
}

const NAME = '[A-Za-z]{3,9}';
const CRON_BOUNDS = [
  '[0-5]?\\d',
  '[01]?\\d|2[0-3]',
  '0?[1-9]|[12]\\d|3[01]',
  `0?[1-9]|1[0-2]|${NAME}`,
  `0?[0-7]|${NAME}`,
];

/** A time zone's name and JSON text are left for the server to judge. */
export const FORMAT_PATTERNS: Record<Format, { expected: string; pattern: string } | undefined> = {
  base64: { expected: 'base64-encoded', pattern: '^[A-Za-z0-9_+/\\r\\n-]*={0,2}[\\r\\n]*$' },
  cron: {
    expected: 'a schedule of five cron fields',
    pattern: `^\\s*[Ee]very\\s|\\d:\\d\\d|^\\s*${CRON_BOUNDS.map(cronField).join('\\s+')}\\s*$`,
  },
  duration: { expected: 'a duration in seconds, ending in s', pattern: '^-?\\d+(\\.\\d{1,9})?s$' },
  json: undefined,
  region: { expected: 'a region, not a zone or a path', pattern: '^(?!.*\\d-[a-z]$)[a-z][a-z0-9-]*$' },
  time: {
    expected: 'an RFC 3339 time',
    pattern: '^\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?(Z|[+-]\\d\\d:\\d\\d)$',
  },
  time_zone: { expected: 'a time zone from the tz database', pattern: '^[A-Za-z][A-Za-z0-9_+/-]*$' },
};

/** `*` matches anything, and case is ignored. */
export function globPattern(glob: string): string {
  const eitherCase = (letter: string) => `[${letter.toUpperCase()}${letter.toLowerCase()}]`;
  return `^${glob
    .split('*')
    .map((text) => escapeRegex(text).replace(/[a-z]/gi, eitherCase))
    .join('.*')}$`;
}
