// Expands one level of a definition: its named type, `include`, `omit` and adjustments.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate, startingAt } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { LIMITS } from '../load/limits.js';
import { BUILT_IN_TYPES, type BuiltInType, type FieldDefinition } from '../keys/field.js';

const LONGEST_CHAIN = LIMITS.fieldDepth;
/** Each suggestion compares a name with every type's. */
const MOST_SUGGESTIONS = 200;

export const isBuiltIn = (type: string | undefined): type is BuiltInType =>
  BUILT_IN_TYPES.includes(type as BuiltInType);

export function itemDefinition<Key extends string>(
  owner: Partial<Record<Key, FieldDefinition | string>>,
  key: Key,
): FieldDefinition | undefined {
  const item: FieldDefinition | string | undefined = owner[key];
  if (typeof item !== 'string') return item;
  // A bare name has no position of its own, so it borrows the key's.
  return derivedFrom({ type: item }, pointingAt(owner, key));
}

const pointingAt = (owner: object, key: string): object => startingAt({}, () => locate(owner, key));

function adjust(base: FieldDefinition, patch: FieldDefinition): FieldDefinition {
  const merged = derivedFrom({ ...base, ...patch }, base, patch);
  if (base.omit && patch.omit) merged.omit = derivedFrom([...base.omit, ...patch.omit], patch.omit);
  if (base.include && patch.include)
    merged.include = derivedFrom([...base.include, ...patch.include], patch.include);
  if (base.properties && patch.properties)
    merged.properties = adjustProperties(base.properties, patch.properties);
  for (const key of ['item_type', 'value_type'] as const) {
    const [baseItem, patchItem] = [itemDefinition(base, key), itemDefinition(patch, key)];
    if (baseItem && patchItem) merged[key] = adjustOrReplace(baseItem, patchItem);
  }
  return merged;
}

function adjustOrReplace(base: FieldDefinition, patch: FieldDefinition): FieldDefinition {
  return patch.type === undefined || patch.type === base.type ? adjust(base, patch) : patch;
}

function adjustProperties(base: FieldDefinition[], patches: FieldDefinition[]): FieldDefinition[] {
  const adjusted = base.map((property) => {
    const patch = patches.find((candidate) => candidate.name === property.name);
    return patch ? adjustOrReplace(property, patch) : property;
  });
  return [...adjusted, ...patches.filter((patch) => !base.some((property) => property.name === patch.name))];
}

export class NamedTypes {
  readonly used = new Set<string>();
  private readonly byName: Map<string, FieldDefinition>;
  // Remembered, since types that each include the next one twice would otherwise take exponential time.
  private readonly included = new Map<string, FieldDefinition[] | undefined>();

  constructor(
    readonly definitions: FieldDefinition[],
    private readonly diagnostics: Diagnostic[],
  ) {
    this.byName = new Map(definitions.map((definition) => [definition.name ?? '', definition]));
  }

  get(name: string): FieldDefinition | undefined {
    return this.byName.get(name);
  }

  /** The definition with a built-in type and its final list of properties, or undefined after an error. */
  expand(definition: FieldDefinition, chain: string[] = []): FieldDefinition | undefined {
    const { type } = definition;
    if (type === undefined || isBuiltIn(type)) return this.withOwnParts(definition, chain);
    const base = this.expandNamed(type, definition, 'type', chain);
    if (!base) return undefined;
    const merged = Object.assign(adjust(base, definition), { type: base.type, name: definition.name });
    return this.withOwnParts(merged, chain);
  }

  private expandNamed(
    name: string,
    owner: object,
    key: string | number,
    chain: string[],
  ): FieldDefinition | undefined {
    const named = this.byName.get(name);
    this.used.add(name);
    if (named && !chain.includes(name) && chain.length < LONGEST_CHAIN)
      return this.expand(named, [...chain, name]);
    const location = locate(owner, key);
    this.diagnostics.push(
      named
        ? diagnostic('type-cycle/alias', location, { name, limit: LONGEST_CHAIN })
        : diagnostic('unknown-type', location, {
            name,
            suggestion:
              this.diagnostics.length < MOST_SUGGESTIONS
                ? didYouMean(name, [...BUILT_IN_TYPES, ...this.byName.keys()])
                : undefined,
          }),
    );
    return undefined;
  }

  private withOwnParts(definition: FieldDefinition, chain: string[]): FieldDefinition {
    const { include, omit, properties } = definition;
    const itemKey = definition.type === 'Map' ? 'value_type' : 'item_type';
    const item = itemDefinition(definition, itemKey);
    if (!include && !omit && !(item && properties)) return definition;
    const result = derivedFrom({ ...definition, include: undefined, omit: undefined }, definition);
    if (item) {
      // On a list or map, these keys speak of its items.
      const patch = derivedFrom(
        { ...(include && { include }), ...(omit && { omit }), ...(properties && { properties }) },
        item,
      );
      return Object.assign(result, { properties: undefined, [itemKey]: adjust(item, patch) });
    }
    const included =
      include?.map((name, index) => this.includedProperties(name, include, index, chain)) ?? [];
    const all = [...included, properties ?? []].reduce(adjustProperties);
    return Object.assign(result, { properties: omit ? this.withoutOmitted(all, omit) : all });
  }

  private includedProperties(
    name: string,
    include: string[],
    index: number,
    chain: string[],
  ): FieldDefinition[] {
    if (!this.included.has(name))
      this.included.set(name, this.expandNamed(name, include, index, chain)?.properties);
    return this.included.get(name) ?? [];
  }

  private withoutOmitted(properties: FieldDefinition[], omit: string[]): FieldDefinition[] {
    const names = properties.map((property) => property.name ?? '');
    omit.forEach((path, index) => {
      const [first = ''] = path.split('.');
      if (!names.includes(first)) {
        const suggestion = didYouMean(first, names);
        this.diagnostics.push(diagnostic('unknown-field', locate(omit, index), { path: first, suggestion }));
      }
    });
    return properties.flatMap((property) => {
      const prefix = `${property.name ?? ''}.`;
      const deeper = omit.filter((path) => path.startsWith(prefix)).map((path) => path.slice(prefix.length));
      if (omit.includes(property.name ?? '')) return [];
      const patch = derivedFrom({ omit: derivedFrom(deeper, pointingAt(omit, '0')) }, property);
      return [deeper.length > 0 ? adjust(property, patch) : property];
    });
  }
}
