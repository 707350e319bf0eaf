// Rewrites each use of a resource, so that it keeps its value under the new type.
import { commentsIn } from '../../../formats/hcl/comments.js';
import {
  contains,
  insertion,
  itemsAround,
  literalKey,
  sameSpan,
  textAt,
  type Edit,
  type Step,
} from '../../../formats/hcl/syntax.js';
import { Untranslatable } from '../findings.js';
import { isAddress, retypedReferences, type FileEdit, type Subject } from '../subjects.js';
import { usesOf, type Use } from '../uses.js';
import type { Module } from '../workspace.js';
import { oldValue } from './attributes.js';
import type { Counterpart } from './counterparts.js';
import { firstItemText } from './routes.js';

/** Stands for the instance's text, which no file can hold. */
const INSTANCE = '\0';

/** `lookup(MAP, "key", default)` is read as `try(MAP["key"], default)`. */
function throughLookup(use: Use): { use: Use; rename: Edit } | undefined {
  const call = use.file.expressions.find(
    (outer) =>
      outer.kind === 'call' && outer.name === 'lookup' && outer.args[0] && sameSpan(outer.args[0], use),
  );
  const key = call?.kind === 'call' ? call.args[1] : undefined;
  if (!call || key?.kind !== 'literal') return undefined;
  const step: Step = { kind: 'index', key, start: use.end, end: key.end };
  return {
    use: { ...use, end: key.end, steps: [...use.steps, step] },
    rename: { start: call.start, end: call.start + 'lookup'.length, text: 'try' },
  };
}

function valueText(
  { file, steps, isMany, ...span }: Use,
  { type }: Subject<Counterpart>,
  module: Module,
): string {
  const aliasKey = type.kind === 'resource' ? type.mapping.aliases?.key : undefined;
  return oldValue(steps, isMany, {
    type,
    text: file.text,
    first: firstItemText(steps, file.text),
    instance: INSTANCE,
    isTried: file.expressions.some(
      (outer) =>
        outer.kind === 'call' && ['try', 'can', 'lookup'].includes(outer.name) && contains(outer, span),
    ),
    hasAliases: aliasKey !== undefined && module.files.some(({ text }) => text.includes(aliasKey)),
  });
}

/** Edits the steps and adds around the instance, which is left in place since it may hold other references. */
function editsAround(use: Use, value: string, { type }: Subject): Edit[] {
  const { file, start, end } = use;
  const stepsStart = use.steps[0]?.start ?? end;
  const instance = file.text.slice(start, stepsStart);
  const [before = '', ...others] = value.split(INSTANCE);
  if (others.length > 1 && /^[\w.-]+(\[[\w."-]+\])?$/.test(instance))
    return [
      { start, end, text: value.replaceAll(INSTANCE, instance.replace(`${type.from}.`, `${type.to}.`)) },
    ];
  const [prefix, suffix] =
    others.length > 1
      ? ['one([for instance in [', `] : ${value.replaceAll(INSTANCE, 'instance')}])`]
      : [before, others.join('')];
  const steps = { start: stepsStart, end, text: suffix };
  return [...(prefix ? [insertion(start, prefix)] : []), ...(textAt(file, steps) === suffix ? [] : [steps])];
}

function useEdits(use: Use, subject: Subject<Counterpart>, module: Module): Edit[] {
  const { file, steps } = use;
  if (steps.length === 0)
    throw new Untranslatable(
      'this passes on the whole resource, whose attributes would change unseen',
      'Pass on the attributes that are needed, as in { name = RESOURCE.name, id = RESOURCE.id }.',
    );
  if (commentsIn(file, { start: steps[0]?.start ?? use.end, end: use.end }).length > 0)
    throw new Untranslatable('a comment splits this reference', 'Move the comment.');
  if (isAddress(itemsAround(file.items, use))) {
    if (literalKey(steps[0]) === 'id') return [];
    // An address cannot be wrapped in a function, and any change of the old value is one of the new.
    const [path = ''] = /\0(\.\w+|\[[^\]]+\])*/.exec(valueText(use, subject, module)) ?? [];
    return editsAround(use, path, subject);
  }
  try {
    return editsAround(use, valueText(use, subject, module), subject);
  } catch (cause) {
    const lookup = cause instanceof Untranslatable ? throughLookup(use) : undefined;
    if (!lookup) throw cause;
    return [lookup.rename, ...editsAround(lookup.use, valueText(lookup.use, subject, module), subject)];
  }
}

/** What has to change in each file for the subject's new type. What cannot is added to its findings. */
export function referenceEdits(module: Module, subject: Subject<Counterpart>): FileEdit[] {
  const values = usesOf(module, subject).flatMap((use) => {
    const edits = subject.findings.attempt(use.file, use, () => useEdits(use, subject, module)) ?? [];
    return edits.map((edit) => ({ file: use.file, edit }));
  });
  const names = retypedReferences(module, subject);
  return [
    ...values,
    ...names.filter(
      (name) =>
        !values.some(
          ({ file, edit }) => file === name.file && edit.start === name.edit.start && edit.end > edit.start,
        ),
    ),
  ];
}
