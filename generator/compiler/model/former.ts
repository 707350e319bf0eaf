// Works out from `former_names` where each field used to be.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import type { Field, FormerName, ModelShape, Resource } from './types.js';
import { childrenOf } from './walk.js';

/** A place that a field's value used to have. Both paths start at the resource, or at an item of a list or map. */
export interface Move {
  from: string[];
  to: string[];
  field: Field;
  /** The entry that gives it. There is none where only an object around the field has moved. */
  former?: FormerName;
  /** It has no other former name in it than this entry. */
  isDeclared?: boolean;
}

/** The fields of a resource or of an item, among which values can move. */
export interface Scope {
  /** The list or map. */
  owner?: Field;
  /** The paths that it has or has had, each ending in a dot unless it is the resource's. */
  prefixes: string[];
  moves: Move[];
}

const dotted = (path: string[]) => path.join('.');
export const isPlainObject = ({ field, former }: Move): boolean => field.kind === 'object' && !former?.shape;

/** Whether a stored value shows which of two types it has. */
function canBeToldApart(a: ModelShape, b: ModelShape): boolean {
  const family = ({ kind }: ModelShape) =>
    ({ json: 'string', double: 'integer', map: 'object' })[kind as string] ?? kind;
  return (
    family(a) !== family(b) ||
    (a.item !== undefined && b.item !== undefined && canBeToldApart(a.item, b.item))
  );
}

class Mover {
  private readonly trails = new Map<Field, Field[]>();
  private readonly places = new Map<Field, Move[]>();
  /** Those whose places are being worked out. */
  private readonly open = new Set<Field>();

  constructor(
    private readonly fields: Field[],
    private readonly prefixes: string[],
    private readonly outer: Field[],
    private readonly diagnostics: Diagnostic[],
  ) {
    const visit = (trail: Field[]) => (field: Field) => {
      this.trails.set(field, [...trail, field]);
      field.fields?.forEach(visit([...trail, field]));
    };
    fields.forEach(visit([]));
  }

  private refuse(
    code: 'invalid-former-name' | 'invalid-former-name/collection' | 'invalid-former-name/same-type',
    { name, location }: FormerName,
  ): [] {
    this.diagnostics.push(diagnostic(code, location, { name }));
    return [];
  }

  /** Today's field at the path, or the one before its end that is no object. */
  private reach(path: string[]): { field?: Field; isShort?: boolean } {
    let field: Field | undefined;
    for (const name of path) {
      if (field && !field.fields) return { field, isShort: true };
      field = (field?.fields ?? this.fields).find((candidate) => candidate.name === name);
      if (!field) break;
    }
    return { field };
  }

  /** The paths that an object has or has had. */
  private holders(object: Field | undefined): string[][] {
    if (!object) return [[]];
    const own = this.trails.get(object)?.map(({ name }) => name) ?? [];
    return [
      own,
      ...this.placesOf(object)
        .filter(isPlainObject)
        .map(({ from }) => from),
    ];
  }

  /** An entry as the paths that its holder may have had, and its own name. */
  private resolve(field: Field, former: FormerName): [holders: string[][], name: string] {
    const trail = this.trails.get(field) ?? [];
    const [first = '', ...rest] = former.name.split('.');
    // A field is not its own sibling, so its own name alone says that it was at the top.
    const isSibling = rest.length === 0 && (first !== field.name || former.shape !== undefined);
    if (isSibling) return [this.holders(trail.at(-2)), first];
    const typed = [...this.outer, ...trail].findLast((owner) => (owner.item ?? owner).typeName === first);
    const path = dotted([typed?.path ?? first, ...rest].filter(Boolean));
    const prefix = this.prefixes.find((candidate) => path.startsWith(candidate));
    const steps = path.slice(prefix?.length).split('.');
    const name = steps.pop() ?? '';
    const holder = this.reach(steps);
    if (prefix === undefined || holder.isShort || (holder.field && !holder.field.fields))
      return [this.refuse('invalid-former-name/collection', former), name];
    return [holder.field ? this.holders(holder.field) : [steps, ...this.otherNamesOf(steps)], name];
  }

  /** The other paths of each object that once had this one. */
  private otherNamesOf(path: string[]): string[][] {
    const isOther = (other: string[]) => dotted(other) !== dotted(path);
    return [...this.trails]
      .filter(
        ([field, trail]) => path.length > 0 && field.fields && !trail.some((outer) => this.open.has(outer)),
      )
      .map(([object]) => this.holders(object))
      .flatMap((paths) => (paths.every(isOther) ? [] : paths.filter(isOther)));
  }

