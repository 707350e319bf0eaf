// Runs our own validator on a converted product, and takes out what it refuses.
import type { Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { setPositions } from '../../../compiler/diagnostics/positions.js';
import { conform } from '../../../compiler/load/conform.js';
import { productFromDefinition } from '../../../build/load-product.js';
import { apiSchema, type ApiDefinition } from '../../../compiler/keys/api.js';
import type { Converted } from './convert/product.js';
import { Notes } from '../../../formats/magic-modules/notes.js';

const MOST_ROUNDS = 5;

interface Node {
  value: object;
  parent?: Node;
  notes: Notes;
}

/** Gives each part of the definition a made-up position: its number as the line, and the key as the file. */
function numberParts({ definition, places }: Converted, productNotes: Notes): Node[] {
  const nodes: Node[] = [];
  const visit = (value: object, parent: Node | undefined) => {
    const node = { value, parent, notes: places.get(value) ?? parent?.notes ?? productNotes };
    const line = nodes.push(node);
    // As they are now: a key that the validator cuts out must not then count as missing.
    const keys = new Set(Object.keys(value));
    const at = (key: string) => (keys.has(key) ? { file: key, line, column: 1 } : undefined);
    setPositions(value, { start: () => ({ file: '', line, column: 1 }), key: at, value: at });
    for (const child of Object.values(value))
      if (typeof child === 'object' && child) visit(child as object, node);
  };
  visit(definition, undefined);
  return nodes;
}

/** Removes a key or a list item, and then whatever that leaves empty. */
function remove({ value, parent }: Node, target: unknown): void {
  const key = Object.entries(value).find(([name, child]) => name === target || child === target)?.[0];
  if (key === undefined) return;
  if (Array.isArray(value)) value.splice(Number(key), 1);
  else Reflect.deleteProperty(value, key);
  const isPropertyList = Reflect.get(parent?.value ?? {}, 'properties') === value;
  if (parent && !isPropertyList && Object.keys(value).length === 0) remove(parent, value);
}

const REMOVABLE = new Set([
  'invalid-default',
  'invalid-regex',
  'misplaced-key',
  'contradiction',
  'duplicate-item',
]);
const CONSTRAINT = /^(exactly_one_of|at_least_one_of|conflicts|required_with)$/;

/** Whether the fault could be mended. */
function mend({ code, message, location: { file: key } }: Diagnostic, node: Node): boolean {
  const { value, parent, notes } = node;
  const keyInParent = Object.entries(parent?.value ?? {}).find(([, child]) => child === value)?.[0] ?? '';
  const kind = code.replaceAll('-', '_');
  if (code === 'name-collision' && parent) {
    notes.gap(
      'duplicate_field',
      `${message.replace(/ \(line \d+\)/, '')}, so the first of them was left out.`,
    );
    remove(parent, value);
  } else if (parent && (CONSTRAINT.test(keyInParent) || (keyInParent === 'validation' && key === ''))) {
    notes.repair(kind, `${message}, so ${keyInParent} was removed.`);
    remove(parent, value);
  } else if (key !== '' && (REMOVABLE.has(code) || CONSTRAINT.test(key))) {
    notes.repair(kind, `${message}, so ${key} was removed.`);
    remove(node, key);
  } else {
    return false;
  }
  return true;
}

function faultsOf(id: string, definition: ApiDefinition): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  conform('', definition, apiSchema, diagnostics);
  if (diagnostics.length === 0) productFromDefinition(id, definition, diagnostics);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  return [
    ...new Map(errors.map((found) => [`${found.location.line} ${found.location.file}`, found])).values(),
  ];
}

/** The first fault of each resource that has one, by its name. */
export function faultsByResource(id: string, definition: ApiDefinition): Map<string, string> {
  const copy = structuredClone(definition);
  const nodes = numberParts({ definition: copy, places: new Map() }, new Notes());
  const names = new Map<object, string>(copy.resources.map((resource) => [resource, resource.name]));
  const ownerOf = (node?: Node): string | undefined =>
    node && (names.get(node.value) ?? ownerOf(node.parent));
  const faults = faultsOf(id, copy).flatMap(({ location, message }) => {
    const node = nodes[location.line - 1];
    const [owner, name] = [ownerOf(node), (node?.value as { name?: string } | undefined)?.name];
    return owner ? [[owner, `${[name, location.file].filter(Boolean).join('.')}: ${message}`] as const] : [];
  });
  return new Map(faults.reverse());
}

/** What cannot be mended becomes an error at the place in the source that it came from. */
export function repair(id: string, converted: Converted, productNotes: Notes): void {
  for (let round = 1; productNotes.ledger.errors.length === 0; round++) {
    const nodes = numberParts(converted, productNotes);
    const faults = faultsOf(id, converted.definition);
    if (faults.length === 0) return;
    for (const fault of faults) {
      const node = nodes[fault.location.line - 1];
      if (node && round <= MOST_ROUNDS && mend(fault, node)) continue;
      const message = fault.message.replace(/ on line \d+/, '');
      (node?.notes ?? productNotes).relay({ ...fault, message });
    }
  }
}
