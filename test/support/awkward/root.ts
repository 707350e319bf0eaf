// Writes drawn products as a root, and takes out whatever `validate` refuses until it accepts the rest.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatDiagnostic, validate } from '../../../generator/index.js';
import { scratchRoot, writeFiles } from '../root.js';
import { draw } from './draw.js';

/** YAML wants more characters escaped than JSON does. */
const flow = (value) =>
  JSON.stringify(value).replace(
    /[\x7f-\x9f\u2028\u2029\ufeff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const kept = (parts) => parts.filter((part) => !part.isRefused);
const refuse = (part) => () => void (part.isRefused = true);

// A line is its text, and what to do if an error points at it. Losing a name loses what it names.
const linesOf = (part, keys, indent) =>
  Object.entries(keys)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => [
      `${indent}${key}: ${flow(value)}`,
      /^(former_names|removed|deprecation_message|iam_policy)$/.test(key)
        ? () => delete part[key]
        : refuse(part),
    ]);

function fieldLines(field, indent) {
  const { samples, holds, fields, ...keys } = field;
  const inner = `${indent}  `;
  const own = [[`${indent}-`, refuse(field)], ...linesOf(field, keys, inner)];
  if (!holds) return own;
  const object = (at) => [
    [`${at}type: NestedObject`, refuse(field)],
    [`${at}properties:${kept(fields).length > 0 ? '' : ' []'}`, refuse(field)],
    ...kept(fields).flatMap((child) => fieldLines(child, at)),
  ];
  if (holds === 'one') return [...own, ...object(inner)];
  const [type, key] = holds === 'list' ? ['Array', 'item_type'] : ['Map', 'value_type'];
  return [
    ...own,
    ...linesOf(field, { type }, inner),
    [`${inner}${key}:`, refuse(field)],
    ...object(`${inner}  `),
  ];
}

function valuesOf(fields, step) {
  const valueOf = ({ samples, holds, fields: children }) => {
    if (!holds) return samples[step];
    const one = valuesOf(children, step);
    return Object.keys(one).length === 0 ? undefined : { one, list: [one], map: { constructor: one } }[holds];
  };
  const all = kept(fields).map((field) => [field.name, valueOf(field)]);
  return Object.fromEntries(all.filter(([, value]) => value !== undefined));
}

function resourceLines(resource, index, isGoogle) {
  const { parent, fields, example, message, literal, ...keys } = resource;
  const collection = `${isGoogle ? 'projects/{{project}}/' : ''}shelves/{{${parent}}}/things${index}`;
  const own = (more) => linesOf(resource, more, '  ');
  const values = { ...valuesOf(fields, 0), [parent]: 'top', name: 'one' };
  return [
    ['-', refuse(resource)],
    ...own(keys),
    ...own({ base_url: collection, self_link: `${collection}/{{name}}`, update_verb: 'PATCH' }),
    ...own({ create_url: `${collection}?id={{name}}` }),
    [
      `  parameters: ${flow([parent, 'name'].map((name) => ({ name, type: 'String', required: true })))}`,
      () => (resource.parent = 'shelf'),
    ],
    [`  properties:${kept(fields).length > 0 ? '' : ' []'}`, refuse(resource)],
    ...kept(fields).flatMap((field) => fieldLines(field, '  ')),
    ...own({ rules: [{ name: 'odd', assert: `self.name != ${flow(literal)}`, message }] }),
    [
      `  examples: ${flow([{ ...example, values, update: valuesOf(fields, 1) }])}`,
      // Most faults of an example follow from a field's, which are dealt with first.
      Object.assign(() => (example.name === 'odd' ? refuse(resource)() : (example.name = 'odd')), {
        isLast: true,
      }),
    ],
  ];
}

function productLines(product, index) {
  const { resources, ...keys } = product;
  const isGoogle = product.conventions !== 'rest';
  const host = `odd${index}.${isGoogle ? 'googleapis.com' : 'example.com'}`;
  return [
    ...linesOf(product, { ...keys, versions: [{ name: 'ga', base_url: `https://${host}/v1/` }] }, ''),
    [`resources:${kept(resources).length > 0 ? '' : ' []'}`, refuse(product)],
    ...resources.flatMap((one, at) => (one.isRefused ? [] : resourceLines(one, at, isGoogle))),
  ];
}

const packageLines = (keys, indent = '') =>
  Object.entries(keys).flatMap(([key, value]) => {
    const drop = () => delete keys[key];
    if (typeof value === 'string') return [[`${indent}${key}: ${flow(value)}`, drop]];
    return Object.keys(value).length > 0 ? [[`${key}:`, drop], ...packageLines(value, '  ')] : [];
  });

const countOf = (fields = []) => kept(fields).reduce((sum, field) => sum + 1 + countOf(field.fields), 0);

export async function awkwardRoot(seed, size, targets) {
  const { products, packages } = draw(seed, size);
  const root = scratchRoot();
  for (let round = 0; ; round++) {
    const files = new Map([
      ['products/provider.yaml', packageLines(packages)],
      ...products.flatMap((one, at) =>
        one.isRefused ? [] : [[`products/p${at}/api.yaml`, productLines(one, at)]],
      ),
    ]);
    rmSync(join(root, 'products'), { recursive: true, force: true });
    for (const [file, lines] of files)
      writeFiles(root, { [file]: lines.map(([text]) => `${text}\n`).join('') });
    const errors = (await validate({ root, targets })).filter(({ severity }) => severity === 'error');
    if (errors.length === 0) break;
    const mends = errors.map(({ location: { file, line } }) => ({
      file,
      mend: files.get(file)?.[line - 1]?.[1],
    }));
    if (round > 20 || mends.some(({ mend }) => !mend))
      throw new Error(
        `These errors have no line that mends them:\n${errors.map(formatDiagnostic).join('\n')}`,
      );
    const waits = ({ file, mend }) =>
      mend.isLast && mends.some((other) => other.file === file && !other.mend.isLast);
    for (const mend of new Set(mends.filter((one) => !waits(one)).map((one) => one.mend))) mend();
  }
  const resources = kept(products).flatMap((product) => kept(product.resources));
  const fields = resources.reduce((sum, resource) => sum + countOf(resource.fields), 0);
  return { root, products: kept(products).length, resources: resources.length, fields };
}
