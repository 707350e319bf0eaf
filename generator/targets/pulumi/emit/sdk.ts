// The classes, functions and types that programs use.
import { header } from '../../kit/header.js';
import { LONGEST_LINE } from '../../kit/lines.js';
import type { Files, Templates } from '../../kit/target.js';
import type { PackageNames } from '../keys.js';
import { fieldTables } from '../model/properties.js';
import type { ClassModel, Family, FunctionModel, Member, Module } from '../model/types.js';
import { aliasTokens, memberToken } from '../names.js';
import { hasFormerNames } from '../runtime.js';
import { Interfaces, memberLines, parameterList, typeText } from './declarations.js';
import { docComment, documentation } from './docs.js';
import { Code, literal, quote } from './literal.js';
import { indexView } from './module-index.js';

const LONG_CODE = new RegExp(`^(?! */?\\*).{${LONGEST_LINE + 1}}`, 'm');

const INTERFACES = new Interfaces('inputs.', 'outputs.');
const LOCAL = new Interfaces();
const OPTIONS = 'opts?: pulumi.CustomResourceOptions';

interface Scope {
  names: PackageNames;
  module: string;
  templates: Templates;
}

function constant(name: string, value: unknown, indent: string): string {
  const start = `const ${name} = `;
  return `${start}${literal(value, start.length, indent)};`;
}

const namesOf = (members: Member[]) => members.map(({ name }) => name);

const propertyOf = ({ name, type, alwaysSet }: Member) =>
  `declare readonly ${name}: pulumi.Output<${typeText(type, 'outputs.')}${alwaysSet ? '' : ' | undefined'}>`;

function classStatements({ names, module, templates }: Scope, model: ClassModel): string[] {
  const { name, argsName, stateName, members } = model;
  const inputs = members.filter((member) => !member.outputOnly);
  const outputs = members.filter((member) => member.outputOnly);
  const args = `args${inputs.some((member) => member.required) ? '' : '?'}: ${argsName}`;
  const hasPast = hasFormerNames(fieldTables(model.properties));
  const declaration = {
    type: new Code(`${name}.__pulumiType`),
    aliases: aliasTokens(names, module, model),
    inputs: namesOf(inputs),
    outputs: namesOf(outputs),
    ...model.deletion,
    fields: hasPast ? new Code(`sdk.fieldsOf(family.resources.${name})`) : undefined,
  };
  const view = {
    name,
    argsName,
    hasPast,
    isIam: declaration.isIam,
    docs: docComment(documentation(names, module, model), model.deprecation),
    token: quote(memberToken(names.name, module, name)),
    properties: memberLines(members, propertyOf),
    constructorParameters: parameterList(['name: string', args, OPTIONS], 'constructor() {', '  '),
    declaration: constant('declaration', declaration, '    '),
    getDocs: docComment(`Reads an existing ${name} by its id, without managing it.`, undefined, '  '),
    getParameters: parameterList(
      ['name: string', 'id: pulumi.Input<pulumi.ID>', `state?: ${stateName}`, OPTIONS],
      `static get(): ${name} {`,
      '  ',
    ),
  };
  return [
    templates.render('sdk/class.ts.hbs', view),
    INTERFACES.ofInputs(argsName, inputs),
    INTERFACES.ofInputs(`${stateName} extends sdk.Optional<${argsName}>`, outputs),
  ];
}

function functionStatements({ names, module, templates }: Scope, model: FunctionModel): string[] {
  const { name, args, resultName } = model;
  const initializer = args.some((member) => member.required) ? '' : ' = {}';
  const form = (suffix: string, argsName: string, result: string, description: string) =>
    templates.render('sdk/function.ts.hbs', {
      name: name + suffix,
      docs: docComment(description, model.deprecation),
      parameters: parameterList(
        [`args: ${argsName}${initializer}`, `opts?: pulumi.Invoke${suffix}Options`],
        `export function ${name}${suffix}(): ${result} {`,
      ),
      result,
      token: quote(memberToken(names.name, module, name)),
      inputNames: constant('inputNames: string[]', namesOf(args), '  '),
      invoke: `invoke${suffix}`,
    });
  const hint = `If an argument is an output, use {@link ${name}Output}.`;
  return [
    form('', model.argsName, `Promise<${resultName}>`, `${model.description} ${hint}`),
    form('Output', model.outputArgsName, `pulumi.Output<${resultName}>`, documentation(names, module, model)),
    INTERFACES.ofPlainInputs(model.argsName, args),
    INTERFACES.ofInputs(model.outputArgsName, args),
    INTERFACES.ofOutputs(resultName, model.results, 'readonly '),
  ];
}

function importsOf(module: string, file: string, body: string): string {
  const optional = [
    ['sdk.', "import * as sdk from '../../runtime/sdk.js';"],
    ['(family.resources.', `import { family } from '../../tables/${module}/${file}.js';`],
    ['inputs.', `import type * as inputs from '../../types/input/${module}.js';`],
    ['outputs.', `import type * as outputs from '../../types/output/${module}.js';`],
  ];
  const used = optional.filter(([use = '']) => body.includes(use)).map(([, line]) => line);
  return [
    "import * as pulumi from '@pulumi/pulumi';",
    "import { thisPackage } from '../../thisPackage.js';",
    ...used,
    '\n',
  ].join('\n');
}

export function sdkFile(
  module: Module,
  { file, classes, functions }: Family,
  names: PackageNames,
  templates: Templates,
) {
  const scope = { names, module: module.name, templates };
  const body = [
    ...classes.flatMap((model) => classStatements(scope, model)),
    ...functions.flatMap((model) => functionStatements(scope, model)),
  ].join('\n');
  const text = `${header('//', module.product.file)}\n${importsOf(module.name, file, body)}${body}`;
  // Only very long names need more layout than this.
  return [
    `sdk/${module.name}/${file}.ts`,
    { text, format: LONG_CODE.test(body) ? 'typescript' : undefined },
  ] as const;
}

export type TypeDeclarations = Record<'input' | 'output', string[]>;

export const typeDeclarations = ({ types }: Family): TypeDeclarations => ({
  input: types.filter((type) => !type.outputOnly).map(({ name, members }) => LOCAL.ofInputs(name, members)),
  output: types.map(({ name, members }) => LOCAL.ofOutputs(name, members)),
});

/** The module's index, and its files of types. */
export function moduleFiles(module: Module, types: TypeDeclarations[], templates: Templates): Files {
  const top = `${header('//', module.product.file)}\n`;
  const index = templates.render('module.ts.hbs', indexView(module));
  const files: Files = new Map([[`sdk/${module.name}.ts`, { text: top + index }]]);
  for (const side of ['input', 'output'] as const) {
    const declarations = types.flatMap((ofFamily) => ofFamily[side]);
    const imports = side === 'input' ? "import type * as pulumi from '@pulumi/pulumi';\n\n" : '';
    const body = declarations.length > 0 ? imports + declarations.join('\n') : 'export {};\n';
    files.set(`types/${side}/${module.name}.ts`, { text: top + body });
  }
  return files;
}
