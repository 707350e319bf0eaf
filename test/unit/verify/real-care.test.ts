// What keeps a run on a real server away from other people's resources, and its secrets out of files and output.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { loadProducts } from '../../../generator/build/project.js';
import { unmetValues } from '../../../generator/commands/verify/expectation.js';
import { Guard } from '../../../generator/commands/verify/real/guard.js';
import { secretsOf } from '../../../generator/live/access.js';
import { isAddressedTo } from '../../../generator/live/addressing.js';
import { Client } from '../../../generator/live/client.js';
import { Ledger } from '../../../generator/live/ledger.js';
import { startProxy } from '../../../generator/live/proxy.js';
import { recorder, replayer } from '../../../generator/live/recording.js';
import { Remote } from '../../../generator/live/remote.js';
import { trialsOf } from '../../../generator/live/trials.js';
import { scratchRoot } from '../../support/root.js';

// Nothing is sent here: a function plays the server.
const ENDPOINT = 'http://127.0.0.1:1/api/v1/';
const callTo = (method, path, body) => ({
  method,
  url: ENDPOINT + path,
  headers: {},
  body: body ? JSON.stringify(body) : '',
});
const replyOf = (status, body = {}, headers = {}) => ({ status, headers, body: JSON.stringify(body) });

function trialsWith(resource) {
  const team = {
    name: 'Team',
    base_url: 'orgs/{{org}}/teams',
    self_link: 'orgs/{{org}}/teams/{{id}}',
    update_verb: 'PATCH',
    parameters: [{ name: 'org', type: 'String', required: true }],
    properties: [
      { name: 'id', type: 'Integer', required: true, immutable: true },
      { name: 'pin', type: 'String', sensitive: true },
      {
        name: 'doors',
        type: 'Array',
        item_type: { type: 'NestedObject', properties: [{ name: 'code', type: 'String', sensitive: true }] },
      },
    ],
    examples: [1, 2].map((id) => ({ name: `number_${id}`, values: { org: 'real', id, pin: 'open sesame' } })),
    ...resource,
  };
  const versions = [{ name: 'ga', base_url: 'https://forge.example.com/api/v1/' }];
  const definition = JSON.stringify({ name: 'Forge', conventions: 'rest', versions, resources: [team] });
  const root = scratchRoot({ 'products/forge/api.yaml': definition });
  return trialsOf(loadProducts({ root }), new Set(['forge.Team']));
}

function setUp(resource, answer = () => replyOf(200, { id: 1 })) {
  const [trials, sent] = [trialsWith(resource), []];
  const transport = async (call) => {
    sent.push(`${call.method} ${call.url.replace(ENDPOINT, '')}`);
    return answer(call);
  };
  const client = new Client(transport, ENDPOINT, trials[0].product.baseUrl, secretsOf(trials), false);
  return { client, sent, remotes: trials.map((trial) => new Remote(client, trial)) };
}

test("neither the clean-up nor an update goes to a parent's URL", async () => {
  const {
    remotes: [remote],
    sent,
  } = setUp({ delete_url: 'orgs/{{org}}', update_url: 'orgs/{{org}}' });
  const ledger = new Ledger();
  ledger.entries.push(remote);
  await ledger.close();
  expect(ledger.left).toEqual([expect.stringMatching(/DELETE \S+orgs\/real is not for a resource/)]);
  await expect(remote.write({ verb: 'PATCH', url: 'orgs/real', body: { id: 1 } })).rejects.toThrow(
    'is not for a resource',
  );
  expect(sent.filter((line) => !line.startsWith('GET'))).toEqual([]);
});

test.each([
  ['teams', undefined, false],
  ['teams?page=1', { size: 1, note: 'team 1 of 2' }, false],
  ['teams?id=11', undefined, false],
  ['orgs/real/teams/11', undefined, false],
  ['teams?id=1', undefined, true],
  ['teams', { team_ids: [1] }, true],
  ['orgs/real/teams/1/members', undefined, true],
])('whether a write to %s with %j is for the id 1: %s', (path, body, expected) => {
  const [remote] = setUp({ delete_url: 'teams' }).remotes;
  expect(isAddressedTo(callTo('DELETE', path, body), remote)).toBe(expected);
});

