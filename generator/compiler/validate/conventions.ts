// Keys of `paging`, of an operation and of `auth` that the style or type beside them would ignore, or needs.
import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate, locateKey, wasWritten } from '../diagnostics/positions.js';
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
const AUTH_TYPES = { header: 'api_key', prefix: 'api_key', query: 'api_key', token_url: 'oauth2' };

const misplaced = (owner: object, key: string, place: string): Diagnostic[] =>
  key in owner ? [diagnostic('misplaced-key/field', locateKey(owner, key), { key, place })] : [];

const checkPaging = (paging: PagingDefinition = {}): Diagnostic[] => [
  ...Object.entries(STYLES).flatMap(([key, style]) =>
    style === styleOf(paging) ? [] : misplaced(paging, key, `paging of the style ${style}`),
  ),
  ...(paging.size_parameter ? [] : misplaced(paging, 'size', 'paging that has a size_parameter')),
];

function checkAuth(auth: NonNullable<ApiDefinition['auth']>): Diagnostic[] {
  const missing = (...keys: [string, ...string[]]) =>
    keys.some((key) => wasWritten(auth, key) || key in auth)
      ? []
      : [diagnostic('missing-key', locate(auth), { key: keys[0] })];
  const foreign = Object.entries(AUTH_TYPES).flatMap(([key, type]) =>
    type === auth.type ? [] : misplaced(auth, key, `an auth of type ${type}`),
  );
  if (auth.type === 'oauth2') return [...foreign, ...missing('token_url')];
  if (auth.type !== 'api_key') return foreign;
  if (auth.query === undefined) return [...foreign, ...missing('header', 'query')];
  return [
    ...foreign,
    ...['header', 'prefix'].flatMap((key) => misplaced(auth, key, 'an auth without `query`')),
  ];
}

export function checkConventions(product: ApiDefinition): Diagnostic[] {
  const { resources, lookups = [], conventions, auth } = product;
  return [
    ...(auth ? checkAuth(auth) : []),
    ...[product, ...resources, ...lookups].flatMap(({ paging }) => checkPaging(paging)),
    ...resources.flatMap(({ async: { operation = {} } = {} }) =>
      (operation.style ? operation.style === 'accepted' : conventions === 'rest')
        ? []
        : OF_ACCEPTED.flatMap((key) => misplaced(operation, key, 'an operation of the style accepted')),
    ),
  ];
}
