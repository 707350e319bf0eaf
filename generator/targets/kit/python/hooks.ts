import { diagnostic, type Diagnostic } from '../../../compiler/diagnostics/diagnostic.js';
import { lineIndex } from '../../../compiler/diagnostics/positions.js';
import { didYouMean } from '../../../compiler/diagnostics/suggest.js';
import type { HookReference } from '../../../compiler/model/types.js';
import { childNodes, parsePython, type ParsedPython, type PythonNode } from './syntax.js';

interface Signature {
  isAsync: boolean;
  /** How many positional arguments it takes. */
  fewest: number;
  most: number;
  needsKeyword: boolean;
}

function signatureOf(definition: PythonNode): Signature {
  const signature = { isAsync: !!definition.getChild('async'), fewest: 0, most: 0, needsKeyword: false };
  const list = definition.getChild('ParamList');
  const parameters: string[][] = [[]];
  for (const { name } of list ? childNodes(list).slice(1, -1) : []) {
    if (name === ',') parameters.push([]);
    else if (name !== 'Comment') parameters.at(-1)?.push(name);
  }
  let keywordsOnly = false;
  for (const parts of parameters) {
    if (parts[0] === '*') {
      keywordsOnly = true;
      if (parts.length > 1) signature.most = Infinity;
    }
    if (parts[0] !== 'VariableName') continue;
    const isRequired = !parts.includes('AssignOp');
    if (keywordsOnly) signature.needsKeyword ||= isRequired;
    else signature.most += 1;
    if (!keywordsOnly && isRequired) signature.fewest += 1;
  }
  return signature;
}

/** Top-level functions. One that is decorated or assigned has no signature that can be read. */
function functionsOf(root: PythonNode, source: string): Map<string, Signature | undefined> {
  const functions = new Map<string, Signature | undefined>();
  for (const statement of childNodes(root)) {
    const definition = statement.getChild('FunctionDefinition') ?? statement;
    const name = definition.getChild('VariableName');
    if (!name || !['FunctionDefinition', 'AssignStatement'].includes(definition.name)) continue;
    const isPlain = statement.name === 'FunctionDefinition';
    functions.set(source.slice(name.from, name.to), isPlain ? signatureOf(statement) : undefined);
  }
  return functions;
}

/** Files are read as Unicode, whatever they declare. */
function encodingWarnings({ file, source }: HookReference): Diagnostic[] {
  const declaration = /^(?:.*\n)??[ \t]*#.*?coding[:=][ \t]*([\w.-]+)/.exec(source);
  const [text = '', name = 'utf-8'] = declaration ?? [];
  const isRead = /^utf/i.test(name);
  if (isRead || !/\P{ASCII}/u.test(source)) return [];
  const location = lineIndex(file, source)(text.length - name.length);

  return [diagnostic('hook-encoding', location, { name })];
}

function fileProblems(
  { file, source }: HookReference,
  { root, problem }: ParsedPython,
  hasRuntime: boolean,
): Diagnostic[] {
  const at = lineIndex(file, source);
  if (problem) return [diagnostic('hook-syntax', at(problem.offset), { reason: problem.message })];
  return root.getChildren('ImportStatement').flatMap(({ from, to }) => {
    const text = source.slice(from, to);
    if (/^from\s*\./.test(text)) return [diagnostic('hook-import/neighbour', at(from))];
    const name = /^\w+\s+(modsmith\b[\w.]*)/.exec(text)?.[1];
    const suggestion = 'Only in Ansible can it import from modsmith, as `from modsmith.ansible import NAME`.';
    const isOffered = hasRuntime && relocateHook(text) !== text;
    return name && !isOffered ? [diagnostic('hook-import', at(from), { name, suggestion })] : [];
  });
}

/** In a collection, what hooks import is in the runtime beside them. */
export const relocateHook = (source: string): string =>
  source.replace(/^([ \t]*from[ \t]+)modsmith\.ansible(?=[ \t]+import\b)/gm, '$1..core.spec');

function functionProblems(hook: HookReference, root: PythonNode): Diagnostic[] {
  const functions = functionsOf(root, hook.source);
  const named = { file: hook.file, name: hook.function };
  if (!functions.has(hook.function)) {
    const suggestion = didYouMean(hook.function, functions.keys());
    return [diagnostic('missing-hook/function', hook.location, { ...named, suggestion })];
  }
  const signature = functions.get(hook.function);
  if (!signature) return [];
  const { isAsync, fewest, most, needsKeyword } = signature;
  if (!isAsync && fewest <= 2 && most >= 2 && !needsKeyword) return [];
  const problem = isAsync ? 'cannot be async' : 'must take two arguments, the value and the context';
  const form = `Write it as: def ${hook.function}(value, context):`;
  return [diagnostic('hook-signature', hook.location, { ...named, problem, form })];
}

/**
 * Checks that each hook is a `def name(value, context)` in a file that parses. Syntax errors
 * are located in the hook's file, and the others where the override file names the function.
 */
export function checkPythonHooks(hooks: readonly HookReference[], { hasRuntime = false } = {}): Diagnostic[] {
  const files = new Map<string, ParsedPython>();
  return hooks.flatMap((hook) => {
    const seen = files.get(hook.file);
    const parsed = seen ?? parsePython(hook.source);
    files.set(hook.file, parsed);
    return [
      ...(seen ? [] : [...encodingWarnings(hook), ...fileProblems(hook, parsed, hasRuntime)]),
      ...(parsed.problem ? [] : functionProblems(hook, parsed.root)),
    ];
  });
}
