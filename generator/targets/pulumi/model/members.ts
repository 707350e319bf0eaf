// From named fields to typed members, and the object types that they need.
import { upperFirst } from '../../../compiler/model/names.js';
import type { Field, ModelShape } from '../../../compiler/model/types.js';
import { innermost } from '../../../compiler/model/walk.js';
import { Namespace, singular } from '../names.js';
import { isAlwaysSet, isSensitive, presentation, type View } from '../runtime.js';
import { isDeclaredAlwaysSet, isShownAsList } from './properties.js';
import type { Member, ObjectType, Property, TypeReference } from './types.js';

function describe(field: Field, view: View): string {
  const values = innermost(field).enumValues;
  const isInput = view === 'resource' && !field.output;
  const sentences = [
    field.description,
    values?.length && `One of ${values.map((value) => `\`${value}\``).join(', ')}.`,
    isInput && innermost(field).int64 && 'Write a value beyond 2^53 as text.',
    field.kind === 'json' && 'JSON text.',
    isInput && field.defaultValue !== undefined && `Defaults to \`${JSON.stringify(field.defaultValue)}\`.`,
    isInput && field.immutable && 'A change replaces the resource.',
  ];
  return sentences.filter(Boolean).join(' ');
}

function referenceTo(shape: ModelShape, objectName: string): TypeReference {
  if (shape.kind === 'list' || shape.kind === 'map')
    return { kind: shape.kind, item: shape.item ? referenceTo(shape.item, objectName) : { kind: 'string' } };
  if (shape.kind === 'object') return { kind: 'object', name: objectName };
  return { kind: shape.kind === 'json' ? 'string' : shape.kind, int64: shape.int64 };
}

/** The object types of one module. A name that is taken gets a number. */
export class TypeTable {
  readonly types: ObjectType[] = [];
  private readonly names = new Namespace(['pulumi']);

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
      deprecation: field.deprecation,
      required: field.required === true && !field.output,
      alwaysSet: isAlwaysSet(field, view) || isDeclaredAlwaysSet(field),
      outputOnly: field.output,
      replaces: field.immutable,
    };
  }
}
