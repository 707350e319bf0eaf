import { join } from 'node:path';
import { getPath, textOf, type Values } from '../../../core/index.js';
import { hooksOf } from '../../../compiler/model/hooks.js';
import { snakeCase } from '../../../compiler/model/names.js';
import type { Field, Product } from '../../../compiler/model/types.js';
import { allFields, childrenOf } from '../../../compiler/model/walk.js';
import {
  findingsOf,
  grantId,
  grantValues,
  type Driver,
  type Grant,
  type HookCaseResult,
  type Stack,
  type Subject,
} from '../../kit/driver.js';
import { configurationOf } from '../examples.js';
import { withPast } from '../former.js';
import { hclBlock, hclResource, hclString, hclValue, type Attribute } from '../hcl.js';
import { attributeName, goPackage, iamArguments, providerNames, typeName } from '../names.js';
import { hookTestName } from '../product.js';
import { buildProvider, runGo, Workspace, type InstalledProvider, type PlannedChange } from './workspace.js';

const isOnlyConfigured = ({ returned, clientSide, urlOnly, role, former }: Field): boolean =>
  !former && (returned === 'never' || Boolean(clientSide ?? urlOnly ?? role));

/** An import cannot know these, so its plan records them in state. A request would change effective labels or outputs too. */
function isUnknowable({ product, resource }: Subject, change: PlannedChange, path: string): boolean {
  const steps = path.split('.').filter((step) => !/^\d+$/.test(step));
  const leadsToOne = (fields: Field[], [step, ...rest]: string[]): boolean => {
    const field = fields.find((candidate) => attributeName(resource, candidate) === step);
    if (!field) return step === 'terraform_labels';
    // A former name shows the value of today's field, and is planned anew as a whole when any of that changes.
    const today = field.standsFor ?? field;
    const shown = field.standsFor && rest.length === 0 ? [today, ...allFields(today)] : [today];
    return shown.some(isOnlyConfigured) || leadsToOne(childrenOf(field), rest);
  };
  const offered = withPast({ ...product, resources: [resource] }, '').resources.flatMap(
    ({ fields }) => fields,
  );
  return change.actions.join() === 'update' && leadsToOne(offered, steps);
}

const importBlock = (to: string, id: string) =>
  hclBlock('import', Object.entries({ to, id: hclString(id) })).join('\n');

const grantArguments = (grant: Grant): Attribute[] => [
  ...iamArguments(grant.product, grant.resource).map(({ name, field }): Attribute => [
    name,
    hclString(grant.identity[field.name] ?? ''),
  ]),
  ...Object.entries(grantValues(grant)).map(([name, value]): Attribute => [snakeCase(name), hclValue(value)]),
];

function openStack(provider: InstalledProvider, folder: string, environment: Record<string, string>): Stack {
  const typeOf = ({ product, resource }: Pick<Subject, 'product' | 'resource'>) =>
    `${provider.prefix}_${typeName(product, resource)}`;
  const addressOf = (subject: Subject) => `${typeOf(subject)}.${subject.key}`;
  const configured = (subjects: Subject[], place = folder) => {
    const workspace = new Workspace(place, environment, [provider]);
    const blocks = subjects.map((subject) =>
      hclResource(typeOf(subject), subject.key, subject.resource, subject.values),
    );
    const moves = subjects.flatMap((subject) => {
      const [from, to] = [`${typeOf(subject.formerly ?? subject)}.${subject.key}`, addressOf(subject)];
      return from === to ? [] : hclBlock('moved', Object.entries({ from, to })).join('\n');
    });
    workspace.write('main.tf', [...blocks, ...moves].join('\n\n'));
    return workspace;
  };
  const performance = (configuration: string, place = folder) => {
    const workspace = new Workspace(place, environment, [provider]);
    workspace.write('main.tf', configuration);
    return {
      apply: () => workspace.apply(),
      pending: async () => (await workspace.plan()).map(({ address }) => address),
      destroy: () => workspace.apply(['-destroy']),
    };
  };
  const findings = (
    subjects: Subject[],
    changes: PlannedChange[],
    isExcused = (..._: Parameters<typeof isUnknowable>) => false,
  ) =>
    findingsOf(subjects, (subject) => {
      const change = changes.find(({ address }) => address === addressOf(subject));
      const paths = change?.paths.filter((path) => !isExcused(subject, change, path)) ?? [];
      return change && paths.length > 0
        ? `would ${change.actions.join(' and ')}: ${paths.join(', ')}`
        : undefined;
    });
  return {
    apply: async (subjects) => void (await configured(subjects).apply()),
    pending: async (subjects) => findings(subjects, await configured(subjects).plan()),
    destroy: async (subjects) => void (await configured(subjects).apply(['-destroy'])),
    stage: (scene) => performance(configurationOf(scene, provider.prefix)),
    grant(grants) {
      const typeOfGrant = (grant: Grant) => `${typeOf(grant)}_iam_${grant.kind}`;
      const blocks = grants.map((grant) =>
        hclBlock(`resource "${typeOfGrant(grant)}" "${grant.key}"`, grantArguments(grant)).join('\n'),
      );
      const imports = grants.map((grant) =>
        importBlock(`${typeOfGrant(grant)}.${grant.key}`, grantId(grant)),
      );
      return {
        ...performance(blocks.join('\n\n')),
        adopt: () => performance([...blocks, ...imports].join('\n\n'), join(folder, 'imported')).pending(),
      };
    },
    async adopt(subjects) {
      const workspace = configured(subjects, join(folder, 'imported'));
      const imports = subjects.map((subject) => importBlock(addressOf(subject), subject.id ?? ''));
      workspace.write('imports.tf', imports.join('\n\n'));
      return findings(subjects, await workspace.plan(), isUnknowable);
    },
  };
}

async function runHookCases(product: Product, packageFolder: string): Promise<HookCaseResult[]> {
  const cases = hooksOf(product).flatMap((use, position) =>
    use.hook.cases.map((_, index) => ({ use, index, test: hookTestName(position, index) })),
  );
  if (cases.length === 0) return [];
  const { stdout, output } = await runGo(
    'test',
    ['-json', '-vet=off', `./internal/products/${goPackage(product)}`],
    { cwd: packageFolder, accept: 'any' },
  );
  const events = stdout
    .split('\n')
    .filter((line) => line.startsWith('{'))
    .map((line) => JSON.parse(line) as Values);
  return cases.map(({ use, index, test }) => {
    const own = events.filter((event) => event.Test === test);
    if (own.some((event) => event.Action === 'pass')) return { use, index };
    const printed = (own.length > 0 ? own : events).map((event) => textOf(getPath(event, 'Output'))).join('');
    return { use, index, failure: /hooks_test\.go:\d+: (.*)/.exec(printed)?.[1] ?? (printed || output) };
  });
}

export const driver: Driver = {
  async install({ view, packageFolder, workFolder, progress }) {
    progress('building the provider');
    const provider = await buildProvider(providerNames(view.settings), packageFolder, workFolder);
    return {
      openStack: (folder, environment) => openStack(provider, folder, environment),
      async runHookCases() {
        const results: HookCaseResult[] = [];
        for (const product of view.products) results.push(...(await runHookCases(product, packageFolder)));
        return results;
      },
    };
  },
};
