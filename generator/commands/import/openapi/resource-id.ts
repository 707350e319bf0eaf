// Works out which field fills each variable of a collection's paths.
import { camelCase, words } from '../../../compiler/model/names.js';
import type { Operation } from '../../../formats/openapi/index.js';
import type { Schema } from '../../../formats/schema.js';
import { isDeprecated, isOutput } from '../draft/prose.js';
import { Unsupported } from '../draft/unsupported.js';
import { isItem, keyOf, singular, squashed, variablesIn, wordsOf, type Variable } from './paths.js';

export interface UrlField {
  name: string;
  /** Of the path's parameter, or else of the property. */
  schema: Schema;
  /** The API path of the property that it stands for, if the body or the reply holds it. */
  property?: string;
  isAssigned?: boolean;
  /** Why that property, if the document does not make it plain. */
  doubt?: string;
}

const ASSIGNED = ['id', 'uuid', 'uid', 'guid', 'gid', 'sid'];
const CHOSEN = ['name', 'username', 'slug', 'key', 'login', 'handle', 'code', 'identifier'];
const isScalar = ({ type }: Schema) => type === 'string' || type === 'integer' || type === 'number';

const parameterOf = ({ parameters }: Operation, name: string): Schema =>
  parameters.find((parameter) => parameter.in === 'path' && parameter.name === name)?.schema ?? {};

/** The names that the variable itself suggests: `widget_id` may be `id`, and `id_or_name` either. */
function spellingsOf(variable: string, noun: string): string[] {
  const parts = words(variable).join('_').split('_or_');
  const endings = [...ASSIGNED, ...CHOSEN, 'number'].filter((end) =>
    parts.some((part) => part.endsWith(end)),
  );
  const longer = [...ASSIGNED, ...CHOSEN].includes(variable) ? [`${noun}${variable}`] : [];
  return [
    ...parts.map(squashed),
    ...endings.sort((a, b) => b.length - a.length),
    ...longer,
    ...words(variable).slice(-1),
  ];
}

/** `properties` are by API path. */
function idProperty(variable: string, schema: Schema, noun: string, properties: Map<string, Schema>) {
  const isNumber = schema.type === 'integer' || schema.type === 'number';
  const scalars = [...properties].filter(
    ([path, one]) => isScalar(one) && (!isNumber || one.type !== 'string' || ASSIGNED.includes(path)),
  );
  const first = (names: string[], among = scalars) =>
    names.flatMap((name) =>
      among.filter(([path]) => squashed(path.split('.').at(-1) ?? '') === name),
    )[0]?.[0];
  const plain = first(spellingsOf(variable, squashed(noun)));
  if (plain) return { property: plain };
  const given = scalars.filter(([, one]) => !isOutput(one) && one.facts?.sentIn !== 'update');
  const names = [`${squashed(variable)}name`, `${squashed(noun)}name`, ...CHOSEN];
  const endsInName = scalars.filter(([path, one]) => /(_n|N)ame$/.test(path) && !isDeprecated(one));
  const required = given.filter(([, one]) => one.required && !one.facts?.traits?.input);
  const byName = first(names, required) ?? first(names) ?? endsInName[0]?.[0];
  const byId = first([
    ...(variable === 'index' ? ['number'] : []),
    `${squashed(noun)}id`,
    ...ASSIGNED,
    'number',
  ]);
  const saysId =
    isNumber ||
    schema.format === 'uuid' ||
    /\b(uu)?id\b/i.test(`${words(variable).join(' ')} ${schema.description ?? ''}`);
  const saysName = /name|slug/i.test(`${variable} ${schema.description ?? ''}`);
  const property = saysId && !saysName ? byId : saysName ? (byName ?? byId) : (byId ?? byName);
  return property === undefined
    ? undefined
    : { property, doubt: `the path's {${variable}} seems to be this.` };
}

/** `{id}` says too little of a parent, whose resource has an id of its own. */
function parentName({ name, place }: Variable, taken: (name: string) => boolean): string {
  const own = /^[A-Za-z]\w*$/.test(name) ? name : camelCase(`${/^[a-z]/i.test(name) ? '' : 'path '}${name}`);
  const isVague = [...ASSIGNED, 'name', 'key', 'slug', 'index', 'number'].includes(own);
  let chosen = isVague
    ? camelCase(`${singular(wordsOf(place.replaceAll('*', '')).at(-1)) || 'parent'} ${own}`)
    : own;
  while (taken(chosen)) chosen = camelCase(`parent ${chosen}`);
  return chosen;
}

