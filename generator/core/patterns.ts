// A definition's regular expressions mean what they mean in Go.

const SPACES: Record<string, string> = {
  '\\s': String.raw`\t\n\f\r `,
  '\\S': String.raw`\0-\x08\v\x0e-\x1f!-\u{10ffff}`,
};
const ESCAPE = /\\./gs;
const TOKEN = /\\.|\[(?:\\.|[^\]\\])*\]|\{\d+(?:,\d*)?\}|[.{}\]]/gs;

/** The `u` flag allows a backslash only before punctuation that needs one. */
function respellEscape(escape: string): string {
  return SPACES[escape] ?? (/[a-z\d]/i.test(escape) ? escape : `\\u{${escape.charCodeAt(1).toString(16)}}`);
}

function respell(token: string): string {
  if (token === '.') return '[^\\n]';
  if (token.length === 1) return `\\${token}`;
  return token in SPACES ? `[${respellEscape(token)}]` : token.replace(ESCAPE, respellEscape);
}

/** Counts characters and not UTF-16 units, takes `.` for all but a line feed, and `\s` for ASCII spaces. */
export const toRegExp = (pattern: string): RegExp => new RegExp(pattern.replace(TOKEN, respell), 'u');
