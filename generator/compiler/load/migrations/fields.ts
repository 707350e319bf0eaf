// The fields of a resource that has not been checked yet, for migrations that depend on a field's name or type.
import { rememberedFor } from '../../collections.js';
import { InputError } from '../../diagnostics/diagnostic.js';
import { apiSchema, type ApiDefinition } from '../../keys/api.js';
import { Expansion } from '../../model/expansion.js';
import { NamedTypes } from '../../model/named-types.js';
import { topLevelFields } from '../../model/resource.js';
import type { Field } from '../../model/types.js';
import { conform } from '../conform.js';

/** Problems are passed over: they are reported when the definition itself is checked. */
function buildFields(resource: object, product: object): Field[] {
  const { versions, types } = product as Partial<ApiDefinition>;
  // Rules say nothing of fields, and may be half rewritten.
  const draft = structuredClone({ name: 'Draft', versions, types, resources: [{ ...resource, rules: [] }] });
  const sound = conform('', draft, apiSchema, []) as ApiDefinition | undefined;
  if (!sound?.resources[0]) return [];
  const named = new NamedTypes(sound.types ?? [], []);
  const builder = { types: named, expansion: new Expansion(named, []), diagnostics: [] };
  try {
    return topLevelFields(sound.resources[0], sound.versions, builder);
  } catch (cause) {
    if (cause instanceof InputError) return [];
    throw cause;
  }
}

const inProduct = rememberedFor((product: object) =>
  rememberedFor((resource: object) => buildFields(resource, product)),
);

export const fieldsOfWritten = (resource: object, product: object): Field[] => inProduct(product)(resource);
