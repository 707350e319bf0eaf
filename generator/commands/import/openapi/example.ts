// An example for a resource of an OpenAPI document: the document's own values, and the parents that it needs.
import type { ResourceDefinition } from '../../../compiler/keys/resource.js';
import { camelCase, snakeCase, words } from '../../../compiler/model/names.js';
import type { Field, Product, Resource } from '../../../compiler/model/types.js';
import { pathOf } from '../../../compiler/model/urls.js';
import {
  apiPathOf,
  asList,
  fieldAt,
  put,
  variablesOf,
  type Value,
  type Values,
} from '../../../core/index.js';
import { innermostSchema, type Schema } from '../../../formats/schema.js';
import type { ExampleDefinition } from '../draft/draft.js';
import { firstExample } from '../draft/example.js';
import { fits } from '../draft/shapes.js';
import type { Outline } from './outline.js';
import { keyOf, singular, variablesIn, wordsOf } from './paths.js';

type Use = NonNullable<ExampleDefinition['uses']>[number];

/** By a format, or else by the last word of a field's name. */
const TEXTS = new Map([
  ...['email', 'mail'].map((word) => [word, 'user@example.com'] as const),
  ...['uri', 'url', 'website', 'homepage'].map((word) => [word, 'https://example.com/'] as const),
  ...['hostname', 'domain'].map((word) => [word, 'example.com'] as const),
  ...['color', 'colour'].map((word) => [word, '00aabb'] as const),
  ['password', 'An-example-passw0rd'],
  ['uuid', '00000000-0000-4000-8000-000000000001'],
  ['date', '2030-01-31'],
  ['ipv4', '192.0.2.1'],
  ['ipv6', '2001:db8::1'],
]);

function schemaOf(
  { document, properties }: Outline,
  resource: Resource,
  { path }: Field,
): Schema | undefined {
  const steps = path.split('.');
  const keys = steps.flatMap((_step, index) => {
    const field = fieldAt(resource, steps.slice(0, index + 1).join('.'));
    return field ? apiPathOf(field).split('.') : '';
  });
  return keys.reduce<Schema | undefined>(
    (owner, key) => {
      const inner = innermostSchema(document, owner ?? {}).schema.properties ?? {};
      return Object.hasOwn(inner, key) ? inner[key] : undefined;
    },
    { properties },
  );
}

/** Text that would be read as a reference to a parent is no use. */
const isUsable = (value: Value | undefined, schema: Schema) =>
  fits(value, schema) && value !== '' && !(typeof value === 'string' && value.includes('{{'));

function suggestion(schema: Schema, field: Field): Value | undefined {
  const { example, default: usual, choices = [] } = schema.facts ?? {};
  const { items } = schema;
  if (field.kind === 'list')
    return items && isUsable(asList(example)[0], items) && (field.minItems ?? 0) <= 1
      ? asList(example).slice(0, 1)
      : undefined;
  if (field.kind === 'json') return example === undefined ? undefined : JSON.stringify(example);
  const text = TEXTS.get(schema.format ?? '') ?? TEXTS.get(words(field.name).at(-1) ?? '');
  return [example, usual, choices[0], text].find((value) => isUsable(value, schema));
}

const single = (url: string) => pathOf(url).replace(/\{\{%?(\w+)\}\}/g, '{$1}');

class Parents {
  readonly uses: Use[] = [];

  constructor(
    private readonly candidates: Resource[],
    private readonly written: ResourceDefinition[],
  ) {}

  /** What the example calls the parent, which comes after those that its own example uses. */
  private use(parent: Resource): string | undefined {
    const [example] = this.written.find(({ name }) => name === parent.name)?.examples ?? [];
    if (!example) return undefined;
    const own = { name: camelCase(parent.name), resource: parent.name, values: example.values };
    for (const use of [...(example.uses ?? []), own])
      if (!this.uses.some(({ name }) => name === use.name)) this.uses.push(structuredClone(use));
    return own.name;
  }

  /** References for the variables of a URL, from the nearest resource whose own URL starts it. */
  inUrl(url: string): [string, string][] {
    const variables = variablesIn(`/${single(url)}`);
    for (const [index, { place }] of [...variables.entries()].reverse()) {
      const parent = this.candidates.find(({ read }) => keyOf(single(read.url)) === place);
      const name = parent && this.use(parent);
      if (!name) continue;
      const theirs = variablesOf(pathOf(parent.read.url));
      return variables
        .slice(0, index + 1)
        .map((variable, at) => [variable.name, `{{${name}.${theirs[at] ?? ''}}}`]);
    }
    return [];
  }

  /** A required `shop_id`, or a number called `shop`, is the id of a shop, if the product has shops. */
  inField({ name, kind }: Field): [string, string][] {
    const noun = /^(.+)_id$/.exec(snakeCase(name))?.[1] ?? (kind === 'integer' && snakeCase(name));
    const parent = this.candidates.find(
      ({ create }) => singular(wordsOf(single(create.url)).at(-1)) === noun,
    );
    const id = parent?.fields.find(
      (field) => field.output && apiPathOf(field) === 'id' && field.kind === kind,
    );
    const use = parent && id && this.use(parent);
    return use ? [[name, `{{${use}.${id.name}}}`]] : [];
  }
}

export function exampleOf(
  outline: Outline,
  resource: Resource,
  product: Product,
  others: ResourceDefinition[],
): ExampleDefinition {
  const example = firstExample(resource, (field) => {
    const schema = schemaOf(outline, resource, field) ?? { type: 'string' };
    const isName =
      field.type === 'String' &&
      [variablesOf(resource.idFormat).at(-1), ...(resource.findBy ?? [])].includes(field.path);
    // Servers differ on which other characters a name may have.
    const name = `my${words(resource.name).join('')}`;
    return suggestion(schema, field) ?? (isName && isUsable(name, schema) ? name : undefined);
  });
  const candidates = product.resources.filter(({ name, excluded }) => name !== resource.name && !excluded);
  const parents = new Parents(candidates, others);
  const inUrl = variablesOf(resource.create.url);
  const values = example.values as Values;
  const references = [
    ...parents.inUrl(resource.create.url),
    ...resource.fields
      .filter(({ name, required }) => required && !inUrl.includes(name))
      .flatMap((field) => parents.inField(field)),
  ];
  for (const [name, reference] of references) put(values, name, reference);
  if (parents.uses.length > 0) example.uses = parents.uses;
  return example;
}
