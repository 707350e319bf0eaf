// Parameters that are options of a call.
import { variablesOf } from '../../../../core/index.js';
import type { FieldDefinition } from '../../../../compiler/keys/field.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import { pathOf } from '../../../../compiler/model/urls.js';
import { namesAResource, takeFromQuery } from '../../shaping.js';

const WRITES = ['create', 'update', 'delete'] as const;

/** A parameter that only the queries of writes hold says how to write. Unless it is immutable, a change replaces nothing. */
export function freeOptions(resource: ResourceDefinition, mutable: FieldDefinition[]): void {
  const paths = WRITES.map((step) => pathOf(resource[`${step}_url`] ?? ''));
  const { base_url, self_link, id_format, import_format, read_query_params } = resource;
  const elsewhere = variablesOf(
    [paths, base_url, self_link, id_format, import_format, read_query_params].join(),
  );
  for (const field of mutable) {
    const name = field.name ?? '';
    const isOption = !elsewhere.includes(name) && !namesAResource(name) && !field.output;
    if (!isOption || !resource.create_url?.includes(`={{${name}}}`)) continue;
    for (const step of WRITES) takeFromQuery(resource, step, name);
    resource.parameters = resource.parameters?.filter((other) => other !== field);
    resource.virtual_fields = [...(resource.virtual_fields ?? []), field];
  }
  if (resource.parameters?.length === 0) delete resource.parameters;
}
