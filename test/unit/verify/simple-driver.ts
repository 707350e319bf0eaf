// A tool of a few lines on the runtimes' pure core, with which `verify` itself is tested quickly.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as core from '../../../generator/core/index.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';

const DEFAULTS = { project: 'my-project', region: 'us-central1', zone: 'us-central1-a' };

function openStack(folder, environment, flaws) {
  const file = join(folder, 'state.json');
  const state = new Map(existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : []);
  const disowned = new Set();

  const clientFor = ({ product, resource, values, key }) => {
    const spec = toSpec(product, resource);
    let identity = { ...state.get(key)?.identity, ...core.resolveIdentity(spec, values, DEFAULTS) };
    const send = async (request) => {
      const { verb, url, body } = request;
      const endpoint = core.fillEndpoint(environment[product.endpointVariable], identity);
      const headers = { authorization: `Bearer ${environment.GOOGLE_OAUTH_ACCESS_TOKEN}` };
      const options = { method: verb, headers, body: body && JSON.stringify(body) };
      const reply = await fetch(core.addressOf(request, endpoint, product.baseUrl)[1], options).catch(
        () => undefined,
      );
      // It retries blindly, which is safe only where the client chooses the id.
      if (!reply || [429, 503].includes(reply.status)) return send(request);
      const data = await reply.json();
      if (reply.ok) return data;
      if (reply.status === 404 && ['GET', 'DELETE'].includes(verb)) return undefined;
      if (reply.status === 409 && verb === 'POST') {
        if (flaws.disownsLostCreates) disowned.add(key);
        return {};
      }
      throw new Error(`${flaws.anonymous ? 'something' : key}: ${verb} ${url}: ${data.error.message}`);
    };
    const write = async (request) => {
      let reply = await send(flaws.request?.(request, key) ?? request);
      if (!request.async || flaws.neverWaits) return reply;
      while (!reply.done && reply.status !== 'DONE')
        reply = await send(
          core.requestFor(
            { identity: { ...identity, op_id: reply.name } },
            { verb: 'GET', ...spec.operation },
          ),
        );
      return reply.response ?? { name: reply.targetLink };
    };
    const bodiless = (method) => core.bodilessRequest({ resource: spec, identity, values }, method);
    const read = async () =>
      spec.identity.every((name) => identity[name]) ? send(bodiless(spec.read)) : undefined;
    const plan = (live) => {
      const current = live && core.decode(spec, live, identity);
      const previous = state.get(key)?.values;
      return core.reconcile(spec, { config: values, previous, current, omitted: 'reset' }, identity);
    };
    const remove = async () => spec.delete && !disowned.has(key) && write(bodiless(spec.delete));
    const create = async () => {
      const { desired } = plan();
      const reply = await write(core.createRequest(spec, desired, identity));
      identity = core.identityFromObject(spec, reply, core.resolveIdentity(spec, values, DEFAULTS));
      for (const request of core.followUpRequests(spec, desired, identity)) await write(request);
    };
    const apply = async () => {
      const isUnchanged = core.deepEqual(state.get(key)?.values, values);
      if (flaws.neverRefreshes && isUnchanged) return;
      const live = await read();
      const planned = live && plan(live);
      const replaces = planned?.changes.some((change) => change.replace || flaws.alwaysReplaces);
      if (replaces) await remove();
      if (!live || replaces) await create();
      else if (!flaws.neverUpdates)
        for (const request of core.updateRequests(spec, planned, live, identity)) await write(request);
      state.set(key, { identity, values });
    };
    const changes = async () => plan(await read()).changes.map(({ path }) => path.join('.'));
    return { apply, remove, changes };
  };

  const pending = async (subjects) => {
    const found = new Map();
    for (const subject of subjects) {
      const changes = await clientFor(subject).changes();
      if (changes.length > 0) found.set(subject.key, changes.join(', '));
    }
    return found;
  };
  return {
    async apply(subjects) {
      for (const subject of subjects) await clientFor(subject).apply();
      writeFileSync(file, JSON.stringify([...state]));
    },
    pending,
    adopt: pending,
    async destroy(subjects) {
      for (const subject of subjects) await clientFor(subject).remove();
    },
  };
}

/** `flaws` break it on purpose; `flaws.stack(stack)` gives methods that replace the stack's own. */
export function simpleDriver(flaws = {}) {
  return {
    install: async () => ({
      openStack(folder, environment) {
        const stack = openStack(folder, environment, flaws);
        return { ...stack, ...flaws.stack?.(stack) };
      },
      runHookCases: async () => [],
    }),
  };
}
