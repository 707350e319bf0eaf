// What the pages of every tool say about a field, beyond its description.
import { groupBy, rememberedFor } from '../../../compiler/collections.js';
import type { Field, ModelShape, Resource } from '../../../compiler/model/types.js';
import { oneLine, pathsRead } from '../../../compiler/expressions/index.js';
import { allFields, followPath, innermost, type Holder } from '../../../compiler/model/walk.js';
import { FORMATS } from '../../../core/formats.js';
import { textOf, type Constraint, type Rule, type Validation, type Value } from '../../../core/index.js';

/** How one tool's pages write things. */
export interface Voice {
  code: (text: string) => string;
  /** Escapes what a user wrote. */
  prose: (text: string) => string;
  nameOf: (field: Field) => string;
}

type Sentence = string | false | undefined;
export const sentences = (...all: Sentence[]): string[] => all.filter((one): one is string => Boolean(one));

const shown = (value: Value, { code }: Pick<Voice, 'code'>) => code(textOf(value) || '""');

function range(min: number | undefined, max: number | undefined, unit = ''): string | undefined {
  if (min === undefined) return max === undefined ? undefined : `at most ${max}${unit}`;
  if (max === undefined) return `at least ${min}${unit}`;
  return min === max ? `exactly ${min}${unit}` : `from ${min}${unit} to ${max}${unit}`;
}

function counted(min: number | undefined, max: number | undefined, noun: string): string | undefined {
  const amount = range(min || undefined, max);
  return amount && `${amount} ${noun}${(max ?? min) === 1 ? '' : 's'}`;
}

type Writer = Omit<Voice, 'nameOf'>;

function demandsOf(validation: Validation, shape: ModelShape, { code, prose }: Writer): string[] {
  const { regex, format, min, max, minLength, maxLength, forbiddenKeys } = validation;
  const bounds = range(min, max, shape.kind === 'string' ? 's' : '');
  const length = counted(minLength, maxLength, 'character');
  return sentences(
    format && `be ${prose(FORMATS[format].expected.replace(/"([^"]+)"/, '`$1`'))}`,
    bounds && `be ${bounds}`,
    length && `have ${length}`,
    regex !== undefined && `match ${code(regex)}`,
    forbiddenKeys && `not have the keys ${forbiddenKeys.map(code).join(', ')}`,
  );
}

/** The values that a field takes, at every level of its lists and maps. */
export function limitsOf(shape: ModelShape, voice: Writer, subject = 'Must'): string[] {
  const { enumValues, validations = [], item } = shape;
  const size = counted(shape.minItems, shape.maxItems, 'item');
  const demands = sentences(
    enumValues && `be one of ${enumValues.map((value) => shown(value, voice)).join(', ')}`,
    size && `have ${size}`,
    ...validations.flatMap((validation) => demandsOf(validation, shape, voice)),
  );
  return sentences(
    demands.length > 0 && `${subject} ${demands.join(', and ')}.`,
    ...validations.map(({ hint }) => hint && voice.prose(hint)),
    ...(item ? limitsOf(item, voice, shape.kind === 'map' ? 'Each value must' : 'Each item must') : []),
  );
}

/** A dotted path of field names, as the tool's users write it. */
const spelt = (owner: Holder, path: string, voice: Voice) =>
  voice.code(followPath(owner, path).trail.map(voice.nameOf).join('.'));

/** The field from which a default comes. */
const origin = (resource: Resource, path: string, voice: Voice) =>
  `the value of ${spelt(resource, path, voice)}`;

/** What a field is when it is omitted, unless its description says so already. */
export function defaultOf(field: Field, voice: Voice, resource?: Resource): string | undefined {
  const [value, source] = [
    field.defaultValue ?? field.serverDefault,
    field.defaultFrom ?? field.serverDefaultFrom,
  ];
  const told = /\bdefaults to (.*)/i.exec(field.description)?.[1];
  if (value !== undefined) {
    const isTold = told?.replaceAll('`', '').split(/[.,]?(?: |$)/)[0] === textOf(value);
    return isTold ? undefined : shown(value, voice);
  }
  if (told) return undefined;
  if (source?.path && resource) return origin(resource, source.path.replace('self.', ''), voice);
  if (source) return voice.code(oneLine(source));
  if (field.fallback) return `the configured ${field.fallback}`;
  return field.whenOmitted === 'keep' ? 'what the server chooses' : undefined;
}

