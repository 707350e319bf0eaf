// Members as TypeScript types and interfaces, already laid out.
import { LONGEST_LINE, WIDTH } from '../../kit/lines.js';
import type { Member, TypeReference } from '../model/types.js';
import { docComment } from './docs.js';

const asInput = (text: string) => `pulumi.Input<${text}>`;

/** `prefix` is how the file reaches the module's object types. */
export function typeText(type: TypeReference, prefix: string, wrap = (text: string) => text): string {
  switch (type.kind) {
    case 'list':
      return `${wrap(typeText(type.item, prefix, wrap))}[]`;
    case 'map':
      return `{ [key: string]: ${wrap(typeText(type.item, prefix, wrap))} }`;
    case 'object':
      return prefix + type.name;
    default:
      if (type.int64 && wrap === asInput) return 'number | string';
      return type.kind === 'integer' || type.kind === 'double' ? 'number' : type.kind;
  }
}

export function inputType(member: Member, prefix: string): string {
  const type = typeText(member.type, prefix, asInput);
  const choices = member.required ? [type] : [type, 'undefined'];
  const line = asInput(choices.join(' | '));
  const fits = `  ${member.name}?: ${line};`.length <= LONGEST_LINE;
  return fits ? line : asInput(`\n    ${choices.join('\n    | ')}\n  `);
}

/** `around` is the rest of the signature's line, and `indent` its start. */
export function parameterList(list: string[], around: string, indent = ''): string {
  const line = list.join(', ');
  if (indent.length + around.length + line.length <= WIDTH) return line;
  return `\n${list.map((parameter) => `${indent}  ${parameter},\n`).join('')}${indent}`;
}

/** The lines of a class's or an interface's members, each under its comment. */
export function memberLines(members: Member[], signatureOf: (member: Member) => string): string {
  let lines = '';
  for (const member of members)
    lines += `${docComment(member.description, member.deprecation, '  ')}  ${signatureOf(member)};\n`;
  return lines;
}

function declare(heading: string, members: Member[], signatureOf: (member: Member) => string): string {
  return `export interface ${heading} {${members.length > 0 ? '\n' : ''}${memberLines(members, signatureOf)}}\n`;
}

const asArgument = ({ name, required }: Member) => (required ? name : `${name}?`);

/** Writes interfaces whose members reach object types through `inputs` and `outputs`, if those are given. */
export class Interfaces {
  constructor(
    private readonly inputs = '',
    private readonly outputs = '',
  ) {}

  /** Members that take outputs and promises too. */
  ofInputs(heading: string, members: Member[]): string {
    return declare(heading, members, (member) => `${asArgument(member)}: ${inputType(member, this.inputs)}`);
  }

  ofPlainInputs(name: string, members: Member[]): string {
    return declare(name, members, (member) => `${asArgument(member)}: ${typeText(member.type, this.inputs)}`);
  }

  ofOutputs(name: string, members: Member[], modifier = ''): string {
    return declare(
      name,
      members,
      (member) =>
        `${modifier}${member.name}${member.alwaysSet ? '' : '?'}: ${typeText(member.type, this.outputs)}`,
    );
  }
}
