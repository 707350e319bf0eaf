// Sizes a draft without building it, which takes seconds once its types multiply.
import { itemDefinition } from '../../../compiler/model/named-types.js';
import type { FieldDefinition } from '../../../compiler/keys/field.js';
import type { Draft } from './draft.js';

/** Far more than a definition may have, so the loader refuses whatever this leaves uncounted. */
const DEEPEST = 500;

/** How many fields the draft has with its types expanded. Counting stops once it is past `most`. */
export function countFields({ resource, types }: Draft, most: number): number {
  const byName = new Map(types.map((type) => [type.name, type]));
  const levels = new Map<FieldDefinition, number>();
  let count = 0;
  /** False if it is cut off at a `max_depth`. */
  const enter = (shape: FieldDefinition, depth: number): boolean => {
    if (depth > DEEPEST) return true;
    const named = byName.get(shape.type);
    if (named) {
      const level = levels.get(named) ?? 0;
      if (level >= (named.max_depth ?? Infinity)) return false;
      levels.set(named, level + 1);
      const isKept = enter(named, depth + 1);
      levels.set(named, level);
      return isKept;
    }
    const item = itemDefinition(shape, 'item_type') ?? itemDefinition(shape, 'value_type');
    if (item) return enter(item, depth + 1);
    for (const field of shape.properties ?? []) if (count <= most && enter(field, depth + 1)) count++;
    return true;
  };
  enter({ properties: [...(resource.parameters ?? []), ...(resource.properties ?? [])] }, 0);
  return count;
}
