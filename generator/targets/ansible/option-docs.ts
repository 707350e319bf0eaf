// The options in a module's DOCUMENTATION. They must agree with the argument spec of the runtime's options.py.
import { childrenOf, followPath, type Holder } from '../../compiler/model/walk.js';
import { textOf, type Kind } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { isWriteOnly } from './extra-options.js';
import { code, described, paragraphs } from './markup.js';
import { isOffered, optionName, roleOf } from './names.js';
import { resultPart } from './references.js';
import type { Yaml } from '../kit/python/yaml.js';

export const OPTION_TYPES: Record<Kind, string> = {
  string: 'str',
  integer: 'int',
  double: 'float',
  boolean: 'bool',
  json: 'json',
  object: 'dict',
  map: 'dict',
  list: 'list',
};

export interface OptionDoc extends Record<string, Yaml | undefined> {
  description: string[];
  type: string;
}

function constraintNotes(field: Field, owner: Holder): string[] {
  const spelt = (paths: string[]) =>
    paths.map((path) => code(followPath(owner, path).trail.map(optionName).join('.'))).join(', ');
  return (owner.constraints ?? []).flatMap(({ kind, fields }) => {
    const others = fields.filter((path) => path !== field.name);
    if (others.length === fields.length || others.length === 0) return [];
    if (kind === 'required_with') return fields[0] === field.name ? [`Needs ${spelt(others)}.`] : [];
    if (kind === 'conflicts') return [`Excludes ${spelt(others)}.`];
    return [
      `The resource needs ${kind === 'exactly_one_of' ? 'exactly' : 'at least'} one of ${spelt(fields)}.`,
    ];
  });
}

/** Ansible has no suboptions for the values of a map or the items of an inner list, so they are told in words. */
function innerOptions(field: Field, prefix = ''): string[] {
  return childrenOf(field)
    .filter(isOffered)
    .flatMap((child) => {
      const name = prefix + optionName(child);
      return [
        `${code(name)} (${OPTION_TYPES[child.kind]}): ${described(child).join(' ')}`,
        ...innerOptions(child, `${name}.`),
      ];
    });
}

function notes(resource: Resource, field: Field, owner: Holder): string[] {
  const identifies = resource.identity.includes(field.path);
  const part = resultPart(resource, field.item ?? field);
  const fallback = field.fallback?.toUpperCase();
  const inner = field.kind === 'list' ? field.item : field;
  const told = inner?.item ? innerOptions(field) : [];
  const hasOwnUpdate = resource.update ?? field.updateCall ?? field.toggle ?? field.clientSide;
  const isFixed = field.immutable === true || (!hasOwnUpdate && !field.path.includes('.'));
  return [
    field.deprecation !== undefined && `Deprecated. ${paragraphs(field.deprecation).join(' ')}`,
    field.required && !identifies && 'Required, unless the resource already has it.',
    field.output && 'The server assigns it. Give it to name a resource that exists.',
    fallback && `Falls back to E(GCP_${fallback}), then to E(GOOGLE_${fallback}).`,
    fallback === 'REGION' &&
      `Without those, it is ${field.allowZone ? '' : 'the region of '}E(GCP_ZONE) or E(GOOGLE_ZONE).`,
    field.defaultValue !== undefined &&
      `If omitted on creation, it is ${code(textOf(field.defaultValue) || '""')}.`,
    isFixed && !identifies && 'It cannot be changed once the resource exists.',
    isWriteOnly(field) &&
      (isFixed
        ? 'The server never returns it, so it counts only on creation.'
        : `The server never returns it, so a task that gives it is always changed. See ${code('update_write_only')}.`),
    (field.shared ?? roleOf(field)) &&
      'Keys that the task omits are kept. A key with a null value is removed.',
    part && part !== 'hook' && "It also takes the registered result of that resource's task.",
    ...constraintNotes(field, owner),
    told.length > 0 && 'Each value has these options.',
    ...told,
  ].filter((note) => typeof note === 'string');
}

export function optionDoc(resource: Resource, field: Field, owner: Holder, required = false): OptionDoc {
  const typeOf = (shape: ModelShape) => (resultPart(resource, shape) ? 'raw' : OPTION_TYPES[shape.kind]);
  const inner = (field.kind === 'list' && field.item) || field;
  const children = inner.fields?.filter(isOffered) ?? [];
  const clearing = inner === field && !field.required ? [''] : [];
  return {
    description: [...described(field), ...notes(resource, field, owner)],
    type: typeOf(field),
    elements: inner === field ? undefined : typeOf(inner),
    required: required || undefined,
    choices: inner.enumValues && typeOf(inner) !== 'raw' ? [...inner.enumValues, ...clearing] : undefined,
    suboptions:
      children.length > 0
        ? Object.fromEntries(children.map((child) => [optionName(child), optionDoc(resource, child, inner)]))
        : undefined,
  };
}