  private placesOf(field: Field): Move[] {
    const known = this.places.get(field);
    if (known) return known;
    // A path may lead through the field itself.
    this.places.set(field, []);
    this.open.add(field);
    const trail = this.trails.get(field) ?? [];
    const to = trail.map(({ name }) => name);
    const own = (field.formerNames ?? []).flatMap((former) => {
      const [holders, name] = this.resolve(field, former);
      return holders.map((holder, index) => ({
        from: [...holder, name],
        to,
        field,
        former,
        isDeclared: index === 0,
      }));
    });
    const carried = this.holders(trail.at(-2))
      .slice(1)
      .map((holder) => ({ from: [...holder, field.name], to, field }));
    this.open.delete(field);
    this.places.set(field, [...own, ...carried]);
    return [...own, ...carried];
  }

  /** A value under a name that is in use is today's, unless its type tells otherwise. */
  private unlessTaken(move: Move): Move[] {
    const { field, isShort } = this.reach(move.from);
    const shape = move.former?.shape;
    if (!field || (shape && !isShort && canBeToldApart(field, shape))) return [move];
    // An object has kept its name, and given some of its fields to another.
    if (field.fields && field !== move.field && isPlainObject(move)) return [];
    return move.former && move.isDeclared
      ? this.refuse(shape ? 'invalid-former-name/same-type' : 'invalid-former-name', move.former)
      : [];
  }

  moves(): Move[] {
    const free = [...this.trails.keys()]
      .flatMap((field) => this.placesOf(field))
      .flatMap((move) => this.unlessTaken(move));
    const rank = ({ isDeclared, former }: Move) => (isDeclared ? 0 : former?.shape ? 2 : 1);
    const settled: Move[] = [];
    for (const move of free.sort((a, b) => rank(a) - rank(b))) {
      const place = `${dotted(move.from)}.`;
      const shapeOf = ({ field, former }: Move) => former?.shape ?? field;
      const rival = settled.find((other) => {
        const theirs = `${dotted(other.from)}.`;
        if (theirs !== place)
          return theirs.startsWith(place)
            ? !isPlainObject(move)
            : place.startsWith(theirs) && !isPlainObject(other);
        if (other.field === move.field) return !canBeToldApart(shapeOf(move), shapeOf(other));
        // One value may feed several fields, if each says so.
        return !(isPlainObject(move) && isPlainObject(other)) && !(move.former && other.former);
      });
      if (!rival) settled.push(move);
      else if (rival.field !== move.field && (move.isDeclared ?? !rival.former)) {
        const values = { name: dotted(move.from), first: rival.field.path, second: move.field.path };
        this.diagnostics.push(
          diagnostic('invalid-former-name/ambiguous', (move.former ?? move.field).location, values),
        );
      }
    }
    return settled;
  }

  scopes(owner?: Field): Scope[] {
    const moves = this.moves();
    const inner = [...this.trails].flatMap(([field, trail]) => {
      if (!field.item || childrenOf(field).length === 0) return [];
      const paths = moves
        .filter((move) => move.field === field && !move.former?.shape)
        .map(({ from }) => from);
      const prefixes = this.prefixes.flatMap((prefix) =>
        [trail.map(({ name }) => name), ...paths].map((path) => `${prefix}${dotted(path)}.`),
      );
      return new Mover(childrenOf(field), prefixes, [...this.outer, ...trail], this.diagnostics).scopes(
        field,
      );
    });
    return [{ owner, prefixes: this.prefixes, moves }, ...inner];
  }
}

const hasFormerNames = (fields: Field[]): boolean =>
  fields.some((field) => field.formerNames !== undefined || hasFormerNames(childrenOf(field)));

/** Faulty entries are reported, and left out. */
export const scopesOf = ({ fields }: Pick<Resource, 'fields'>, diagnostics: Diagnostic[] = []): Scope[] =>
  hasFormerNames(fields) ? new Mover(fields, [''], [], diagnostics).scopes() : [];

export interface FormerPlace extends Pick<FormerName, 'shape' | 'convert'> {
  /** Dotted, from the resource. It is the field's own path if only its type has changed. */
  path: string;
  field: Field;
}

/** Every place from which a value is moved to one of today's fields, also those inside renamed objects and lists. */
export function formerPlaces(resource: Resource): FormerPlace[] {
  const within = (fields: Field[]): Field[] =>
    fields.flatMap((field) => [field, ...within(field.fields ?? [])]);
  return scopesOf(resource).flatMap(({ owner, prefixes, moves }) => [
    ...prefixes.flatMap((prefix) =>
      moves.map(({ from, field, former }) => ({
        path: prefix + dotted(from),
        field,
        shape: former?.shape,
        convert: former?.convert,
      })),
    ),
    ...prefixes.slice(1).flatMap((prefix) =>
      within(childrenOf(owner ?? resource)).map((field) => ({
        path: prefix + field.path.slice(prefixes[0]?.length),
        field,
      })),
    ),
  ]);
}
