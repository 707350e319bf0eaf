import { isStep } from '../../../compiler/model/hooks.js';
import { upperFirst } from '../../../compiler/model/names.js';
import type { Kind } from '../../../core/index.js';
import type { HookDraft, HookSource } from '../target.js';

const TYPES: Record<Kind, string> = {
  string: 'str',
  json: 'str',
  integer: 'int',
  double: 'float',
  boolean: 'bool',
  list: 'list[Any]',
  map: 'dict[str, Any]',
  object: 'dict[str, Any]',
};

export function scaffoldHook({ kind, name, purpose, valueKind, call }: HookDraft): HookSource {
  const type = TYPES[valueKind];
  const code = isStep(kind)
    ? `from modsmith.ansible import StepContext


def ${name}(resource: ${type}, context: StepContext) -> None:
    context["client"].send("${call.method}", ${JSON.stringify(call.path)})`
    : `\ndef ${name}(value: ${type}, context: dict[str, Any]) -> ${type}:\n    return value`;
  const imports = 'from __future__ import annotations\n\nfrom typing import Any';
  return { function: name, source: `"""${upperFirst(purpose)}"""\n\n${imports}\n\n${code}\n` };
}
