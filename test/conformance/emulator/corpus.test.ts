// Every resource of the Magic Modules corpus goes through its life cycle, served from its imported definition alone.
import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { loadCatalog } from '../../../generator/emulator/catalog.js';
import { startEmulator } from '../../../generator/emulator/index.js';
import { importMagicModules } from '../../../generator/commands/import/magic-modules/index.js';
import * as core from '../../../generator/core/index.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { describeWith, referencePath } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const DEFAULTS = { project: 'my-project', region: 'us-central1', zone: 'us-central1-a' };

/** Does what a runtime does, with the runtimes' own core. Throws at the first step that goes wrong. */
function runLifeCycle(emulator, product, resource) {
  const spec = toSpec(product, resource);
  const [{ values, updated }] = resource.examples;
  let identity = core.resolveIdentity(spec, values, DEFAULTS);
  const attempt = (request) => {
    const endpoint = core.fillEndpoint(product.baseUrl, identity);
    return emulator.request(request.verb, core.addressOf(request, endpoint, endpoint)[1], request.body);
  };
  const bodiless = (method) => core.bodilessRequest({ resource: spec, identity, values }, method);
  const send = (request) => {
    const { status, body } = attempt(request);
    if (status !== 200) throw new Error(`${request.verb} ${request.url}: ${body.error.message}`);
    if (!request.async) return request.reshape?.(body) ?? body;
    const operation = send({
      verb: 'GET',
      url: core.fillUrl(spec.operation.url, { ...identity, op_id: body.name }),
    });
    if (core.operationProgress(spec.operation, operation).state !== 'succeeded')
      throw new Error('The operation is not done');
    return operation.response ?? {};
  };
  const read = () => send(bodiless(spec.read));
  const plan = (config, previous, live) =>
    core.reconcile(
      spec,
      { config, previous, current: live && core.decode(spec, live, identity), omitted: 'reset' },
      identity,
    );
  const expectQuiet = (config) => {
    const live = read();
    if (spec.ready && core.readiness(spec.ready, live).state !== 'succeeded')
      throw new Error('It is not ready');
    const { changes } = plan(config, plan(config).desired, live);
    if (changes.length > 0)
      throw new Error(`It reads back differently in ${changes.map(({ path }) => path.join('.'))}`);
  };
  send(core.createRequest(spec, plan(values).desired, identity));
  // What the server assigned is in the operation, or in a list.
  identity = { ...emulator.stored({ product: product.id })[0].identity, ...identity };
  expectQuiet(values);
  if (updated) {
    const live = read();
    core.updateRequests(spec, plan(updated, plan(values).desired, live), live, identity).forEach(send);
    expectQuiet(updated);
  }
  const listed =
    spec.list &&
    core.getPath(send({ verb: 'GET', url: core.fillUrl(spec.list.url, identity) }), spec.list.itemsPath);
  if (spec.list && listed?.length !== 1) throw new Error('It is not in its list');
  if (!spec.delete) return;
  send(bodiless(spec.delete));
  if (emulator.stored({ product: product.id }).length > 0) throw new Error('It is still there');
}

const NOT_SERVED = load(readFileSync(new URL('not-served.yaml', import.meta.url), 'utf8'));

describeWith(['reference'], 'the 2026 Magic Modules corpus', () => {
  it('is served from its definitions alone', async () => {
    const root = scratchRoot();
    await importMagicModules({ from: referencePath('magic-modules', '2026'), root, withIncomplete: true });
    const emulator = await startEmulator({ root });
    const subjects = loadCatalog(root).products.flatMap((product) =>
      product.resources.filter(({ policyOnly }) => !policyOnly).map((resource) => [product, resource]),
    );
    const failures = subjects.flatMap(([product, resource]) => {
      emulator.reset();
      try {
        runLifeCycle(emulator, product, resource);
        return [];
      } catch ({ message }) {
        return [{ kind: `${product.id}/${resource.name}`, message }];
      }
    });
    await emulator.close();
    console.log(
      `${subjects.length - failures.length} of ${subjects.length} resources went through their life cycle.`,
    );
    expect(subjects.length).toBeGreaterThan(850);
    expect(failures.map(({ kind }) => kind).sort(), JSON.stringify(failures)).toEqual(
      NOT_SERVED.flatMap(({ resources }) => resources).sort(),
    );
  });
});
