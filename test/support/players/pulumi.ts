// Makes the engine's calls to the Pulumi runtime, in this process.
import { vi } from 'vitest';
import { time } from '../../../templates/pulumi/runtime/api/clock.js';
import { Unfinished } from '../../../templates/pulumi/runtime/plugin/calls.js';
import { Provider } from '../../../templates/pulumi/runtime/plugin/provider.js';

const text = (name) => ({ name, kind: 'string' });
const ETAG = { ...text('etag'), output: true };
const CONDITION = {
  name: 'condition',
  kind: 'object',
  fields: ['title', 'expression', 'description'].map(text),
};

function packageOf({ spec: resource, endpoint, auth, scopes = [], foreignHost }) {
  const address = resource.fields
    .filter(({ name }) => resource.identity.includes(name))
    .map(({ name, fallback }) => ({ ...text(name), urlOnly: true, fallback }));
  const grant = (kind, ...fields) => ({ kind, resource, fields: [...address, ...fields, ETAG] });
  const family = {
    resources: {
      resource: { kind: 'resource', resource },
      member: grant('member', text('role'), text('member'), CONDITION),
      binding: grant('binding', text('role'), { name: 'members', kind: 'list', item: text('') }, CONDITION),
      policy: grant('policy', text('policyData')),
    },
    functions: { list: { kind: 'list', resource, fields: address.slice(0, -1), result: 'things' } },
  };
  const members = [...Object.keys(family.resources), 'list'];
  const product = {
    baseUrl: endpoint,
    endpointSetting: 'endpoint',
    endpointVariable: 'NONE',
    scopes,
    auth,
    foreignHost,
  };
  const module = { product, families: [{ members, load: async () => family }] };
  return { name: 'a', version: '1.0.0', modules: { shop: async () => module } };
}

async function play(provider, move, result) {
  const call = { inputs: move.config ?? {}, timeoutSeconds: move.limit, log: async () => {} };
  if (move.do === 'list') {
    result.listed = (await provider.invoke('a:shop:list', { ...call, inputs: {} })).result.things.map(
      ({ id }) => id,
    );
    return;
  }
  const calls = await provider.resource(`urn:pulumi:test::test::a:shop:${move.kind}::it`, call);
  const keep = (outcome, inputs) => void (result.state = outcome && { inputs, ...outcome });
  const write = (step, inputs) =>
    step.then(
      (outcome) => keep(outcome, inputs),
      (cause) => {
        if (cause instanceof Unfinished) keep(cause.result, inputs);
        throw cause;
      },
    );
  const destroy = async (stored) => {
    result.changed = true;
    await calls.delete(stored);
    if (result.state === stored) result.state = undefined;
  };
  const stored = result.state;
  if (move.do === 'import') return keep(await calls.read({ id: move.id, inputs: {}, outputs: {} }));
  if (move.do === 'refresh') return stored && keep(await calls.read(stored));
  if (move.do === 'destroy') return stored && destroy(stored);

  const { inputs, failures } = await calls.check(stored?.inputs ?? {}, move.config, {});
  if (failures.length > 0) throw new Error(failures.map(({ reason }) => reason).join('\n'));
  const { changes, deleteFirst } = stored ? await calls.diff(stored, inputs) : {};
  if (changes?.length === 0) return;
  result.changed = true;
  const isUpdate = changes?.every(({ replace }) => !replace);
  await calls.preview(inputs, isUpdate ? stored : undefined);
  if (isUpdate) return write(calls.update(stored, inputs), inputs);
  if (deleteFirst) await destroy(stored);
  await write(calls.create(inputs), inputs);
  if (stored && !deleteFirst) await destroy(stored);
}

export function pulumiPlayer(environment) {
  for (const [name, value] of Object.entries(environment)) vi.stubEnv(name, value);
  const real = { ...time };
  let [now, listener, run, provider] = [0];
  Object.assign(time, {
    now: () => now,
    jitter: (wait) => wait,
    async sleep(wait) {
      now += wait;
      if (listener) await fetch(listener + wait / 1000);
    },
  });
  return {
    async play(move) {
      const settings = {
        // Looking for Google's credentials on behalf of another product would fail.
        accessToken: move.auth ? './no-such-file' : 'dummy',
        project: move.project,
        region: 'us-central1',
        ...move.settings,
      };
      if (move.run !== run) provider = new Provider(packageOf(move), settings);
      [now, listener, run] = [0, move.clock, move.run];
      const result = { error: '', changed: false, state: move.state };
      await play(provider, move, result).catch((cause) => (result.error = cause.message));
      return { ...result, id: result.state?.id, values: result.state?.outputs };
    },
    stop() {
      Object.assign(time, real);
      vi.unstubAllEnvs();
    },
  };
}
