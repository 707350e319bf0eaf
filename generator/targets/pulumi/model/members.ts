// From named fields to typed members, and the object types that they need.
import { rememberedFor } from '../../../compiler/collections.js';
import { upperFirst } from '../../../compiler/model/names.js';
import type { Field, ModelShape } from '../../../compiler/model/types.js';
import { innermost } from '../../../compiler/model/walk.js';
import { choicesOf, factsOf, sentences, type Voice } from '../../kit/pages/facts.js';
import { code, prose } from '../../kit/pages/markdown.js';
import { Namespace, singular } from '../names.js';
import { isAlwaysSet, isSensitive, presentation, type View } from '../runtime.js';
import { isDeclaredAlwaysSet, isShownAsList } from './properties.js';
import type { Member, ObjectType, Property, TypeReference } from './types.js';

/** It knows the names of a class's properties, at every depth. */
export const voiceOf = rememberedFor((properties: Property[]): Voice => {
  const named = (level: Property[]): [string, string][] =>
    level.flatMap(({ field, name, children = [] }) => [[field.path, name], ...named(children)]);
  const names = new Map(named(properties));
  return { code, prose, nameOf: (field) => names.get(field.path) ?? field.name };
});

/** Editors show a comment's Markdown as it was written. */
const IN_COMMENTS: Voice = { code, prose: (text) => text, nameOf: (field) => field.name };

function noteOf(field: Field, view: View): string | undefined {
  const isInput = view === 'resource' && !field.output;
  if (field.kind === 'json') return 'JSON text.';
  return isInput && innermost(field).int64 ? 'Write a value beyond 2^53 as text.' : undefined;
}

function describe(field: Field, view: View): string {
  const facts = view === 'resource' ? factsOf(field, IN_COMMENTS) : choicesOf(field, IN_COMMENTS);
  return sentences(field.description, ...facts, noteOf(field, view)).join(' ');
}

function referenceTo(shape: ModelShape, objectName: string): TypeReference {
  if (shape.kind === 'list' || shape.kind === 'map')
    return { kind: shape.kind, item: shape.item ? referenceTo(shape.item, objectName) : { kind: 'string' } };
  if (shape.kind === 'object') return { kind: 'object', name: objectName };
  return { kind: shape.kind === 'json' ? 'string' : shape.kind, int64: shape.int64 };
}

/** The object types of one module. A name that is taken gets a number. */
export class TypeTable {
  private readonly types: ObjectType[] = [];
  private readonly names = new Namespace(['pulumi']);

  /** Those that were declared since the last call. */
  takeNew(): ObjectType[] {
    return this.types.splice(0);
  }

  declare(wanted: string, outputOnly: boolean, membersOf: (name: string) => Member[]): string {
    const type: ObjectType = { name: this.names.take(wanted), members: [], outputOnly };
    this.types.push(type);
    type.members = membersOf(type.name);
    return type.name;
  }

  members(properties: Property[], parent: string, view: View): Member[] {
    const siblings = properties.map(({ field }) => field);
    return properties
      .filter(({ field }) => !field.hidden)
      .map((property) => ({
        ...this.member(property, parent, view),
        secret: isSensitive(property.field, siblings, view) || undefined,
      }));
  }

  private member({ field, children, ...names }: Property, parent: string, view: View): Member {
    const name = view === 'lookup' ? names.lookupName : names.name;
    const wanted = parent + upperFirst(isShownAsList(field, view) ? singular(name) : name);
    const objectName = children
      ? this.declare(wanted, view === 'lookup', (own) => this.members(children, own, view))
      : '';
    const form = presentation(field, view);
    const type = referenceTo(form === 'unwrapped' && field.item ? field.item : field, objectName);
    return {
      name,
      type: form === 'wrapped' ? { kind: 'list', item: type } : type,
      description: describe(field, view),
      note: noteOf(field, view),
      deprecation: field.deprecation,
      required: field.required === true && !field.output && !field.renamed,
      alwaysSet: isAlwaysSet(field, view) || isDeclaredAlwaysSet(field),
      outputOnly: field.output,
      replaces: field.immutable,
    };
  }
}
