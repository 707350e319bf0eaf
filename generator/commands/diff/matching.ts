// Finds what became of each field of a resource, as one target shows it.
import { groupBy } from '../../compiler/collections.js';
import { formerPlaces, type FormerPlace } from '../../compiler/model/former.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { allFields, childrenOf, followPath, innermost, type Holder } from '../../compiler/model/walk.js';
import { apiPathOf, isInBody, variablesOf } from '../../core/index.js';
import { nestedType } from '../../targets/kit/surface.js';
import { formOf, pairUp } from './pairing.js';
import type { Pair } from './rules/rule.js';

export interface Match extends Pair<Field> {
  /** It is in another object now, or only its place in the URL tells that it is the same. */
  isMoved: boolean;
  /** What `former_names` says of it. */
  former?: FormerPlace;
}

export interface Matching {
  matches: Match[];
  /** Each with the nearest of today's fields around its place. */
  gone: { field: Field; parent?: Field }[];
  added: Field[];
}

/** Today's name of each URL variable that has only changed its name. */
export function renamedVariables({ before, after }: Pair<Resource>): Map<string, string> {
  const renames = (['read', 'create'] as const).flatMap((call) => {
    if (formOf(before[call].url) !== formOf(after[call].url)) return [];
    const [old, now] = [variablesOf(before[call].url), variablesOf(after[call].url)];
    return old.flatMap((name, index) => {
      const next = now[index] ?? name;
      return now.includes(name) || old.includes(next) ? [] : [[name, next] as const];
    });
  });
  return new Map(renames);
}

const ownApiPath = (field: Field) =>
  isInBody(field) || (field.output && !field.clientSide) ? apiPathOf(field) : undefined;

/** From the resource. Undefined for a field that is in no body. */
export function wholeApiPath(resource: Resource, field: Field): string | undefined {
  const steps = followPath(resource, field.path).trail.map(ownApiPath);
  return steps.includes(undefined) ? undefined : steps.join('.');
}

const kindsOf = (shape: ModelShape) => nestedType(shape, ({ kind }) => kind);

class Matcher {
  private readonly matches: Match[] = [];
  private readonly unmatched: Matching['gone'] = [];
  /** Today's fields that are matched, and whether their own fields were compared. */
  private readonly taken = new Map<Field, boolean>();
  private readonly places: Map<string, FormerPlace[]>;
  private readonly variables: Map<string, string>;
  private readonly current: Set<Field>;

  constructor(
    private readonly resources: Pair<Resource>,
    private readonly isShown: (field: Field) => boolean,
    private readonly nameOf: (field: Field) => string,
  ) {
    this.places = groupBy(formerPlaces(resources.after), ({ path }) => path);
    this.variables = renamedVariables(resources);
    this.current = new Set(allFields(resources.after));
  }

  private readonly shown = (owner: Holder) => childrenOf(owner).filter(this.isShown);
  private readonly declared = ({ path }: Field) => [
    ...new Set(this.places.get(path)?.map(({ field }) => field)),
  ];

  private match(before: Field, after: Field, isMoved: boolean): void {
    const former = this.places.get(before.path)?.find(({ field }) => field === after);
    // An entry stays after its release, and then says nothing of this change.
    const isSpent =
      before.path === after.path && (!former?.shape || kindsOf(former.shape) !== kindsOf(before));
    const match = { before, after, isMoved, former: isSpent ? undefined : former };
    // What is below a field that can no longer be set would only repeat that.
    const goesOn =
      Boolean(innermost(before).fields && innermost(after).fields) &&
      before.output === after.output &&
      !match.former?.convert;
    this.matches.push(match);
    this.taken.set(after, goesOn);
    if (goesOn) this.amongSiblings({ before, after }, after);
  }

  private amongSiblings(owners: Pair<Holder>, parent?: Field): void {
    const free = this.shown(owners.after).filter((field) => !this.taken.has(field));
    const isDeclared = (field: Field) => !this.current.has(field) && this.places.has(field.path);
    const { pairs, gone } = pairUp(this.shown(owners.before), free, [
      this.nameOf,
      ({ name }) => name,
      (field) =>
        (this.current.has(field) ? [field] : this.declared(field)).map(({ path }) => path).join() ||
        undefined,
      (field) => (isDeclared(field) ? undefined : ownApiPath(field)),
      (field) => (parent || isDeclared(field) ? undefined : (this.variables.get(field.name) ?? field.name)),
    ]);
    // What the server holds in a hidden field is still read and sent back.
    const hiddenIn = (owner: Holder) => childrenOf(owner).filter(({ hidden }) => hidden);
    const unseen = pairUp(hiddenIn(owners.before), hiddenIn(owners.after), [({ name }) => name]);
    for (const { before, after } of [...pairs, ...unseen.pairs])
      this.match(before, after, this.variables.get(before.path) === after.path);
    this.unmatched.push(...gone.map((field) => ({ field, parent })));
  }

  /** Looks in the whole resource. Returns what is nowhere: the field, or those of its own that are. */
  private relocate(field: Field): Field[] {
    const { before, after } = this.resources;
    const [declared, path] = [this.declared(field), wholeApiPath(before, field)];
    const isThere = (other: Field) => path !== undefined && wholeApiPath(after, other) === path;
    const found = (declared.length > 0 ? declared : [...this.current].filter(isThere)).filter(
      (other) => this.isShown(other) && !this.taken.has(other),
    );
    const isSplit =
      field.fields && found.length > 1 && !this.places.get(field.path)?.some(({ convert }) => convert);
    if (found.length > 0 && !isSplit) {
      for (const other of found) this.match(field, other, true);
      return [];
    }
    const count = this.matches.length;
    const lost = field.fields ? this.shown(field).flatMap((inner) => this.relocate(inner)) : [];
    return this.matches.length > count ? lost : [field];
  }

  /** An object that was made to hold moved fields is no news, unless users must now write it. */
  private addedIn(owner: Holder): Field[] {
    return this.shown(owner).flatMap((field) => {
      if (this.taken.has(field)) return this.taken.get(field) ? this.addedIn(field) : [];
      const sources = this.matches.filter(({ after }) => after.path.startsWith(`${field.path}.`));
      if (sources.length === 0) return [field];
      const wasWritten = sources.some(
        ({ before }) => followPath(this.resources.before, before.path).trail[0]?.required,
      );
      return [...(field.required && !wasWritten ? [field] : []), ...this.addedIn(field)];
    });
  }

  run(): Matching {
    this.amongSiblings(this.resources);
    const gone: Matching['gone'] = [];
    // The list grows as moved objects are compared.
    for (const { field, parent } of this.unmatched)
      gone.push(...this.relocate(field).map((lost) => ({ field: lost, parent })));
    return { matches: this.matches, gone, added: this.addedIn(this.resources.after) };
  }
}

export const matchFields = (...args: ConstructorParameters<typeof Matcher>): Matching =>
  new Matcher(...args).run();
