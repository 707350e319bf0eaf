// The three runtimes' spec types. Each file keeps what is written by hand above a marker.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import {
  SPEC_RECORDS,
  type SpecMember,
  type SpecRecord,
  type SpecType,
} from '../generator/compiler/keys/spec-types.js';
import { PACKAGE_ROOT } from '../generator/installation.js';
import { specTypes as python } from '../generator/targets/ansible/spec-types.js';
import { commentLines } from '../generator/targets/kit/spec-types.js';
import { specTypes as go } from '../generator/targets/terraform/spec-types.js';

const MARKER = 'The rest of this file is written by `npm run docs` from generator/compiler/keys.';

/** The generator's model has the short names. */
const SUFFIXED = ['Field', 'Resource', 'Lookup', 'Operation', 'Ready', 'Iam'];
const nameOf = (name: string) => (SUFFIXED.includes(name) ? `${name}Spec` : name);
const unionOf = (values: string[]) => values.map((value) => `'${value}'`).join(' | ');

function typeOf(type: SpecType): string {
  if ('of' in type)
    return type.is === 'list' ? `(${typeOf(type.of)})[]` : `Record<string, ${typeOf(type.of)}>`;
  if (type.is === 'choice') return type.name ?? unionOf(type.values);
  if ('name' in type) return nameOf(type.name);
  return type.is === 'value' ? 'Value' : type.is === 'integer' ? 'number' : type.is;
}

const comment = (description: string) => `/** ${commentLines(description, '').join('\n * ')} */`;

const aliasOf = ({ type }: SpecMember) =>
  type.is === 'choice' && type.name ? `export type ${type.name} = ${unionOf(type.values)};` : [];

const interfaceOf = ({ name, description, members }: SpecRecord) =>
  [
    comment(description),
    `export interface ${nameOf(name)}${name === 'Field' ? ' extends Shape' : ''} {`,
    ...members.flatMap((member) => [
      comment(member.description),
      `${member.name}${member.isRequired ? '' : '?'}: ${typeOf(member.type)};`,
    ]),
    '}',
  ].join('\n');

async function typeScript(filepath: string): Promise<string> {
  const records = [...SPEC_RECORDS.values()];
  const aliases = new Set(records.flatMap(({ members }) => members.flatMap(aliasOf)));
  const text = [...aliases, ...records.map(interfaceOf)].join('\n\n');
  return format(text, { ...(await resolveConfig(filepath)), filepath });
}

/** By path from the checkout. */
export async function specFiles(): Promise<Record<string, string>> {
  const core = 'generator/core/spec.ts';
  const written = {
    [core]: await typeScript(join(PACKAGE_ROOT, core)),
    'templates/terraform/runtime/internal/core/spec.go': go(),
    'templates/ansible/runtime/core/spec.py': python(),
  };
  return Object.fromEntries(
    Object.entries(written).map(([file, text]) => {
      const [head = ''] = readFileSync(join(PACKAGE_ROOT, file), 'utf8').split(MARKER);
      return [file, `${head}${MARKER}\n\n${text}`];
    }),
  );
}