export class UrlFields {
  /** By the variables' places. */
  private readonly byPlace = new Map<string, UrlField>();
  readonly id: UrlField;

  /** `properties` are the merged ones, by API path. Throws `Unsupported` if a variable has no source. */
  constructor(
    private readonly create: Operation,
    private readonly read: Operation,
    private readonly noun: string,
    private readonly properties: Map<string, Schema>,
  ) {
    const ofRead = variablesIn(read.path);
    const last = ofRead.pop() as Variable;
    this.id = this.idOf(last);
    const ofCreate = variablesIn(create.path).filter(({ place }) => place !== last.place);
    for (const variable of ofCreate) this.addParent(variable);
    const spare = ofCreate.filter(({ place }) => !ofRead.some((other) => other.place === place));
    const lacking = ofRead.filter(({ place }) => !this.byPlace.has(place));
    for (const [index, { name, place }] of lacking.entries()) {
      const source =
        spare.find((other) => other.name === name) ??
        (spare.length === lacking.length ? spare[index] : undefined);
      const field = source ? this.byPlace.get(source.place) : this.fromProperty(name);
      if (!field) throw new Unsupported(`its create does not tell the {${name}} of ${read.path}`);
      if (source && source.name !== name) field.doubt = `this is also the {${name}} of ${read.path}.`;
      this.byPlace.set(place, field);
    }
    this.byPlace.set(last.place, this.id).set(`${keyOf(create.path)}/*`, this.id);
  }

  get all(): UrlField[] {
    return [...new Set(this.byPlace.values())];
  }

  private fromProperty(property: string): UrlField | undefined {
    const schema = this.properties.get(property);
    if (!schema || !isScalar(schema)) return undefined;
    const key = property.split('.').at(-1) ?? '';
    return {
      name: /^[A-Za-z]\w*$/.test(key) ? key : camelCase(key),
      schema,
      property,
      isAssigned: isOutput(schema),
    };
  }

  private idOf({ name }: Variable): UrlField {
    const schema = parameterOf(this.read, name);
    const found = idProperty(name, schema, this.noun, this.properties);
    const field = found && this.fromProperty(found.property);
    const own = /^[A-Za-z]\w*$/.test(name) ? name : camelCase(`${this.noun} ${name}`);
    if (isItem(this.create.path)) {
      if (!field || found.doubt) return { name: own, schema };
      const isInBody = !field.isAssigned && field.schema.required;
      return isInBody ? field : { ...field, schema: { ...schema, readOnly: true }, isAssigned: false };
    }
    if (!field) {
      if (this.read.reply?.$ref)
        throw new Unsupported(`none of its fields seems to be the {${name}} of ${this.read.path}`);
      const doubt = 'the document does not describe the replies, which may hold the id elsewhere.';
      return { name: 'id', schema, property: 'id', isAssigned: true, doubt };
    }
    // One schema for requests and replies lists the id, although nobody sends it.
    const isOptionalId = ASSIGNED.some((end) => words(field.name).at(-1) === end) && !field.schema.required;
    if (field.isAssigned || !(isOptionalId || field.schema.facts?.sentIn === 'update'))
      return { ...field, doubt: found.doubt };
    return { ...field, isAssigned: true, doubt: 'a create need not give the id, so the server assigns it.' };
  }

  private addParent(variable: Variable): void {
    const taken = (name: string) =>
      [this.id, ...this.all].some((field) => squashed(field.name) === squashed(name));
    const name = parentName(variable, taken);
    const twin = this.fromProperty(name);
    // A required property can fill the URL itself. Any other would only repeat the parameter.
    const isInBody = twin && !twin.isAssigned && twin.schema.required;
    this.byPlace.set(
      variable.place,
      isInBody ? twin : { name, schema: parameterOf(this.create, variable.name) },
    );
  }

  /** The path with our variables, if it has no others. */
  template(path: string): string | undefined {
    const names = variablesIn(path).map(({ place }) => this.byPlace.get(place)?.name);
    if (names.includes(undefined)) return undefined;
    return path.replace(/\.\{format\}$/, '.json').replace(/\{[^{}]+\}/g, () => `{{${names.shift() ?? ''}}}`);
  }
}
