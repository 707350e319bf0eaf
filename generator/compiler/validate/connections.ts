// Checks an example that uses other resources, once those are found.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, locatePath } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { UNKNOWN, type Values } from '../../core/index.js';
import {
  isInteger,
  mapTexts,
  piecesOf,
  referencesIn,
  referentOf,
  type Reference,
} from '../model/connections.js';
import { snakeCase } from '../model/names.js';
import type { Companion, ConnectedExample, Product, Resource } from '../model/types.js';
import { childrenOf, followPath } from '../model/walk.js';
import { checkValues } from './examples.js';

function faultOf({ name, path }: Reference, earlier: Companion[]): { reason: string; suggestion?: string } {
  const resource = earlier.find((companion) => companion.name === name)?.resource;
  if (!resource)
    return {
      reason: `nothing before it in \`uses\` is called "${name}"`,
      suggestion: didYouMean(name, earlier),
    };
  const { trail, missing } = followPath(resource, path);
  if (missing === undefined)
    return {
      reason:
        'only a text or an integer can be referred to that is read back, is not secret and is in no list or map',
    };
  return {
    reason: `${resource.name} has no field "${path}"`,
    suggestion: didYouMean(missing, childrenOf(trail.at(-1) ?? resource)),
  };
}

function checkPart(
  { product, resource, values }: Pick<Companion, 'product' | 'resource' | 'values'>,
  earlier: Companion[],
  isCreate = true,
): Diagnostic[] {
  const broken = referencesIn(resource, values, earlier).filter((one) => !referentOf(one, earlier));
  const known: Values = mapTexts(resource, values, (text, { kind }) => {
    const pieces = piecesOf(text, earlier);
    const referents = pieces.flatMap((piece) =>
      typeof piece === 'string' ? [] : [referentOf(piece, earlier)],
    );
    // An integer takes nothing but one other integer, and the usual check refuses the rest.
    const fits =
      kind !== 'integer' || (pieces.length === 1 && referents.every((one) => !one || isInteger(one)));
    return referents.length > 0 && fits ? UNKNOWN : text;
  });
  return [
    ...broken.map((one) =>
      diagnostic('invalid-example/reference', locatePath(values, one.place), {
        reference: one.source,
        ...faultOf(one, earlier),
      }),
    ),
    ...checkValues(product, resource, values, isCreate, known),
  ];
}

/** `companions` are its `uses`, with the positions of those. */
export function checkConnected(
  product: Product,
  resource: Resource,
  { name, values, updated, uses }: ConnectedExample,
  companions: Companion[],
): Diagnostic[] {
  const wrong = (at: number, key: string, problem: string) =>
    diagnostic('invalid-example', locate(uses[at] ?? {}, key), { problem });
  const ofCompanions = companions.flatMap((companion, at) => {
    const earlier = companions.slice(0, at);
    const isTaken = [{ name }, ...earlier].some(
      (other) => snakeCase(other.name) === snakeCase(companion.name),
    );
    const lacksPolicy = companion.grants.length > 0 && !companion.resource.iam;
    return [
      ...(isTaken ? [wrong(at, 'name', `already has something called "${companion.name}"`)] : []),
      ...(companion.resource.policyOnly
        ? [wrong(at, 'resource', `uses a ${companion.resource.name}, which no package can create`)]
        : []),
      ...(lacksPolicy
        ? [wrong(at, 'grants', `grants a role on a ${companion.resource.name}, which has no \`iam_policy\``)]
        : []),
      ...checkPart(companion, earlier),
    ];
  });
  const found = [...ofCompanions, ...checkPart({ product, resource, values }, companions)];
  return found.length > 0 || !updated
    ? found
    : checkPart({ product, resource, values: updated }, companions, false);
}
