// An example as a TypeScript program.
import { rememberedFor } from '../../../compiler/collections.js';
import { isInteger, type Referent } from '../../../compiler/model/connections.js';
import { camelCase, kebabCase } from '../../../compiler/model/names.js';
import type { Companion, Product, Resource } from '../../../compiler/model/types.js';
import { variableOf, writeScene, type Language, type Scene, type Step } from '../../kit/pages/scenes.js';
import type { PackageNames } from '../keys.js';
import { moduleOf } from '../model/module.js';
import { fieldTables } from '../model/properties.js';
import type { ClassModel } from '../model/types.js';
import { importName, moduleName } from '../names.js';
import { isAlwaysSet, presentation, toProperties } from '../runtime.js';
import { Code, literal, quote } from './literal.js';

export const EXAMPLE_WIDTH = 100;

export function classOf(
  { product, resource }: { product: Product; resource: Resource },
  kind: ClassModel['kind'] = 'resource',
): ClassModel {
  const family = moduleOf(product).families.find(
    ({ source }) => 'resource' in source && source.resource.name === resource.name,
  );
  return family?.classes.find((model) => model.kind === kind) as ClassModel;
}

const variable = ({ label, resource, grant }: Pick<Step, 'label' | 'resource' | 'grant'>) =>
  camelCase(variableOf(label, grant ? { name: 'grant' } : resource));

function reference({ companion, trail }: Referent): string {
  const owner = variable({ label: companion.name, resource: companion.resource });
  let level = classOf(companion).properties;
  const [first, ...rest] = trail.flatMap((field) => {
    const { name = '', children = [] } = level.find((property) => property.field.name === field.name) ?? {};
    level = children;
    return presentation(field, 'resource') === 'wrapped' ? [name, '[0]'] : [name];
  });
  const [top] = trail;
  if (!top || (rest.length === 0 && isAlwaysSet(top, 'resource'))) return `${owner}.${first ?? 'id'}`;
  return `${owner}.${first ?? ''}.apply((value) => ${['value', ...rest].join('?.')} ?? ${isInteger({ companion, trail }) ? '0' : "''"})`;
}

const inTemplate = (text: string) => quote(text).slice(1, -1).replace(/[`$]/g, '\\$&');

const TYPESCRIPT: Language = {
  joined: ([first = '', ...rest]) =>
    rest.length === 0 && typeof first !== 'string'
      ? reference(first)
      : `pulumi.interpolate\`${[first, ...rest].map((piece) => (typeof piece === 'string' ? inTemplate(piece) : `\${${reference(piece)}}`)).join('')}\``,
  encoded: (text) => `Buffer.from(${quote(text)}).toString('base64')`,
};

function grantArguments(model: ClassModel, companion: Companion, role: string, member: string): object {
  const address = model.properties.flatMap(({ name, field }) => {
    const own = field.urlOnly && companion.resource.fields.find((candidate) => candidate.name === field.name);
    return own ? [[name, new Code(reference({ companion, trail: [own] }))] as const] : [];
  });
  return { ...Object.fromEntries(address), role, member };
}

function statementOf(sdk: string, step: Step, options: string): string {
  const { label, product, values, grant } = step;
  const model = classOf(step, grant && 'member');
  const args = grant
    ? grantArguments(model, grant.parent, grant.role, grant.member)
    : toProperties(fieldTables(model.properties), values, 'as given');
  const start = `export const ${variable(step)} = new ${sdk}.${moduleName(product)}.${model.name}(${quote(kebabCase(label))}, `;
  return `${start}${literal(args, start.length, '', EXAMPLE_WIDTH)}${options});`;
}

const importedAs = ({ steps }: Scene) => importName(!steps.some(({ product }) => product.isGoogle));

// The SDK, the schema and the page all show it.
const statementsOf = rememberedFor((scene: Scene) => {
  const awaited = scene.awaited.map(variable);
  const options = awaited.length > 0 ? `, { dependsOn: [${awaited.join(', ')}] }` : '';
  return writeScene(scene, TYPESCRIPT, (steps) =>
    steps
      .map((step) => statementOf(importedAs(scene), step, step === steps.at(-1) ? options : ''))
      .join('\n\n'),
  );
});

export function programOf({ npmName }: Pick<PackageNames, 'npmName'>, scene: Scene): string {
  const statements = statementsOf(scene);
  const library = statements.includes('pulumi.interpolate`')
    ? "import * as pulumi from '@pulumi/pulumi';\n"
    : '';
  return `${library}import * as ${importedAs(scene)} from ${quote(npmName)};\n\n${statements}`;
}
