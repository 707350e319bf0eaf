// Sorts the examples into stacks.
import { pathOf } from '../../compiler/model/urls.js';
import { lastSegment, variablesOf, type Values } from '../../core/index.js';
import { identityOf, labelOf, type Trial } from '../../live/trials.js';
import type { Check } from './results.js';

export function checkFor({ product, resource, example }: Trial, target: string): Check {
  return { kind: 'example', target, resource: labelOf(product, resource), name: example, skipped: [] };
}

/** What two trials in one stack may not share. Products can be views of one store, so only the API's host counts. */
function claimsOf(trial: Trial): string[] {
  const host = /([\w-]+)\.[^/]*/.exec(trial.product.baseUrl.replace(/\{\{\w+\}\}-?/g, ''))?.[1];
  const path = pathOf(trial.spec.read.url);
  const collection = path.split('/').findLast((segment) => !segment.includes('{{'));
  const idOf = (values: Values) => {
    try {
      return lastSegment(identityOf(trial, values)[variablesOf(path).at(-1) ?? ''] ?? '');
    } catch {
      // The tool itself reports an example that names nothing.
      return '';
    }
  };
  const ids = [trial.values, trial.updated ?? trial.values].map(idOf);
  return [
    trial.key,
    ...ids.map((id) => [host, collection, id].join(' ')),
    ...trial.parents.flatMap(claimsOf),
  ];
}

/** As few stacks as keep apart the examples that would name one resource. */
export function intoStacks(trials: Trial[]): Trial[][] {
  const stacks: { trials: Trial[]; claims: Set<string> }[] = [];
  for (const trial of trials) {
    const claims = claimsOf(trial);
    let stack = stacks.find((candidate) => !claims.some((claim) => candidate.claims.has(claim)));
    if (!stack) stacks.push((stack = { trials: [], claims: new Set() }));
    stack.trials.push(trial);
    for (const claim of claims) stack.claims.add(claim);
  }
  return stacks.map((stack) => stack.trials);
}