test('two examples without a suffix, created at one URL, are each looked for and noted', async () => {
  const { client, remotes, sent } = setUp({}, ({ method }) => replyOf(method === 'GET' ? 404 : 201));
  const ledger = new Ledger();
  const guard = Object.assign(new Guard(client, ledger), { expected: remotes });
  const create = (id) => guard.pass(callTo('POST', 'orgs/real/teams', { id, pin: 'open sesame' }));
  for (const id of [1, 2]) await create(id);
  await expect(create(3)).rejects.toThrow('is not for a resource');
  expect(ledger.entries).toEqual(remotes);
  expect(sent).toEqual([1, 2].flatMap((id) => [`GET orgs/real/teams/${id}`, 'POST orgs/real/teams']));
});

async function taped(exchanges) {
  const [file, trials] = [join(scratchRoot(), 'tool.jsonl'), trialsWith()];
  const secrets = secretsOf(trials);
  secrets.learn('the-real-token', true);
  const tape = recorder(file, async (call) => exchanges.find(([one]) => one === call)[1], secrets);
  for (const [call] of exchanges) await tape.transport(call);
  tape.save();
  return { written: readFileSync(file, 'utf8'), replay: replayer(file, secretsOf(trials)) };
}

test('a secret that a tool computes is not recorded, and is replayed', async () => {
  const body = { data: btoa('open sesame'), pin: '"open sesame" salted', note: 'one' };
  const [put, get] = [callTo('PUT', 'a', body), callTo('GET', 'a')];
  const { written, replay } = await taped([
    [put, replyOf(204)],
    [get, replyOf(200, body)],
  ]);
  expect(written).not.toMatch(new RegExp(`salted|${body.data}`));
  expect((await replay.transport(put)).status).toBe(204);
  expect(JSON.parse((await replay.transport(get)).body)).toEqual(body);
  expect(replay.differences()).toEqual([]);
  await replay.transport(callTo('PUT', 'a', { ...body, pin: 'other' }));
  expect(replay.differences()).toHaveLength(1);
});

test('of the headers, tokens are left out and paging is kept; a lost reply is replayed', async () => {
  const paging = { link: '<a?page=2>; rel="next"', 'x-total-count': '9', 'x-next-page-token': 'p2' };
  const tokens = { 'x-subject-token': 'a', 'access-token': 'b', 'x-xsrf-token': 'c' };
  const [list, lost] = [callTo('GET', 'a'), callTo('GET', 'b')];
  const { replay } = await taped([
    [list, replyOf(200, [], { ...paging, ...tokens })],
    [lost, replyOf(0)],
  ]);
  expect((await replay.transport(list)).headers).toEqual(paging);
  expect((await replay.transport(lost)).status).toBe(0);
});

test('a mismatch shows no sensitive value, nor a list that holds one', () => {
  const [{ resource }] = trialsWith();
  const problems = unmetValues(resource, { pin: 'abc', doors: [] }, undefined, {
    pin: 'abd',
    doors: [{ code: 'abe' }],
  });
  expect(problems.map((line) => line.split(':')[0]).sort()).toEqual(['doors', 'pin']);
  expect(problems.join()).not.toMatch(/ab[cde]/);
});

test('the proxy answers only below its secret path, which it does not pass on', async () => {
  const calls = [];
  const proxy = await startProxy(ENDPOINT, async (call) => (calls.push(call), replyOf(200)));
  onTestFinished(proxy.close);
  const guessed = await fetch(`${new URL(proxy.endpoint).origin}/127.0.0.1:1/api/v1/a`);
  expect([guessed.status, calls]).toEqual([403, []]);
  await fetch(`${proxy.endpoint}a`, { method: 'POST', body: `${proxy.endpoint}b` });
  expect(calls).toMatchObject([{ url: `${ENDPOINT}a`, body: `${ENDPOINT}b` }]);
});
