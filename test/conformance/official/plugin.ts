// One long-lived provider process, spoken to over Terraform's plugin protocol.
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { credentials, loadPackageDefinition } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { environmentFor } from '../../../generator/targets/kit/process.js';
import { runGo } from '../../../generator/targets/terraform/verify/workspace.js';

const COOKIE = 'd602bf8f470bc67ca7faa0386276bbdd4330efaf76d1a219cb4d6991ca9872b2';
const CALL_SECONDS = 100;

/** The provider answered with an error, or not at all. */
export class Refusal extends Error {}

async function loadProtocol() {
  const { stdout } = await runGo(
    'list',
    ['-f', '{{.Dir}}', 'github.com/hashicorp/terraform-plugin-go/tfprotov5'],
    {
      cwd: join(PACKAGE_ROOT, 'templates/terraform/runtime'),
    },
  );
  const file = join(stdout.trim(), 'internal/tfplugin5/tfplugin5.proto');
  return loadPackageDefinition(loadSync(file, { longs: Number, enums: String })).tfplugin5.Provider;
}
let protocol;
// Each running provider has a listener that ends it.
process.setMaxListeners(0);

export async function startPlugin(executable, env) {
  const Provider = await (protocol ??= loadProtocol());
  const child = spawn(executable, {
    env: environmentFor({
      ...env,
      TF_PLUGIN_MAGIC_COOKIE: COOKIE,
      PLUGIN_PROTOCOL_VERSIONS: '5',
      TF_LOG_SDK: 'off',
    }),
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const end = () => child.kill();
  process.once('exit', end);
  const { value: handshake } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!handshake) throw new Error(`${executable} did not start`);
  const client = new Provider(`unix:${handshake.split('|')[3]}`, credentials.createInsecure(), {
    'grpc.max_receive_message_length': -1,
    'grpc.enable_http_proxy': 0,
  });
  const plugin = {
    /** It crashed, or is still busy with a call that we gave up on. */
    isLost: false,
    call: (method, request = {}) =>
      new Promise((resolve, reject) =>
        client[method](request, { deadline: Date.now() + CALL_SECONDS * 1000 }, (failure, reply) => {
          plugin.isLost ||= Boolean(failure);
          const errors = failure
            ? [failure.message]
            : (reply.diagnostics ?? [])
                .filter(({ severity }) => severity === 'ERROR')
                .map(({ summary, detail }) => [summary, detail].filter(Boolean).join(': '));
          return errors.length > 0
            ? reject(new Refusal(errors.join('; ').replace(/\s+/g, ' ')))
            : resolve(reply);
        }),
      ),
    stop() {
      client.close();
      process.off('exit', end);
      end();
    },
  };
  return plugin;
}

const byName = (rows = [], entry) => Object.fromEntries(rows.map(entry));
const attributeOf = ({ name, type, required, optional, computed, writeOnly }) => [
  name,
  { type: JSON.parse(type), required, optional, computed, write_only: writeOnly },
];

const blockOf = ({ attributes, blockTypes } = {}) => ({
  attributes: byName(attributes, attributeOf),
  block_types: byName(blockTypes, ({ typeName, nesting, minItems, maxItems, block }) => [
    typeName,
    { nesting_mode: nesting.toLowerCase(), min_items: minItems, max_items: maxItems, block: blockOf(block) },
  ]),
});

/** The schemas, laid out as `terraform providers schema -json` has them. */
export async function schemasOf(executable, env) {
  const plugin = await startPlugin(executable, env);
  try {
    const { provider, resourceSchemas = {} } = await plugin.call('GetSchema');
    const { identitySchemas = {} } = await plugin.call('GetResourceIdentitySchemas');
    const identityOf = ({ version = 0, identityAttributes }) => ({
      version,
      attributes: byName(identityAttributes, (one) =>
        attributeOf({ ...one, required: one.requiredForImport }),
      ),
    });
    return {
      provider: blockOf(provider.block),
      resources: byName(Object.entries(resourceSchemas), ([type, { version = 0, block }]) => [
        type,
        {
          version,
          block: blockOf(block),
          identity: identitySchemas[type] && identityOf(identitySchemas[type]),
        },
      ]),
    };
  } finally {
    plugin.stop();
  }
}
