// Hooks and rules are beyond Jinja. For those, the Jinja template hands its result to a Python one.
import { posix } from 'node:path';
import { apiPathOf, isInBody, sendsEmpty } from '../../core/index.js';
import { compileText } from '../../compiler/expressions/index.js';
import { ruleScope } from '../../compiler/model/expressions.js';
import { snakeCase } from '../../compiler/model/names.js';
import type {
  Field,
  HookReference,
  ModelRule,
  ModelShape,
  Product,
  Resource,
} from '../../compiler/model/types.js';
import { childrenOf, followPath } from '../../compiler/model/walk.js';
import { header } from '../kit/header.js';
import { pythonAssignment, PythonCall, PythonCode } from '../kit/python/literals.js';
import type { Files, Templates } from '../kit/target.js';
import { isOffered, productFolder, propertyName, resourceStem, URL_PARAMETERS } from './names.js';
import { builtInParameters, type Placement } from './routes.js';
import { builtInType } from './settings.js';
import { bodyKeyOf } from './shaping.js';

export const RUNTIME_FILE = 'modsmith_runtime.py';
export const EXPRESSIONS_FILE = 'modsmith_cel.py';

// A deployment has one namespace for all that it imports, so each name starts with the product's.
const modulePrefix = (product: Product) => snakeCase(product.rename ?? product.name);

export const stepModule = (product: Product, resource: Resource): string =>
  `${modulePrefix(product)}__${resourceStem(resource)}`;

export function hookModule(product: Product, hook: HookReference): string {
  const path = hook.file.replace(/^overrides\/[^/]+\/(hooks\/)?|\.py$/g, '');
  return `${modulePrefix(product)}_hooks_${path.replace(/\W/g, '_')}`;
}

export const hookPath = (product: Product, hook: HookReference): string =>
  `${productFolder(product)}/hooks/${hookModule(product, hook)}.py`;

/** The way to each field with an expand hook. Such a hook answers for everything below its field. */
function hookedTrails(owner: Pick<ModelShape, 'fields' | 'item'>, above: Field[] = []): Field[][] {
  return childrenOf(owner)
    .filter((field) => isOffered(field) && isInBody(field))
    .flatMap((field) => (field.expandHook ? [[...above, field]] : hookedTrails(field, [...above, field])));
}

export const hooksInUse = (resource: Resource): HookReference[] =>
  [...hookedTrails(resource).map((trail) => trail.at(-1)?.expandHook), resource.encoderHook].filter(
    (hook) => hook !== undefined,
  );

/** A template never sees the resource that exists. */
export const rulesInUse = ({ rules = [] }: Resource): ModelRule[] =>
  rules.filter(({ needs }) => needs !== 'oldSelf');

export const needsPython = (resource: Resource): boolean =>
  rulesInUse(resource).length > 0 || hooksInUse(resource).length > 0;

const spelt = (resource: Resource, path: string) =>
  followPath(resource, path).trail.map(propertyName).join('.');

function ruleCalls(resource: Resource): PythonCall[] {
  const scope = ruleScope(resource, propertyName);
  return rulesInUse(resource).map(
    ({ assert, field, message, optOut, warning }) =>
      new PythonCall('runtime.Rule', [compileText(assert.source, scope, resource.location, []) ?? assert], {
        message: field ? `${spelt(resource, field)}: ${message}` : message,
        opt_out: optOut && spelt(resource, optOut),
        is_warning: warning,
      }),
  );
}

const nesting = (shape: ModelShape): number => (shape.item ? 1 + nesting(shape.item) : 0);

export interface PythonStep {
  files: Files;
  /** For the schema of the Jinja template. */
  imports: { path: string; name: string }[];
}

export function pythonStep({ product, resource, generated }: Placement, templates: Templates): PythonStep {
  const folder = productFolder(product);
  const hooks = new Map(hooksInUse(resource).map((hook) => [hookModule(product, hook), hook]));
  const functionOf = (hook?: HookReference) =>
    hook && new PythonCode(`${hookModule(product, hook)}.${hook.function}`);
  const expanders = hookedTrails(resource).map((trail) => {
    const steps = trail.map(
      (field) =>
        new PythonCall('runtime.Step', [propertyName(field), apiPathOf(field)], {
          nesting: nesting(field) || undefined,
        }),
    );
    const field = trail.at(-1);
    const keepsEmpty = field && sendsEmpty(field) ? true : undefined;
    return new PythonCall('runtime.Expander', [steps, functionOf(field?.expandHook) ?? null], {
      keeps_empty: keepsEmpty,
    });
  });
  const id = resource.fields.find((field) => field.name === resource.identity.at(-1) && isInBody(field));
  const rules = ruleCalls(resource);
  const finisher = new PythonCall('runtime.Finisher', [], {
    rules: rules.length > 0 ? rules : undefined,
    expanders: expanders.length > 0 ? expanders : undefined,
    encoder: functionOf(resource.encoderHook),
    body_key: bodyKeyOf(resource.create),
    url_properties: builtInType(product)
      ? builtInParameters(generated).map(([name]) => name)
      : [URL_PARAMETERS],
    short_id_path: builtInType(product) && id && hooks.size > 0 ? apiPathOf(id) : undefined,
  });
  const view = {
    header: header('#', product.file),
    imports: [
      ...[...hooks.keys()],
      ...(rules.length > 0 ? ['modsmith_cel as cel'] : []),
      'modsmith_runtime as runtime',
    ].sort(),
    finisher: pythonAssignment('FINISHER', finisher),
  };
  const files: Files = new Map([
    [`${folder}/${stepModule(product, resource)}.py`, { text: templates.render('finish.py.hbs', view) }],
  ]);
  for (const hook of hooks.values())
    files.set(hookPath(product, hook), { text: `${header('#', hook.file)}${hook.source.trimEnd()}\n` });
  const imports = [...files.keys(), EXPRESSIONS_FILE, RUNTIME_FILE].map((path) => ({
    path: posix.relative(`/${folder}`, `/${path}`),
    name: posix.basename(path),
  }));
  return { files, imports };
}
