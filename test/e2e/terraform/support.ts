import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { startEmulator } from '../../../generator/emulator/index.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { referencePath } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';
import { installProvider } from './providers.js';

export { officialProvider } from './providers.js';

let built;
/** The provider of the shipped definitions, built once for each test file. */
export const ourProvider = () => (built ??= installProvider(scratchRoot()));

const emulators = [];
afterAll(() => Promise.all(emulators.splice(0).map((emulator) => emulator.close())));

/** The shipped products are held to Google's Discovery documents, where those are at hand. */
export async function openEmulator(root = PACKAGE_ROOT, options = {}) {
  const strict = root === PACKAGE_ROOT && existsSync(referencePath('discovery'));
  const emulator = await startEmulator({
    root,
    ...options,
    ...(strict && { discovery: referencePath('discovery') }),
  });
  emulators.push(emulator);
  return emulator;
}

export function openWorkspace(emulator, providers, tool = 'terraform') {
  return new Workspace(scratchRoot(), emulator.environment, providers, tool);
}

export const writesTo = (emulator, part = '') =>
  emulator.requests.filter(
    ({ method, path }) => method !== 'GET' && method !== 'CONNECT' && path.includes(part),
  );

export const storedState = (workspace) =>
  JSON.parse(readFileSync(join(workspace.folder, 'terraform.tfstate'), 'utf8'));

export const instanceOf = (workspace, name) =>
  storedState(workspace).resources.find((resource) => resource.name === name)?.instances[0];

/** Terraform wraps its messages, so they are matched with spaces for line ends. */
export const unwrapped = ({ output }) => output.replace(/\s+/g, ' ');

export const summaries = (changes) =>
  changes.map(({ address, actions, paths }) => `${address} ${actions}: ${paths}`);

export const IMAGE = 'us-docker.pkg.dev/cloudrun/container/hello';

export function service(
  name,
  { top = '', template = '', container = '', image = IMAGE, protect = false } = {},
) {
  return `resource "google_cloud_run_v2_service" "${name}" {
    name     = "${name}"
    location = "us-central1"
    ${protect ? '' : 'deletion_protection = false'}
    ${top}
    template {
      ${template}
      containers {
        image = "${image}"
        ${container}
      }
    }
  }\n`;
}

export function serviceV1(name, { top = '', template = '', spec = '', image = IMAGE } = {}) {
  return `resource "google_cloud_run_service" "${name}" {
    name     = "${name}"
    location = "us-central1"
    ${top}
    template {
      ${template}
      spec {
        ${spec}
        containers { image = "${image}" }
      }
    }
  }\n`;
}

export function job(
  name,
  {
    top = '',
    schedule = '0 9 * * 1',
    target = 'http_target {\n uri = "https://example.com/run"\n http_method = "POST"\n}',
  } = {},
) {
  return `resource "google_cloud_scheduler_job" "${name}" {
    name     = "${name}"
    schedule = "${schedule}"
    ${top}
    ${target}
  }\n`;
}

/** An IAM resource of a v2 service. `body` may give another `role`. */
export function grant(kind, name, body, parent = '"a"') {
  const role = kind === 'policy' || /\brole +=/.test(body) ? '' : 'role = "roles/run.invoker"';
  return `resource "google_cloud_run_v2_service_iam_${kind}" "${name}" {
    name = ${parent}
    ${role}
    ${body}
  }\n`;
}

/** A new emulator, and a workspace of our provider with this configuration. */
export async function openConfiguration(text = '', tool = 'terraform') {
  const emulator = await openEmulator();
  const workspace = openWorkspace(emulator, [await ourProvider()], tool);
  const write = (next) => workspace.write('main.tf', next);
  const output = async (...args) => unwrapped(await workspace.run(args));
  const failure = async (...args) => unwrapped(await workspace.run(args, { accept: [1] }));
  write(text);
  return { emulator, workspace, write, output, failure };
}

export const idOf = (collection, name) => `projects/my-project/locations/us-central1/${collection}/${name}`;
export const storedService = (emulator, name) =>
  emulator.get('cloudrunv2', 'Service', idOf('services', name));
export const storedJob = (emulator, name) => emulator.get('cloudscheduler', 'Job', idOf('jobs', name));
