// Services and worker pools: the two resources that have revisions.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { EmulatorHook, EmulatorHookContext } from '../../../generator/emulator/index.js';
import {
  admitCommon,
  admitWorkload,
  brokenImageOf,
  checkMetadata,
  conditionOf,
  DEFAULT_PORT,
  settleCommon,
  usesDisk,
  type Common,
  type Condition,
  type Metadata,
  type Workload,
} from './emulator-workload.js';

interface Template extends Workload, Metadata {
  revision?: string;
  maxInstanceRequestConcurrency?: number;
}

interface Share {
  type?: string;
  revision?: string;
  percent?: number;
  tag?: string;
  uri?: string;
}

interface Revised extends Common {
  template: Template;
  conditions?: Condition[];
  latestCreatedRevision?: string;
  latestReadyRevision?: string;
}

interface Service extends Revised {
  traffic?: Share[];
  trafficStatuses?: Share[];
  defaultUriDisabled?: boolean;
  uri?: string;
  urls?: string[];
}

interface WorkerPool extends Revised {
  instanceSplits?: Share[];
  instanceSplitStatuses?: Share[];
}

interface Memory {
  /** By id, as the API shows them. */
  revisions?: Record<string, Workload & { name: string; createTime: string; conditions?: Condition[] }>;
  /** The templates of revisions that the user named, by id. */
  named?: Record<string, Template>;
  latest?: string;
  /** How the last rollout ended, which the v1 API goes on showing during the next. */
  outcome?: Condition & { generation?: string };
}

const memoryOf = (context: EmulatorHookContext) => context.memory as Memory;
const revisionPath = ({ path }: EmulatorHookContext, id = '') => `${path}/revisions/${id}`;
const plain = <T>(value: T) =>
  JSON.parse(
    JSON.stringify(value, (_key, item: unknown) => (typeof item === 'bigint' ? String(item) : item)),
  ) as T;

function letters(seed: string, length: number): string {
  const bytes = createHash('sha256').update(seed).digest().subarray(0, length);
  return [...bytes].map((byte) => String.fromCharCode(97 + (byte % 26))).join('');
}

/** A changed template makes a revision. A revision never changes, so its name cannot be used again. */
function admitRevision({ template }: Revised, context: EmulatorHookContext): void {
  const memory = memoryOf(context);
  const { revision: name, ...contents } = plain(template);
  const isUnchanged = isDeepStrictEqual(plain(template), context.previous?.template);
  if (context.action === 'delete' || (isUnchanged && context.query.forceNewRevision !== 'true')) return;
  if (name && !/^[a-z\d-]+$/i.test(name))
    context.reject(400, 'template.revision: may hold only letters, digits and hyphens.');
  const revisions = (memory.revisions ??= {});
  const number = String(Object.keys(revisions).length + 1).padStart(5, '0');
  const id = name ?? `${context.identity.name}-${number}-${letters(context.path + number, 3)}`;
  if (Object.hasOwn(revisions, id)) {
    if (!isDeepStrictEqual(memory.named?.[id], contents))
      context.reject(409, `Revision named '${id}' with different configuration already exists.`);
  } else {
    revisions[id] = { name: revisionPath(context, id), createTime: context.now, ...contents };
    if (name) memory.named = { ...memory.named, [id]: contents };
  }
  memory.latest = id;
}

// The real service also fails the rollout if a share is for a revision that it lacks. Several of Google's samples have one.
function checkShares(
  field: 'traffic' | 'instanceSplits',
  shares: Share[] | undefined,
  context: EmulatorHookContext,
): void {
  const total = shares?.reduce((sum, { percent = 0 }) => sum + percent, 0) ?? 100;
  // Google's own provider tests a worker pool whose split has no percent.
  const isUnstated = field === 'instanceSplits' && total === 0;
  if (total !== 100 && !isUnstated)
    context.reject(400, `${field}: percentages should add up to 100, not ${total}.`);
  for (const share of shares ?? [])
    if (!share.revision) share.type &&= share.type.replace(/REVISION$/, 'LATEST');
}

function settleRevision(resource: Revised, context: EmulatorHookContext): void {
  const memory = memoryOf(context);
  if (brokenImageOf(resource.template, context)) {
    const cause = 'The user-provided container failed to start and listen on its port.';
    const message = `Revision '${memory.latest}' is not ready and cannot serve traffic. ${cause}`;
    context.failure ??= { code: 9, message };
  }
  settleCommon(resource, context);
  memory.outcome = { ...conditionOf('Ready', context), generation: resource.generation };
  const revision = memory.revisions?.[memory.latest ?? ''];
  if (revision) revision.conditions = [conditionOf('Ready', context)];
  resource.latestCreatedRevision = revisionPath(context, memory.latest);
  if (!context.failure) resource.latestReadyRevision = resource.latestCreatedRevision;
}

function isBelowOneCpu({ containers = [] }: Template): boolean {
  const cpus = containers.map(({ resources }) => resources?.limits?.cpu ?? '1');
  const total = cpus.reduce((sum, cpu) => sum + parseFloat(cpu) / (cpu.endsWith('m') ? 1000 : 1), 0);
  return cpus.length > 0 && total < 1;
}

export const admitService: EmulatorHook<Service> = (service, context) => {
  const { template } = service;
  const { containers = [] } = template;
  const serving = containers.find(({ ports }) => ports) ?? containers[0];
  if (serving) {
    serving.ports ??= [{ name: 'http1', containerPort: DEFAULT_PORT }];
    serving.startupProbe ??= { timeoutSeconds: 240, periodSeconds: 240, failureThreshold: 1, tcpSocket: {} };
  }
  checkMetadata(template, context);
  admitWorkload(template, context);
  template.maxInstanceRequestConcurrency ??= isBelowOneCpu(template) ? 1 : 80;
  checkShares('traffic', service.traffic, context);
  admitRevision(service, context);
  admitCommon(service, usesDisk(template), context);
  return service;
};

export const settleService: EmulatorHook<Service> = (service, context) => {
  settleRevision(service, context);
  service.conditions = ['RoutesReady', 'ConfigurationsReady'].map((type) => conditionOf(type, context));
  if (context.failure) return service;
  const { identity, location, projectNumber } = context;
  const region = location.replace(/([a-z])[a-z]*\d*-?/g, '$1');
  const host = `${identity.name}-${letters(projectNumber, 10)}-${region}.a.run.app`;
  const urls = [`https://${identity.name}-${projectNumber}.${location}.run.app`, `https://${host}`];
  service.urls = service.defaultUriDisabled ? undefined : urls;
  service.uri = service.urls?.at(-1);
  service.trafficStatuses = service.traffic?.map((share) => ({
    ...share,
    uri: share.tag && service.uri && `https://${share.tag}---${host}`,
  }));
  return service;
};

export const admitWorkerPool: EmulatorHook<WorkerPool> = (pool, context) => {
  checkMetadata(pool.template, context);
  admitWorkload(pool.template, context);
  checkShares('instanceSplits', pool.instanceSplits, context);
  admitRevision(pool, context);
  admitCommon(pool, usesDisk(pool.template), context);
  return pool;
};

export const settleWorkerPool: EmulatorHook<WorkerPool> = (pool, context) => {
  settleRevision(pool, context);
  if (!context.failure) pool.instanceSplitStatuses = pool.instanceSplits;
  return pool;
};
