import { durationSeconds, timeMilliseconds } from './equivalence.js';
import { parseJson } from './json.js';
import type { Format } from './spec.js';

const CRON_RANGES = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 7],
] as const;
const CRON_NAMES = [
  '',
  '',
  '',
  'jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec',
  'sun|mon|tue|wed|thu|fri|sat',
];

function isCronField(field: string, position: number): boolean {
  const [low, high] = CRON_RANGES[position] ?? [0, 0];
  const names = CRON_NAMES[position];
  const isBound = (text: string) =>
    /^\d+$/.test(text)
      ? Number(text) >= low && Number(text) <= high
      : !!names && new RegExp(`^(${names})[a-z]*$`, 'i').test(text);
  return field.split(',').every((part) => {
    const match = /^(?:\*|(\w+)(?:-(\w+))?)(?:\/[1-9]\d*)?$/.exec(part);
    return match !== null && [match[1], match[2]].every((bound) => bound === undefined || isBound(bound));
  });
}

// Google also takes English schedules ("every 2 hours", "1st monday of month 09:00"), which only it can judge.
function isCron(text: string): boolean {
  if (/^every\s|\d:\d\d/i.test(text.trim())) return true;
  const fields = text.trim().split(/\s+/);
  return fields.length === 5 && fields.every(isCronField);
}

function isTimeZone(name: string): boolean {
  try {
    new Intl.DateTimeFormat('en', { timeZone: name });
    return /^[A-Za-z]/.test(name);
  } catch {
    return false;
  }
}

function isBase64(text: string): boolean {
  const compact = text.replace(/[\r\n]/g, '');
  return /^[\w+/-]*={0,2}$/.test(compact) && compact.replace(/=+$/, '').length % 4 !== 1;
}

export const FORMATS: Record<Format, { accepts: (text: string) => boolean; expected: string }> = {
  base64: { accepts: isBase64, expected: 'base64-encoded' },
  cron: { accepts: isCron, expected: 'a schedule of five cron fields, such as "*/5 * * * *"' },
  duration: {
    accepts: (text) => durationSeconds(text) !== undefined,
    expected: 'a duration in seconds, such as "3.5s"',
  },
  json: { accepts: (text) => parseJson(text) !== undefined, expected: 'valid JSON' },
  region: {
    accepts: (text) => /^[a-z][a-z0-9-]*$/.test(text) && !/\d-[a-z]$/.test(text),
    expected: 'a region such as us-central1, not a zone or a path',
  },
  time: {
    accepts: (text) => timeMilliseconds(text) !== undefined,
    expected: 'an RFC 3339 time, such as 2030-01-31T09:00:00Z',
  },
  time_zone: { accepts: isTimeZone, expected: 'a time zone from the tz database, such as Europe/Paris' },
};
