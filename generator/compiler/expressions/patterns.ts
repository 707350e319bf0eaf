// Respells an RE2 pattern for JavaScript and Python. Flags and classes are written out, so that no engine's own apply.
import { re2Fault } from '../validate/regex.js';
import { refuse } from './refusal.js';
import type { Pattern } from './terms.js';

type Ranges = [low: number, high: number][];

const LAST = 0x10ffff;
const codeOf = (character: string) => character.codePointAt(0) ?? 0;

/** Each pair of characters is a range. */
const NAMED_CLASSES: Record<string, string> = {
  d: '09',
  s: '\t\n\f\r  ',
  w: '09AZ__az',
  alnum: '09AZaz',
  alpha: 'AZaz',
  ascii: '\0\x7f',
  blank: '\t\t  ',
  cntrl: '\0\x1f\x7f\x7f',
  digit: '09',
  graph: '!~',
  lower: 'az',
  print: ' ~',
  punct: '!/:@[`{~',
  space: '\t\r  ',
  upper: 'AZ',
  word: '09AZ__az',
  xdigit: '09AFaf',
};
const CONTROLS: Record<string, string> = { a: '\x07', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

const CHARACTER = String.raw`\\x\{\w+\}|\\x..|\\[0-7]{1,3}|\\?.`;
const NAMED = String.raw`\[:\^?\w+:\]|\\[dswDSW]`;
const MEMBER = new RegExp(`(${NAMED})|(${CHARACTER})(?:-(${CHARACTER}))?`, 'gsu');
const TOKEN = new RegExp(
  [
    String.raw`\\Q(?<quoted>.*?)(?:\\E|$)`,
    String.raw`\(\?(?<on>[imsU]*)-?(?<off>[imsU]*)(?<flagsEnd>[:)])`,
    String.raw`(?<open>\((?:\?P?<\w+>)?)`,
    String.raw`(?<repeat>[*+?]|\{(?:0|[1-9]\d*)(?:,(?:0|[1-9]\d*)?)?\})\??`,
    String.raw`\[(?<negated>\^?)(?<members>\]?(?:${NAMED}|\\.|[^\]\\])*)\]`,
    CHARACTER,
  ].join('|'),
  'gsu',
);

function codeIn(token: string): number {
  if (!token.startsWith('\\')) return codeOf(token);
  const rest = token.slice(1);
  if (/^[x0-7]/.test(rest)) return parseInt(rest.replace(/[x{}]/g, ''), rest.startsWith('x') ? 16 : 8);
  return codeOf(CONTROLS[rest] ?? rest);
}

function complement(ranges: Ranges): Ranges {
  const gaps: Ranges = [];
  let next = 0;
  for (const [low, high] of ranges.toSorted(([a], [b]) => a - b)) {
    if (low > next) gaps.push([next, low - 1]);
    next = Math.max(next, high + 1);
  }
  return next > LAST ? gaps : [...gaps, [next, LAST]];
}

let casedLetters: string | undefined;

/** Adds the other cases of each letter. JavaScript folds case as RE2 does, and no script beyond U+1FFFF has any. */
function folded(ranges: Ranges): Ranges {
  casedLetters ??= Array.from({ length: 0x20000 }, (_, code) => String.fromCodePoint(code))
    .join('')
    .replace(/\P{Cased}/gu, '');
  const members = ranges.map((range) => range.map((code) => `\\u{${code.toString(16)}}`).join('-')).join('');
  const letters = casedLetters.match(new RegExp(`[${members}]`, 'giu')) ?? [];
  return [...ranges, ...letters.map((letter): Ranges[number] => [codeOf(letter), codeOf(letter)])];
}

function rangesOf(members: string, ignoresCase: boolean): Ranges {
  const cased = (ranges: Ranges) => (ignoresCase ? folded(ranges) : ranges);
  return [...members.matchAll(MEMBER)].flatMap(([, named, low = '', high = low]) => {
    if (!named) return cased([[codeIn(low), codeIn(high)]]);
    const pairs = NAMED_CLASSES[named.replace(/\W/g, '').toLowerCase()]?.match(/../gs) ?? [];
    const ranges = cased(pairs.map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));
    return /[\^A-Z]/.test(named) ? complement(ranges) : ranges;
  });
}

