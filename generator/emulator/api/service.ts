// Answers calls. It knows nothing of sockets, so tests and the control routes can call it directly.
import { STEPS } from '../../compiler/keys/resource/requests.js';
import { messageOf } from '../../core/failures.js';
import { asObject, isZero } from '../../core/index.js';
import type { Catalog } from '../catalog.js';
import type { DiscoveryGate } from '../discovery/gate.js';
import { withEnumNames, withEnumNumbers } from './enum-numbers.js';
import { ApiError, invalid } from './errors.js';
import { globalHost, globalUrl, Router } from './router.js';
import { extraRoute, lookupRoutes, resourceRoutes, type Route } from './routes.js';
import type { Call, Reply, World } from './types.js';

function segmentsOf(path: string): string[] {
  try {
    return path.slice(1).split('/').map(decodeURIComponent);
  } catch {
    throw invalid('The path holds a malformed escape.');
  }
}

export class Service {
  private readonly router = new Router<Route>();
  private readonly headerNames: Set<string>;

  constructor(
    readonly world: World,
    catalog: Catalog,
    private readonly gate?: DiscoveryGate,
  ) {
    const shapings = catalog.served.flatMap(({ resource }) => [
      resource.everyRequest,
      ...STEPS.map((step) => resource[step]?.shaping),
    ]);
    this.headerNames = new Set(
      shapings.flatMap((shaping) => shaping?.headers?.map(({ name }) => name) ?? []),
    );
    const routes = [
      ...catalog.served.flatMap(resourceRoutes),
      ...catalog.versions.flatMap(lookupRoutes),
      ...catalog.extraRoutes.map(extraRoute),
    ];
    for (const route of routes) {
      for (const url of new Set([route.url, globalUrl(route.url)])) this.router.add(route.verb, url, route);
    }
  }

  /** The headers that some definition sends, if there are any. */
  namedAmong(headers: Record<string, unknown>): Call['headers'] {
    const named = Object.entries(headers).filter(([name]) => this.headerNames.has(name));
    return named.length > 0
      ? Object.fromEntries(named.map(([name, value]) => [name, String(value)]))
      : undefined;
  }

  answer(call: Call): Reply {
    try {
      const head = { status: 200, headers: {} };
      const body = this.dispatch({ ...call, head });
      return { status: head.status, body, ...(!isZero(head.headers) && { headers: head.headers }) };
    } catch (failure) {
      const known = failure instanceof ApiError ? failure : undefined;
      const error = known ?? new ApiError(500, `The emulator failed: ${messageOf(failure)}`);
      return { status: error.status, body: error.body };
    }
  }

  private dispatch(call: Call): Reply['body'] {
    const { world } = this;
    const segments = segmentsOf(call.path);
    const matches = [...new Set([call.host, globalHost(call.host)])]
      .flatMap((host) => this.router.match(call.method, [host, ...segments], call.query))
      .map(({ target, variables }) => {
        if (variables.project) variables.project = world.store.projectId(variables.project);
        return { target, variables, fit: target.fit(world, call, variables) };
      });
    const [closest] = matches;
    if (!closest)
      throw new ApiError(404, `The emulator does not serve ${call.method} ${call.host}${call.path}.`);
    const best = matches.reduce((a, b) => (b.fit > a.fit ? b : a));
    // A catch-all list must not answer for a resource that is missing.
    const isMissing =
      best.fit <= 0 && closest.target.url !== best.target.url && closest.fit === -1 && call.method === 'GET';
    const { target, variables } = isMissing ? closest : best;
    const tables = target.served?.enumNumbers;
    const named = tables && call.body ? { ...call, body: withEnumNames(tables, call.body) } : call;
    if (!target.isUnchecked) this.gate?.check(named, segments, target.served);
    const body = target.handle(world, named, variables);
    const wantsNumbers = tables && call.query.$alt?.includes('enum-encoding=int');
    return wantsNumbers ? asObject(withEnumNumbers(tables, body)) : body;
  }
}
