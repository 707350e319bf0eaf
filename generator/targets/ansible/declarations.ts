// A resource's spec as Python declarations of the runtime's dataclasses.
import { nonEmpty, remembered } from '../../compiler/collections.js';
import { hasForeignHost } from '../../compiler/model/auth.js';
import { byText } from '../../compiler/diagnostics/report.js';
import { innermostType, specMembers, type SpecType } from '../../compiler/keys/spec-types.js';
import { snakeCase } from '../../compiler/model/names.js';
import { ownFieldSpec, ownResourceSpec, ownShapeSpec, toLookupSpec } from '../../compiler/model/spec.js';
import type {
  Field,
  HookReference,
  Lookup,
  ModelShape,
  Product,
  Resource,
} from '../../compiler/model/types.js';
import { usesExpressions } from '../kit/expressions.js';
import {
  pythonAssignment,
  PythonCall,
  PythonCode,
  pythonList,
  type PythonValue,
} from '../kit/python/literals.js';
import { authOf, hookModuleName, iamParentOption, identifies, optionName, roleOf } from './names.js';
import { resultPart } from './references.js';
import { keywordOf } from './spec-types.js';

const membersByName = remembered(
  (className: string) => new Map(specMembers(className).map((member) => [member.name, member])),
);

export interface DeclarationsView {
  imports: string[];
  declarations: string[];
}

function importLine(module: string, names: Set<string>): string[] {
  const sorted = [...names].sort((a, b) => byText(a.toLowerCase(), b.toLowerCase()));
  const line = `from ${module} import ${sorted.join(', ')}`;
  if (line.length <= 120) return sorted.length > 0 ? [line] : [];
  return [`from ${module} import (\n${sorted.map((name) => `    ${name},\n`).join('')})`];
}

class Declarations {
  private readonly classes = new Set<string>();
  private readonly hookModules = new Set<string>();
  /** The name of each list of fields, by its source, so that a shape used twice is declared once. */
  private readonly fieldLists = new Map<string, string>();
  private readonly takenNames = new Set<string>();

  constructor(private readonly product: Product) {}

  record(className: string, spec: object): PythonCall {
    this.classes.add(className);
    const values: Record<string, PythonValue> = {};
    for (const [key, value] of Object.entries(spec) as [string, PythonValue | undefined][]) {
      const member = membersByName(className).get(key);
      if (value === undefined || member?.ignoredBy?.includes('ansible')) continue;
      values[keywordOf(key)] = member ? this.value(member.type, value) : value;
    }
    return new PythonCall(className, [], values);
  }

  private value(type: SpecType, value: PythonValue): PythonValue {
    const isDeclared = value instanceof PythonCall || value instanceof PythonCode;
    if (isDeclared || innermostType(type).is !== 'record') return value;
    if (type.is === 'record') return this.record(type.name, value as object);
    const entries = Object.entries(value as Record<string, PythonValue>).map(
      ([key, item]) => [key, 'of' in type ? this.value(type.of, item) : item] as const,
    );
    return type.is === 'list' ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }

  hook(hook: HookReference | undefined): PythonCode | undefined {
    if (!hook) return undefined;
    const module = hookModuleName(this.product, hook);
    this.hookModules.add(module);
    return new PythonCode(`${module}.${hook.function}`);
  }

  fieldList(resource: Resource, fields: Field[], path: string): PythonCode {
    const source = pythonList(fields.map((field) => this.field(resource, field)));
    const name = this.fieldLists.get(source) ?? this.freeName(path);
    this.fieldLists.set(source, name);
    return new PythonCode(name);
  }

  /** The shortest end of the path that no other list is named after. */
  private freeName(path: string): string {
    const steps = path.split('.');
    const nameOf = (length: number) => `FIELDS_OF_${snakeCase(steps.slice(-length).join('_')).toUpperCase()}`;
    let name = nameOf(1);
    for (let length = 2; this.takenNames.has(name); length++)
      name = length <= steps.length ? nameOf(length) : `${nameOf(steps.length)}_${length}`;
    this.takenNames.add(name);
    return name;
  }

  private contents(resource: Resource, shape: ModelShape, path: string): object {
    const { fields, item } = shape;
    return {
      fields: fields?.length ? this.fieldList(resource, fields, path) : undefined,
      item: item && this.record('Shape', { ...ownShapeSpec(item), ...this.contents(resource, item, path) }),
      takesResult: resultPart(resource, shape),
    };
  }

  private field(resource: Resource, field: Field): PythonCall {
    const { name, ...spec } = ownFieldSpec(field);
    const isOption = !field.output || identifies(resource, field);
    const option = isOption ? optionName(field) : name;
    return this.record('Field', {
      name,
      option: option === name ? undefined : option,
      ...spec,
      ...(field.blocksDelete && { hidden: true }),
      ...(roleOf(field) && { role: roleOf(field), shared: true }),
      ...this.contents(resource, field, field.path),
      deprecation: isOption ? field.deprecation : undefined,
      expand: this.hook(field.expandHook),
      flatten: this.hook(field.flattenHook),
    });
  }

  finish(name: string, value: PythonCall): DeclarationsView {
    const { baseUrl, endpointVariable, scopes } = this.product;
    const auth = authOf(this.product);
    const settings = auth?.settings?.map((setting) => ({ ...setting, description: undefined }));
    const api = this.record('Api', {
      baseUrl,
      endpointVariable: auth ? undefined : endpointVariable,
      scopes: nonEmpty(scopes),
      auth: auth && this.record('Auth', { ...auth, settings }),
      foreignHost: hasForeignHost(this.product) || undefined,
      takesProject: this.product.isGoogle ? undefined : false,
    });
    const declarations = [
      pythonAssignment('API', api),
      ...[...this.fieldLists].map(([source, listName]) => `${listName} = ${source}`),
      pythonAssignment(name, value),
    ];
    const imports = [
      ...(usesExpressions(declarations) ? ['from ..core import cel'] : []),
      ...importLine('..core.spec', this.classes),
      ...importLine('..hooks', this.hookModules),
    ];
    return { imports, declarations };
  }
}

export function declareResource(product: Product, resource: Resource): DeclarationsView {
  const file = new Declarations(product);
  const { name, iam, ...spec } = ownResourceSpec(product, resource);
  const declared = file.record('Resource', {
    name,
    fields: file.fieldList(resource, resource.fields, resource.name),
    ...spec,
    iam: iam && { ...iam, parentArgument: iamParentOption(product, resource) },
    deprecation: resource.deprecation,
    encoder: file.hook(resource.encoderHook),
    decoder: file.hook(resource.decoderHook),
    postCreate: file.hook(resource.postCreateHook),
    preDelete: file.hook(resource.preDeleteHook),
  });
  return file.finish('RESOURCE', declared);
}

export function declareLookup(product: Product, lookup: Lookup): DeclarationsView {
  const file = new Declarations(product);
  const spec = toLookupSpec(product, lookup);
  return file.finish('LOOKUP', file.record('Lookup', { ...spec, resultName: snakeCase(spec.resultName) }));
}
