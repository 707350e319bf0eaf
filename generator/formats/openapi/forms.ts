// Folds `$ref`, `allOf`, `oneOf` and `anyOf` into one form. What lies inside it stays unread, so cycles do no harm.
import { diagnostic, InputError, type Location } from '../../compiler/diagnostics/diagnostic.js';
import { groupBy } from '../../compiler/collections.js';
import { asList, asObject, entry, isObject, type Maybe, type Value, type Values } from '../../core/index.js';
import { DOCUMENT_LIMITS as LIMITS } from './limits.js';
import { follow, referredTo, textsAt } from './values.js';

export interface Form {
  /** Absent if the value may be of several types, or of any. */
  type?: string;
  /** The keywords that need no merging, such as `description`. */
  notes: Values;
  values?: Value[];
  properties: Map<string, Value>;
  required: string[];
  items?: Value;
  /** The schema of a map's values. */
  others?: Value;
  /** The properties of each branch of a `oneOf`. */
  branches?: string[][];
  /** Why it has no type although the document gives some. */
  doubt?: string;
  /** The schema that has all the properties. Forms with one origin are the same object. */
  origin: Values;
}

const NOTES = [
  ...['description', 'format', 'readOnly', 'writeOnly', 'deprecated', 'uniqueItems', 'nullable'],
  ...['default', 'example', 'examples', 'minimum', 'maximum', 'minLength', 'maxLength'],
];

/** Branches that contain each other can be merged without end. Past these, a value has any shape. */
const MOST_GENERATIONS = 6;
const MOST_COMBINATIONS = 5000;

/** Only these are true of a union because they are true of a branch. */
const SHARED_NOTES = ['description', 'example', 'examples'];

const pick = (owner: Values, keys: string[]): Values =>
  Object.fromEntries(
    keys.flatMap((key) => (entry(owner, key) === undefined ? [] : [[key, owner[key] ?? null]])),
  );

const isNull = ({ type, values }: Form) => type === 'null' || values?.length === 0;

function oneType(types: (string | undefined)[]): Pick<Form, 'type' | 'doubt'> {
  const all = [...new Set(types)];
  if (all.length <= 1) return { type: all[0] };
  if (all.every((type) => type === 'integer' || type === 'number')) return { type: 'number' };
  return all.includes(undefined) ? {} : { doubt: `the value may be of the type ${all.join(' or ')}` };
}

function ownForm(raw: Values): Form {
  const listed = Object.hasOwn(raw, 'const') ? [raw.const ?? null] : raw.enum;
  const values =
    Array.isArray(listed) && listed.length > 0 ? listed.filter((one) => one !== null) : undefined;
  const properties = new Map(Object.entries(asObject(entry(raw, 'properties'))));
  const patterned = Object.values(asObject(entry(raw, 'patternProperties')));
  const others = patterned.length > 0 ? { anyOf: patterned } : entry(raw, 'additionalProperties');
  const stated = [raw.type ?? []].flat().filter((type) => typeof type === 'string');
  const types = stated.length > 1 ? stated.filter((type) => type !== 'null') : stated;
  const implied =
    ((properties.size > 0 || isObject(others)) && 'object') ||
    (isObject(raw.items) && 'array') ||
    (typeof values?.[0] === 'string' && 'string') ||
    undefined;
  return {
    ...(types.length > 0 ? oneType(types) : { type: implied }),
    notes: {
      ...pick(raw, NOTES),
      ...((stated.includes('null') || raw['x-nullable'] === true) && { nullable: true }),
    },
    values,
    properties,
    required: textsAt(raw, 'required'),
    items: isObject(raw.items) ? raw.items : undefined,
    others: isObject(others) ? others : undefined,
    origin: raw,
  };
}

export class Forms {
  private readonly known = new Map<Values, Form>();
  private readonly ids = new Map<Values, number>();
  private readonly combinations = new Map<string, Values>();
  /** For each combination, how many combinations deep it is. */
  private readonly generations = new Map<Value, number>();
  private merged = 0;
  private depth = 0;

  constructor(
    private readonly document: Values,
    private readonly start: Location,
  ) {}

  of(written: Maybe): Form {
    const raw = asObject(written);
    const known = this.known.get(raw);
    if (known) return known;
    const own = ownForm(raw);
    // A branch often takes in the schema that lists it, and then gets this much.
    this.known.set(raw, own);
    if (++this.depth > LIMITS.depth) throw new InputError([diagnostic('too-deep/document', this.start)]);
    const parts = [referredTo(this.document, raw) ?? [], asList(entry(raw, 'allOf'))].flat();
    const form = this.intersection(own, [
      ...parts.map((part) => this.of(part)),
      ...(['oneOf', 'anyOf'] as const).flatMap((key) => this.union(raw, key) ?? []),
    ]);
    this.depth--;
    this.known.set(raw, form);
    return form;
  }

