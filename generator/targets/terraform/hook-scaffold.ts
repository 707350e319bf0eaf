import { isStep } from '../../compiler/model/hooks.js';
import { camelCase } from '../../compiler/model/names.js';
import type { Kind } from '../../core/index.js';
import type { HookDraft, HookSource } from '../kit/target.js';

const TYPES: Record<Kind, string> = {
  string: 'string',
  json: 'string',
  integer: 'int64',
  double: 'float64',
  boolean: 'bool',
  list: '[]any',
  map: 'map[string]any',
  object: 'map[string]any',
};

export function scaffoldHook({ kind, name, purpose, valueKind, call }: HookDraft): HookSource {
  const [named, type] = [camelCase(name), TYPES[valueKind]];
  const code = isStep(kind)
    ? `func ${named}(resource ${type}, ctx hook.StepContext) error {
\treturn ctx.Client.Send(hook.Call{Method: "${call.method}", Path: ${JSON.stringify(call.path)}}, &resource)
}`
    : `func ${named}(value ${type}, ctx hook.Context) (${type}, error) {\n\treturn value, nil\n}`;
  return {
    function: named,
    source: `package hooks\n\nimport "modsmith/hook"\n\n// ${named} ${purpose}\n${code}\n`,
  };
}
