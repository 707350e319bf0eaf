// The Go form of the specs: the runtime's structs, and the writers of their literals.
import { remembered } from '../../compiler/collections.js';
import { flag, optionalText, optionalTexts, record } from '../../compiler/keys/builders.js';
import { part } from '../../compiler/keys/row.js';
import { membersOf, specMembers, type SpecMember, type SpecType } from '../../compiler/keys/spec-types.js';
import { upperFirst } from '../../compiler/model/names.js';
import { commentLines, recordsWith } from '../kit/spec-types.js';
import * as go from './go.js';

/** How Terraform shows a field. The core does not read these. */
const SHOWN = record('', {
  attribute: optionalText('The name in configurations, if not Name.'),
  description: optionalText('What the schema says of it.'),
  deprecation: optionalText('Advice to those who still use it.'),
  isSet: flag('The list is a set.'),
  keyName: optionalText('What each block of a map of objects calls its key.'),
  writeOnly: flag('Two siblings, whose names add Wo and WoVersion, can give the value instead.'),
  changesOnUpdate: flag('An output that is unknown until an update is applied.'),
  serverKeys: part(
    optionalTexts(
      "If not nil, the only keys of a shared map in another provider's state that may not be the user's.",
    ),
    { zeroCounts: true },
  ),
});

const SCALARS = {
  string: 'string',
  choice: 'string',
  integer: 'int',
  number: 'float64',
  boolean: 'bool',
  value: 'any',
};
const DECLARED: Record<string, string> = {
  Kind: 'Kind',
  Hook: 'hook.Func',
  StepHook: 'hook.Step',
  Expression: '*Expression',
};

/** One struct serves for fields and for the items of lists and maps. */
const structName = (name: string) => (name === 'Shape' ? 'Field' : go.memberName(name));

/** `owner` qualifies the core's own types. */
function goType(type: SpecType, owner = ''): string {
  if ('of' in type) return (type.is === 'list' ? '[]' : 'map[string]') + goType(type.of, owner);
  if (type.is === 'declared')
    return (DECLARED[type.name] ?? type.name).replace(/^\*?(?=[A-Z])/, `$&${owner}`);
  if (type.is !== 'record') return SCALARS[type.is];
  return `${structName(type.name) === 'Field' ? '*' : ''}${owner}${structName(type.name)}`;
}

const isPointer = ({ type, isRequired, zeroCounts }: SpecMember): boolean =>
  type.is === 'record'
    ? !isRequired && !goType(type).startsWith('*')
    : zeroCounts === true && type.is in SCALARS && type.is !== 'value';

const kind: go.Writer = (value) => `core.${value === 'json' ? 'JSONText' : upperFirst(value as string)}`;

/** Lists of fields and hooks are given as the names of their variables. */
function writerOf(type: SpecType, owner: string, isItem = false): go.Writer {
  if (goType(type).endsWith('*Field')) return go.verbatim;
  if ('of' in type)
    return (type.is === 'list' ? go.sliceOf : go.mapOf)(
      goType(type.of, owner),
      writerOf(type.of, owner, true),
    );
  if (type.is === 'record') return go.struct(isItem ? '' : goType(type, owner), writersOf(type.name));
  if (type.is === 'declared' && type.name !== 'Expression') return type.name === 'Kind' ? kind : go.verbatim;
  return type.is === 'value' ? go.goValue : go.plain;
}

function memberWriter(member: SpecMember): go.Writer {
  const { type } = member;
  if (!isPointer(member)) return writerOf(type, 'core.');
  if (type.is === 'record') return go.struct(`&${goType(type, 'core.')}`, writersOf(type.name));
  return type.is === 'number' ? go.floatPointer : go.pointer;
}

/** The writers of a record's members. */
export const writersOf: (record: string) => Record<string, go.Writer> = remembered((name: string) =>
  Object.fromEntries(specMembers(name).map((member) => [member.name, memberWriter(member)])),
);

/** A comment above each member means that gofmt aligns nothing. */
function structOf(name: string, description: string, members: SpecMember[]): string {
  return [
    ...commentLines(`${structName(name)}: ${description}`, '// '),
    `type ${structName(name)} struct {`,
    ...members.flatMap((member) => [
      ...commentLines(member.description, '\t// '),
      `\t${go.memberName(member.name)} ${isPointer(member) ? '*' : ''}${goType(member.type)}`,
    ]),
    '}\n',
  ].join('\n');
}

export const specTypes = (): string =>
  recordsWith({ Field: [...specMembers('Shape'), ...membersOf(SHOWN)] })
    .filter(({ name }) => name !== 'Shape' && name !== 'Lookup')
    .map(({ name, description, members }) => structOf(name, description, members))
    .join('\n');
