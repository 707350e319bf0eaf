// Nothing public runs Deployment Manager, so this driver deploys with a simulator.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  decode,
  deepEqual,
  entry,
  formatPath,
  isInBody,
  reconcile,
  resolveIdentity,
  type Values,
} from '../../../core/index.js';
import { toSpec } from '../../../compiler/model/spec.js';
import type { Field } from '../../../compiler/model/types.js';
import { allFields } from '../../../compiler/model/walk.js';
import { pythonDriver } from '../../kit/python/hook-cases.js';
import { buildConfig } from '../config.js';
import { EXAMPLE_LOCATIONS } from '../settings.js';
import { toYaml } from '../text.js';
import type { Findings, Setup, Stack, Subject } from '../../kit/driver.js';
import { Deployment } from './deployment.js';
import { outsideOf, type OutsideOptions } from './outside.js';
import { Transport } from './transport.js';

/** `environment` is the emulator's. */
export function openDeployment(environment: Record<string, string>, options: OutsideOptions): Deployment {
  const {
    HTTPS_PROXY: url,
    GOOGLE_PROJECT: project = '',
    GOOGLE_OAUTH_ACCESS_TOKEN: token = '',
  } = environment;
  if (!url)
    throw new Error('The simulator runs only against the emulator, whose address it takes from HTTPS_PROXY.');
  const transport = new Transport(url, Number(environment.MODSMITH_POLL_INTERVAL_MS ?? 100));
  return new Deployment({ project, token, transport }, outsideOf(options));
}

/** The fields that a fresh read shows to differ. Only a hook knows what its own field should hold. */
function mismatches(subject: Subject, live: Values, project?: string): string[] {
  const { resource } = subject;
  const hooked = allFields(resource)
    .filter((field) => field.expandHook)
    .map(({ path }) => path.split('.')[0]);
  const isJudged = (name: unknown) =>
    resource.fields.some((field) => field.name === name && isInBody(field) && !hooked.includes(field.name));
  if (resource.encoderHook) return [];
  const spec = toSpec(subject.product, resource);
  const identity = resolveIdentity(spec, subject.values, { project, ...EXAMPLE_LOCATIONS });
  const versions = {
    config: subject.values,
    current: decode(spec, live, identity),
    omitted: 'keep',
  } as const;
  return reconcile(spec, versions, identity)
    .changes.filter(({ path }) => isJudged(path[0]))
    .map(({ path }) => formatPath(path));
}

function updateLimit({ product, resource, values, previous = {} }: Subject): string | undefined {
  const changes = (field: Field) => !deepEqual(entry(values, field.name), entry(previous, field.name));
  const changed = resource.fields.filter((field) => !field.clientSide && changes(field));
  const call = changed.find((field) => field.toggle ?? field.updateCall);
  if (call) return `${call.name} is changed by a call of its own, which Deployment Manager cannot make`;
  if (changed.length > 0 && !resource.update) return `${resource.name} has no update method`;
  const spec = toSpec(product, resource);
  const identity = resolveIdentity(spec, values, { project: 'any', ...EXAMPLE_LOCATIONS });
  const versions = {
    config: values,
    previous,
    current: { ...identity, ...previous },
    omitted: 'reset',
  } as const;
  const fixed = reconcile(spec, versions, identity).changes.find(
    ({ replace, path }) => replace && changed.some(({ name }) => name === path[0]),
  );
  return fixed && `${formatPath(fixed.path)} is immutable, and Deployment Manager does not replace resources`;
}

function createLimit({ resource, values }: Subject): string | undefined {
  const toggle = resource.fields.find(
    (field) => field.toggle && (entry(values, field.name) ?? field.defaultValue) === true,
  );
  return toggle && `${toggle.name} is set by a call of its own, which Deployment Manager cannot make`;
}

function openStack(
  { view, packageFolder }: Setup,
  folder: string,
  environment: Record<string, string>,
): Stack {
  const deployment = openDeployment(environment, { products: view.products, packageFolder });
  const configFor = (subjects: Subject[]) => {
    const file = join(folder, 'config.yaml');
    const instances = subjects.map((subject) => ({ ...subject, name: subject.key }));
    writeFileSync(file, toYaml(buildConfig(instances, view.settings, packageFolder.replaceAll('\\', '/'))));
    return file;
  };
  return {
    apply: async (subjects) => void (await deployment.apply(configFor(subjects))),
    async pending(subjects) {
      const names = await deployment.preview(configFor(subjects));
      const changed = subjects.filter((subject) => names.includes(subject.key));
      return new Map(changed.map(({ key }) => [key, 'its expanded config differs from the deployed one']));
    },
    async adopt(subjects) {
      const findings: Findings = new Map();
      for (const subject of subjects) {
        const paths = mismatches(subject, await deployment.read(subject.key), environment.GOOGLE_PROJECT);
        if (paths.length > 0) findings.set(subject.key, `a fresh read differs in ${paths.join(', ')}`);
      }
      return findings;
    },
    destroy: async () => void (await deployment.destroy()),
    createLimit,
    updateLimit,
    repairLimit: () => 'Deployment Manager compares a config with the last one, never with the server',
  };
}

export const driver = pythonDriver('python', openStack);
