// The reference part of a resource's page: one line for each attribute, and one section for each nested object.
import { childrenOf, followPath, type Holder } from '../../compiler/model/walk.js';
import type { Constraint, Value } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { attributeName, holdsObjects, isBlock, keyName, sharedMapOf, visible } from './names.js';

/** One line of Markdown, in which only code spans keep their angle brackets. */
export function prose(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/`[^`]*`|</g, (part) => (part === '<' ? '&lt;' : part));
}

function code(value: Value): string {
  const text = (typeof value === 'string' && value !== '' ? value : JSON.stringify(value)).replace(
    /\s+/g,
    ' ',
  );
  return text.includes('`') ? prose(text.replaceAll('`', '\\`')) : `\`${text}\``;
}

const SCALARS = {
  string: 'string',
  json: 'JSON string',
  integer: 'number',
  double: 'number',
  boolean: 'bool',
  object: 'object',
};

function typeOf(shape: ModelShape): string {
  if (shape.kind !== 'list' && shape.kind !== 'map') return SCALARS[shape.kind];
  const collection = shape.isSet || keyName(shape) ? 'set' : shape.kind;
  return `${collection} of ${shape.item ? typeOf(shape.item) : 'string'}`;
}

export interface Entry {
  name: string;
  traits: string;
  text: string;
}

export interface Section {
  title: string;
  notes: string[];
  entries: Entry[];
}

const spell = (resource: Resource, owner: { fields?: Field[] }, path: string) =>
  followPath(owner, path)
    .trail.map((field) => attributeName(resource, field))
    .join('.');

function entryOf(resource: Resource, field: Field): Entry {
  const { enumValues } = field.item ?? field;
  const kind = isBlock(field)
    ? holdsObjects(field)
      ? 'blocks'
      : 'block'
    : typeOf(field.kind === 'object' ? { ...field, kind: 'list', item: field } : field);
  const sentences = [
    field.deprecation && `**Deprecated.** ${prose(field.deprecation)}`,
    prose(field.description),
    enumValues && !field.output && `One of ${enumValues.map(code).join(', ')}.`,
    field.defaultValue !== undefined && `Defaults to ${code(field.defaultValue)}.`,
    field.immutable && !field.output && 'Changing it replaces the resource.',
    childrenOf(field).length > 0 &&
      `See [below](#${spell(resource, resource, field.path).replaceAll('.', '')}).`,
  ];
  return {
    name: attributeName(resource, field),
    traits: [
      field.output ? 'Read-only' : field.required ? 'Required' : 'Optional',
      kind,
      field.sensitive && 'sensitive',
    ]
      .filter(Boolean)
      .join(', '),
    text: sentences.filter(Boolean).join(' '),
  };
}

function noteOf({ kind, fields }: Constraint, name: (path: string) => string): string {
  const [first = '', ...others] = fields.map((path) => `\`${name(path)}\``);
  const all = [first, ...others].join(', ');
  return {
    exactly_one_of: `Set exactly one of ${all}.`,
    at_least_one_of: `Set at least one of ${all}.`,
    conflicts: `Set at most one of ${all}.`,
    required_with: `${first} needs ${others.join(', ')}.`,
  }[kind];
}

export function sectionsOf(resource: Resource): Section[] {
  const shared = [sharedMapOf(resource.fields, 'labels'), sharedMapOf(resource.fields, 'annotations')];
  const computed = (name: string, text: string) => ({ name, traits: 'Read-only, map of string', text });
  const companions = (field: Field): Entry[] => [
    ...(field === shared[0]
      ? [computed('terraform_labels', "These labels and the provider's `default_labels`.")]
      : []),
    ...(shared.includes(field)
      ? [computed(`effective_${field.role}`, `All the ${field.role} on the server, whoever set them.`)]
      : []),
  ];
  const sections = (title: string, owner: Holder, key?: string): Section[] => {
    const fields = visible(owner.fields);
    const entries = [
      ...(key ? [{ name: key, traits: 'Required, string', text: 'The key of this entry.' }] : []),
      ...fields.flatMap((field) => [entryOf(resource, field), ...companions(field)]),
    ];
    const notes = (owner.constraints ?? []).map((constraint) =>
      noteOf(constraint, (path) => spell(resource, owner, path)),
    );
    const nested = fields
      .filter((field) => childrenOf(field).length > 0)
      .flatMap((field) =>
        sections(
          spell(resource, resource, field.path),
          { ...(field.item ?? field), fields: childrenOf(field) },
          keyName(field),
        ),
      );
    return [{ title, notes, entries }, ...nested];
  };
  return sections('', resource);
}