interface Placed extends Constraint {
  holder: Holder;
  /** The member that this is filed under. */
  member: string;
}

const constraintsByField = rememberedFor((resource: Resource) => {
  const found = new Map<string, Placed[]>();
  for (const holder of [resource, ...allFields(resource).map(innermost)]) {
    for (const constraint of holder.constraints ?? []) {
      for (const member of constraint.fields) {
        const path = followPath(holder, member).trail.at(-1)?.path ?? '';
        found.set(path, [...(found.get(path) ?? []), { ...constraint, holder, member }]);
      }
    }
  }
  return found;
});

/** What a field needs and excludes among the others. */
export function relationsOf(field: Field, voice: Voice, resource: Resource): string[] {
  const ofConstraints = (constraintsByField(resource).get(field.path) ?? []).map(
    ({ kind, fields, holder, member }) => {
      const list = (paths: string[]) => paths.map((path) => spelt(holder, path, voice)).join(', ');
      const others = fields.filter((path) => path !== member);
      if (kind === 'conflicts') return `Cannot be set together with ${list(others)}.`;
      if (kind === 'required_with')
        return member === fields[0] ? `Needs ${list(others)}.` : `Required with ${list(fields.slice(0, 1))}.`;
      return `${kind === 'exactly_one_of' ? 'Exactly' : 'At least'} one of ${list(fields)} must be set.`;
    },
  );
  return sentences(
    field.listKey && `No two items may have the same ${spelt(field, field.listKey, voice)}.`,
    ...ofConstraints,
  );
}

/** Whether its own entry says that no update can change it. Those of the fields inside it do not repeat that. */
export function isShownAsFixed(field: Field, resource?: Resource): boolean {
  const hasUpdate = !resource || (resource.update ?? field.updateCall ?? field.toggle ?? field.clientSide);
  return !field.output && (field.immutable === true || (!hasUpdate && !field.path.includes('.')));
}

/** What an output may hold. */
export function choicesOf(field: Field, voice: Voice): string[] {
  const { enumValues } = innermost(field);
  return enumValues ? [`One of ${enumValues.map((value) => shown(value, voice)).join(', ')}.`] : [];
}

/** All that holds of an argument in a tool that keeps state. Without its resource, only what it says of itself. */
export function factsOf(field: Field, voice: Voice, resource?: Resource): string[] {
  if (field.output ?? field.former) return choicesOf(field, voice);
  const byDefault = defaultOf(field, voice, resource);
  return sentences(
    ...limitsOf(field, voice),
    byDefault && `Defaults to ${byDefault}.`,
    field.whenEmpty === 'unset' && `${voice.code('0')} counts as not set.`,
    ...(resource ? relationsOf(field, voice, resource) : []),
    field.returned === 'never' && 'The server never returns it, so a change made elsewhere is not noticed.',
    isShownAsFixed(field, resource) && 'Changing it replaces the resource.',
    field.replaceWhen &&
      `A change replaces the resource when ${voice.code(oneLine(field.replaceWhen))}, where ${voice.code('self')} is the new value.`,
  );
}

/** The checks that involve several fields, each by its message and those fields. */
export function rulesOf(resource: Resource, voice: Voice): string[] {
  const textFor = ({ message, warning, optOut }: Rule) =>
    sentences(
      voice.prose(message),
      warning && 'This is only a warning.',
      optOut && `${spelt(resource, optOut, voice)} switches this check off.`,
    ).join(' ');
  return [...groupBy(resource.rules ?? [], textFor)].map(([text, rules]) => {
    const fields = new Set(
      rules
        .flatMap(({ assert }) => pathsRead(assert).filter(Boolean))
        .map((path) => spelt(resource, path, voice)),
    );
    return fields.size > 0 ? `${[...fields].join(', ')}: ${text}` : `The resource: ${text}`;
  });
}

/** What the definition admits that it lacks. */
export const gapsOf = ({ incomplete }: Resource): string[] =>
  incomplete.map(({ kind, field, detail }) =>
    sentences(kind, field && `of ${field}`, detail && `(${detail})`).join(' '),
  );
