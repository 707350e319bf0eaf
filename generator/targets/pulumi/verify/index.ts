import { join } from 'node:path';
import type { HookUse } from '../../../compiler/model/hooks.js';
import type { Product } from '../../../compiler/model/types.js';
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
import { classOf, programOf as pageProgram } from '../emit/examples.js';
import { literal, quote } from '../emit/literal.js';
import { hookPath } from '../hooks/paths.js';
import { moduleOf } from '../model/module.js';
import { fieldTables } from '../model/properties.js';
import type { Property } from '../model/types.js';
import { loadMorph } from '../morph.js';
import { moduleName } from '../names.js';
import { toProperties } from '../runtime.js';
import { runCases } from '../../kit/hook-cases.js';
import { buildPackage, type BuiltPackage } from './build.js';
import { PulumiProject, scriptPath, type Step } from './project.js';

const propertiesOf = (subject: Subject): Property[] => classOf(subject).properties;

function programOf(built: BuiltPackage, subjects: (Subject | Grant)[], imports = false): string {
  const declarations = subjects.map((one) => {
    const [model, values, id] =
      'kind' in one
        ? [classOf(one, one.kind), { ...one.identity, ...grantValues(one) }, grantId(one)]
        : [classOf(one), one.values, one.id ?? ''];
    const args = toProperties(fieldTables(model.properties), values, 'as given');
    const options = imports ? `, { import: ${quote(id)} }` : '';
    return `new gcp.${moduleName(one.product)}.${model.name}(${quote(one.key)}, ${literal(args)}${options});\n`;
  });
  return [`const gcp = require(${quote(built.npmName)});\n`, ...declarations].join('\n');
}

const keyOf = ({ urn }: Step) => urn.slice(urn.lastIndexOf('::') + 2);
const describe = (op: string, paths: string[]) =>
  `Pulumi would ${op} it${paths.length > 0 ? `: ${paths.join(', ')}` : ''}`;

/** An import cannot know the values that never leave the client, so the program's own are no mismatch. */
function isClientSide(properties: Property[], path: string): boolean {
  const steps = path.replace(/\[[^\]]*\]/g, '').split('.');
  const isInside = (level: Property[], [name, ...rest]: string[]): boolean => {
    const property = level.find((candidate) => candidate.name === name);
    return (
      property !== undefined &&
      ((property.field.clientSide === true && !property.field.output) ||
        isInside(property.children ?? [], rest))
    );
  };
  return isInside(properties, steps);
}

function openStack(built: BuiltPackage, folder: string, environment: Record<string, string>): Stack {
  const project = new PulumiProject(folder, built, environment);
  const loaded = (subjects: Subject[]) => {
    project.write(programOf(built, subjects));
    return project;
  };
  const performance = (program: string) => {
    project.write(program);
    return {
      apply: () => project.operate(['up']),
      pending: async () => (await project.preview('--refresh')).map(keyOf),
      destroy: () => project.operate(['destroy']),
    };
  };
  const imported = (subjects: (Subject | Grant)[]) => {
    const importer = new PulumiProject(join(folder, 'import'), built, environment);
    importer.write(programOf(built, subjects, true));
    return importer.preview();
  };
  return {
    apply: async (subjects) => void (await loaded(subjects).operate(['up', '--refresh'])),
    destroy: async (subjects) => void (await loaded(subjects).operate(['destroy'])),
    async pending(subjects) {
      const steps = await loaded(subjects).preview('--refresh');
      return new Map(
        steps.map((step) => [keyOf(step), describe(step.op, Object.keys(step.detailedDiff ?? {}))]),
      );
    },
    stage(scene) {
      const { ts } = loadMorph();
      const options = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
      return performance(ts.transpile(pageProgram(built, scene), options));
    },
    grant: (grants) => ({
      ...performance(programOf(built, grants)),
      async adopt() {
        const steps = await imported(grants);
        const isImport = (step: Step) =>
          step.op === 'import' && Object.keys(step.detailedDiff ?? {}).length === 0;
        const opsOf = (key: string) =>
          steps
            .filter((step) => keyOf(step) === key)
            .map(isImport)
            .join();
        return grants.map(({ key }) => key).filter((key) => opsOf(key) !== 'true');
      },
    }),
    async adopt(subjects) {
      const steps = await imported(subjects);
      return findingsOf(subjects, (subject) => {
        const own = steps.filter((step) => keyOf(step) === subject.key);
        const paths = own
          .flatMap((step) => Object.keys(step.detailedDiff ?? {}))
          .filter((path) => !isClientSide(propertiesOf(subject), path));
        if (!own.some(({ op }) => op === 'import')) return 'Pulumi would not import it';
        return paths.length > 0 ? `After the import, ${describe('change', [...new Set(paths)])}` : undefined;
      });
    },
  };
}

function runHookCases(built: BuiltPackage, products: Product[]): Promise<HookCaseResult[]> {
  const fileOf = ({ hook }: HookUse, product: Product) =>
    join(built.folder, 'bin', hookPath(moduleOf(product), hook.file).replace(/\.ts$/, '.js'));
  return runCases(products, fileOf, process.execPath, [scriptPath('hook-cases.cjs')]);
}

export const driver: Driver = {
  async install({ view, packageFolder, workFolder, progress }) {
    const built = await buildPackage(packageFolder, join(workFolder, 'package'), progress);
    return {
      openStack: (folder, environment) => openStack(built, folder, environment),
      runHookCases: () => runHookCases(built, view.products),
    };
  },
};
