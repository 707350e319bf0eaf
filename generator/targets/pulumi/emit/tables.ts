// The plugin's declarations: one file for each resource, and a catalog that loads them on demand.
import { hasForeignHost } from '../../../compiler/model/auth.js';
import { camelCase, upperFirst } from '../../../compiler/model/names.js';
import { ownResourceSpec, ownShapeSpec, toLookupSpec } from '../../../compiler/model/spec.js';
import type { HookReference, ModelShape } from '../../../compiler/model/types.js';
import { usesExpressions } from '../../kit/expressions.js';
import { header } from '../../kit/header.js';
import { lastSteps } from '../../kit/lines.js';
import { hookFiles } from '../../kit/shared.js';
import type { Files } from '../../kit/target.js';
import { hookPath } from '../hooks/paths.js';
import { ownFieldTable } from '../model/properties.js';
import type { Family, Module, Property } from '../model/types.js';
import { authOf, className, endpointSetting, Namespace } from '../names.js';
import { Code, literal, quote } from './literal.js';

const declaration = (start: string, value: unknown) => `${start}${literal(value, start.length)};\n`;

class TableWriter {
  private readonly declarations: string[] = [];
  private readonly hookImports = new Map<string, string>();
  private readonly identifiers = new Namespace();

  constructor(private readonly module: Module) {}

  private hook(reference: HookReference | undefined): Code | undefined {
    if (!reference) return undefined;
    const path = hookPath(this.module, reference.file).replace(/\.ts$/, '.js');
    const alias = this.hookImports.get(path) ?? this.identifiers.take('hooks');
    this.hookImports.set(path, alias);
    return new Code(`hook(${alias}.${reference.function})`);
  }

  private rows(properties: Property[], owner: string): object[] {
    return properties.map((property) => {
      const { field, children } = property;
      const path = (owner ? `${owner}.${field.name}` : field.name).replace('#', '');
      const inner = (shape: ModelShape): object =>
        shape.item
          ? { item: { ...ownShapeSpec(shape.item), ...inner(shape.item) } }
          : {
              fields: children && this.declareFields(children, path),
            };
      return {
        ...ownFieldTable(property),
        ...inner(field),
        expand: this.hook(field.expandHook),
        flatten: this.hook(field.flattenHook),
      };
    });
  }

  private declareFields(properties: Property[], owner: string): Code {
    const rows = this.rows(properties, owner);
    const name = this.identifiers.take(
      `${lastSteps(owner).reduce((start, step) => start + upperFirst(step))}Fields`,
    );
    this.declarations.push(declaration(`const ${name}: FieldTable[] = `, rows));
    return new Code(name);
  }

  private sourceOf({ source }: Family): object {
    const { product } = this.module;
    if ('lookup' in source) return { lookup: toLookupSpec(product, source.lookup) };
    const { resource, properties, mirrors, autoName } = source;
    const table = {
      ...ownResourceSpec(product, resource),
      autoName,
      mirrors: mirrors.length > 0 ? mirrors : undefined,
      encoder: this.hook(resource.encoderHook),
      decoder: this.hook(resource.decoderHook),
      postCreate: this.hook(resource.postCreateHook),
      preDelete: this.hook(resource.preDeleteHook),
      fields: this.rows(properties, ''),
    };
    this.declarations.push(declaration('const resource: ResourceTable = ', table));
    return { resource: new Code('resource') };
  }

  write(family: Family): string {
    const source = this.sourceOf(family);
    const entryOf = (
      { kind, name, properties, deprecation }: Family['classes' | 'functions'][number],
      result?: string,
    ) => [
      name,
      {
        kind,
        ...source,
        fields: kind === 'resource' ? undefined : this.declareFields(properties, camelCase(name)),
        result,
        deprecation,
      },
    ];
    const entries = {
      resources: Object.fromEntries(family.classes.map((model) => entryOf(model))) as object,
      functions: Object.fromEntries(
        family.functions.map((model) => entryOf(model, model.itemsName)),
      ) as object,
    };
    const types = ['Family', 'FieldTable', ...('resource' in source ? ['ResourceTable'] : [])];
    const code = [...this.declarations, declaration('export const family: Family = ', entries)];
    const imports = [
      ...(usesExpressions(code) ? ["import * as cel from '../../runtime/core/cel.js';\n"] : []),
      `import type { ${types.join(', ')} } from '../../runtime/tables.js';\n`,
      ...(this.hookImports.size > 0 ? ["import { hook } from '../../runtime/tables.js';\n"] : []),
      ...[...this.hookImports].map(
        ([path, alias]) => `import * as ${alias} from ${quote(`../../${path}`)};\n`,
      ),
    ];
    return [imports.join(''), ...code].join('\n');
  }
}

function catalog({ name, product, families }: Module): string {
  const { baseUrl, endpointVariable, scopes } = product;
  const auth = authOf(product);
  const access = auth
    ? {
        auth: {
          ...auth,
          settings: auth.settings?.map(({ role, name, variable }) => ({ role, name, variable })),
        },
      }
    : {
        endpointSetting: endpointSetting(product),
        endpointVariable,
        foreignHost: hasForeignHost(product) || undefined,
      };
  const table = {
    product: { baseUrl, ...access, scopes },
    families: families.map(({ file, classes, functions }) => ({
      members: [...classes, ...functions].map((model) => model.name),
      load: new Code(`async () => (await import('./${name}/${file}.js')).family`),
    })),
    removed:
      product.removed &&
      Object.fromEntries(product.removed.map((gone) => [className(product, gone), gone.message])),
  };
  return `import type { ModuleTable } from '../runtime/tables.js';\n\n${declaration('export const table: ModuleTable = ', table)}`;
}

export const tableFile = (module: Module, family: Family) =>
  [
    `tables/${module.name}/${family.file}.ts`,
    { text: `${header('//', module.product.file)}\n${new TableWriter(module).write(family)}` },
  ] as const;

/** The catalog, and the hooks that the tables import. */
export function catalogFiles(module: Module): Files {
  return new Map([
    [`tables/${module.name}.ts`, { text: `${header('//', module.product.file)}\n${catalog(module)}` }],
    ...hookFiles(module.product).map(
      (hook) =>
        [
          hookPath(module, hook.file),
          { text: `${header('//', hook.file)}\n${hook.source.replace(/^#!.*\n/, '')}` },
        ] as const,
    ),
  ]);
}
