import type { YAMLException } from 'js-yaml';
import { error, type Diagnostic, type Location } from '../diagnostics/diagnostic.js';

/** Some patterns take quadratic time in a line's length. */
const LONGEST_SEARCHED = 1000;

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
  failure: YAMLException,
  text: string,
  at: (offset: number) => Location,
): Diagnostic {
  const location = at(Math.min(failure.mark?.position ?? 0, Math.max(0, text.length - 1)));
  if (/too deep|maxDepth/i.test(failure.reason))
    return error('too-large', location, `The file is nested too deeply: ${failure.reason}`);
  const lines = text.split('\n', location.line + 1);
  const line = (lines[location.line - 1] ?? '').slice(0, LONGEST_SEARCHED);
  const legacy = /!ruby\/|^<%/m.exec(text);
  if (legacy) {
    return error(
      'legacy-format',
      at(legacy.index),
      'This is an old Magic Modules file, with Ruby tags or ERB',
      'Convert it with `modsmith import magic-modules DIR`.',
    );
  }
  const fence = /^```/m.exec(text);
  if (fence)
    return error('yaml-syntax', at(fence.index), 'This is a Markdown code fence', 'Remove the ``` lines.');
  const oddSpace = [...text.matchAll(/(?:^[ -]*|\w:)[\u00a0\u2000-\u200b\u3000]/gm)]
    .map((match) => at(match.index + match[0].length - 1))
    .find((place) => Math.abs(place.line - location.line) <= 1);
  if (oddSpace) {
    return error(
      'yaml-syntax',
      oddSpace,
      'This is a non-breaking or wide space, as pasted text often has',
      'Replace it with an ordinary one.',
    );
  }
  const tabbed = [location.line, location.line - 1, location.line + 1].find((number) =>
    /^ *\t\s*[^\s#]/.test(lines[number - 1] ?? ''),
  );
  if (tabbed) {
    const column = indentOf(lines[tabbed - 1] ?? '') + 1;
    return error(
      'tab-indent',
      { ...location, line: tabbed, column },
      'This line is indented with a tab',
      'YAML allows only spaces.',
    );
  }
  const template = /(?<=(?::|^\s*-) +)\{\{|(?<=[[{][^'"]*[^'"{])\{\{/.exec(line);
  if (template) {
    return error(
      'unquoted-template',
      { ...location, column: template.index + 1 },
      'YAML reads an unquoted `{{` as a mapping',
      "Put the value in quotes: '{{name}}'.",
    );
  }
  if (/^(<{7}|={7}|>{7})/m.test(text)) {
    return error(
      'merge-conflict',
      at(text.search(/^(<{7}|={7}|>{7})/m)),
      'The file has an unresolved merge conflict',
    );
  }
  if (/^\s*(- )?\w+: +[^'"|>[{].*:( |$)/.test(line)) {
    return error('yaml-syntax', location, 'An unquoted value cannot hold ": "', 'Put the value in quotes.');
  }
  if (/indent|mapping|implicit key/i.test(failure.reason)) {
    const index = misindentedLine(lines, location.line - 1);
    const place = { ...location, line: index + 1, column: indentOf(lines[index] ?? '') + 1 };
    return error(
      'bad-indent',
      place,
      `Not valid YAML: ${failure.reason}`,
      'Check that this line is indented like its siblings, and that quotes and brackets above it are closed.',
    );
  }
  return error('yaml-syntax', location, `Not valid YAML: ${failure.reason}`);
}
