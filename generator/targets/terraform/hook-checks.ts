// Finds, without a Go toolchain, the mistakes in hooks that would otherwise surface in `go build`.
import { diagnostic, startOf, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { messageOf } from '../../core/failures.js';
import { lineIndex } from '../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../compiler/diagnostics/suggest.js';
import { formatGo } from '../kit/format.js';
import type { Kind } from '../../core/index.js';
import { hooksOf, isStep, type HookUse } from '../../compiler/model/hooks.js';
import type { HookReference, Product } from '../../compiler/model/types.js';
import { hookFiles } from '../kit/shared.js';
import { declaredNames } from './declarations.js';
import { functionsOf, importsOf } from './hook-source.js';

const HOOK_PACKAGE = 'modsmith/hook';
/** What every product's package declares or imports. */
const PACKAGE_NAMES = ['Product', 'resources', 'core', 'provider', 'hook'];

async function syntaxErrors({ file, source }: HookReference): Promise<Diagnostic[]> {
  try {
    await formatGo(source);
    // The formatter also takes fragments of a file.
    return /^\s*package\s+\w/m.test(source) ? [] : [diagnostic('hook-syntax/package', startOf(file))];
  } catch (cause) {
    const text = messageOf(cause);
    const [, line = '1', column = '1', message = text] = /(\d+):(\d+): (.*)/.exec(text) ?? [];
    return [
      diagnostic(
        'hook-syntax',
        { file, line: Number(line), column: Number(column) },
        { reason: `The hook is not valid Go: ${message}` },
      ),
    ];
  }
}

function importErrors({ file, source }: HookReference): Diagnostic[] {
  const isAvailable = (path: string) => path === HOOK_PACKAGE || !/^(modsmith\b|[^/]*\.)/.test(path);
  const at = lineIndex(file, source);
  const suggestion = `It may use Go's standard library and "${HOOK_PACKAGE}".`;
  return importsOf(source)
    .filter(({ path }) => !isAvailable(path))
    .map(({ path, offset }) => diagnostic('hook-import', at(offset - 1), { name: path, suggestion }));
}

const KINDS_OF_TYPES: [RegExp, Kind[]][] = [
  [/^string$/, ['string', 'json']],
  [/^bool$/, ['boolean']],
  [/^(u?int\d*|float\d+)$/, ['integer', 'double']],
  [/^\[\](?!byte$)/, ['list']],
  [/^map\[/, ['map', 'object']],
];

/** The side of the hook that faces the user, or the whole body, has a known kind. */
function typeMismatch({ kind, field }: HookUse, input: string, output: string): string | undefined {
  const expected = field?.kind ?? 'object';
  const checked = {
    custom_expand: [input],
    custom_flatten: [output],
    encoder: [input, output],
    decoder: [input, output],
    post_create: [input],
    pre_delete: [input],
  };
  const wrong = checked[kind].find((type) =>
    KINDS_OF_TYPES.some(([form, kinds]) => form.test(type) && !kinds.includes(expected)),
  );
  return wrong && `${wrong} cannot hold ${field ? `the ${field.type} "${field.path}"` : "a resource's body"}`;
}

function signatureErrors(use: HookUse): Diagnostic[] {
  const { source, file, function: name, location } = use.hook;
  const functions = functionsOf(source);
  const found = functions.get(name);
  if (!found)
    return [
      diagnostic('missing-hook/function', location, {
        file,
        name,
        suggestion: didYouMean(name, [...functions.keys()]),
      }),
    ];
  const alias = importsOf(source).find(({ path }) => path === HOOK_PACKAGE)?.name;
  const { parameters, results } = found;
  const [context, returned] = isStep(use.kind) ? ['StepContext', 1] : ['Context', 2];
  const hasForm =
    parameters.length === 2 &&
    parameters[1] === `${alias}.${context}` &&
    results.length === returned &&
    results.at(-1) === 'error';
  const problem = hasForm
    ? typeMismatch(use, parameters[0] ?? '', results[0] ?? '')
    : 'it does not have the form of a hook';
  const form = `Write \`func ${name}(value In, ctx hook.${context}) ${returned === 1 ? 'error' : '(Out, error)'}\`, and import "${HOOK_PACKAGE}".`;
  return problem
    ? [
        diagnostic('hook-signature', location, {
          name,
          file,
          problem: `has the wrong signature: ${problem}`,
          form,
        }),
      ]
    : [];
}

/** A product's hook files become one package with its generated files. */
function clashes(product: Product, hooks: HookReference[]): Diagnostic[] {
  const generated = [...PACKAGE_NAMES, ...product.resources.flatMap(declaredNames)];
  const files = new Map(generated.map((name) => [name, 'the generated code']));
  return hooks.flatMap(({ file, source, location }) =>
    [...functionsOf(source).keys()].flatMap((name) => {
      const other = files.get(name);
      files.set(name, other ?? file);
      return other && name !== 'init'
        ? [diagnostic('name-collision/function', location, { file, other, name })]
        : [];
    }),
  );
}

export async function checkHooks(product: Product): Promise<Diagnostic[]> {
  const files = hookFiles(product);
  const broken = (await Promise.all(files.map(syntaxErrors))).flat();
  const parses = ({ file }: HookReference) => !broken.some(({ location }) => location.file === file);
  return [
    ...broken,
    ...files.filter(parses).flatMap(importErrors),
    ...clashes(product, files.filter(parses)),
    ...hooksOf(product)
      .filter(({ hook }) => parses(hook))
      .flatMap(signatureErrors),
  ];
}
