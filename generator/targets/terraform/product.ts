// One product's Go package: its resources, its hooks and the tests of those.
import { posix } from 'node:path';
import { nonEmpty } from '../../compiler/collections.js';
import { hasForeignHost } from '../../compiler/model/auth.js';
import { hooksOf, isStep, type HookKind } from '../../compiler/model/hooks.js';
import { snakeCase } from '../../compiler/model/names.js';
import type { Lookup, Product, Resource } from '../../compiler/model/types.js';
import { allFields } from '../../compiler/model/walk.js';
import type { HookCase } from '../../compiler/keys/hooks.js';
import { header } from '../kit/header.js';
import { scriptOf } from '../kit/hook-cases.js';
import { hookFiles } from '../kit/shared.js';
import type { Files, OutputFile, RenderContext } from '../kit/target.js';
import { adapted, resourceVariable, resourceView } from './declarations.js';
import * as go from './go.js';
import { relocateHook } from './hook-source.js';
import {
  authOf,
  endpointSetting,
  goName,
  goPackage,
  lookupTypeName,
  providerNames,
  typeName,
} from './names.js';

/** The Go test of one case of the product's nth hook. */
export const hookTestName = (hook: number, index: number): string => `TestHook${hook + 1}Case${index + 1}`;

const CONTEXT_WRITERS = { identity: go.mapOf('string', go.plain), siblings: go.goValue, values: go.goValue };

function caseLines(kind: HookKind, given: HookCase): string[] {
  const { input, context, expected, error } = given;
  const outcome = error === undefined ? { expected } : { fails: true, error };
  const members = isStep(kind) ? { input: input ?? {}, context, ...scriptOf(given) } : { input, context };
  const writers = {
    input: go.goValue,
    context: go.struct(isStep(kind) ? 'hook.StepContext' : 'hook.Context', CONTEXT_WRITERS),
    expected: go.goValue,
    calls: go.goValue,
    answers: go.sliceOf('hooktest.Answer', go.struct('', { reply: go.goValue })),
  };
  return go.aligned(go.membersOf({ ...members, ...outcome }, writers));
}

function hookTests(product: Product): object[] {
  return hooksOf(product).flatMap(({ kind, hook }, position) =>
    hook.cases.map((testCase, index) => ({
      name: hookTestName(position, index),
      // It only labels Go's own output, so a long one is cut to fit its line.
      title: go.goString([...(testCase.name ?? hook.function)].slice(0, 60).join('')),
      step: isStep(kind) ? 'Step' : '',
      hook: adapted(hook, isStep(kind) ? 'AdaptStep' : 'Adapt'),
      lines: caseLines(kind, testCase),
    })),
  );
}

function productLines(product: Product): string[] {
  const lookup = (item: Lookup) => ({
    type: lookupTypeName(product, item),
    description: item.description,
    list: item.list,
    valuePath: item.valuePath,
    attribute: snakeCase(item.resultName),
  });
  const auth = authOf(product);
  const members = {
    baseUrl: product.baseUrl,
    ...(auth
      ? { auth }
      : { endpointSetting: endpointSetting(product), endpointVariable: product.endpointVariable }),
    foreignHost: hasForeignHost(product) || undefined,
    scopes: nonEmpty(product.scopes),
    resources: 'resources',
    lookups: product.lookups.length > 0 ? product.lookups.map(lookup) : undefined,
    removed: product.removed?.map((gone) => ({ type: typeName(product, gone), message: gone.message })),
  };
  const lookups = go.sliceOf('provider.Lookup', go.struct('', { list: go.struct('core.Listing') }));
  return go.aligned(
    go.membersOf(members, {
      auth: go.struct('&core.Auth', { settings: go.sliceOf('core.AccessSetting', go.struct('')) }),
      resources: go.verbatim,
      lookups,
      removed: go.sliceOf('provider.Removed', go.struct('')),
    }),
  );
}

function sourcesOf(product: Product, resource: Resource): string[] {
  const overridden = [resource, ...allFields(resource)].find((part) => part.overrideLocation);
  return overridden?.overrideLocation ? [product.file, overridden.overrideLocation.file] : [product.file];
}

const folderOf = (product: Product) => `internal/products/${goPackage(product)}`;

function goFile(
  product: Product,
  { settings, templates }: RenderContext,
  template: string,
  sources: string[],
  view: object,
): OutputFile {
  const common = { module: providerNames(settings).module, package: goPackage(product) };
  return { text: templates.render(template, { ...common, header: header('//', ...sources), ...view }) };
}

/** A file name must not end as a test's or a platform's does, hence the suffix. */
export const resourceFile = (product: Product, resource: Resource, context: RenderContext) =>
  [
    `${folderOf(product)}/${snakeCase(goName(resource))}_resource.go`,
    goFile(
      product,
      context,
      'resource.go.hbs',
      sourcesOf(product, resource),
      resourceView(product, resource),
    ),
  ] as const;

/** The package's files, apart from those of its resources. */
export function productPackage(product: Product, context: RenderContext): Files {
  const folder = folderOf(product);
  const files: Files = new Map();
  const render = (name: string, template: string, sources: string[], view: object) =>
    files.set(`${folder}/${name}`, goFile(product, context, template, sources, view));

  render('product.go', 'product.go.hbs', [product.file], {
    lines: productLines(product),
    usesCore: product.lookups.length > 0 || product.auth.type !== 'google',
    resources: product.resources.map(resourceVariable),
  });
  for (const { file, source } of hookFiles(product)) {
    let name = snakeCase(posix.basename(file, '.go')) || 'unnamed';
    while (files.has(`${folder}/${name}_hook.go`)) name += '_other';
    files.set(`${folder}/${name}_hook.go`, {
      text: `${header('//', file)}\n${relocateHook(source, providerNames(context.settings).module, goPackage(product))}`,
      format: 'go',
    });
  }
  const tests = hookTests(product);
  if (tests.length > 0)
    render(
      'hooks_test.go',
      'hooks_test.go.hbs',
      hooksOf(product)
        .slice(0, 1)
        .map(({ hook }) => hook.location.file),
      { tests },
    );
  return files;
}
