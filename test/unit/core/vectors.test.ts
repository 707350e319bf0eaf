import { expect, test } from 'vitest';
import * as core from '../../../generator/core/index.js';
import { loadVectors } from '../../support/vectors.js';

const describeProblem = ({ path, code, warning }) =>
  `${core.formatPath(path)} ${code}${warning ? ' (warning)' : ''}`.trim();
const describeChange = ({ path, replace }) => core.formatPath(path) + (replace ? ' (replace)' : '');

const nullsIn = (value, prefix = '') =>
  Object.entries(core.asObject(value)).flatMap(([key, item]) =>
    item === null ? prefix + key : nullsIn(item, `${prefix}${key}.`),
  );

/** Every result that a vector can ask for, each computed only if it does. */
function results({
  spec,
  config,
  previous,
  live,
  current: stored,
  known = {},
  omitted,
  defaults,
  importId,
  operation,
  written,
  endpoint,
  call,
}) {
  const identity = () =>
    importId === undefined
      ? core.resolveIdentity(spec, config, defaults)
      : core.parseImportId(spec, importId, defaults);
  const current = () => stored ?? (live && core.decode(spec, live, identity()));
  const merge = () => core.reconcile(spec, { config, previous, current: current(), omitted }, identity());
  const progress = () =>
    operation ? core.operationProgress(spec.operation, operation) : core.readiness(spec.ready, live, written);
  const requests = () =>
    live
      ? core.updateRequests(spec, merge(), live, identity())
      : [
          core.createRequest(spec, merge().desired, identity()),
          ...core.followUpRequests(spec, merge().desired, identity()),
        ];
  return {
    identity,
    endpoint: () => core.fillEndpoint(endpoint, identity()),
    identityFromObject: () => core.identityFromObject(spec, live, config ? identity() : known),
    problems: () => core.validate(spec, config).map(describeProblem).sort(),
    brokenRules: () =>
      core
        .checkRules(spec, config, live && { ...merge(), before: core.decode(spec, live, identity()) })
        .map(describeProblem)
        .sort(),
    changes: () => merge().changes.map(describeChange).sort(),
    requests: () => requests().map((request) => ({ ...request, replies: undefined })),
    nulls: () => nullsIn(requests()[0].body).sort(),
    rewrite: () => core.rewriteRequests(spec, merge().desired, live, identity()),
    state: () => core.observe(spec, current(), config, identity()),
    progress: () => progress().state,
    detail: () => progress().detail,
    everReady: () => core.wasEverReady(spec.ready, live),
    stepRequest: () => core.stepRequest({ resource: spec, identity: identity(), values: config }, call),
    upgraded: () => core.upgrade(spec.fields, config).values,
    clashes: () =>
      core
        .upgrade(spec.fields, config)
        .clashes.map(({ former }) => core.formatPath(former))
        .sort(),
    gone: () => core.isGone(spec, live),
  };
}

test.each(loadVectors().map((vector) => [vector.name, vector]))('%s', (_name, vector) => {
  const computed = results(vector);
  expect(Object.keys(vector.expect)).not.toEqual([]);
  for (const [key, expected] of Object.entries(vector.expect)) {
    if (expected?.error) expect(computed[key], key).toThrow(expected.error);
    else if (key === 'detail') for (const part of expected) expect(computed.detail()).toContain(part);
    else expect(computed[key](), key).toEqual(expected);
  }
});
