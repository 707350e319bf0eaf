// Members as TypeScript types and ts-morph structures.
import type { InterfaceDeclarationStructure, OptionalKind, PropertySignatureStructure } from 'ts-morph';
import { LONGEST_LINE } from '../../kit/lines.js';
import type { Member, TypeReference } from '../model/types.js';
import type { Printer } from './printer.js';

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
  return `  ${member.name}?: ${line};`.length <= LONGEST_LINE ? line : asInput(`\n${choices.join('\n| ')}\n`);
}

type Signature = OptionalKind<PropertySignatureStructure>;

/** Writes interfaces whose members reach object types through `inputs` and `outputs`, if those are given. */
export class Interfaces {
  constructor(
    private readonly printer: Printer,
    private readonly inputs = '',
    private readonly outputs = '',
  ) {}

  /** Members that take outputs and promises too. */
  ofInputs(name: string, members: Member[]): InterfaceDeclarationStructure {
    return this.declare(name, members, (member) => ({
      type: inputType(member, this.inputs),
      hasQuestionToken: !member.required,
    }));
  }

  ofPlainInputs(name: string, members: Member[]): InterfaceDeclarationStructure {
    return this.declare(name, members, (member) => ({
      type: typeText(member.type, this.inputs),
      hasQuestionToken: !member.required,
    }));
  }

  ofOutputs(name: string, members: Member[], isReadonly = false): InterfaceDeclarationStructure {
    return this.declare(name, members, (member) => ({
      type: typeText(member.type, this.outputs),
      hasQuestionToken: !member.alwaysSet,
      isReadonly,
    }));
  }

  private declare(
    name: string,
    members: Member[],
    typeOf: (member: Member) => Partial<Signature>,
  ): InterfaceDeclarationStructure {
    const properties = members.map((member) => ({
      name: member.name,
      docs: this.printer.docs(member.description, member.deprecation),
      ...typeOf(member),
    }));
    return { kind: this.printer.kinds.Interface, isExported: true, name, properties };
  }
}
