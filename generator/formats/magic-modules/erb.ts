// Takes ERB out of an old file without running any of it. Only a few fixed forms are understood.
import { diagnostic, type Diagnostic, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { GROWTH_LIMIT, MOST_GROWTH } from './growth.js';

export interface Line {
  text: string;
  /** Where it was written. `shift` is the indent that an include added. */
  origin: { file: string; line: number; shift: number };
}

export interface Expansion {
  lines: Line[];
  /** Includes that could not be put in place, each with the line of `lines` at which it would start. */
  holes: { path: string; line: number }[];
}

const INCLUDE =
  /indent\(compile(?:_file)?\([^'"]*(?:['"]\w*['"][^'"]*)*['"]([^'"]*\/[^'"]*)['"]\), ?(\d{1,2})\)/;
const ASSIGNMENT = /^\w+ = \S+$/;
const LONGEST_TAG = 2000;
const MOST_REFUSALS = 20;
// Sample names were built from this one variable, and samples are not imported.
const VERSION_NAME = /<%= ?version_name ?-?%>/g;

const linesOf = (file: string, text: string, shift = 0): Line[] =>
  text.split('\n').map((line, index) => ({
    text: line && ' '.repeat(shift) + line,
    origin: { file, line: index + 1, shift },
  }));

/** The code of the tag that fills the lines from `start`, and the index of its last line. */
function tagAt(lines: Line[], start: number): { code: string; end: number } | undefined {
  let code = '';
  for (let end = start; end < lines.length && code.length < LONGEST_TAG; end++) {
    const text = lines[end]?.text.trim() ?? '';
    if (!text.startsWith('#')) code += ` ${text}`;
    const close = code.indexOf('%>');
    if (close < 0) continue;
    const fillsLines = code.startsWith(' <%') && close === code.length - 2 && close < LONGEST_TAG;
    return fillsLines ? { code: code.slice(3, close).replace(/-$/, '').trim(), end } : undefined;
  }
  return undefined;
}

const tagLocation = ({ text, origin: { file, line } }: Line): Location => ({
  file,
  line,
  column: text.indexOf('<%') + 1,
});

/** `readFile` gives a file of the same product, if it exists. */
export function expandErb(
  file: string,
  text: string,
  readFile: (name: string) => string | undefined,
  diagnostics: Diagnostic[],
): Expansion {
  const written = linesOf(file, text.replace(VERSION_NAME, 'version'));
  const expansion: Expansion = { lines: [], holes: [] };
  let added = 0;
  const include = (path: string, shift: number) => {
    const name = /^products\/[^/]+\/(.+\.yaml)$/.exec(path)?.[1];
    const included = name === undefined ? undefined : readFile(name);
    added += (included?.length ?? 0) + shift * (included?.split('\n').length ?? 0);
    if (added > MOST_GROWTH) return;
    if (name === undefined || included === undefined || included.includes('<%')) {
      // Those under provider/ list the files that Magic Modules copies into its own output.
      if (!path.startsWith('provider/')) expansion.holes.push({ path, line: expansion.lines.length + 1 });
      return;
    }
    for (const line of linesOf(name, included, shift)) expansion.lines.push(line);
  };
  for (let index = 0; index < written.length && diagnostics.length < MOST_REFUSALS; index++) {
    const line = written[index] as Line;
    if (!line.text.includes('<%') || line.text.trimStart().startsWith('#')) {
      expansion.lines.push(line);
      continue;
    }
    const { code = '', end = index } = tagAt(written, index) ?? {};
    const [, path, shift] = (code.startsWith('=') && INCLUDE.exec(code)) || [];
    if (path !== undefined) include(path, Number(shift));
    else if (!code.startsWith('#') && !ASSIGNMENT.test(code))
      diagnostics.push(diagnostic('erb', tagLocation(line)));
    if (added > MOST_GROWTH) {
      diagnostics.push(
        diagnostic('too-large/growth', tagLocation(line), { what: 'Includes', limit: GROWTH_LIMIT }),
      );
      break;
    }
    index = end;
  }
  return expansion;
}
