import type { YAMLException } from 'js-yaml';
import { diagnostic, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';

/** Some patterns take quadratic time in a line's length. */
const LONGEST_SEARCHED = 1000;

/** A value that goes on after its closing quote or bracket, or starts with a negation, as an expression may. */
const CUT_SHORT = /(?<=\w: +)(!(\w*[(.]|!)|("[^"]*"|'[^']*'|\[.*\]|\{.*\})([.[]| *[-+*/%=!<>?&|]| +in ))/;

const indentOf = (line: string) => /^ */.exec(line)?.[0].length ?? 0;
const isContent = (line: string) => /^\s*[^\s#]/.test(line);

/** The column at which the keys of a line's mapping start, after any list dashes. */
const keyColumnOf = (line: string) => /^ *(- +)*/.exec(line)?.[0].length ?? 0;

// The parser often notices a wrong indent a line late, when the next line does not fit it.
function misindentedLine(lines: string[], noticed: number): number {
  const previous = (index: number) =>
    lines.findLastIndex((line, position) => position < index && isContent(line));
  const [above, opener] = [previous(noticed), previous(previous(noticed))];
  const [noticedLine = '', aboveLine = '', openerLine = ''] = [lines[noticed], lines[above], lines[opener]];
  const aboveIsOneOff = Math.abs(indentOf(aboveLine) - indentOf(noticedLine)) === 1;
  const noticedFitsOpener = (indentOf(noticedLine) - keyColumnOf(openerLine)) % 2 === 0;
  return aboveIsOneOff && noticedFitsOpener ? above : noticed;
}

/** Restates the parser's complaint in terms of its usual cause. */
export function explainSyntaxError(
  { reason, mark }: YAMLException,
  text: string,
  at: (offset: number) => Location,
): Diagnostic {
  const location = at(Math.min(mark?.position ?? 0, Math.max(0, text.length - 1)));
  if (/too deep|maxDepth/i.test(reason)) return diagnostic('too-large/nesting', location, { reason });
  const lines = text.split('\n', location.line + 1);
  const line = (lines[location.line - 1] ?? '').slice(0, LONGEST_SEARCHED);
  const legacy = /!ruby\/|^<%/m.exec(text);
  if (legacy) return diagnostic('legacy-format', at(legacy.index));
  const fence = /^```/m.exec(text);
  if (fence) return diagnostic('yaml-syntax/fence', at(fence.index));
  const oddSpace = [...text.matchAll(/(?:^[ -]*|\w:)[\u00a0\u2000-\u200b\u3000]/gm)]
    .map((match) => at(match.index + match[0].length - 1))
    .find((place) => Math.abs(place.line - location.line) <= 1);
  if (oddSpace) return diagnostic('yaml-syntax/space', oddSpace);
  const tabbed = [location.line, location.line - 1, location.line + 1].find((number) =>
    /^ *\t\s*[^\s#]/.test(lines[number - 1] ?? ''),
  );
  if (tabbed) {
    const column = indentOf(lines[tabbed - 1] ?? '') + 1;
    return diagnostic('tab-indent', { ...location, line: tabbed, column });
  }
  const template = /(?<=(?::|^\s*-) +)\{\{|(?<=[[{][^'"]*[^'"{])\{\{/.exec(line);
  if (template) return diagnostic('unquoted-template', { ...location, column: template.index + 1 });
  const conflict = text.search(/^(<{7}|={7}|>{7})/m);
  if (conflict >= 0) return diagnostic('merge-conflict', at(conflict));
  const cutShort = CUT_SHORT.exec(line);
  if (cutShort)
    return diagnostic(
      'yaml-syntax/start',
      { ...location, column: cutShort.index + 1 },
      { sign: cutShort[0].charAt(0) },
    );
  if (/^\s*(- )?\w+: +[^'"|>[{].*:( |$)/.test(line)) return diagnostic('yaml-syntax/colon', location);
  if (/indent|mapping|implicit key/i.test(reason)) {
    const index = misindentedLine(lines, location.line - 1);
    const place = { ...location, line: index + 1, column: indentOf(lines[index] ?? '') + 1 };
    return diagnostic('bad-indent', place, { reason });
  }
  return diagnostic('yaml-syntax', location, { reason });
}
