// What modules do when a task says nothing special: they leak nothing, lose nothing and misread nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, describe, expect, test } from 'vitest';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { CHECK, DIFF, useModules } from './harness.js';
import { listen, privateCertificate } from './servers.js';
import { vaultRoot } from './vault.js';

const [WIDGET, CRATE] = ['shop_widget', 'shop_crate'];
const BIG = '9007199254740993';

describeWith(['python'], 'Ansible modules by default', () => {
  const lab = useModules({ root: vaultRoot() });
  const run = (options, module = WIDGET) => lab.succeeds(module, { name: 'w', ...options });
  const change = (options, module = WIDGET) => lab.changes(module, { name: 'w', ...options });
  const refusal = (options, module = WIDGET) => lab.fails(module, { name: 'w', ...options });
  const stored = () => lab.emulator.stored()[0].body;
  const edit = (resource, editor) =>
    lab.emulator.edit('shop', resource, `projects/my-project/${resource.toLowerCase()}s/w`, editor);
  const lastWrite = () => lab.writes().at(-1).body;
  beforeEach(() => lab.emulator.reset());

  describe('keep secrets', () => {
    const SECRETS = {
      api_key: 'hush-key',
      login: { user: 'ada', pin: 'hush "login" é' },
      users: [{ id: 'a', pin: 'hush-list' }],
      peers: { east: { host: 'h', pin: 'hush-map' } },
    };

    test('that the task did not set out of results, diffs, check mode and listings', async () => {
      await run(SECRETS);
      const results = [
        await run({}),
        await run({ note: 'a', ...CHECK, ...DIFF }),
        await run({ note: 'a', ...DIFF }),
        await run({}, `${WIDGET}_info`),
        await run({ name: null }, `${WIDGET}_info`),
        await run({ state: 'absent', ...DIFF }),
      ];
      expect(JSON.stringify(results)).not.toContain('hush');
      expect(results[0]).toMatchObject({
        credentials: { apiKey: '********' },
        login: { user: 'ada', pin: '********' },
        users: [{ id: 'a', pin: '********' }],
        peers: { east: { host: 'h', pin: '********' } },
      });
    });

    test('unless the task asks for them, and even then out of diffs', async () => {
      await run(SECRETS);
      const { peers, diff } = await run({ note: 'a', return_secrets: true, ...DIFF });
      expect(peers.east.pin).toBe('hush-map');
      expect(JSON.stringify(diff)).not.toContain('hush');
      const { resources } = await run({ return_secrets: true }, `${WIDGET}_info`);
      expect(resources[0].credentials).toEqual({ apiKey: 'hush-key' });
    });

    test('but show in a diff which one changes', async () => {
      await run(SECRETS);
      const { diff } = await run({ api_key: 'hush-other', password: 'hush-word', ...DIFF });
      expect(diff.before).not.toHaveProperty('password');
      expect(diff.after).toEqual({ ...diff.before, api_key: '******** (new)', password: '******** (new)' });
    });

    test("out of a server's error, whether the task or the server had them", async () => {
      await run(SECRETS, CRATE);
      const given = 'hush\n"given"/é';
      const quoted = [
        ...[given, SECRETS.login.pin].map((each) => JSON.stringify(each)),
        encodeURIComponent(given),
      ];
      lab.emulator.inject({ method: 'PUT', status: 400, message: `Bad hush-map, ${quoted.join(', ')}.` });
      expect(await refusal({ password: given, note: 'a' }, CRATE)).toMatch(
        /Bad \*{8}, "\*{8}", "\*{8}", \*{8}\.$/,
      );
    });

    test.each([
      ['a dictionary', SECRETS.peers],
      ['JSON text', JSON.stringify(SECRETS.peers)],
    ])('in %s out of the failure that Ansible itself reports', async (_title, peers) => {
      const result = await lab.call(WIDGET, { name: 'w', peers, nope: 1 });
      expect(result.msg).toContain('Unsupported parameters');
      expect(JSON.stringify(result)).not.toContain('hush');
    });
  });

  describe('send what the server never returns', () => {
    test.each([
      [WIDGET, (value) => ({ password: value })],
      [WIDGET, (value) => ({ script: value })],
      [WIDGET, (value) => ({ login: { password: value } })],
      [WIDGET, (value) => ({ users: [{ id: 'a', password: value }] })],
      [CRATE, (value) => ({ password: value })],
    ])('to %s in %s, unless told to only on creation', async (module, options) => {
      await run(options('first-value'), module);
      const second = options('second-value');
      expect(await run({ ...second, ...CHECK }, module)).toMatchObject({ changed: true });
      expect(lab.writes()).toHaveLength(1);
      expect(await run(second, module)).toMatchObject({ changed: true });
      expect(lastWrite()).toMatchObject(second);
      await lab.isQuiet(module, { name: 'w' });
      await lab.isQuiet(module, { name: 'w', ...options('third-value'), update_write_only: 'on_create' });
    });

    test('also to clear it', async () => {
      await run({ password: 'first-value' });
      expect(await run({ password: '' })).toMatchObject({ changed: true });
      expect(lab.writes().at(-1).query).toMatchObject({ updateMask: 'password' });
    });

    test('not with another change, if only on creation or immutable', async () => {
      await run({ password: 'first-value', seed: 'a' });
      await lab.isQuiet(WIDGET, { name: 'w', seed: 'a' });
      const { diff } = await change({ password: 'second-value', note: 'a', update_write_only: 'on_create' });
      expect(lastWrite()).toEqual({ note: 'a' });
      expect(diff.after).toEqual({ ...diff.before, note: 'a' });
    });

    test.each([true, false])('or leaves out for now, with wait: %s', async (wait) => {
      await run({});
      edit('Widget', (body) => void delete body.zoneName);
      await lab.isQuiet(WIDGET, { name: 'w', zone_name: 'UTC', wait });
      await change({ zone_name: 'CET', wait });
      expect(stored().zoneName).toBe('CET');
    });
  });

  describe("keep others' keys", () => {
    const PLACES = [
      ['labels', (labels) => ({ labels })],
      ['annotations', (annotations) => ({ annotations })],
      ['labels', (labels) => ({ pod: { labels } })],
      ['annotations', (annotations) => ({ pod: { annotations } })],
      ['labels', (labels) => ({ users: [{ id: 'a', labels }] })],
    ];

    test.each(PLACES)('unless the %s are purged, in %s', async (role, at) => {
      await run(at({ theirs: '1', old: '2' }));
      await lab.isQuiet(WIDGET, { name: 'w', ...at({}) });
      await change(at({ ours: '3', old: null }));
      expect(stored()).toMatchObject(at({ theirs: '1', ours: '3' }));
      expect(JSON.stringify(stored())).not.toContain('old');
      await change({ ...at({ ours: '3' }), [`purge_${role}`]: true });
      expect(JSON.stringify(stored())).not.toContain('theirs');
      await change({ ...at({}), [`purge_${role}`]: true });
      expect(JSON.stringify(stored())).not.toContain('ours');
    });

    test('in any other shared map, unless it is unset', async () => {
      await run({ settings: { theirs: '1' } });
      await lab.isQuiet(WIDGET, { name: 'w', settings: {} });
      await change({ unset: ['settings'] });
      expect(stored()).not.toHaveProperty('settings');
    });

    test('when the object that holds them is empty', async () => {
      await run({ pod: { image: 'a', labels: { theirs: '1' } } });
      expect(await refusal({ pod: {} })).toMatch(
        /^pod is empty, which would remove pod.labels.*purge_labels/,
      );
      await change({ pod: {}, purge_labels: true });
      expect(stored()).not.toHaveProperty('pod');
    });
  });

  describe('read options as they were written', () => {
    test('Booleans and numbers as text, everywhere alike', async () => {
      await change({
        note: true,
        args: [false, 1, 1.5],
        login: { user: false },
        users: [{ id: true }],
        peers: { a: { host: true } },
        labels: { a: true },
      });
      expect(stored()).toMatchObject({
        note: 'true',
        args: ['false', '1', '1.5'],
        login: { user: 'false' },
        users: [{ id: 'true' }],
        peers: { a: { host: 'true' } },
        labels: { a: 'true' },
      });
      await change({ args: true, pod: '{"image": 1.0, "labels": {"a": 1.0}}' });
      expect(stored()).toMatchObject({ args: ['true'], pod: { image: '1.0', labels: { a: '1.0' } } });
      const grant = { role: 'roles/viewer', member: 'allUsers', condition: { title: 1, expression: true } };
      const { bindings } = await run(grant, `${WIDGET}_iam_member`);
      expect(bindings[0].condition).toEqual({ title: '1', expression: 'true' });
    });

    test('the choice that YAML took for a Boolean, and null for none', async () => {
      expect(await change({ mode: true })).toMatchObject({ mode: 'ON' });
      await lab.isQuiet(WIDGET, { name: 'w', mode: null, purge_labels: null });
    });

    test('large numbers exactly', async () => {
      const api = await listen(({ method }) => (method === 'GET' ? `{"quota":"${BIG}"}` : '{}'));
      const doc = '{"id":18446744073709551615}';
      expect(await run({ size: BIG, doc, api_endpoint: api.url }, CRATE)).toMatchObject({ quota: BIG });
      const { text } = api.requests.find(({ method }) => method === 'PUT');
      for (const part of [`"size":"${BIG}"`, `"quota":"${BIG}"`, doc])
        expect(text.replaceAll(' ', '')).toContain(part);
    });

    test("JSON's null so that it settles", async () => {
      await run({ doc: { a: 1 } });
      const first = await lab.call(WIDGET, { name: 'w', doc: 'null' });
      if (first.failed) expect(first.msg).toMatch(/^doc .*null/);
      else await lab.isQuiet(WIDGET, { name: 'w', doc: 'null' });
    });

    test.each([
      [{ note: { a: 1 } }, 'note must be text'],
      [{ args: [['a']] }, 'args.0 must be text'],
      [{ version: 1.3 }, 'version must be in quotes'],
      [{ size: 1e21 }, 'size is too large to be exact'],
      [{ doc: '{"a":' }, 'doc must be'],
      [{ uri: 'x' }, 'Unsupported parameters'],
      [{ login: { last_seen: 'x' } }, 'Unsupported parameters'],
      [{ peers: { a: { uri: 'x' } } }, 'peers.a has no option uri'],
    ])('or refuse %j', async (options, message) => {
      expect(await refusal(options)).toContain(message);
      expect(lab.writes()).toEqual([]);
    });
  });

  test.each(['shop_prevent', 'shop_abandon', 'shop_own'])(
    'delete %s only if the policy is DELETE',
    async (module) => {
      const gone = { name: 'w', state: 'absent' };
      await run({}, module);
      for (const mode of [CHECK, {}])
        expect(await lab.fails(module, { ...gone, ...mode })).toMatch(
          /w stays, .* set deletion_policy to DELETE$/,
        );
      expect(lab.emulator.stored()).toHaveLength(1);
      await lab.changes(module, { ...gone, deletion_policy: 'DELETE' });
      await lab.isQuiet(module, gone);
      expect(lab.emulator.stored()).toEqual([]);
    },
  );

  describe('connect', () => {
    const INFO = `${WIDGET}_info`;
    const file = (content) => join(scratchRoot({ file: content }), 'file');
    const answer = ({ url }) => (url === '/token' ? '{"access_token":"issued","expires_in":3600}' : '{}');
    const key = (more = {}) => JSON.stringify({ ...JSON.parse(lab.emulator.serviceAccountKey()), ...more });

    test.each(['', ' \n'])('as if a variable or an option that is %j were not set', async (blank) => {
      const names = [
        'AUTH_KIND',
        'SCOPES',
        'PROJECT',
        'ENV_TYPE',
        'SERVICE_ACCOUNT_FILE',
        'SERVICE_ACCOUNT_CONTENTS',
      ];
      const env = Object.fromEntries(names.map((name) => [`GCP_${name}`, blank]));
      await lab.succeeds(WIDGET, { name: 'w' }, { ...env, MODSMITH_RETRY_BASE_MS: blank });
      expect(lab.emulator.stored()).toMatchObject([{ id: 'projects/my-project/widgets/w' }]);
      await run({ auth_kind: blank, access_token: blank });

      const api = await listen(answer);
      const GOOGLE_APPLICATION_CREDENTIALS = file(key({ token_uri: `${api.url}token` }));
      const ambient = { ...env, GCP_ACCESS_TOKEN: blank, GOOGLE_APPLICATION_CREDENTIALS };
      await lab.succeeds(INFO, { api_endpoint: api.url, scopes: blank }, ambient);
      const [, claims] = new URLSearchParams(api.requests[0].text).get('assertion').split('.');
      expect(JSON.parse(Buffer.from(claims, 'base64url')).scope).toMatch(/cloud-platform$/);
    });

    test('to an API and a token service whose authority is in SSL_CERT_FILE', async () => {
      const certificate = await privateCertificate();
      const api = await listen(answer, { key: readFileSync(certificate), cert: readFileSync(certificate) });
      const task = { api_endpoint: api.url, service_account_contents: key({ token_uri: `${api.url}token` }) };
      const env = { GCP_AUTH_KIND: 'serviceaccount' };
      expect(await lab.fails(INFO, task, env)).toContain('CERTIFICATE_VERIFY_FAILED');
      await lab.succeeds(INFO, task, { ...env, SSL_CERT_FILE: certificate });
      expect(api.requests.at(-1).headers.authorization).toBe('Bearer issued');
      // It adds to what was trusted before.
      const other = await privateCertificate();
      await lab.succeeds(INFO, task, { ...env, SSL_CERT_FILE: other, REQUESTS_CA_BUNDLE: certificate });
    });

    test("billing another project only if a variable says so, and never by the credentials' file", async () => {
      const api = await listen(answer);
      const GOOGLE_APPLICATION_CREDENTIALS = file(
        // With a token that is still good, no other is asked for.
        JSON.stringify({
          type: 'authorized_user',
          client_id: 'dummy',
          client_secret: 'dummy',
          refresh_token: 'dummy',
          token: 'dummy-token',
          expiry: '2999-01-01T00:00:00Z',
          quota_project_id: 'stale',
        }),
      );
      const env = { GCP_AUTH_KIND: 'application', GOOGLE_APPLICATION_CREDENTIALS };
      await lab.succeeds(INFO, { api_endpoint: api.url }, env);
      expect(api.requests.at(-1).headers).not.toHaveProperty('x-goog-user-project');
      await lab.succeeds(INFO, { api_endpoint: api.url }, { GOOGLE_CLOUD_QUOTA_PROJECT: 'payer' });
      expect(api.requests.at(-1).headers).toHaveProperty('x-goog-user-project', 'payer');
    });

    test.each(['utf8', 'utf16le'])('with a token from a file in %s', async (encoding) => {
      await run({ access_token: file(Buffer.from('\ufefffrom-file\r\n', encoding)) });
      expect(lab.emulator.requests.at(-1).token).toBe('from-file');
    });

    test.each([
      [{ access_token: '/no/such/file' }, 'access_token looks like a path'],
      [
        { auth_kind: 'serviceaccount', service_account_file: 'a.json', service_account_contents: '{}' },
        'Give only one of',
      ],
    ])('or refuse %j', async (options, message) => {
      expect(await lab.fails(INFO, options)).toContain(message);
      expect(lab.emulator.requests).toEqual([]);
    });
  });
});
