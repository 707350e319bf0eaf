import { hasErrors, type Diagnostic } from '../diagnostics/diagnostic.js';
import { scopesOf } from '../model/former.js';
import type { Product } from '../model/types.js';
import { checkExamples } from './examples.js';
import { checkExpressionKeys } from './expressions.js';
import { checkFields } from './fields.js';
import { incompleteness } from './incomplete.js';

/** `isSound` says that nothing was cut out of the definition, so examples can be judged against it. */
export function checkProduct(product: Product, isSound: boolean): Diagnostic[] {
  return product.resources.flatMap((resource) => {
    const found = [...checkFields(resource), ...checkExpressionKeys(resource), ...incompleteness(resource)];
    scopesOf(resource, found);
    return isSound && !hasErrors(found) ? [...found, ...checkExamples(product, resource)] : found;
  });
}
