import { LONGEST_LINE } from '../../kit/lines.js';
import type { PackageNames } from '../keys.js';
import type { ClassModel, FunctionModel, Sample } from '../model/types.js';
import { COMMENT_MARGIN, literal, quote } from './literal.js';

const EXAMPLE_WIDTH = 100;
const PROSE_WIDTH = 110;
/** The most words that fit, or else the fewest. */
const PROSE_LINE = new RegExp(`(.{1,${PROSE_WIDTH}}|.+?)(?: +(?![-+*/#>@ ]|\\d+[.)] )|$)`, 'gy');

export function sampleCode(
  names: PackageNames,
  module: string,
  model: ClassModel | FunctionModel,
  sample: Sample,
): string {
  const start =
    'stateName' in model
      ? `export const example = new gcp.${module}.${model.name}(${quote(sample.label)}, `
      : `export const example = gcp.${module}.${model.name}Output(`;
  return `import * as gcp from ${quote(names.npmName)};\n\n${start}${literal(sample.args, start.length, '', EXAMPLE_WIDTH)});`;
}

/** Markdown for a class or a function, with its examples. */
export function documentation(
  names: PackageNames,
  module: string,
  model: ClassModel | FunctionModel,
): string {
  const examples = model.samples.flatMap((sample) => [
    sample.description,
    `\`\`\`typescript\n${sampleCode(names, module, model, sample)}\n\`\`\``,
  ]);
  const imports =
    'importForms' in model ? ['## Import', model.importForms.map((form) => `- \`${form}\``).join('\n')] : [];
  return [model.description, '## Example Usage', ...examples, ...imports].filter(Boolean).join('\n\n');
}

/** Breaks prose at spaces, but not before a word that Markdown or JSDoc would read as markup. Code stays as it is. */
function wrapped(text: string): string {
  let isCode = false;
  return text.replace(/^.+$/gm, (line) => {
    if (line.startsWith('```')) isCode = !isCode;
    const isKept = line.length <= (isCode ? LONGEST_LINE - COMMENT_MARGIN : PROSE_WIDTH);
    return isKept ? line : line.replace(PROSE_LINE, '$1\n').trimEnd();
  });
}

/** In an example's strings `\/` still means a slash, so the example stays correct. */
export function commentText(text: string, deprecation?: string): string {
  const whole = deprecation ? `${text}\n\n@deprecated ${deprecation}` : text;
  return wrapped(whole.replaceAll('*/', '*\\/').replace(/\r\n?|[\u2028\u2029]/g, '\n'))
    .replace(/^(\*?)\//gm, '$1\\/')
    .replace(/[ \t]+$/gm, '')
    .trim();
}
