import { randomUUID } from 'node:crypto';
import type { EmulatorHook, EmulatorHookContext } from '../../../generator/emulator/index.js';

interface Condition {
  type: string;
  status: string;
  reason?: string;
  message?: string;
  lastTransitionTime?: string;
}

interface KnativeObject<Spec, Status> {
  metadata: {
    uid?: string;
    generation?: number;
    resourceVersion?: string;
    creationTimestamp?: string;
    labels?: Record<string, string>;
    annotations?: Record<string, string>;
  };
  spec?: Spec;
  status?: Status & { observedGeneration?: number; conditions?: Condition[] };
}

type Service = KnativeObject<
  object,
  { latestReadyRevisionName?: string; traffic?: { latestRevision?: boolean; revisionName?: string }[] }
>;

type DomainMapping = KnativeObject<
  { routeName?: string; certificateMode?: string },
  { mappedRouteName?: string; resourceRecords?: { name?: string; type: string; rrdata: string }[] }
>;

function stampMetadata(metadata: Service['metadata'], context: EmulatorHookContext): void {
  const { location, operationId = randomUUID() } = context;
  metadata.labels = { ...metadata.labels, 'cloud.googleapis.com/location': location };
  metadata.annotations = { ...metadata.annotations, 'run.googleapis.com/operation-id': operationId };
}

export const presentService: EmulatorHook<Service> = (service, context) => {
  stampMetadata(service.metadata, context);
  const { status = {} } = service;
  const ready = status.conditions?.find(({ type }) => type === 'Ready');
  // Knative's status describes the generation that it names, so it does not change until the next is known.
  const outcome = context.memory.outcome as
    { state: string; message?: string; generation?: string } | undefined;
  if (outcome?.generation) status.observedGeneration = Number(outcome.generation);
  if (ready?.status === 'Unknown' && outcome) {
    ready.status = outcome.state === 'CONDITION_SUCCEEDED' ? 'True' : 'False';
    ready.message = outcome.message;
  }
  for (const target of status.traffic ?? []) target.revisionName ??= status.latestReadyRevisionName;
  return { ...service, status: outcome ? status : {} };
};

export const admitDomainMapping: EmulatorHook<DomainMapping> = (mapping, context) => {
  const { metadata } = mapping;
  if (!mapping.spec?.routeName) context.reject(400, 'spec.routeName: must not be empty.');
  metadata.uid ??= randomUUID();
  metadata.creationTimestamp ??= context.now;
  metadata.resourceVersion = randomUUID().slice(0, 8);
  metadata.annotations = {
    ...metadata.annotations,
    'serving.knative.dev/creator': context.caller,
    'serving.knative.dev/lastModifier': context.caller,
  };
  stampMetadata(metadata, context);
  return mapping;
};

function readyCondition({ spec }: DomainMapping, { failure }: EmulatorHookContext): Condition {
  if (failure) return { type: 'Ready', status: 'False', message: failure.message };
  if (spec?.certificateMode === 'NONE') return { type: 'Ready', status: 'True' };
  const message = 'Waiting for certificate provisioning. You must configure your DNS records.';
  return { type: 'Ready', status: 'Unknown', reason: 'CertificatePending', message };
}

function recordsFor(domain: string) {
  const subdomain = domain.split('.').slice(0, -2).join('.');
  if (subdomain) return [{ name: subdomain, type: 'CNAME', rrdata: 'ghs.googlehosted.com.' }];
  return [32, 34, 36, 38].map((part) => ({ type: 'A', rrdata: `216.239.${part}.21` }));
}

export const settleDomainMapping: EmulatorHook<DomainMapping> = (mapping, context) => ({
  ...mapping,
  status: {
    observedGeneration: mapping.metadata.generation,
    conditions: [{ ...readyCondition(mapping, context), lastTransitionTime: context.now }],
    mappedRouteName: mapping.spec?.routeName,
    resourceRecords: context.failure ? undefined : recordsFor(context.identity.name ?? ''),
  },
});