  /** One schema for several. The same schemas give the same object, which is then read once. */
  private combined(key: 'allOf' | 'anyOf', schemas: (Value | undefined)[]): Value | undefined {
    const members = new Map<number, Value>();
    for (const schema of schemas.filter(isObject)) {
      const target = follow(this.document, schema);
      if (!this.ids.has(target)) this.ids.set(target, this.ids.size);
      members.set(this.ids.get(target) ?? 0, schema);
    }
    if (members.size <= 1) return schemas.find(Boolean);
    const id = `${key} ${[...members.keys()].join()}`;
    const all = [...members.values()];
    const generation = all.reduce<number>(
      (most, one) => Math.max(most, 1 + (this.generations.get(one) ?? 0)),
      0,
    );
    const isFull = this.combinations.size >= MOST_COMBINATIONS && !this.combinations.has(id);
    if (generation > MOST_GENERATIONS || isFull) return key === 'allOf' ? all[0] : {};
    const combination = this.combinations.get(id) ?? { [key]: all };
    this.combinations.set(id, combination);
    this.generations.set(combination, generation);
    return combination;
  }

  private contents(key: 'allOf' | 'anyOf', forms: Form[]): Pick<Form, 'properties' | 'items' | 'others'> {
    for (const { properties, values = [], required } of forms)
      this.merged += 1 + properties.size + values.length + required.length;
    if (this.merged > LIMITS.mergedProperties) {
      const limit = `${LIMITS.mergedProperties} properties, with its schemas merged`;
      throw new InputError([diagnostic('too-large/document', this.start, { limit })]);
    }
    const combine = (schemas: (Value | undefined)[]) => this.combined(key, schemas);
    const holders = forms.filter(({ properties }) => properties.size > 0);
    const byName = () =>
      groupBy(
        holders.flatMap(({ properties }) => [...properties]),
        ([name]) => name,
      );
    return {
      properties:
        holders.length === 1 && holders[0]
          ? holders[0].properties
          : new Map([...byName()].map(([name, all]) => [name, combine(all.map(([, one]) => one)) ?? {}])),
      items: combine(forms.map(({ items }) => items)),
      others: combine(forms.map(({ others }) => others)),
    };
  }

  private intersection(own: Form, parts: Form[]): Form {
    if (parts.length === 0) return own;
    const all = [own, ...parts];
    const first = <Key extends keyof Form>(key: Key) => all.find((form) => form[key] !== undefined)?.[key];
    const shaping = all.filter(({ properties, required }) => properties.size + required.length > 0);
    const [only] = shaping.length === 1 ? shaping : [];
    // A mere reference costs nothing, however large its target.
    const isAlias = parts.length === 1 && only === parts[0] && !own.items && !own.others;
    return {
      ...(isAlias && only ? only : this.contents('allOf', all)),
      type: first('type'),
      doubt: first('doubt'),
      values: first('values'),
      branches: first('branches'),
      notes: Object.assign({}, ...all.toReversed().map(({ notes }) => notes)) as Values,
      required: only?.required ?? all.flatMap(({ required }) => required),
      origin: only?.origin ?? own.origin,
    };
  }

  private union(raw: Values, key: 'oneOf' | 'anyOf'): Form | undefined {
    const all = asList(entry(raw, key)).map((branch) => this.of(branch));
    const form = this.alternatives(
      all.filter((one) => !isNull(one)),
      raw,
      key,
    );
    return form && all.some(isNull) ? { ...form, notes: { ...form.notes, nullable: true } } : form;
  }

  private alternatives(forms: Form[], raw: Values, key: 'oneOf' | 'anyOf'): Form | undefined {
    const [first, ...others] = forms;
    if (!first || others.length === 0) return first;
    const kind = oneType(forms.map(({ type }) => type));
    const isSameFormat = others.every(({ notes }) => notes.format === first.notes.format);
    const notes = pick(first.notes, [...SHARED_NOTES, ...(isSameFormat ? ['format'] : [])]);
    // Branches that only say which of their owner's properties are required have no type of their own.
    const isOfObjects = forms.every(({ type, required }) => (type ? type === 'object' : required.length > 0));
    if (!kind.type && !isOfObjects)
      return { ...kind, notes, properties: new Map(), required: [], origin: raw };
    const contents = this.contents('anyOf', forms);
    const counts = groupBy(
      forms.flatMap(({ required }) => [...new Set(required)]),
      (name) => name,
    );
    return {
      ...contents,
      type: contents.properties.size > 0 ? 'object' : kind.type,
      notes,
      values: forms.every(({ values }) => values) ? forms.flatMap(({ values = [] }) => values) : undefined,
      required: first.required.filter((name) => counts.get(name)?.length === forms.length),
      branches: key === 'oneOf' ? forms.map(({ properties }) => [...properties.keys()]) : undefined,
      origin: raw,
    };
  }
}
