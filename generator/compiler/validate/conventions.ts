// Keys of `paging` and of an operation that the style beside them would ignore.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locateKey } from '../diagnostics/positions.js';
import type { ApiDefinition } from '../keys/api.js';
import type { PagingDefinition } from '../keys/conventions.js';
import { styleOf } from '../model/conventions.js';

const STYLES = {
  token_parameter: 'cursor',
  next_token: 'cursor',
  page_parameter: 'page',
  first_page: 'page',
  offset_parameter: 'offset',
  next_link: 'link',
};
const OF_ACCEPTED = ['id_field', 'status_field', 'ready_values', 'failed_values', 'result_field'];

const misplaced = (owner: object, key: string, place: string): Diagnostic[] =>
  key in owner ? [diagnostic('misplaced-key/field', locateKey(owner, key), { key, place })] : [];

const checkPaging = (paging: PagingDefinition = {}): Diagnostic[] => [
  ...Object.entries(STYLES).flatMap(([key, style]) =>
    style === styleOf(paging) ? [] : misplaced(paging, key, `paging of the style ${style}`),
  ),
  ...(paging.size_parameter ? [] : misplaced(paging, 'size', 'paging that has a size_parameter')),
];

export function checkConventions(product: ApiDefinition): Diagnostic[] {
  const { resources, lookups = [], conventions } = product;
  return [
    ...[product, ...resources, ...lookups].flatMap(({ paging }) => checkPaging(paging)),
    ...resources.flatMap(({ async: { operation = {} } = {} }) =>
      (operation.style ? operation.style === 'accepted' : conventions === 'rest')
        ? []
        : OF_ACCEPTED.flatMap((key) => misplaced(operation, key, 'an operation of the style accepted')),
    ),
  ];
}
