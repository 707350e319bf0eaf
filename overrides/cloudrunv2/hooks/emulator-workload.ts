// What Cloud Run does alike to services, jobs and worker pools.
import type { EmulatorHookContext } from '../../../generator/emulator/index.js';

interface Action {
  port?: number;
  path?: string;
}

interface Probe {
  timeoutSeconds?: number;
  periodSeconds?: number;
  failureThreshold?: number;
  httpGet?: Action;
  tcpSocket?: Action;
  grpc?: Action;
}

export interface Container {
  image?: string;
  env?: { name?: string }[];
  resources?: { limits?: Record<string, string> };
  ports?: { name?: string; containerPort?: number }[];
  volumeMounts?: { name?: string; mountPath?: string }[];
  startupProbe?: Probe;
  livenessProbe?: Probe;
  readinessProbe?: Probe;
}

export interface Metadata {
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
}

export interface Workload {
  containers?: Container[];
  volumes?: { name?: string; cloudSqlInstance?: object; emptyDir?: { medium?: string } }[];
}

export interface Condition {
  type?: string;
  state: string;
  message?: string;
  reason?: string;
  lastTransitionTime?: string;
}

export interface Common extends Metadata {
  generation?: string;
  observedGeneration?: string;
  launchStage?: string;
  creator?: string;
  lastModifier?: string;
  deleteTime?: string;
  expireTime?: string;
  reconciling?: boolean;
  terminalCondition?: Condition;
}

export const DEFAULT_PORT = 8080;
const CLOUD_SQL_PATH = '/cloudsql';
const KEPT_AFTER_DELETE_MS = 30 * 24 * 3600 * 1000;
const RESERVED_KEY = /^((run|cloud)\.googleapis\.com|(serving|autoscaling)\.knative\.dev)\//;

/** An image with this in its name is accepted and never starts. */
const NEVER_READY = 'never-ready';

export function checkMetadata({ labels, annotations }: Metadata, context: EmulatorHookContext): void {
  const reserved = Object.keys({ ...labels, ...annotations }).find((key) => RESERVED_KEY.test(key));
  if (reserved)
    context.reject(400, `System labels and annotations are not supported in Cloud Run API v2: ${reserved}`);
}

function completeProbes(container: Container): void {
  const port = container.ports?.[0]?.containerPort ?? DEFAULT_PORT;
  for (const probe of [container.startupProbe, container.livenessProbe, container.readinessProbe]) {
    if (!probe) continue;
    probe.timeoutSeconds ||= 1;
    probe.periodSeconds ||= 10;
    probe.failureThreshold ||= 3;
    for (const action of [probe.httpGet, probe.tcpSocket, probe.grpc]) if (action) action.port ||= port;
    if (probe.httpGet) probe.httpGet.path ??= '/';
  }
}

/** Cloud SQL's sockets are always at one path, and are there whether or not a container asks. */
function mountCloudSql({ containers = [], volumes = [] }: Workload): void {
  const volume = volumes.find(({ cloudSqlInstance }) => cloudSqlInstance);
  const [first] = containers;
  if (!volume || !first) return;
  const mounts = containers.flatMap(({ volumeMounts = [] }) =>
    volumeMounts.filter(({ name }) => name === volume.name),
  );
  for (const mount of mounts) mount.mountPath = CLOUD_SQL_PATH;
  if (mounts.length === 0) (first.volumeMounts ??= []).push({ name: volume.name, mountPath: CLOUD_SQL_PATH });
}

export function admitWorkload(workload: Workload, context: EmulatorHookContext): void {
  const { containers = [] } = workload;
  for (const [index, container] of containers.entries()) {
    if (!container.image) context.reject(400, `containers[${index}].image: must not be empty.`);
    const memory = containers.length > 1 ? '256Mi' : '512Mi';
    container.resources = {
      ...container.resources,
      limits: { cpu: '1000m', memory, ...container.resources?.limits },
    };
    completeProbes(container);
  }
  mountCloudSql(workload);
}

/** The stage reads back as the one that the resource needs, whatever was asked for. */
export function admitCommon(resource: Common, usesPreview: boolean, context: EmulatorHookContext): void {
  const { action, caller, now } = context;
  checkMetadata(resource, context);
  resource.launchStage = usesPreview && resource.launchStage !== 'GA' ? 'BETA' : 'GA';
  resource.creator ??= caller;
  resource.lastModifier = caller;
  resource.reconciling = true;
  const { type, lastTransitionTime } = resource.terminalCondition ?? {};
  resource.terminalCondition = { type, state: 'CONDITION_PENDING', lastTransitionTime };
  if (action !== 'delete') return;
  resource.deleteTime = now;
  resource.expireTime = new Date(Date.parse(now) + KEPT_AFTER_DELETE_MS).toISOString();
}

export const usesDisk = ({ volumes = [] }: Workload): boolean =>
  volumes.some(({ emptyDir }) => emptyDir?.medium === 'DISK');

export function conditionOf(type: string, { failure, now }: EmulatorHookContext): Condition {
  const state = failure ? 'CONDITION_FAILED' : 'CONDITION_SUCCEEDED';
  return { type, state, message: failure?.message, lastTransitionTime: now };
}

export function brokenImageOf(
  { containers = [] }: Workload,
  { action }: EmulatorHookContext,
): string | undefined {
  return action === 'delete'
    ? undefined
    : containers.find(({ image }) => image?.includes(NEVER_READY))?.image;
}

export function settleCommon(resource: Common, context: EmulatorHookContext): void {
  delete resource.reconciling;
  resource.terminalCondition = conditionOf('Ready', context);
  // After a failure it stays at the last generation that served.
  if (!context.failure) resource.observedGeneration = resource.generation;
}
