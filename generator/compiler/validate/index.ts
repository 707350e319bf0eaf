import { hasErrors, warning, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import type { Product, Resource } from '../model/types.js';
import { checkExamples } from './examples.js';
import { checkFields } from './fields.js';
import { checkRuleDefinitions } from './rules.js';

function incompleteness(resource: Resource): Diagnostic[] {
  const kinds = [...new Set(resource.incomplete.map((gap) => gap.kind))];
  if (kinds.length === 0) return [];
  return [
    warning(
      'incomplete-resource',
      locate(resource, 'incomplete'),
      `${resource.name} is incomplete; it lacks: ${kinds.join(', ')}`,
    ),
  ];
}

/** `isSound` says that nothing was cut out of the definition, so examples can be judged against it. */
export function checkProduct(product: Product, isSound: boolean): Diagnostic[] {
  return product.resources.flatMap((resource) => {
    const found = [...checkFields(resource), ...checkRuleDefinitions(resource), ...incompleteness(resource)];
    return isSound && !hasErrors(found) ? [...found, ...checkExamples(product, resource)] : found;
  });
}
