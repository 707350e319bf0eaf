// The classes, functions and types that programs use.
import type { ClassDeclarationStructure, StatementStructures } from 'ts-morph';
import { header } from '../../kit/header.js';
import { LONGEST_LINE, WIDTH } from '../../kit/lines.js';
import type { Files, Templates } from '../../kit/target.js';
import type { PackageNames } from '../keys.js';
import { fieldTables } from '../model/properties.js';
import type { ClassModel, FunctionModel, Member, Module } from '../model/types.js';
import { aliasTokens, memberToken } from '../names.js';
import { hasFormerNames } from '../runtime.js';
import { Interfaces, typeText } from './declarations.js';
import { documentation } from './docs.js';
import { Code, literal, quote } from './literal.js';
import { indexView } from './module-index.js';
import { Printer } from './printer.js';

const LONG_CODE = new RegExp(`^(?! */?\\*).{${LONGEST_LINE + 1}}`, 'm');

interface Scope {
  names: PackageNames;
  module: string;
  printer: Printer;
  interfaces: Interfaces;
}

/** `depth` is the statement's indent, which ts-morph adds. */
function constant(name: string, value: unknown, depth: number): string {
  const start = `const ${name} = `;
  return `${start}${literal(value, start.length, '', WIDTH - depth)};`;
}

const namesOf = (members: Member[]) => members.map(({ name }) => name);

function classOf(
  { names, module, printer }: Scope,
  model: ClassModel,
  inputs: Member[],
  outputs: Member[],
): ClassDeclarationStructure {
  const { name, argsName, stateName, members } = model;
  const options = 'opts?: pulumi.CustomResourceOptions';
  const args = `args${inputs.some((member) => member.required) ? '' : '?'}: ${argsName}`;
  const hasPast = hasFormerNames(fieldTables(model.properties));
  const declaration = {
    type: new Code(`${name}.__pulumiType`),
    aliases: aliasTokens(names.name, module, model),
    inputs: namesOf(inputs),
    outputs: namesOf(outputs),
    ...model.deletion,
    fields: hasPast ? new Code(`sdk.fieldsOf(family.resources.${name})`) : undefined,
  };
  return {
    kind: printer.kinds.Class,
    isExported: true,
    name,
    extends: 'pulumi.CustomResource',
    docs: printer.docs(documentation(names, module, model), model.deprecation),
    properties: [
      {
        name: '__pulumiType',
        isStatic: true,
        isReadonly: true,
        initializer: quote(memberToken(names.name, module, name)),
      },
      ...members.map((member) => ({
        name: member.name,
        hasDeclareKeyword: true,
        isReadonly: true,
        type: `pulumi.Output<${typeText(member.type, 'outputs.')}${member.alwaysSet ? '' : ' | undefined'}>`,
        docs: printer.docs(member.description, member.deprecation),
      })),
    ],
    ctors: [
      {
        parameters: printer.parameters(['name: string', args, options], '  constructor() {'),
        statements: [
          constant('declaration', declaration, 4),
          'super(declaration.type, name, ...thisPackage.resource(declaration, name, args, opts));',
          ...(hasPast ? ['sdk.followFormerNames(this, declaration.fields);'] : []),
          ...(declaration.isIam ? [] : ['thisPackage.noteResource(this, declaration, args, opts);']),
        ],
      },
    ],
    methods: [
      {
        name: 'get',
        isStatic: true,
        docs: printer.docs(`Reads an existing ${name} by its id, without managing it.`),
        parameters: printer.parameters(
          ['name: string', 'id: pulumi.Input<pulumi.ID>', `state?: ${stateName}`, options],
          `  static get(): ${name} {`,
        ),
        returnType: name,
        statements: `return new ${name}(name, state as ${argsName}, { ...opts, id });`,
      },
      {
        name: 'isInstance',
        isStatic: true,
        docs: printer.docs('Unlike `instanceof`, this works across copies of the package.'),
        parameters: [{ name: 'value', type: 'unknown' }],
        returnType: `value is ${name}`,
        statements: `return sdk.hasType(value, ${name}.__pulumiType);`,
      },
    ],
  };
}

function classStatements(scope: Scope, model: ClassModel): StatementStructures[] {
  const inputs = model.members.filter((member) => !member.outputOnly);
  const outputs = model.members.filter((member) => member.outputOnly);
  return [
    classOf(scope, model, inputs, outputs),
    scope.interfaces.ofInputs(model.argsName, inputs),
    { ...scope.interfaces.ofInputs(model.stateName, outputs), extends: [`sdk.Optional<${model.argsName}>`] },
  ];
}

function functionStatements(
  { names, module, printer, interfaces }: Scope,
  model: FunctionModel,
): StatementStructures[] {
  const { name, args, resultName } = model;
  const initializer = args.some((member) => member.required) ? '' : ' = {}';
  const form = (
    suffix: string,
    argsName: string,
    result: string,
    description: string,
  ): StatementStructures => ({
    kind: printer.kinds.Function,
    isExported: true,
    name: name + suffix,
    docs: printer.docs(description, model.deprecation),
    parameters: printer.parameters(
      [`args: ${argsName}${initializer}`, `opts?: pulumi.Invoke${suffix}Options`],
      `export function ${name}${suffix}(): ${result}<${resultName}> {`,
    ),
    returnType: `${result}<${resultName}>`,
    statements: [
      `const token = ${quote(memberToken(names.name, module, name))};`,
      constant('inputNames: string[]', namesOf(args), 2),
      `return thisPackage.invoke${suffix}(token, args, inputNames, opts);`,
    ],
  });
  return [
    form(
      '',
      model.argsName,
      'Promise',
      `${model.description} If an argument is an output, use {@link ${name}Output}.`,
    ),
    form('Output', model.outputArgsName, 'pulumi.Output', documentation(names, module, model)),
    interfaces.ofPlainInputs(model.argsName, args),
    interfaces.ofInputs(model.outputArgsName, args),
    interfaces.ofOutputs(resultName, model.results, true),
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

export function sdkFiles(module: Module, names: PackageNames, templates: Templates): Files {
  const printer = new Printer();
  const scope = {
    names,
    module: module.name,
    printer,
    interfaces: new Interfaces(printer, 'inputs.', 'outputs.'),
  };
  const top = `${header('//', module.product.file)}\n`;
  const files: Files = new Map();
  for (const { file, classes, functions } of module.families) {
    const body = printer.print([
      ...classes.flatMap((model) => classStatements(scope, model)),
      ...functions.flatMap((model) => functionStatements(scope, model)),
    ]);
    files.set(`sdk/${module.name}/${file}.ts`, {
      text: top + importsOf(module.name, file, body) + body,
      // Only very long names need more layout than the printer's.
      format: LONG_CODE.test(body) ? 'typescript' : undefined,
    });
  }
  const index = templates.render('module.ts.hbs', indexView(module));
  files.set(`sdk/${module.name}.ts`, { text: top + index, format: 'typescript' });
  const local = new Interfaces(printer);
  const sides = {
    input: module.types
      .filter((type) => !type.outputOnly)
      .map(({ name, members }) => local.ofInputs(name, members)),
    output: module.types.map(({ name, members }) => local.ofOutputs(name, members)),
  };
  for (const [side, declarations] of Object.entries(sides)) {
    const imports = side === 'input' ? "import type * as pulumi from '@pulumi/pulumi';\n\n" : '';
    const body = declarations.length > 0 ? imports + printer.print(declarations) : 'export {};\n';
    files.set(`types/${side}/${module.name}.ts`, { text: top + body });
  }
  return files;
}
