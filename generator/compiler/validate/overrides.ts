import type { Diagnostic } from '../diagnostics/diagnostic.js';
import { derivedFrom, locate } from '../diagnostics/positions.js';
import { fieldSchema } from '../keys/field.js';
import { definitionOf } from '../model/field.js';
import type { Product } from '../model/types.js';
import { allFields, findField } from '../model/walk.js';
import { checkPairs } from './exclusions.js';
import { checkValues } from './fields.js';

/** What an override adds to a field must hold together with the field's definition. */
export function checkOverridden(original: Product, overridden: Product): Diagnostic[] {
  return overridden.resources.flatMap((resource) => {
    const before = original.resources.find(({ name }) => name === resource.name) ?? resource;
    const changed = allFields(resource).filter((field) => field.override);
    return [
      ...changed.flatMap((field) => {
        const [definition, override = {}] = [
          definitionOf(findField(before, field.path) ?? field),
          field.override,
        ];
        return checkPairs(derivedFrom({ ...definition, ...override }, definition, override), fieldSchema);
      }),
      // The copy's default is then reported at the validation that it fails.
      ...checkValues(
        changed.flatMap(({ override, ...field }) =>
          override?.validation ? { ...field, location: locate(override, 'validation') } : [],
        ),
      ),
    ];
  });
}
