// Operations, polling and time limits.
import { variablesOf } from '../../../../core/index.js';
import { compact } from '../../../../compiler/model/walk.js';
import type { ResourceDefinition } from '../../../../compiler/keys/resource.js';
import type { Notes } from '../../../../formats/magic-modules/notes.js';
import {
  ASYNC,
  OPERATION,
  TIMEOUTS,
  type Source,
  type SourceAsync,
  type SourceResource,
} from '../../../../formats/magic-modules/source.js';
import { parseHook } from './hook-names.js';
import type { Templates } from './urls.js';

type Waiting = Pick<ResourceDefinition, 'async' | 'ready' | 'timeouts'>;

const ACTIONS = ['create', 'update', 'delete'] as const;
const DEFAULT_MINUTES = 20;
const OLDER_API = /^https?:\/\/[^/]+\/\w+\/(v\d\w*|alpha|beta)\/$/;

const knativeReadiness = (): Waiting['ready'] => ({
  condition: 'status.conditions[type=Ready]',
  status_field: 'status',
  ready_values: ['True'],
  failed_values: ['False'],
  ready_reasons: ['CertificatePending'],
  generation: 'metadata.generation',
  observed_generation: 'status.observedGeneration',
});

const actionsOf = ({ actions }: SourceAsync) =>
  ACTIONS.filter((action) => actions?.some((written) => written.toLowerCase() === action) ?? true);

function convertPolling(async: SourceAsync, notes: Notes): Waiting {
  const check = parseHook(async.check_response_func_existence ?? 'PollCheckForExistence');
  const isKnative = check.name === 'PollCheckKnativeStatusFunc';
  // Every runtime retries a 404 that follows a create, but none waits for a deletion to show.
  const isCovered =
    (isKnative || check.name === 'PollCheckForExistence') && (async.target_occurrences ?? 1) <= 1;
  if (isCovered) notes.convert('polling', check.name, check.label);
  else notes.gap('polling', `${check.label}, ${async.target_occurrences ?? 1} times in a row`);
  if (actionsOf(async).includes('delete'))
    notes.gap('polling', async.check_response_func_absence ?? 'PollCheckForAbsence');
  return isKnative ? { ready: knativeReadiness() } : {};
}

/**
 * Magic Modules keeps the wait for a `status` in Go, one for each product, so definitions only hint at it. Old files
 * state it. Otherwise it marks the older APIs, served under `/<api>/<version>/`, whose operations hold no resource.
 */
function hasStatus(async: SourceAsync, resource: SourceResource, scope: WaitingScope): boolean {
  if (async.status) return async.status.path === 'status' && !resource.autogen_async;
  const holdsNoResource = ({
    async: own = scope.product.async,
    autogen_async: isGenerated,
  }: SourceResource) =>
    own !== undefined && own.type !== 'PollAsync' && !isGenerated && !own.result?.resource_inside_response;
  return OLDER_API.test(scope.endpoint) && scope.resources.some(holdsNoResource);
}

/** Such an operation lives in the region, zone or global scope of the URL that started it. */
function statusUrl(url: string): string {
  const scope = /^(projects\/[^/]+\/((regions|zones)\/[^/]+|global)|locations\/global)\//.exec(url)?.[1];
  return `${scope ?? 'projects/{{project}}/global'}/operations/{{op_id}}`;
}

function convertOperation(
  async: SourceAsync,
  resource: SourceResource,
  scope: WaitingScope,
): Waiting['async'] {
  const { templates, notes } = scope;
  const actions = actionsOf(async);
  const isStatus = hasStatus(async, resource, scope);
  const own = templates.restate(resource.base_url || resource.self_link || '');
  const version = /^v\d\w*\//.exec(own)?.[0] ?? '';
  const implied = isStatus ? statusUrl(own) : `${version}{{op_id}}`;
  const written = templates.restate(async.operation?.base_url || '{{op_id}}');
  const isUsable = variablesOf(written).every((name) => name === 'op_id' || templates.knows(name));
  if (!isUsable)
    notes.repair('url_variable', `The operation's URL ${written} names no field, so it is ${implied}`);
  const url = isUsable && written !== '{{op_id}}' ? written : implied;
  const operation = compact({
    base_url: url === '{{op_id}}' ? undefined : url,
    style: isStatus ? ('status' as const) : undefined,
  });
  if (actions.length === 0) return undefined;
  return compact({
    actions: actions.length < ACTIONS.length ? actions : undefined,
    operation: Object.keys(operation).length > 0 ? operation : undefined,
  });
}

export interface WaitingScope {
  product: Source['product'];
  resources: SourceResource[];
  endpoint: string;
  templates: Templates;
  notes: Notes;
}

export function convertWaiting(resource: SourceResource, scope: WaitingScope): Waiting {
  const { notes } = scope;
  const async = resource.async ?? scope.product.async;
  const limits = resource.timeouts ?? async?.operation?.timeouts ?? {};
  notes.leftovers(limits, TIMEOUTS, 'timeouts.');
  notes.leftovers(async ?? {}, ASYNC, 'async.');
  notes.leftovers(async?.operation ?? {}, OPERATION, 'async.operation.');
  const stated = Object.entries(limits).filter(
    ([key, minutes]) => Object.hasOwn(TIMEOUTS.properties, key) && minutes && minutes !== DEFAULT_MINUTES,
  );
  return compact({
    ...(async?.type === 'PollAsync'
      ? convertPolling(async, notes)
      : { async: async && convertOperation(async, resource, scope) }),
    timeouts: stated.length > 0 ? Object.fromEntries(stated) : undefined,
  });
}
