// Fills in the keys that a product gives for all its resources, and the defaults that its `conventions` choose.
import type { Listing } from '../../core/index.js';
import { derivedFrom } from '../diagnostics/positions.js';
import type { ApiDefinition } from '../keys/api.js';
import { habits, type PagingDefinition } from '../keys/conventions.js';
import type { ResourceDefinition } from '../keys/resource.js';
import type { Field } from './types.js';
import { compact } from './walk.js';

const DEFAULT_PAGE_SIZE = 100;
const HABITS = Object.keys(habits) as (keyof typeof habits)[];

export const pagingOf = (product: ApiDefinition, own: PagingDefinition | undefined) =>
  own ?? product.paging ?? (product.conventions === 'rest' ? { style: 'link' as const } : undefined);

function restDefaults(resource: ResourceDefinition): Partial<ResourceDefinition> {
  const { base_url, self_link, exclude_delete, parameters = [], properties = [] } = resource;
  const hasId = [...parameters, ...properties].some(({ name }) => name === 'id');
  return {
    implies_project: false,
    absent_is_zero: false,
    plain_replies: true,
    update_style: (resource.update_verb ?? 'PUT') === 'PUT' ? 'replace' : 'merge',
    // Settings that always exist can only be taken over.
    look_before_create: !(exclude_delete && base_url === self_link),
    ...(hasId && { self_link: `${base_url.replace(/\/?(\?.*)?$/, '')}/{{id}}` }),
  };
}

export function withConventions(product: ApiDefinition, resource: ResourceDefinition): ResourceDefinition {
  const isRest = product.conventions === 'rest';
  const shared = HABITS.filter((name) => product[name] !== undefined).map((name) => [name, product[name]]);
  if (!isRest && shared.length === 0) return resource;
  const { async } = resource;
  const operation = derivedFrom(
    { style: 'accepted' as const, ...async?.operation },
    async?.operation ?? resource,
  );
  return derivedFrom(
    {
      ...(isRest && restDefaults(resource)),
      ...(Object.fromEntries(shared) as Partial<ResourceDefinition>),
      ...resource,
      paging: pagingOf(product, resource.paging),
      ...(isRest && async && { async: derivedFrom({ ...async, operation }, async) }),
    },
    resource,
  );
}

export function styleOf(paging: PagingDefinition): NonNullable<PagingDefinition['style']> {
  if (paging.style) return paging.style;
  if (paging.page_parameter !== undefined || paging.first_page !== undefined) return 'page';
  return paging.offset_parameter ? 'offset' : paging.next_link ? 'link' : 'cursor';
}

export function listing(url: string, itemsPath: string, paging: PagingDefinition = {}): Listing {
  const styles = {
    cursor: {
      tokenParameter: paging.token_parameter ?? 'pageToken',
      nextTokenPath: paging.next_token ?? 'nextPageToken',
    },
    page: {
      style: 'page',
      tokenParameter: paging.page_parameter ?? 'page',
      firstPage: paging.first_page ?? 1,
    },
    offset: { style: 'offset', tokenParameter: paging.offset_parameter ?? 'offset' },
    link: { style: 'link', nextTokenPath: paging.next_link },
  } as const;
  return compact({
    url,
    itemsPath,
    ...styles[styleOf(paging)],
    sizeParameter: paging.size_parameter,
    size: paging.size_parameter ? paging.size || DEFAULT_PAGE_SIZE : undefined,
    inBody: paging.in_body,
  });
}

/** Empty text is no time, enum value or JSON, so there it still means that the field is not set. */
const canBeEmpty = ({ kind, type, validations, role }: Field): boolean =>
  kind === 'string'
    ? type === 'String' && !validations?.some(({ format }) => format)
    : kind !== 'object' && kind !== 'json' && !role;

/** Marks the fields whose zero is a value like any other. */
export function markZeros(fields: Field[], absentIsZero: boolean): void {
  for (const field of fields) {
    const isSent = !(field.output || field.urlOnly || field.clientSide || field.toggle);
    if ((field.nullable || !absentIsZero) && isSent && canBeEmpty(field)) field.whenEmpty ??= 'value';
  }
}
