import { join } from 'node:path';
import { loadProject } from '../../build/project.js';
import { rootOf } from '../../build/selection.js';
import { describeEntry } from '../../compiler/diagnostics/describe.js';
import { UsageError } from '../../compiler/diagnostics/diagnostic.js';
import { didYouMean, noSuch } from '../../compiler/diagnostics/suggest.js';
import { foldersIn } from '../../compiler/load/layout.js';
import type { Product } from '../../compiler/model/types.js';
import { childrenOf, followPath } from '../../compiler/model/walk.js';
import { ALL_DIAGNOSTICS } from '../../targets/registry.js';
import { describeField, describeLookup, describeProduct, describeResource } from './describe.js';

export interface ExplainOptions {
  /** Defaults to the current folder. A code needs none. */
  root?: string;
  /** `product`, `product.Resource`, `product.Resource.field` at any depth, or a diagnostic's code. */
  what: string;
}

/** The text that the command prints. Throws `UsageError` for an unknown name, and `InputError` for a broken product. */
export async function explain(options: ExplainOptions): Promise<string> {
  const [root, what] = [rootOf(options), options.what.replace(/^\[(.*)\]$/, '$1')];
  const entry = ALL_DIAGNOSTICS.get(what);
  if (entry) return `${what} (${entry.severity ?? 'error'})\n\n${describeEntry(entry)}`;
  const [id = '', name, ...steps] = what.split('.');
  if (name === undefined) {
    const known = [...foldersIn(join(root, 'products')), ...ALL_DIAGNOSTICS.keys()];
    const advice = didYouMean(id, known) ?? 'Write a code, product.Resource or product.Resource.field.';
    if (!known.includes(id)) throw new UsageError(`There is no diagnostic or product "${id}". ${advice}`);
  }
  const project = loadProject({ root, products: [id] });
  const product = project.products[0] as Product;
  const subject = { project, product };
  if (name === undefined) return describeProduct(subject);
  const members = [...product.resources, ...product.lookups];
  const member = members.find((candidate) => candidate.name === name);
  if (!member) throw noSuch(`${id} has no resource`, name, members);
  if (steps.length === 0)
    return 'fields' in member ? describeResource(subject, member) : describeLookup(subject, member);
  if (!('fields' in member)) throw new UsageError(`${id}.${name} is a lookup, and has no fields.`);
  const { trail, missing } = followPath(member, steps.join('.'));
  if (missing === undefined) return describeField(subject, member, trail);
  const owner = [id, name, ...trail.map((field) => field.name)].join('.');
  throw noSuch(`${owner} has no field`, missing, childrenOf(trail.at(-1) ?? member));
}
