// An update sends back what the server holds and the definition does not know, which it would otherwise wipe.
import { isConverted } from './computed.js';
import { apiPathOf, expandFields, flattenValue, isInBody, isVariant, runDecoder } from './convert.js';
import { adopt } from './observe.js';
import { pairItems, type Scope } from './ownership.js';
import { isUnchanged } from './reconcile.js';
import type { FieldSpec, Identity, ResourceSpec, Shape, Value, Values } from './spec.js';
import {
  asList,
  asObject,
  entry,
  isObject,
  isZero,
  itemOf,
  mapValues,
  matchesGlob,
  put,
  valueAt,
  type Maybe,
} from './values.js';

interface Tree<Field> {
  kind: Shape['kind'];
  fields?: Field[];
  item?: Tree<Field>;
}

/** Each field at each place where the API has it. A path passes through a list, and has `*` for a map's key. */
export function fieldsByApiPath<Field extends FieldSpec & Tree<Field>>(
  fields: Field[],
  prefix = '',
): [string, Field][] {
  const inside = (shape: Tree<Field>, path: string): [string, Field][] =>
    shape.item
      ? inside(shape.item, shape.kind === 'map' ? `${path}*.` : path)
      : fieldsByApiPath(shape.fields ?? [], path);
  return fields.flatMap((field) => [
    ...[apiPathOf(field), field.readPath, field.toggle?.readPath].flatMap((path): [string, Field][] =>
      path ? [[prefix + (path.split('[')[0] ?? ''), field]] : [],
    ),
    ...inside(field, `${prefix}${apiPathOf(field)}.`),
  ]);
}

const holdsObjects = (shape: Shape): boolean =>
  shape.item ? holdsObjects(shape.item) : shape.kind === 'object';

/** A hook or an expression makes its field's whole value, so nothing is added to that. */
const isOpen = (field: FieldSpec) =>
  isInBody(field) && holdsObjects(field) && !isConverted(field) && !field.readPath;

class Preserver {
  private readonly known: [string, FieldSpec][];

  constructor(
    private readonly resource: ResourceSpec,
    private readonly scope: Scope,
  ) {
    this.known = fieldsByApiPath(resource.fields);
  }

  object(owner: Shape, prefix: string, sent: Values, held: Values): Values {
    const body = { ...sent };
    const unknown: Values = {};
    for (const [key, value] of Object.entries(held)) {
      const [path, own] = [prefix + key, entry(sent, key)];
      if (value === null || this.isNeverSent(path)) continue;
      const fields = this.known.filter(([place]) => place === path).map(([, field]) => field);
      const open = fields.find((field) => isOpen(field) && isVariant(field, own) && isVariant(field, value));
      if (open) put(body, key, this.field(open, path, own, value));
      else if (fields.length > 0) continue;
      else if (this.known.some(([place]) => place.startsWith(`${path}.`)))
        put(body, key, this.unlessEmpty({ kind: 'object' }, path, own, value));
      else put(unknown, key, this.sendable(path, value));
    }
    const objects = Object.keys(unknown).filter((key) => isObject(unknown[key]));
    const displaced =
      objects.length === 1 && this.replacesUnknownChoice(owner, sent, held) ? objects[0] : undefined;
    return { ...mapValues(unknown, (value, key) => (key === displaced ? undefined : value)), ...body };
  }

  private isNeverSent(path: string): boolean {
    return (this.resource.neverSent ?? []).some((glob) => matchesGlob(glob, path));
  }

  /** An unknown value without what is never sent, or nothing if that was all that it held. */
  private sendable(path: string, value: Value): Maybe {
    if (this.isNeverSent(path)) return undefined;
    if (Array.isArray(value))
      return value.map((item) => (item === null ? null : (this.sendable(path, item) ?? {})));
    if (!isObject(value) || isZero(value)) return value;
    const left: Values = {};
    for (const [key, item] of Object.entries(value)) put(left, key, this.sendable(`${path}.${key}`, item));
    return isZero(left) ? undefined : left;
  }

  /** The server needs one of several fields and holds none that we know, so it holds one that we do not. */
  private replacesUnknownChoice(owner: Shape, sent: Values, held: Values): boolean {
    const chooses = (object: Values, paths: string[]) =>
      paths
        .map((path) => valueAt(this.flatten(owner, object), path))
        .some((value) => isObject(value) || !isZero(value));
    return (owner.constraints ?? []).some(
      ({ kind, fields }) => kind === 'exactly_one_of' && chooses(sent, fields) && !chooses(held, fields),
    );
  }

  private field(field: FieldSpec, path: string, sent: Maybe, held: Value): Maybe {
    if (sent !== undefined) return this.value(field, path, sent, held);
    if (field.kind !== 'object' || field.whenOmitted === 'ignore') return undefined;
    // An object that is left out although we know some of what it holds has been removed, and goes whole.
    const untouched = adopt(field, this.flatten(field, held), this.scope) ?? null;
    const isRemoved = !isZero(expandFields([field], { [field.name]: untouched }, this.scope.identity));
    return isRemoved ? undefined : this.unlessEmpty(field, path, sent, held);
  }

  private unlessEmpty(shape: Shape, path: string, sent: Maybe, held: Value): Maybe {
    const object = this.object(shape, `${path}.`, asObject(sent), asObject(held));
    return isZero(object) ? sent : object;
  }

  private value(shape: Shape, path: string, sent: Value, held: Maybe): Value {
    const item = itemOf(shape);
    if (shape.kind === 'object') return this.object(shape, `${path}.`, asObject(sent), asObject(held));
    if (shape.kind === 'map')
      return mapValues(sent, (value, key) => this.value(item, `${path}.*`, value, entry(held, key)));
    const pairs = this.pairs(shape, asList(sent), asList(held));
    return asList(sent).map((value, position) =>
      this.value(item, path, value, asList(held)[pairs[position] ?? -1]),
    );
  }

  /** Without a key, an item is the one that it equals, or else the one in its place if no item came or went. */
  private pairs(shape: Shape, sent: Value[], held: Value[]): (number | undefined)[] {
    const [wanted, current] = [asList(this.flatten(shape, sent)), asList(this.flatten(shape, held))];
    const same = (a: Value, b: Value) => isUnchanged(itemOf(shape), a, b, this.scope);
    const pairs = pairItems({ ...shape, unordered: true }, wanted, current, same);
    if (shape.unordered || sent.length !== held.length) return pairs;
    return pairs.map((index, position) => index ?? (pairs.includes(position) ? undefined : position));
  }

  private flatten(shape: Shape, value: Value): Value {
    return flattenValue(shape, value, this.scope.identity);
  }
}

/** Adds to expanded fields all that the live object holds and no field stands for. */
export function preserve(resource: ResourceSpec, sent: Values, live: Values, identity: Identity): Values {
  const root: Shape = { kind: 'object', fields: resource.fields, constraints: resource.constraints };
  const held = runDecoder(resource, live, identity);
  const scope = { identity, current: asObject(flattenValue(root, held, identity)) };
  return new Preserver(resource, scope).object(root, '', sent, held);
}
