// Whatever a client sends, the emulator answers with success or a refusal, and what it keeps can be read.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Service } from '../../../generator/emulator/api/service.js';
import { Store } from '../../../generator/emulator/api/store.js';
import { loadCatalog } from '../../../generator/emulator/catalog.js';
import { addressOf } from '../../../generator/emulator/http/incoming.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import * as core from '../../../generator/core/index.js';
import { toSpec } from '../../../generator/compiler/model/spec.js';
import { changed, changesTo } from './mutants.js';

const SETTINGS = {
  seed: Number(process.env.MODSMITH_SEED ?? 1),
  numRuns: Number(process.env.MODSMITH_RUNS ?? 40),
};
const catalog = loadCatalog(PACKAGE_ROOT);
const store = new Store();
const service = new Service({ store, kinds: catalog.kinds, polls: 2 }, catalog);

const homeOf = (served) => (served.storedAs?.served ?? served).kind;

/** Gives the reply's body if the request succeeded. */
function send(served, identity, { verb, url, body = undefined }, effects = {}) {
  const base = core.fillEndpoint(served.product.baseUrl, identity).replace('https:/', '');
  const reply = service.answer({ method: verb, ...addressOf(base + url), body, effects });
  expect(reply.status, `${verb} ${url}: ${reply.body.error?.message}`).toBeLessThan(500);
  return reply.status === 200 ? reply.body : undefined;
}

function examplesOf(served) {
  const spec = toSpec(served.product, served.resource);
  return served.resource.examples.map(({ values }) => {
    const identity = core.resolveIdentity(spec, values, { project: 'p', region: 'us-central1' });
    return { identity, body: core.encode(spec, core.expandFields(spec.fields, values, identity), identity) };
  });
}

/** Through every version and product that shows the resource. */
function readEverywhere(served, identity) {
  for (const view of catalog.served.filter((other) => homeOf(other) === homeOf(served))) {
    const { read, list, iam } = view.resource;
    for (const method of [read, { verb: 'GET', url: list.url }, iam?.get].filter(Boolean))
      send(view, identity, core.requestFor({ identity }, method));
  }
}

/** The general update, and each field's own call. */
function updatesOf({ update, fields }, identity, body) {
  const own = fields.flatMap((field) => {
    const { toggle, updateCall } = field;
    if (toggle) return [toggle.trueUrl, toggle.falseUrl].map((url) => [{ verb: 'POST', url }, {}]);
    if (!updateCall) return [];
    const sent = {};
    core.setPath(sent, updateCall.bodyPath, core.getPath(body, core.apiPathOf(field)) ?? null);
    return [[updateCall, sent]];
  });
  return [...(update ? [[update, body]] : []), ...own].map(([call, sent]) =>
    core.requestFor({ identity }, call, sent),
  );
}

const effects = fc.constantFrom({}, { polls: 0 }, { polls: 9 }, { operationError: { message: 'No.' } });
const queryFor = (changes) =>
  fc.constantFrom(
    '',
    '',
    `updateMask=${changes.map(({ path }) => path.filter((step) => step !== 0).join('.')).join()}`,
    `updateMask=${changes[0].path[0]}`,
    'updateMask=__proto__.x,,a.,labels.`a`',
    'validateOnly=true',
    'allowMissing=true',
    '$alt=json;enum-encoding=int',
  );

