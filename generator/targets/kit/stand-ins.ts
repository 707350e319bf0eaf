// A package shows each former name as a deprecated field, which stands in for today's. See `core/former.ts`.
import { isPlainObject, scopesOf, type Move } from '../../compiler/model/former.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { childrenOf, compact } from '../../compiler/model/walk.js';

/** How one target names a field. */
export type Namer = (field: Field) => string;

/** Only what users see of a type, since no value stays under a former name. */
function outlineOf(shape: ModelShape, path: string): ModelShape {
  const { type, kind, keyName, isSet, maxItems, int64, compare, enumValues, item, fields } = shape;
  return compact({
    ...{ type, kind, keyName, isSet, maxItems, int64, compare, enumValues },
    item: item && outlineOf(item, path),
    fields: fields?.map((field) => copyOf(field, `${path}.${field.name}`)),
  });
}

function copyOf(field: Field, path: string, shape: ModelShape = field): Field {
  const { name, rename, description, minVersion, location, output, sensitive, hidden } = field;
  const { former, movedTo, convert, deprecation, standsFor = field } = field;
  const isFilledIn =
    [field.required, field.defaultValue, field.defaultFrom, field.fallback, field.implied].some(
      (trait) => trait !== undefined,
    ) || field.whenOmitted === 'keep';
  return compact({
    ...outlineOf(shape, path),
    ...{ name, path, rename, description, minVersion, location, output, sensitive, hidden },
    ...{ former, movedTo, convert, deprecation, standsFor },
    whenOmitted: shape === field && isFilledIn ? ('keep' as const) : undefined,
  });
}

function standInFor({ from, to, former }: Move, trail: Field[], path: string): Field[] {
  const [field, name = ''] = [trail.at(-1), from.at(-1)];
  if (!field || trail.some(({ hidden }) => hidden)) return [];
  const shape = former?.shape ?? (field.fields ? { ...field, fields: [] } : field);
  const standIn = compact({
    ...copyOf(field, path, shape),
    ...{ name, former: true, clientSide: true, movedTo: to.join('.'), convert: former?.convert },
    rename: former ? undefined : field.rename,
    sensitive: trail.some(({ sensitive }) => sensitive),
    deprecation: former?.message,
    location: former?.location ?? field.location,
    description: `The former name of \`${field.path}\`.`,
  });
  return [
    field.fields && !former?.shape && (field.required ?? field.implied)
      ? { ...standIn, whenOmitted: 'keep' }
      : standIn,
  ];
}

const isHolder = (field: Field) => field.kind === 'object' && !field.convert;

function insert(fields: Field[], [name = '', ...rest]: string[], prefix: string, standIn: Field): Field[] {
  const named = fields.filter((field) => field.name.split('#')[0] === name);
  const [first] = named;
  if (rest.length === 0) {
    if (!first) return [...fields, standIn];
    const twin = `${name}#${named.length + 1}`;
    // A holder that was made for what is in it takes on the first object that claims it.
    if (first.former && !first.movedTo)
      return fields.map((field) => (field === first ? { ...standIn, fields: first.fields } : field));
    return [...fields, { ...standIn, name: twin, rename: twin, hidden: true }];
  }
  const { minVersion, location } = standIn;
  const holder: Field = first ?? {
    ...{ name, path: prefix + name, type: 'NestedObject', kind: 'object', minVersion, location },
    ...{
      description: 'The former place of some fields.',
      former: true,
      clientSide: true,
      output: standIn.output,
    },
  };
  const filled = compact({
    ...holder,
    output: holder.former ? holder.output && standIn.output : holder.output,
    fields: insert(holder.fields ?? [], rest, `${holder.path}.`, standIn),
  });
  return first ? fields.map((field) => (field === first ? filled : field)) : [...fields, filled];
}

function successorsOf(standIn: Field, siblings: Field[]): string[] {
  const twins = siblings.filter(({ name }) => name.split('#')[0] === standIn.name);
  const own = twins.flatMap(({ standsFor }) => standsFor?.path ?? []);
  const inner = isHolder(standIn) ? (standIn.fields ?? []) : [];
  const paths = [...new Set([...own, ...inner.flatMap((field) => successorsOf(field, inner))])];
  return paths.filter((path) => !paths.some((other) => path.startsWith(`${other}.`)));
}

/** Deprecates the outermost stand-ins. One that the target spells like its successor is kept only for stored values. */
function finish(fields: Field[], nameOf: Namer, isOutermost = true): Field[] {
  return fields.map((field, index) => {
    const inner =
      isHolder(field) && field.fields && finish(field.fields, nameOf, isOutermost && !field.former);
    if (!field.former) return inner ? { ...field, fields: inner } : field;
    const isRespelling = fields
      .slice(0, index)
      .some(
        (other) =>
          (other.standsFor ?? other).path === field.standsFor?.path && nameOf(other) === nameOf(field),
      );
    const successors = successorsOf(field, fields).map((path) => `\`${path}\``);
    return compact({
      ...field,
      fields: inner || field.fields,
      hidden: field.hidden ?? isRespelling,
      deprecation: isOutermost && (field.deprecation ?? `Use ${successors.join(' and ')} instead.`),
    }) as Field;
  });
}

function withChildren<T extends ModelShape>(shape: T, fields: Field[]): T {
  return shape.item ? { ...shape, item: withChildren(shape.item, fields) } : { ...shape, fields };
}

export function withStandIns<T extends Pick<Resource, 'fields'>>(resource: T, nameOf: Namer): T {
  const scopes = new Map(scopesOf(resource).map(({ owner, moves }) => [owner, moves]));
  function fill(fields: Field[], owner?: Field): Field[] {
    const moves = scopes.get(owner) ?? [];
    const trails = new Map<Field, Field[]>();
    const rebuild = (field: Field, outer: Field[]): Field => {
      const isRenamed = moves.some((move) => `${move.field.path}.`.startsWith(`${field.path}.`));
      const built = { ...(scopes.has(field) ? withChildren(field, fill(childrenOf(field), field)) : field) };
      trails.set(field, [...outer, built]);
      if (field.fields) built.fields = field.fields.map((child) => rebuild(child, [...outer, built]));
      return Object.assign(built, field.required && isRenamed && { renamed: true });
    };
    const prefix = owner ? `${owner.path}.` : '';
    let all = fields.map((field) => rebuild(field, []));
    // Holders come first, so that what they hold finds them.
    for (const move of [...moves.filter(isPlainObject), ...moves.filter((other) => !isPlainObject(other))])
      for (const standIn of standInFor(move, trails.get(move.field) ?? [], prefix + move.from.join('.')))
        all = insert(all, move.from, prefix, standIn);
    return finish(all, nameOf);
  }
  return scopes.size > 0 ? { ...resource, fields: fill(resource.fields) } : resource;
}

/** Adds former names that follow from a target's own way of naming. */
export function withFormerName(field: Field, names: string[]): Field {
  const added = names.map((name) => ({ name, location: field.location }));
  return added.length > 0 ? { ...field, formerNames: [...(field.formerNames ?? []), ...added] } : field;
}
