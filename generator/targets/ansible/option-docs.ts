// The options in a module's DOCUMENTATION. They must agree with the argument spec of the runtime's options.py.
import { childrenOf } from '../../compiler/model/walk.js';
import type { Kind } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import {
  defaultOf,
  isShownAsFixed,
  limitsOf,
  relationsOf,
  sentences,
  type Voice,
} from '../kit/pages/facts.js';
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

export const VOICE: Voice = { code, prose: (text) => paragraphs(text).join(' '), nameOf: optionName };

/** `choices` lists the values of a field that has it. */
const limits = (field: Field, hasChoices: boolean) =>
  limitsOf(
    hasChoices
      ? { ...field, enumValues: undefined, item: field.item && { ...field.item, enumValues: undefined } }
      : field,
    VOICE,
  );

/** Ansible has no suboptions for the values of a map or the items of an inner list, so they are told in words. */
function innerOptions(resource: Resource, field: Field, prefix = ''): string[] {
  return childrenOf(field)
    .filter(isOffered)
    .flatMap((child) => {
      const name = prefix + optionName(child);
      const text = [...described(child), ...notes(resource, child, false)].join(' ');
      return [
        `${code(name)} (${OPTION_TYPES[child.kind]}): ${text}`,
        ...innerOptions(resource, child, `${name}.`),
      ];
    });
}

function notes(resource: Resource, field: Field, hasChoices: boolean): string[] {
  if (field.former)
    return sentences(field.deprecation !== undefined && `Deprecated. ${VOICE.prose(field.deprecation)}`);
  const identifies = resource.identity.includes(field.path);
  const part = resultPart(resource, field.item ?? field);
  const fallback = field.fallback?.toUpperCase();
  const byDefault = !fallback && defaultOf(field, VOICE, resource);
  const fixed = isShownAsFixed({ ...field, output: false }, resource);
  return sentences(
    field.deprecation !== undefined && `Deprecated. ${VOICE.prose(field.deprecation)}`,
    field.required && !identifies && 'Required, unless the resource already has it.',
    field.output && 'The server assigns it. Give it to name a resource that exists.',
    limits(field, hasChoices).join(' '),
    fallback && `Falls back to E(GCP_${fallback}), then to E(GOOGLE_${fallback}).`,
    fallback === 'REGION' &&
      `Without those, it is ${field.allowZone ? '' : 'the region of '}E(GCP_ZONE) or E(GOOGLE_ZONE).`,
    byDefault && `If omitted on creation, it is ${byDefault}.`,
    field.whenEmpty === 'unset' && `${code('0')} asks for the default.`,
    fixed && !identifies && 'It cannot be changed once the resource exists.',
    isWriteOnly(field) &&
      (fixed
        ? 'The server never returns it, so it counts only on creation.'
        : `The server never returns it, so a task that gives it is always changed. See ${code('update_write_only')}.`),
    (field.shared ?? roleOf(field) !== undefined) &&
      'Keys that the task omits are kept. A key with a null value is removed.',
    part && part !== 'hook' && "It also takes the registered result of that resource's task.",
    ...relationsOf(field, VOICE, resource),
  );
}

/** Those that every new resource needs come first. */
export const requiredFirst = (fields: Field[]): Field[] =>
  fields.toSorted((a, b) => Number(b.required ?? false) - Number(a.required ?? false));

export function optionDoc(resource: Resource, field: Field, required = false): OptionDoc {
  const typeOf = (shape: ModelShape) => (resultPart(resource, shape) ? 'raw' : OPTION_TYPES[shape.kind]);
  const inner = (field.kind === 'list' && field.item) || field;
  const children = requiredFirst(inner.fields?.filter(isOffered) ?? []);
  const clearing = inner === field && !field.required ? [''] : [];
  const choices =
    inner.enumValues && typeOf(inner) !== 'raw' ? [...inner.enumValues, ...clearing] : undefined;
  const told = inner.item ? innerOptions(resource, field) : [];
  return {
    description: [
      ...described(field),
      ...notes(resource, field, choices !== undefined),
      ...sentences(told.length > 0 && 'Each value has these options.', ...told),
    ],
    type: typeOf(field),
    elements: inner === field ? undefined : typeOf(inner),
    required: required || undefined,
    choices,
    suboptions:
      children.length > 0
        ? Object.fromEntries(children.map((child) => [optionName(child), optionDoc(resource, child)]))
        : undefined,
  };
}
