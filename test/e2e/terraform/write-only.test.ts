// Secrets that real Terraform sends, and that nothing on disk holds.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { describeWith, requireTool, run } from '../../support/needs.js';
import { scratchRoot, widgetProduct } from '../../support/root.js';
import { installProvider } from './providers.js';
import {
  instanceOf,
  openEmulator,
  openWorkspace,
  storedState,
  summaries,
  unwrapped,
  writesTo,
} from './support.js';

const secret = (name, rest) => ({ name, type: 'String', write_only: true, ...rest });
const PRODUCT = widgetProduct({
  update_verb: 'PATCH',
  update_mask: true,
  properties: [
    { name: 'note', type: 'String' },
    secret('password', { required: true, validation: { min_length: 4 }, former_names: ['passphrase'] }),
    { name: 'tls', type: 'NestedObject', properties: [secret('key', { immutable: true })] },
    {
      name: 'users',
      type: 'Array',
      item_type: { type: 'NestedObject', properties: [{ name: 'login', type: 'String' }, secret('token')] },
    },
    {
      name: 'peers',
      type: 'Array',
      is_set: true,
      item_type: { type: 'NestedObject', properties: [secret('pin')] },
    },
  ],
});

const widget = (body) => `resource "google_shop_widget" "w" {\n name = "w"\n ${body}\n}`;
const ephemeral = ({ note = 'a', password = 1, key = 1, token = 1 } = {}) => `
  variable "secret" {\n type = string\n ephemeral = true\n }
  ${widget(`note = "${note}"
    password_wo = "\${var.secret}-password"
    password_wo_version = ${password}
    tls {\n key_wo = "\${var.secret}-key"\n key_wo_version = ${key}\n }
    users { login = "guest" }
    users {\n login = "ada"\n token_wo = "\${var.secret}-token"\n token_wo_version = ${token}\n }`)}`;

const UNZIP = `import sys, zipfile
plan = zipfile.ZipFile(sys.argv[1])
for name in plan.namelist(): sys.stdout.write(plan.read(name).decode("ascii", "replace").replace("\\ufffd", " "))`;

/** The plan's members and every other file, with each run of base64 decoded too: private state is written so. */
async function everythingIn({ folder }) {
  const { stdout } = await run(requireTool('python'), ['-c', UNZIP, join(folder, 'plan.tfplan')]);
  const text = [
    stdout,
    ...readdirSync(folder).map((name) => readFileSync(join(folder, name), 'latin1')),
  ].join('\n');
  return text + text.replace(/[\w+/]{16,}/g, (encoded) => Buffer.from(encoded, 'base64').toString('latin1'));
}

describeWith(['go', 'terraform', 'tofu', 'python'], 'write-only arguments', () => {
  let root, provider;
  beforeAll(async () => {
    root = scratchRoot({ 'products/shop/api.yaml': PRODUCT });
    provider = await installProvider(scratchRoot(), root);
  });

  async function open(tool) {
    const emulator = await openEmulator(root);
    const workspace = openWorkspace(emulator, [provider], tool);
    /** Plans to a file and applies that. Gives the plan's actions and the writes. */
    const converge = async (text, value) => {
      workspace.write('main.tf', text);
      workspace.environment.TF_VAR_secret = value;
      const [start, changes] = [writesTo(emulator).length, await workspace.plan()];
      await workspace.run(['apply', 'plan.tfplan']);
      return { actions: changes.flatMap(({ actions }) => actions), writes: writesTo(emulator).slice(start) };
    };
    const held = () => emulator.get('shop', 'Widget', 'projects/my-project/widgets/w');
    return { emulator, workspace, converge, held };
  }

  it.each(['terraform', 'tofu'])(
    'are sent by %s when their version changes, and are in no file',
    async (tool) => {
      const { workspace, converge, held } = await open(tool);
      const step = async (versions, value) => {
        const result = await converge(ephemeral(versions), value);
        expect(await everythingIn(workspace)).not.toContain('hunter');
        return result;
      };
      await step({}, 'hunter1');
      expect(held()).toMatchObject({
        password: 'hunter1-password',
        tls: { key: 'hunter1-key' },
        users: [{ login: 'guest' }, { login: 'ada', token: 'hunter1-token' }],
      });
      expect(instanceOf(workspace, 'w').attributes).toMatchObject({
        password: null,
        password_wo: null,
        password_wo_version: '1',
      });
      expect(await step({}, 'hunter2')).toEqual({ actions: [], writes: [] });

      const other = await step({ note: 'b' }, 'hunter3');
      expect(other.writes.map(({ query }) => query.updateMask)).toEqual(['note']);
      expect(JSON.stringify(other.writes)).not.toContain('hunter');

      expect((await step({ note: 'b', password: 2, token: 2 }, 'hunter4')).actions).toEqual(['update']);
      expect(held()).toMatchObject({
        password: 'hunter4-password',
        tls: { key: 'hunter1-key' },
        users: [{}, { token: 'hunter4-token' }],
      });

      expect((await step({ key: 2 }, 'hunter5')).actions).toEqual(['delete', 'create']);
      expect(held().tls.key).toBe('hunter5-key');
    },
  );

  it('take the place of a plain value, which the same search finds', async () => {
    const { workspace, converge, held } = await open();
    await converge(widget('password = format("%s%s", "hun", "ter0")\n peers { pin = "1234" }'));
    expect(await everythingIn(workspace)).toContain('hunter0');
    // hashicorp/google stores a zero beside some plain values.
    const state = storedState(workspace);
    state.resources[0].instances[0].attributes.password_wo_version = 0;
    workspace.write('terraform.tfstate', JSON.stringify(state));
    expect(summaries(await workspace.plan())).toEqual([]);
    await converge(
      `variable "secret" { ephemeral = true }\n${widget('password_wo = var.secret\n password_wo_version = 1')}`,
      'hunter1',
    );
    expect(held().password).toBe('hunter1');
    const { private: record, ...instance } = instanceOf(workspace, 'w');
    expect(JSON.stringify(instance) + atob(record)).not.toContain('hunter');
  });

  it('are sent again after an update that failed, whose error does not quote them', async () => {
    const { workspace, converge, held, emulator } = await open();
    await converge(ephemeral(), 'hunter1');
    emulator.inject({ method: 'PATCH', status: 400, message: 'hunter2-password is too weak' });
    const failure = await converge(ephemeral({ password: 2 }), 'hunter2').catch(({ message }) => message);
    expect(failure).toContain('[secret] is too weak');
    expect(await everythingIn(workspace)).not.toContain('hunter');
    await converge(ephemeral({ password: 2 }), 'hunter3');
    expect(held().password).toBe('hunter3-password');
    expect(summaries(await workspace.plan())).toEqual([]);
  });

  it('are checked like the plain argument, and against it', async () => {
    const { workspace } = await open();
    const bodies = [
      '',
      'password_wo = "abc"\n password_wo_version = 1',
      'password_wo = "abcd"',
      'password = "abcd"\n password_wo_version = 1',
      'password = "abcd"\n password_wo = "abcd"\n password_wo_version = 1',
    ];
    workspace.write('main.tf', bodies.map((body, at) => widget(body).replace('"w"', `"w${at}"`)).join('\n'));
    const output = unwrapped(await workspace.run(['validate'], { accept: [1] }));
    for (const message of [
      'password is required',
      'at least 4',
      'needs password_wo_version',
      'version needs password_wo',
      'together with password',
    ])
      expect(output).toContain(message);
  });
});
