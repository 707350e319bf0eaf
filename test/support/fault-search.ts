// Strikes each request of each shipped resource's life cycle with each kind of fault, between a runtime and the emulator.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { loadProducts } from '../../generator/build/project.js';
import { chooseResources, trialsOf } from '../../generator/live/trials.js';
import { fillName, resolveIdentity } from '../../generator/core/index.js';
import { DEFAULT_PROJECT, DEFAULT_REGION } from '../../generator/emulator/api/store.js';
import { startEmulator } from '../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../generator/installation.js';
import { usePlayer } from './players/index.js';
import { useServer } from './players/server.js';
import { SHARED_REPLIES } from './transcripts.js';

/** These stand in for the server's answer, which either never came or was lost after the request took effect. */
const AMBIGUOUS = [
  'dropped',
  'internal',
  'bad-gateway',
  'gateway-timeout',
  'no-body',
  'error-inside',
  'page',
];
const REFUSALS = [
  'throttled',
  'minute-quota',
  'in-progress',
  'invalid',
  'unauthorized',
  'forbidden',
  'taken',
  'aborted',
  'stale',
  'missing-page',
  'missing',
];
const FAULTS = [
  ...REFUSALS.map((reply) => ({ reply })),
  ...AMBIGUOUS.flatMap((reply) => [{ reply }, { reply, takesEffect: true }]),
  // These go on for the rest of the run.
  ...['unavailable', 'forbidden', 'no-body'].map((reply) => ({ reply, lasts: true })),
  ...['unavailable', 'dropped'].map((reply) => ({ reply, lasts: true, takesEffect: true })),
];

const ROLE = 'roles/viewer';
const [OURS, THEIRS] = ['user:ours@example.com', 'user:theirs@example.com'];

/** One example of each resource: the first that has an update, if any does. */
function subjects() {
  const products = loadProducts({ root: PACKAGE_ROOT });
  const trials = trialsOf(products, chooseResources(products));
  return products
    .flatMap(({ resources }) => resources)
    .map((resource) => trials.filter((trial) => trial.resource === resource))
    .map((examples) => examples.find(({ updated }) => updated) ?? examples[0]);
}

/** The same resource with someone else's label, wherever it keeps labels. */
function withTheirLabel(fields, values = {}) {
  const labels = fields.find(({ role }) => role === 'labels');
  if (labels) return { ...values, [labels.name]: { ...values[labels.name], owner: 'them' } };
  const holder = fields.find((field) => field.fields?.some(({ role }) => role === 'labels'));
  return holder && { ...values, [holder.name]: withTheirLabel(holder.fields, values[holder.name]) };
}

class World {
  states = {};
  requests = [];

  constructor(player, server, emulator, subject) {
    const { spec, values, product } = subject;
    const identity = resolveIdentity(spec, values, { project: DEFAULT_PROJECT, region: DEFAULT_REGION });
    const endpoint = emulator.environment[product.endpointVariable].replace(emulator.url, server.url);
    Object.assign(this, {
      player,
      server,
      emulator,
      subject,
      identity,
      id: fillName(spec.idFormat, identity),
    });
    this.place = { spec, endpoint, project: DEFAULT_PROJECT };
    emulator.reset();
  }

  /** One run of the tool. `strike(index, request)` gives the fault that a request meets, if any. */
  async run({ instance = 'ours', ...move }, strike = (_index, _request) => undefined) {
    this.requests = [];
    this.server.answer = async ({ verb, url, body }) => {
      const fault = strike(this.requests.push({ verb, url }) - 1, { verb, url });
      if (fault && !fault.takesEffect) return SHARED_REPLIES[fault.reply];
      const reply = await fetch(this.emulator.url + url, { method: verb, body: body || undefined });
      const answer = { status: reply.status, text: await reply.text() };
      return fault ? SHARED_REPLIES[fault.reply] : answer;
    };
    const result = await this.player.play({
      ...this.place,
      ...move,
      run: randomUUID(),
      state: this.states[instance],
    });
    this.states[instance] = result.state;
    return result;
  }

  async succeed(move) {
    expect((await this.run(move)).error, `${move.do} fails without a fault`).toBe('');
  }

  /** As the tools do by default, and with a refresh before it in Pulumi too. */
  async runAgain(move) {
    if (this.states[move.instance ?? 'ours']) await this.succeed({ ...move, do: 'refresh' });
    await this.succeed(move);
  }

  grant(member, action = 'apply') {
    return { do: action, kind: 'member', instance: member, config: { ...this.identity, role: ROLE, member } };
  }

  /** Each step of the life cycle, with the moves that come before it. */
  get steps() {
    const { values, updated, spec } = this.subject;
    const create = { do: 'apply', config: values };
    const granted = spec.iam ? [create, this.grant(THEIRS)] : [create];
    return {
      create: [create],
      refresh: [create, { do: 'refresh', config: values }],
      ...(updated && { update: [...granted, { do: 'apply', config: updated }] }),
      ...(spec.iam && {
        grant: [...granted, this.grant(OURS)],
        revoke: [...granted, this.grant(OURS), this.grant(OURS, 'destroy')],
      }),
      delete: [create, { do: 'destroy', config: values }],
    };
  }