it.each([...catalog.kinds])('survives mutated writes of %s', (_kind, served) => {
  const { resource } = served;
  const counts = { accepted: 0, refused: 0 };
  const step = changesTo(served).chain((changes) =>
    fc.tuple(fc.constant(changes), queryFor(changes), effects),
  );
  const example = fc.constantFrom(...examplesOf(served));
  const property = fc.property(example, step, step, step, ({ identity, body }, first, ...later) => {
    const write = (request, [, query, effect]) => {
      const url = `${request.url}${request.url.includes('?') ? '&' : '?'}${query}`;
      const reply = send(served, identity, { ...request, url }, effect);
      if (reply?.name && request.async) {
        const poll = { verb: 'GET', url: resource.operation.url };
        send(served, identity, core.requestFor({ identity: { ...identity, op_id: reply.name } }, poll));
      }
      readEverywhere(served, identity);
      return reply;
    };
    store.restore();
    const create = (sent) => core.requestFor({ identity }, resource.create, sent);
    const isAccepted = write(create(changed(body, first[0])), first) !== undefined;
    counts[isAccepted ? 'accepted' : 'refused']++;
    send(served, identity, create(body));
    for (const next of later)
      for (const request of updatesOf(resource, identity, changed(body, next[0]))) write(request, next);
    write(core.requestFor({ identity }, resource.delete), first);
    // No write may leave what cannot be deleted.
    send(served, identity, core.requestFor({ identity }, resource.delete), { polls: 0 });
    expect(send(served, identity, core.requestFor({ identity }, resource.read))).toBeUndefined();
  });
  fc.assert(property, SETTINGS);
  // A refused write reaches no further than the checks of its types.
  expect(counts.accepted / SETTINGS.numRuns).toBeGreaterThan(0.2);
  expect(counts.refused).toBeGreaterThan(0);
  expect(Object.keys(Object.prototype)).toEqual([]);
});

it('survives mutated policies', () => {
  const served = catalog.kinds.get('cloudrunv2/Service');
  const [{ identity, body }] = examplesOf(served);
  const { create, iam } = served.resource;
  const binding = { role: 'roles/viewer', members: ['allUsers'], condition: { title: 't' } };
  const paths = ['', '.version', '.etag', '.auditConfigs', '.bindings', '.bindings.0']
    .concat(['role', 'members', 'members.0', 'condition', 'condition.title'].map((at) => `.bindings.0.${at}`))
    .map((path) => `policy${path}`.split('.').map((step) => (step === '0' ? 0 : step)));
  const change = fc.record({ path: fc.constantFrom(...paths), value: fc.jsonValue({ maxDepth: 2 }) });
  store.restore();
  send(served, identity, core.requestFor({ identity }, create, body));
  const property = fc.property(fc.array(change, { maxLength: 2 }), (changes) => {
    const sent = changed({ policy: { bindings: [binding], version: 3 } }, changes);
    const reply = send(served, identity, { ...core.requestFor({ identity }, iam.set), body: sent });
    if (changes.length === 0) expect(reply.bindings).toEqual([binding]);
    expect(send(served, identity, core.requestFor({ identity }, iam.get))).toHaveProperty('etag');
  });
  fc.assert(property, { ...SETTINGS, numRuns: 4 * SETTINGS.numRuns });
});

it('survives mutated URLs', () => {
  const piece = fc.constantFrom(
    ...'/ % %2F .. : ? & = - __proto__ é {{x}} /operations/ /revisions'.split(' '),
  );
  const property = fc.property(
    fc.constantFrom(...catalog.served),
    fc.constantFrom('create', 'read', 'update', 'delete', 'list'),
    fc.nat(),
    fc.array(piece, { maxLength: 3 }),
    fc.option(fc.constantFrom('GET', 'POST', 'PUT', 'PATCH', 'DELETE'), { freq: 2 }),
    (served, name, at, pieces, otherVerb) => {
      const [{ identity, body }] = examplesOf(served);
      const { create, read } = served.resource;
      store.restore();
      expect(send(served, identity, core.requestFor({ identity }, create, body))).toBeDefined();
      const request = core.requestFor(
        { identity },
        { verb: 'GET', ...(served.resource[name] ?? read) },
        body,
      );
      const cut = request.url.length - (at % request.url.length);
      const url = request.url.slice(0, cut) + pieces.join('') + request.url.slice(cut);
      send(served, identity, { ...request, verb: otherVerb ?? request.verb, url });
      readEverywhere(served, identity);
    },
  );
  fc.assert(property, { ...SETTINGS, numRuns: 4 * SETTINGS.numRuns });
});
