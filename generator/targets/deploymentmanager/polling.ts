// How Deployment Manager waits. In these expressions `$` is the reply that is being polled.
import type { OperationSpec, ReadySpec } from '../../core/index.js';
import { pathOf } from '../../compiler/model/urls.js';
import { joined, pathBelow, pathExpression, quoted, type Variables } from './expressions.js';
import type { Collection, Route } from './routes.js';

export interface PollingOptions {
  pollingLink: string;
  finishCondition: string;
  failCondition?: string;
  diagnostics?: { field: string; level: string }[];
}

export interface AsyncOptions {
  methodMatch: string;
  pollingOptions: PollingOptions;
}

export const matching = (routes: Route[]): string =>
  `^${routes.length > 1 ? `(${routes.map(({ name }) => name).join('|')})` : (routes[0]?.name ?? '')}$`;

function forOperation(baseUrl: string, operation: OperationSpec, variables: Variables): PollingOptions {
  return {
    pollingLink: joined(baseUrl + (operation.url ?? ''), (name) =>
      name === 'op_id' ? '$.name' : variables(name),
    ),
    finishCondition: operation.style === 'done' ? '$.done' : '$[?(@.status == "DONE")]',
    failCondition: '$.error',
    diagnostics: ['error', ...(operation.detailPaths ?? [])].map((path) => ({
      field: pathBelow('$', path),
      level: 'ERROR',
    })),
  };
}

function forReadiness(pollingLink: string, ready: ReadySpec): PollingOptions {
  const { generation, observedGeneration, failedValues = [], readyReasons = [] } = ready;
  const isCurrent =
    generation && observedGeneration
      ? `[?(${pathBelow('@', observedGeneration)} == ${pathBelow('@', generation)})]`
      : '';
  const condition = pathBelow(`$${isCurrent}`, ready.condition ?? '');
  const isAny = (path: string, values: string[]) =>
    values.map((value) => `${pathBelow('@', path)} == ${quoted(value)}`);
  const where = (tests: string[]) => `${condition}[?(${tests.join(' || ')})]`;
  const failed = isAny(ready.statusField, failedValues);
  return {
    pollingLink,
    finishCondition: where([
      ...isAny(ready.statusField, ready.readyValues),
      ...failed,
      ...isAny('reason', readyReasons),
    ]),
    ...(failed.length > 0 && {
      failCondition: where(failed),
      diagnostics: [
        { field: where(failed) + (ready.condition ? '' : pathBelow('', ready.statusField)), level: 'ERROR' },
      ],
    }),
  };
}

/** A method can wait for one thing: its operation if it returns one, and otherwise readiness. */
export function asyncOptions(
  baseUrl: string,
  { resource, routes }: Collection,
  variables: Variables,
): AsyncOptions[] {
  const { operation, ready } = resource;
  const slow = routes.filter((route) => route.async);
  const writes = routes.filter(({ action, async }) => !async && (action === 'create' || action === 'update'));
  const options: AsyncOptions[] = [];
  if (operation && slow.length > 0)
    options.push({
      methodMatch: matching(slow),
      pollingOptions: forOperation(baseUrl, operation, variables),
    });
  if (ready && writes.length > 0) {
    const path = pathOf(resource.read.url);
    const isAssigned = pathExpression(resource, path, variables) !== joined(path, variables);
    const link = joined(baseUrl + (isAssigned ? `{{${resource.identity.at(-1) ?? ''}}}` : path), variables);
    options.push({ methodMatch: matching(writes), pollingOptions: forReadiness(link, ready) });
  }
  return options;
}
