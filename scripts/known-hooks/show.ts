// Prints what someone needs to write the entries of a resource.
import { gapName } from '../../generator/commands/import/magic-modules/known-hooks/pins.js';
import { findField } from '../../generator/commands/import/magic-modules/known-hooks/patch.js';
import type { FieldDefinition } from '../../generator/compiler/keys/field.js';
import type { ResourceDefinition } from '../../generator/compiler/keys/resource.js';
import type { Finding } from '../../generator/formats/magic-modules/notes.js';
import type { Excerpt } from './sources.js';

const WORDY =
  /^(description|references|incomplete|timeouts|iam_policy|deprecation_message|exclude|min_version)$/;
const FIELD_LISTS = /^(parameters|virtual_fields|properties)$/;
const MARKS = {
  required: '!',
  output: '<',
  immutable: '=',
  default_from_api: '?',
  ignore_read: '-',
  client_side: '~',
};

const outline = (field: FieldDefinition) =>
  `${field.name}${Object.entries(MARKS)
    .map(([key, mark]) => (key in field ? mark : ''))
    .join('')}`;

const brief = (value: object) =>
  JSON.stringify(value, (key, part: unknown) => {
    if (WORDY.test(key)) return undefined;
    return FIELD_LISTS.test(key) ? (part as FieldDefinition[]).map(outline).join(' ') : part;
  }).replace(/"(\w+)":/g, '$1:');

/** Without what every hook repeats: indentation, logging and passing errors on. */
const terse = (text: string) =>
  text
    .replace(/\{\{"(\{\{|\}\})"\}\}/g, '$1')
    .replace(/^\s*log\.Print.*$/gm, '')
    .replace(/if err != nil \{\s*return [^\n]*\s*\}/g, '')
    .replace(
      /\{\{[^}]*(GetPrefix|TitlelizeProperty)[^}]*\}\}|, (d \*schema.ResourceData|d tpgresource\.Terra\w+|config \*\S+Config)/g,
      '',
    )
    .replace(/^\s*(Config|Project|UserAgent|Timeout|Headers):\s.*$/gm, '')
    .replace(/map\[string\]interface\{\}/g, 'M')
    .replace(/interface\{\}/g, 'any')
    .replace(/tpgresource\.|transport_tpg\./g, '')
    .replace(/^\s+/gm, '')
    .replace(/\n\}/g, ' }')
    .trim();

export const LEGEND =
  'Marks: ! required, < output, = immutable, ? default_from_api, - ignore_read, ~ client_side';

/** `shown` has the excerpts that were printed before. */
export function show(
  resource: ResourceDefinition,
  gaps: Finding[],
  sourcesOf: (gap: Finding) => Excerpt[],
  shown: Set<string>,
) {
  const lines = [`\n### ${resource.name} ${brief({ ...resource, name: undefined })}`];
  for (const gap of gaps) {
    const field = gap.field && findField(resource, gap.field)?.field;
    const name = gapName(gap);
    const value = name.includes('~') ? ` = ${terse(gap.source ?? '')}` : '';
    lines.push(
      `>> ${name}${gap.field ? `@${gap.field}` : ''}${value} ${field ? brief({ ...field, name: undefined }) : ''}`,
    );
    // The functions of a file of constants are shown with the hooks that call them.
    for (const { file, name: part, text } of gap.kind === 'constants' ? [] : sourcesOf(gap)) {
      if (!shown.has(`${file} ${part}`)) lines.push(terse(text));
      shown.add(`${file} ${part}`);
    }
  }
  return lines.join('\n');
}
