// The Python form of the specs: the runtime's dataclasses.
import { optionalChoice, optionalText, record } from '../../compiler/keys/builders.js';
import {
  membersOf,
  type SpecMember,
  type SpecRecord,
  type SpecType,
} from '../../compiler/keys/spec-types.js';
import { snakeCase } from '../../compiler/model/names.js';
import { WIDTH } from '../kit/lines.js';
import { commentLines, recordsWith } from '../kit/spec-types.js';

const deprecation = optionalText('Advice to those who still use it.');
const takesResult = optionalChoice(
  ['path', 'id', 'hook'],
  'Beside text, the option takes a registered result, and uses its path or its id, or leaves it to a hook.',
);
const OWN = {
  Shape: membersOf(record('', { takesResult })),
  Field: membersOf(
    record('', { option: optionalText('What tasks call the field, if not by its name.'), deprecation }),
  ),
  Resource: membersOf(record('', { deprecation })),
};

/** Names that Python keeps for itself, or that would hide a built-in. */
const RENAMED: Record<string, string> = { async: 'is_async', list: 'listing', assert: 'assertion' };

export const keywordOf = (member: string): string => RENAMED[member] ?? snakeCase(member);

const SCALARS = { string: 'str', integer: 'int', number: 'float', boolean: 'bool', value: 'Value' };
const ZEROS: Partial<Record<SpecType['is'], string>> = {
  string: '""',
  integer: '0',
  boolean: 'False',
  list: '()',
};

const literalOf = (values: string[]) => `Literal[${values.map((value) => `"${value}"`).join(', ')}]`;

function pythonType(type: SpecType): string {
  if ('of' in type) return `${type.is === 'list' ? 'Sequence[' : 'Mapping[str, '}${pythonType(type.of)}]`;
  if (type.is === 'choice') return type.name ?? literalOf(type.values);
  return 'name' in type ? type.name : SCALARS[type.is];
}

function annotation({ type, zeroCounts }: SpecMember, hasDefault: boolean): string {
  if (!hasDefault) return pythonType(type);
  const zero = zeroCounts ? undefined : ZEROS[type.is];
  return `${pythonType(type)}${zero || type.is === 'value' ? '' : ' | None'} = ${zero ?? 'None'}`;
}

function dataclassOf({ name, description, members }: SpecRecord): string {
  // What follows a member with a default needs one too, and so does all that a subclass adds.
  const hasDefault = (member: SpecMember) => !member.isRequired || name === 'Field';
  return [
    '@dataclass(frozen=True)',
    `class ${name}${name === 'Field' ? '(Shape)' : ''}:`,
    `    """${description}"""\n`,
    ...members
      .toSorted((a, b) => Number(hasDefault(a)) - Number(hasDefault(b)))
      .flatMap((member) => [
        ...commentLines(member.description, '    # '),
        `    ${keywordOf(member.name)}: ${annotation(member, hasDefault(member))}`,
      ]),
  ].join('\n');
}

function aliasOf({ type }: SpecMember): string[] {
  if (type.is !== 'choice' || !type.name) return [];
  const line = `${type.name} = ${literalOf(type.values)}`;
  const tall = `${type.name} = Literal[\n${type.values.map((value) => `    "${value}",\n`).join('')}]`;
  return [line.length > WIDTH ? tall : line];
}

export function specTypes(): string {
  const records = recordsWith(OWN);
  const aliases = new Set(records.flatMap(({ members }) => members.flatMap(aliasOf)));
  return `${[[...aliases].join('\n'), ...records.map(dataclassOf)].join('\n\n\n')}\n`;
}
