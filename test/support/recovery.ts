// Takes keys out of a shipped definition, and has `probe` look for them in an emulator that still has them.
import { parseDocument, visit } from 'yaml';
import { loadProducts } from '../../generator/build/project.js';
import { probe } from '../../generator/commands/probe/index.js';
import { definitionOf } from '../../generator/compiler/model/field.js';
import { allFields } from '../../generator/compiler/model/walk.js';
import { startEmulator } from '../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { scratchRoot, shippedFile } from './root.js';

/** Keys of one kind can stand for each other. */
const KINDS = {
  default: ['server_default', 'server_default_from', 'default_from_api'],
  spelling: ['compare', 'reads_back_as', 'same_when'],
  added: ['server_added'],
  order: ['is_set'],
  immutable: ['immutable'],
  unreturned: ['ignore_read'],
};
const kindOf = (key) => Object.keys(KINDS).find((kind) => KINDS[kind].includes(key));

function stripped(text) {
  const document = parseDocument(text);
  const isOfField = (owner) => !owner.has('base_url');
  // These two cannot stand without `default_from_api`.
  const goes = (key) => kindOf(key) ?? ['recomputed_with', 'moves_between_items'].includes(key);
  visit(document, {
    Pair: (_, { key }, path) => (goes(key.value) && isOfField(path.at(-1)) ? visit.REMOVE : undefined),
  });
  return String(document);
}

/** Each is `Resource.field kind`. A finding is wrong if the shipped field has no key of its kind, or another default. */
export async function recover(id, others = []) {
  const [product] = loadProducts({ root: PACKAGE_ROOT, products: [id] });
  const file = (one) => `products/${one}/api.yaml`;
  const root = scratchRoot(
    Object.fromEntries(
      [id, ...others].map((one) => [file(one), (one === id ? stripped : String)(shippedFile(file(one)))]),
    ),
  );
  const removed = new Map();
  for (const resource of product.resources)
    for (const field of allFields(resource)) {
      if (field.output || field.minVersion !== 'ga' || resource.identity.includes(field.path)) continue;
      for (const key of Object.keys(definitionOf(field)).filter(kindOf))
        removed.set(`${resource.name}.${field.path} ${kindOf(key)}`, field);
    }
  const emulator = await startEmulator({ root: PACKAGE_ROOT, products: [id], polls: 1 });
  try {
    const endpoint = emulator.environment[product.endpointVariable];
    const result = await probe({ root, products: [id], endpoint, write: true, maxRequests: 20_000 });
    const [found, wrong] = [new Set(), new Set()];
    for (const { resource, field, keys } of result.findings.filter(({ example }) => !example))
      for (const [key, value] of Object.entries(keys)) {
        const name = `${resource}.${field} ${kindOf(key) ?? key}`;
        const shipped = removed.get(name);
        const isOther = key === 'server_default' && String(shipped?.serverDefault ?? value) !== String(value);
        (shipped && !isOther ? found : wrong).add(name);
      }
    const missed = [...removed.keys()].filter((name) => !found.has(name));
    return { ...result, root, found: [...found], wrong: [...wrong], missed, stored: emulator.stored() };
  } finally {
    await emulator.close();
  }
}
