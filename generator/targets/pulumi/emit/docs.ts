import { rememberedLately } from '../../../compiler/collections.js';
import { kebabCase } from '../../../compiler/model/names.js';
import { LONGEST_LINE } from '../../kit/lines.js';
import { code, link, plain } from '../../kit/pages/markdown.js';
import { shellWord } from '../../kit/pages/overview.js';
import type { Scene } from '../../kit/pages/scenes.js';
import type { PackageNames } from '../keys.js';
import type { ClassModel, FunctionModel, Sample } from '../model/types.js';
import { importName, memberToken } from '../names.js';
import { EXAMPLE_WIDTH, programOf } from './examples.js';
import { COMMENT_MARGIN, literal, quote } from './literal.js';

const PROSE_WIDTH = 110;
/** The most words that fit, or else the fewest. */
const PROSE_LINE = new RegExp(`(.{1,${PROSE_WIDTH}}|.+?)(?: +(?![-+*/#>@ ]|\\d+[.)] )|$)`, 'gy');

export function sampleCode(
  names: PackageNames,
  module: string,
  model: ClassModel | FunctionModel,
  sample: Sample | Scene,
): string {
  if ('steps' in sample) return programOf(names, sample);
  const sdk = importName(names.isIndependent);
  const start =
    'stateName' in model
      ? `export const example = new ${sdk}.${module}.${model.name}(${quote(sample.label)}, `
      : `export const example = ${sdk}.${module}.${model.name}Output(`;
  return `import * as ${sdk} from ${quote(names.npmName)};\n\n${start}${literal(sample.args, start.length, '', EXAMPLE_WIDTH)});`;
}

export function importCommand(names: PackageNames, module: string, model: ClassModel): string {
  const [sample] = model.samples;
  const label = sample && 'steps' in sample ? kebabCase(sample.example.name) : model.kind;
  const start = `pulumi import ${memberToken(names.name, module, model.name)} ${label}`;
  return `${start} \\\n  ${shellWord(model.sampleId)}`;
}

/** Markdown for a class or a function, with its examples. */
export function documentation(
  names: PackageNames,
  module: string,
  model: ClassModel | FunctionModel,
): string {
  const examples = model.samples.flatMap((sample) => [
    ...('steps' in sample ? [`### ${plain(sample.title)}`, sample.example.description] : []),
    `\`\`\`typescript\n${sampleCode(names, module, model, sample)}\n\`\`\``,
  ]);
  const isClass = 'importForms' in model;
  const listed = (items: string[]) => items.map((item) => `- ${item}`).join('\n');
  const imports = isClass
    ? [
        '## Import',
        `\`\`\`sh\n${importCommand(names, module, model)}\n\`\`\``,
        listed(model.importForms.map(code)),
      ]
    : [];
  const links = listed(isClass ? (model.links ?? []).map(link) : []);
  return [model.description, links, '## Example Usage', ...examples, ...imports].filter(Boolean).join('\n\n');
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

/** Most descriptions are one short line, with nothing to escape. */
const PLAIN_LINE = new RegExp(`^[^\\s*/@][^*\\r\\n\\u2028\\u2029]{0,${PROSE_WIDTH - 1}}(?<!\\s)$`);

/** In an example's strings `\/` still means a slash, so the example stays correct. */
export function commentText(text: string): string {
  if (PLAIN_LINE.test(text)) return text;
  return (
    wrapped(text.replaceAll('*/', '*\\/').replace(/\r\n?|[\u2028\u2029]/g, '\n'))
      .replace(/^(\*?)\//gm, '$1\\/')
      // The compiler would obey a directive that starts a line.
      .replace(/^([\s*]*)@(?=ts-)/gm, '$1\\@')
      .replace(/[ \t]+$/gm, '')
      .trim()
  );
}

function comment(written: string, indent: string): string {
  const text = commentText(written);
  if (!text.includes('\n')) return text && `${indent}/** ${text} */\n`;
  const lines = text.split('\n').map((line) => `${indent} *${line && ' '}${line}\n`);
  return `${indent}/**\n${lines.join('')}${indent} */\n`;
}

// A member's description stands in as many as six declarations.
const memberComment = rememberedLately((text: string) => comment(text, '  '));

/** Whole lines, or nothing for no text. */
export function docComment(description: string, deprecation?: string, indent: '' | '  ' = ''): string {
  const text = deprecation ? `${description}\n\n@deprecated ${deprecation}` : description;
  return indent ? memberComment(text) : comment(text, '');
}