  get held() {
    return structuredClone(
      this.emulator.stored().filter(({ resource }) => resource === this.subject.resource.name),
    );
  }

  get members() {
    return this.held.flatMap(({ policy }) => policy?.bindings ?? []).flatMap(({ members }) => members);
  }

  get writes() {
    return this.requests.filter(({ verb, url }) => verb !== 'GET' && !url.includes(':getIamPolicy'));
  }
}

async function meetStranger(world, strike) {
  const { spec, values, updated } = world.subject;
  await world.succeed({
    do: 'apply',
    instance: 'theirs',
    config: withTheirLabel(spec.fields, values) ?? updated,
  });
  const before = world.held;
  // Ansible manages whatever it finds under a name, so there the stranger's appears just after that read.
  let hasLooked = world.player.tool !== 'ansible';
  const result = await world.run({ do: 'apply', config: values }, (index, request) => {
    hasLooked ||= request.verb !== 'GET';
    const fault = strike(index, request);
    return hasLooked || (fault && !fault.takesEffect) ? fault : (fault ?? { reply: 'missing' });
  });
  expect(result.error, "another's resource is reported as ours").not.toBe('');
  expect(world.held, "another's resource is changed").toEqual(before);
  return result;
}

async function survive(world, step, strike) {
  const moves = world.steps[step];
  const move = moves.at(-1);
  for (const earlier of moves.slice(0, -1)) await world.succeed(earlier);
  const result = await world.run(move, strike);

  const checkGrants = (isDone) => {
    if (moves.some(({ instance }) => instance === THEIRS))
      expect(world.members, 'a grant is lost').toContain(THEIRS);
    if (isDone && move.kind)
      expect(world.members.includes(OURS), 'the grant is not as reported').toBe(step === 'grant');
  };
  checkGrants(!result.error);
  const exists = world.held.length > 0;
  const isUntracked =
    exists && (world.player.tool === 'ansible' ? step === 'create' && result.error : !world.states.ours);
  if (isUntracked)
    expect(result.error, 'it is neither in state nor named').toContain(`${world.id} may have been created`);
  if (!result.error) expect(exists, 'it is not as reported').toBe(step !== 'delete');
  if (step === 'refresh') return result;

  if (isUntracked && world.player.tool !== 'ansible') await world.succeed({ do: 'import', id: world.id });
  if (result.error) await world.runAgain(move);
  await world.runAgain(move);
  expect(world.writes, result.error ? 'a second run does not converge' : 'the success was false').toEqual([]);
  expect(world.held.length).toBe(step === 'delete' ? 0 : 1);
  checkGrants(true);
  return result;
}

/** Nobody can tell a false 404 from a true one, except for what has only just been made. */
const canStrike = (fault, step, { verb, url }) =>
  fault.reply !== 'missing' || (verb === 'GET' && (step === 'create' || url.includes('/operations/')));

/** With `sample`, that many trials of each resource are drawn; otherwise all are run. */
export function searchForFaults(tool, sample) {
  const all = subjects();
  const specs = all.map(({ spec }) => spec);
  const [player, server] = [usePlayer(tool, specs), useServer()];
  let emulator;
  beforeAll(async () => void (emulator = await startEmulator({ root: PACKAGE_ROOT, keepRequests: false })));
  afterAll(() => emulator?.close());

  it.each(all.map((subject) => [subject.spec.name, subject]))('does no harm to %s', async (name, subject) => {
    const open = () => new World(player, server, emulator, subject);
    const attempt = async ({ step, hasStranger }, strike) => {
      const world = open();
      let requests;
      const watch = (index, request) => ((requests = world.requests), strike(index, request));
      if (!hasStranger) return { ...(await survive(world, step, watch)), requests };
      const result = await meetStranger(world, watch);
      expect(world.states.ours, "another's resource is recorded").toBeUndefined();
      return { ...result, requests };
    };

    const trials = [];
    for (const scene of [
      ...Object.keys(open().steps).map((step) => ({ step })),
      { step: 'create', hasStranger: true },
    ])
      for (const [index, request] of (await attempt(scene, () => undefined)).requests.entries())
        for (const fault of FAULTS.filter((each) => canStrike(each, scene.step, request)))
          trials.push({ ...scene, index, request: `${request.verb} ${request.url}`, fault });

    const drawn = sample
      ? fc.sample(fc.shuffledSubarray(trials, { minLength: sample, maxLength: sample }), {
          seed: 16,
          numRuns: 1,
        })[0]
      : trials;
    const findings = [];
    let stopped = 0;
    for (const trial of drawn) {
      const { index, fault } = trial;
      const strike = (at) =>
        at === index ? fault : at > index && fault.lasts ? { reply: fault.reply } : undefined;
      await attempt(trial, strike).then(
        ({ error }) => (stopped += error ? 1 : 0),
        (failure) => findings.push(`${JSON.stringify(trial)}: ${failure.message}`),
      );
    }
    if (!sample)
      process.stderr.write(`${tool} ${name}: ${drawn.length} trials, of which ${stopped} stopped safely\n`);
    expect(findings, findings.join('\n')).toEqual([]);
  });
}