function spell(code: number, isInClass: boolean): string {
  const character = String.fromCodePoint(code);
  if (code < 0x20 || code === 0x7f) return `\\x${code.toString(16).padStart(2, '0')}`;
  if (code >= 0xd800 && code <= 0xdfff) return `\\u${code.toString(16)}`;
  return (isInClass ? /[\\[\]^-]/ : /[\\^$.*+?()[\]{}|]/).test(character) ? `\\${character}` : character;
}

function classOf(ranges: Ranges): string {
  const outside = complement(ranges);
  const inside = complement(outside);
  if (outside.length === 0 || inside.length === 0) return inside.length === 0 ? '[^\\s\\S]' : '[\\s\\S]';
  const [[low, high] = [0, 0]] = inside;
  if (inside.length === 1 && low === high) return spell(low, false);
  const isNegated = inside.at(-1)?.[1] === LAST;
  const members = (isNegated ? outside : inside).map((range) =>
    [...new Set(range)].map((code) => spell(code, true)).join('-'),
  );
  return `[${isNegated ? '^' : ''}${members.join('')}]`;
}

/** What matches no character, or parts the alternatives. `end` is how the language says "at the very end". */
function markOf(token: string, flags: string, end: string): string | undefined {
  const inLines = flags.includes('m');
  const marks: Record<string, string> = {
    '^': inLines ? '(?<![^\\n])' : '^',
    $: inLines ? '(?![^\\n])' : end,
    '\\A': '^',
    '\\z': end,
    '\\b': '\\b',
    // Python's own does not match in empty text.
    '\\B': '(?!\\b)',
    '|': '|',
  };
  return marks[token];
}

function respell(pattern: string, end: string): string {
  let group = { flags: '', parts: [] as string[] };
  const outer: (typeof group)[] = [];
  for (const { 0: token, groups = {} } of pattern.matchAll(TOKEN)) {
    const { quoted, on = '', off = '', flagsEnd, open, repeat, negated, members } = groups;
    const ignoresCase = group.flags.includes('i');
    const literal = (code: number) => classOf(ignoresCase ? folded([[code, code]]) : [[code, code]]);
    if (open ?? flagsEnd) {
      const flags = [...group.flags, ...on].filter((flag) => !off.includes(flag)).join('');
      if (flagsEnd !== ')') outer.push(group);
      group = { flags, parts: flagsEnd === ')' ? group.parts : [] };
    } else if (token === ')') {
      const inner = `(?:${group.parts.join('')})`;
      group = outer.pop() ?? group;
      group.parts.push(inner);
    } else if (repeat) {
      const last = group.parts.pop() ?? '';
      const isAtom = /^([^^$]|\\[^bZ]|\[.*\]|\(\?:.*\))$/su.test(last);
      group.parts.push((isAtom ? last : `(?:${last})`) + repeat);
    } else if (quoted !== undefined) {
      group.parts.push(...[...quoted].map((character) => literal(codeOf(character))));
    } else if (members !== undefined || /^\\[dsw]$/i.test(token)) {
      const ranges = rangesOf(members ?? token, ignoresCase);
      group.parts.push(classOf(negated ? complement(ranges) : ranges));
    } else if (token === '.') {
      group.parts.push(group.flags.includes('s') ? '[\\s\\S]' : '[^\\n]');
    } else {
      group.parts.push(markOf(token, group.flags, end) ?? literal(codeIn(token)));
    }
  }
  return group.parts.join('');
}

export function translatePattern(pattern: string, offset: number): Pattern {
  const reason = re2Fault(pattern);
  if (reason) refuse(offset, 'expression-syntax/pattern', { reason });
  // Each language has its own edition of Unicode's tables.
  if (pattern.match(/\\Q.*?(?:\\E|$)|\\./gs)?.some((escape) => /^\\p/i.test(escape)))
    refuse(offset, 'unsupported-expression', {
      feature: 'A Unicode class (\\p)',
      suggestion: 'List the characters or their ranges.',
    });
  return { go: pattern, typescript: respell(pattern, '$'), python: respell(pattern, '\\Z') };
}
