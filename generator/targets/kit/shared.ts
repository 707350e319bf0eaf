// Small things that several targets need.
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import { variablesOf } from '../../core/index.js';
import { hooksOf } from '../../compiler/model/hooks.js';
import type { Field, HookReference, Product, Resource } from '../../compiler/model/types.js';
import { pathOf } from '../../compiler/model/urls.js';

/** Where the name that a target gives the field is written. */
export const nameLocation = (field: Field): Location =>
  (field.rename && field.overrideLocation) || field.location;

/** One of the hooks of each file. */
export const hookFiles = (product: Product): HookReference[] => [
  ...new Map(hooksOf(product).map(({ hook }) => [hook.file, hook])).values(),
];

/** The variable that tells the resource at a URL from the others in its collection. */
export const idVariable = (url: string): string => variablesOf(pathOf(url)).at(-1) ?? '';

/** One character, as Go, HCL, Python and YAML all escape it. */
export function unicodeEscape(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, '0')}` : `\\u${hex.padStart(4, '0')}`;
}

/** The whole path that an IAM type takes for the id holds its parent's, so users need not give this field. */
export const isInIamPath = ({ iam, identity }: Resource, { name }: Field): boolean =>
  iam !== undefined && name !== identity.at(-1) && iam.get.url.includes(`{{%${name}}}`);
