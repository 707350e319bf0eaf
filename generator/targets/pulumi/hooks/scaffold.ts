import { isStep } from '../../../compiler/model/hooks.js';
import { camelCase, upperFirst } from '../../../compiler/model/names.js';
import type { Kind } from '../../../core/index.js';
import type { HookDraft, HookSource } from '../../kit/target.js';

const TYPES: Record<Kind, string> = {
  string: 'string',
  json: 'string',
  integer: 'number',
  double: 'number',
  boolean: 'boolean',
  list: 'Value[]',
  map: 'Values',
  object: 'Values',
};

export function scaffoldHook({ kind, name, purpose, valueKind, call }: HookDraft): HookSource {
  const [named, type] = [camelCase(name), TYPES[valueKind]];
  const imported = [isStep(kind) ? 'StepContext' : 'HookContext', ...(/^Values?/.exec(type) ?? [])].join(
    ', ',
  );
  const code = isStep(kind)
    ? `export async function ${named}(resource: ${type}, { client }: StepContext): Promise<void> {
  await client.send({ method: '${call.method}', path: ${JSON.stringify(call.path)} });
}`
    : `export function ${named}(value: ${type}, context: HookContext): ${type} {\n  return value;\n}`;
  return {
    function: named,
    source: `import type { ${imported} } from 'modsmith/pulumi';\n\n/** ${upperFirst(purpose)} */\n${code}\n`,
  };
}
