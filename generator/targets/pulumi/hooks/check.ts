// Checks hook files as far as a compiler without a standard library can. The package's own build does the rest.
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import type { Node, Project, SourceFile, Type } from 'ts-morph';
import { diagnostic, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { didYouMean } from '../../../compiler/diagnostics/suggest.js';
import { hooksOf, isStep, type HookUse } from '../../../compiler/model/hooks.js';
import type { Product } from '../../../compiler/model/types.js';
import { CORE_SOURCES } from '../../../installation.js';
import { loadMorph } from '../morph.js';

const TYPES_MODULE = 'modsmith/pulumi';
const SIGNATURE = `Write \`export function NAME(value: Value, context: HookContext): Value\`, with the types from '${TYPES_MODULE}'. The value's type may be narrower.`;
const STEP_SIGNATURE = `Write \`export async function NAME(resource: Values, context: StepContext): Promise<void>\`, with the types from '${TYPES_MODULE}'.`;

// Parsing the real library would take longer than generating the package.
const LIBRARY = `
interface Array<T> { length: number; [index: number]: T } interface ReadonlyArray<T> { readonly length: number; readonly [index: number]: T }
interface Promise<T> { then(next: (value: T) => void): void } type Record<K extends keyof never, T> = { [P in K]: T };
interface Boolean {} interface Function {} interface CallableFunction {} interface NewableFunction {} interface IArguments {}
interface Number {} interface Object {} interface RegExp {} interface String {}`;
const PROBES = `import type { HookContext, StepContext } from '${TYPES_MODULE}';
declare const HookContext: HookContext, StepContext: StepContext, string: string, number: number, boolean: boolean;`;

const SCALARS: Record<string, string | undefined> = {
  string: 'string',
  integer: 'number',
  double: 'number',
  boolean: 'boolean',
};

function placeOf(file: SourceFile, position: number) {
  return { file: file.getFilePath().slice(1), ...file.getLineAndColumnAtPos(position) };
}

function syntaxErrors(project: Project, file: SourceFile): Diagnostic[] {
  const [first] = project.getProgram().getSyntacticDiagnostics(file);
  const message = first?.getMessageText();
  if (!first || !message) return [];
  return [
    diagnostic('hook-syntax', placeOf(file, first.getStart()), {
      reason: typeof message === 'string' ? message : message.getMessageText(),
    }),
  ];
}

/** The package has no other dependencies, and no files but those that overrides name. */
function foreignImports(file: SourceFile, hookFiles: Set<string>): Diagnostic[] {
  return file.getImportStringLiterals().flatMap((literal) => {
    const name = literal.getLiteralText();
    const target = posix.join(posix.dirname(file.getFilePath()), name.replace(/(\.js)?$/, '.ts')).slice(1);
    if (name === TYPES_MODULE || name.startsWith('node:') || (name.startsWith('.') && hookFiles.has(target)))
      return [];
    const suggestion = `A hook may import '${TYPES_MODULE}', Node's own modules as 'node:NAME', and the product's other hook files.`;
    return [diagnostic('hook-import', placeOf(file, literal.getStart()), { name, suggestion })];
  });
}

function signatureProblem(
  { kind, field }: HookUse,
  declaration: Node,
  probe: (name: string) => Type,
): string | undefined {
  const [signature] = declaration.getType().getCallSignatures();
  if (!signature) return 'is not a function';
  const parameters = signature.getParameters().map((symbol) => {
    const node = symbol.getValueDeclarationOrThrow();
    const {
      type: annotation,
      questionToken,
      initializer,
    } = node.compilerNode as { type?: unknown; questionToken?: unknown; initializer?: unknown };
    const type = node.getType();
    return {
      name: symbol.getName(),
      type,
      isTyped: annotation !== undefined || !type.isAny(),
      isOptional: Boolean(questionToken ?? initializer),
    };
  });
  const [value, context, ...others] = parameters;
  const untyped = parameters.find((parameter) => !parameter.isTyped);
  if (!value) return 'takes no value';
  if (others.some((parameter) => !parameter.isOptional))
    return `takes ${parameters.length} parameters, and gets a value and a context`;
  if (untyped) return `gives no type for "${untyped.name}"`;
  const contextType = isStep(kind) ? 'StepContext' : 'HookContext';
  if (context && !probe(contextType).isAssignableTo(context.type))
    return `must take a ${contextType} second, not ${context.type.getText(declaration)}`;
  const problem = valueProblem(
    kind === 'custom_flatten' ? 'any' : (field?.kind ?? 'object'),
    value.type,
    probe,
  );
  if (problem) return `takes ${value.type.getText(declaration)}, but ${problem}`;
  if (isStep(kind)) return undefined;
  const result = signature.getReturnType();
  if (result.getSymbol()?.getName() === 'Promise')
    return 'returns a promise, and hooks cannot be asynchronous';
  if (result.isVoid() || result.isUndefined() || result.getCallSignatures().length > 0)
    return 'must return a value';
  return !field && (result.isString() || result.isNumber() || result.isBoolean())
    ? 'must return an object'
    : undefined;
}

/** What the API holds may be of any type, which is why a field needs a hook to flatten it. */
function valueProblem(kind: string, type: Type, probe: (name: string) => Type): string | undefined {
  if (/^(Hook|Step)Context$/.test(type.getSymbol()?.getName() ?? '')) return 'the value comes first';
  if (kind === 'any' || type.isAny() || type.isUnknown() || type.isTypeParameter()) return undefined;
  const options = type.isUnion() ? type.getUnionTypes() : [type];
  const scalar = SCALARS[kind === 'json' ? 'string' : kind];
  if (scalar)
    return options.some((option) => option.isAssignableTo(probe(scalar))) ? undefined : `it gets a ${scalar}`;
  const isList = (option: Type) => option.isArray() || option.isTuple();
  const fits = options.some(
    (option) => (option.isObject() || option.isIntersection()) && isList(option) === (kind === 'list'),
  );
  return fits ? undefined : `it gets ${kind === 'list' ? 'a list' : 'an object'}`;
}

function checkUse(use: HookUse, file: SourceFile, probe: (name: string) => Type): Diagnostic[] {
  const { function: name, location, file: path } = use.hook;
  const exported = file.getExportedDeclarations();
  const [declaration] = exported.get(name) ?? [];
  if (!declaration) {
    const isLocal = file.getFunction(name) ?? file.getVariableDeclaration(name);
    const suggestion = isLocal ? 'It is there, but lacks `export`.' : didYouMean(name, [...exported.keys()]);
    return [diagnostic('missing-hook/export', location, { file: path, name, suggestion })];
  }
  const problem = signatureProblem(use, declaration, probe);
  return problem
    ? [
        diagnostic('hook-signature', location, {
          name,
          file: path,
          problem,
          form: (isStep(use.kind) ? STEP_SIGNATURE : SIGNATURE).replace('NAME', name),
        }),
      ]
    : [];
}

export function checkHooks(product: Product): Diagnostic[] {
  const uses = hooksOf(product);
  if (uses.length === 0) return [];
  const { Project, ts } = loadMorph();
  const paths = { [TYPES_MODULE]: ['/.types/spec.ts'] };
  const compilerOptions = { noLib: true, strict: true, types: [], paths, target: ts.ScriptTarget.ESNext };
  const project = new Project({ useInMemoryFileSystem: true, skipLoadingLibFiles: true, compilerOptions });
  project.createSourceFile('/.types/library.d.ts', LIBRARY);
  project.createSourceFile('/.types/spec.ts', readFileSync(`${CORE_SOURCES}/spec.ts`, 'utf8'));
  const probes = project.createSourceFile('/.types/probes.ts', PROBES);
  const sources = new Map(uses.map(({ hook }) => [hook.file, hook.source]));
  const files = new Map(
    [...sources].map(([path, source]) => [path, project.createSourceFile(`/${path}`, source)]),
  );
  const probe = (name: string) => probes.getVariableDeclarationOrThrow(name).getType();
  return [...files].flatMap(([path, file]) => {
    const broken = syntaxErrors(project, file);
    if (broken.length > 0) return broken;
    const own = uses.filter(({ hook }) => hook.file === path);
    return [
      ...foreignImports(file, new Set(files.keys())),
      ...own.flatMap((use) => checkUse(use, file, probe)),
    ];
  });
}
