// Writes configurations, laid out as `terraform fmt` would, from values keyed by field name.
import { asList, asObject, entry, isObject, type Value, type Values } from '../../core/index.js';
import type { Field, ModelShape, Resource } from '../../compiler/model/types.js';
import { unicodeEscape } from '../kit/shared.js';
import { attributeName, isBlock, keyName, visible } from './names.js';

const ESCAPES: Record<string, string> = { '"': '\\"', '\\': '\\\\', '\n': '\\n', '\r': '\\r', '\t': '\\t' };

export function hclString(text: string): string {
  const escaped = text
    .replace(/["\\\p{Cc}]/gu, (char) => ESCAPES[char] ?? unicodeEscape(char))
    // Doubling the sign would not do after another such sign, so the brace is escaped there instead.
    .replace(/([$%])(\1?)\{/g, (_match, sign: string, repeated: string) =>
      repeated ? `${sign}${sign}\\u007b` : `${sign}${sign}{`,
    );
  return `"${escaped}"`;
}

export function hclValue(value: Value): string {
  if (typeof value === 'string') return hclString(value);
  if (Array.isArray(value)) return `[${value.map(hclValue).join(', ')}]`;
  if (!isObject(value)) return String(value);
  const entries = Object.entries(value).map(([key, item]) => `${hclString(key)} = ${hclValue(item)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

export type Attribute = [name: string, expression: string];

/** A block's lines. Its nested blocks follow its attributes. */
export function hclBlock(head: string, attributes: Attribute[], blocks: string[][] = []): string[] {
  const width = Math.max(0, ...attributes.map(([name]) => name.length));
  const groups = [attributes.map(([name, expression]) => `${name.padEnd(width)} = ${expression}`), ...blocks];
  const lines = groups
    .filter((group) => group.length > 0)
    .flatMap((group, index) => (index > 0 ? ['', ...group] : group));
  return lines.length > 0 ? [`${head} {`, ...lines.map((line) => line && `  ${line}`), '}'] : [`${head} {}`];
}

/** Inside an attribute, an object needs all its keys, and is a list of one where it is a field. */
function attributeValue(resource: Resource, shape: ModelShape, value: Value | undefined): Value {
  const { item, fields } = shape;
  if (value === undefined || value === null) return null;
  if (shape.kind === 'json') return typeof value === 'string' ? value : JSON.stringify(value);
  if (item) {
    const key = keyName(shape);
    if (Array.isArray(value)) return value.map((held) => attributeValue(resource, item, held));
    const entries = Object.entries(asObject(value)).map(
      ([name, held]) => [name, attributeValue(resource, item, held)] as const,
    );
    return key
      ? entries.map(([name, held]) => ({ [key]: name, ...asObject(held) }))
      : Object.fromEntries(entries);
  }
  if (!fields) return value;
  const object = Object.fromEntries(
    visible(fields).map((field) => [
      attributeName(resource, field),
      attributeValue(resource, field, entry(value, field.name)),
    ]),
  );
  return 'name' in shape ? [object] : object;
}

function blocksOf(resource: Resource, field: Field, value: Value): string[][] {
  const [name, key, fields] = [
    attributeName(resource, field),
    keyName(field),
    (field.item ?? field).fields ?? [],
  ];
  if (key)
    return Object.entries(asObject(value)).map(([id, item]) =>
      body(resource, name, fields, item, [[key, hclString(id)]]),
    );
  return (field.kind === 'list' ? asList(value) : [value]).map((item) => body(resource, name, fields, item));
}

function body(
  resource: Resource,
  head: string,
  fields: Field[],
  values: Value,
  first: Attribute[] = [],
): string[] {
  const given = Object.keys(asObject(values)).flatMap((name) => {
    const [field, value] = [
      visible(fields).find((candidate) => candidate.name === name),
      entry(values, name),
    ];
    return field && !field.output && value !== undefined ? [{ field, value }] : [];
  });
  const attributes = given
    .filter(({ field }) => !isBlock(field))
    .map(({ field, value }): Attribute => [
      attributeName(resource, field),
      hclValue(attributeValue(resource, field, value)),
    ]);
  const blocks = given
    .filter(({ field }) => isBlock(field))
    .flatMap(({ field, value }) => blocksOf(resource, field, value));
  return hclBlock(head, [...first, ...attributes], blocks);
}

export function hclResource(
  type: string,
  label: string,
  resource: Resource,
  values: Values,
  first: Attribute[] = [],
): string {
  return body(resource, `resource "${type}" "${label}"`, resource.fields, values, first).join('\n');
}

/** The block that makes a configuration use these providers. */
export function hclRequirement(...providers: { prefix: string; source: string }[]): string {
  const sources = providers.map(({ prefix, source }): Attribute => [prefix, `{ source = "${source}" }`]);
  return hclBlock('terraform', [], [hclBlock('required_providers', sources)]).join('\n');
}
