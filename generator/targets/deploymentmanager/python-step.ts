// Hooks and rules are beyond Jinja. For those, the Jinja template hands its result to a Python one.
import { posix } from 'node:path';
import { apiPathOf, isInBody, sendsEmpty, type Condition, type Rule } from '../../core/index.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Field, HookReference, ModelShape, Product, Resource } from '../../compiler/model/types.js';
import { childrenOf, findField, followPath } from '../../compiler/model/walk.js';
import { header } from '../kit/header.js';
import { pythonAssignment, PythonCall, PythonCode } from '../kit/python/literals.js';
import type { Files, Templates } from '../kit/target.js';
import { toProperty } from './defaults.js';
import { isOffered, productFolder, propertyName, resourceStem, URL_PARAMETERS } from './names.js';
import { builtInParameters, type Placement } from './routes.js';
import { builtInType } from './settings.js';

export const RUNTIME_FILE = 'modsmith_runtime.py';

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

export const needsPython = (resource: Resource): boolean =>
  Boolean(resource.rules?.length) || hooksInUse(resource).length > 0;

const spelt = (resource: Resource, path: string) =>
  followPath(resource, path).trail.map(propertyName).join('.');

function conditionCall(resource: Resource, condition: Condition): PythonCall {
  const field = findField(resource, condition.field);
  const own = (value: NonNullable<Field['defaultValue']> | null) =>
    field ? toProperty(field, value) : value;
  return new PythonCall('runtime.Condition', [spelt(resource, condition.field)], {
    is_set: condition.set,
    changed: condition.changed,
    one_of: condition.oneOf?.map(own),
    matches: condition.matches,
    has_key: condition.hasKey,
    version_at_most: condition.versionAtMost,
    negated: condition.not,
    default: field?.defaultValue === undefined ? undefined : own(field.defaultValue),
    is_object: field?.kind === 'object' || undefined,
  });
}

function ruleCall(resource: Resource, rule: Rule): PythonCall {
  const calls = (conditions?: Condition[]) =>
    conditions?.map((condition) => conditionCall(resource, condition));
  return new PythonCall('runtime.Rule', [], {
    when: calls(rule.when),
    require: calls(rule.require),
    message: rule.message,
    opt_out: rule.optOut && spelt(resource, rule.optOut),
    is_warning: rule.warning,
  });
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
  const finisher = new PythonCall('runtime.Finisher', [], {
    rules: resource.rules?.map((rule) => ruleCall(resource, rule)),
    expanders: expanders.length > 0 ? expanders : undefined,
    encoder: functionOf(resource.encoderHook),
    body_key: resource.create.bodyKey,
    url_properties: builtInType(product)
      ? builtInParameters(generated).map(([name]) => name)
      : [URL_PARAMETERS],
    short_id_path: builtInType(product) && id && hooks.size > 0 ? apiPathOf(id) : undefined,
  });
  const view = {
    header: header('#', product.file),
    imports: [...[...hooks.keys()], 'modsmith_runtime as runtime'].sort(),
    finisher: pythonAssignment('FINISHER', finisher),
  };
  const files: Files = new Map([
    [`${folder}/${stepModule(product, resource)}.py`, { text: templates.render('finish.py.hbs', view) }],
  ]);
  for (const hook of hooks.values())
    files.set(hookPath(product, hook), { text: `${header('#', hook.file)}${hook.source.trimEnd()}\n` });
  const imports = [...files.keys(), RUNTIME_FILE].map((path) => ({
    path: posix.relative(`/${folder}`, `/${path}`),
    name: posix.basename(path),
  }));
  return { files, imports };
}
