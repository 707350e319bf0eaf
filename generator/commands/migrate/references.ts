// Finds every use of a resource in a file, also through `self`, `each.value` and loop variables.
import { attributeEdits } from './attributes.js';
import type { Counterpart } from './counterparts.js';
import { Untranslatable, type Findings } from './findings.js';
import { commentsIn } from '../../formats/hcl/comments.js';
import {
  attributeNamed,
  contains,
  textAt,
  type Attribute,
  type Block,
  type Edit,
  type Item,
  type SourceFile,
  type Span,
  type Traversal,
} from '../../formats/hcl/syntax.js';
import { literalKey } from './paths.js';

export interface Subject {
  type: Counterpart;
  name: string;
  file: SourceFile;
  block: Block;
  findings: Findings;
}

/** Where a reference names a resource without taking its value. */
const ADDRESS_ARGUMENTS = [
  'depends_on',
  'replace_triggered_by',
  'expect_failures',
  'import.to',
  'override_resource.target',
];
const SHAPE_BLIND_FUNCTIONS = ['length', 'keys'];

const sameSpan = (a: Span, b: Span) => a.start === b.start && a.end === b.end;

/** The blocks around a place, and then the attribute that holds it. */
export function itemsAround(items: Item[], place: Span): Item[] {
  const item = items.find((candidate) => contains(candidate, place));
  return item ? [item, ...(item.kind === 'block' ? itemsAround(item.items, place) : [])] : [];
}

export function isAddress(around: Item[]): boolean {
  const names = around.slice(-2).map(({ name }) => name);
  return ADDRESS_ARGUMENTS.some((argument) => argument === names.at(-1) || argument === names.join('.'));
}

/** A name for one instance: the traversals that start with it, and how many of their steps belong to it. */
interface Alias {
  uses: Traversal[];
  ownSteps: number;
}

function usesOf(file: SourceFile, root: string, scope: Span): Traversal[] {
  const shadows = file.loops.filter(
    (loop) => loop.valueName === root && contains(scope, loop) && !sameSpan(scope, loop),
  );
  return file.traversals.filter(
    (use) => use.root === root && contains(scope, use) && !shadows.some((loop) => contains(loop, use)),
  );
}

/** The name under which a `for` or a `for_each` hands out the instances, if the reference is its collection. */
function aliasFor(file: SourceFile, reference: Traversal, around: Item[]): Alias | undefined {
  const loop = file.loops.find(({ collection }) => sameSpan(collection, reference));
  if (loop) return { uses: usesOf(file, loop.valueName, loop), ownSteps: 0 };
  const [block, attribute] = around.slice(-2) as [Block?, Attribute?];
  if (!block || attribute?.name !== 'for_each' || !sameSpan(attribute.value, reference)) return undefined;
  const iterator = attributeNamed(block, 'iterator');
  const dynamicName = iterator ? textAt(file, iterator.value) : (block.labels[0]?.text ?? '');
  const uses = usesOf(file, block.name === 'dynamic' ? dynamicName : 'each', block);
  return { uses: uses.filter(({ steps }) => literalKey(steps[0]) !== 'key'), ownSteps: 1 };
}

function valueEdits(file: SourceFile, use: Traversal, ownSteps: number, { type, findings }: Subject): Edit[] {
  const attempt = findings.attempt(file, use, () => {
    const steps = use.steps.slice(ownSteps);
    const [first] = steps;
    if (!first) {
      const advice = 'Refer to the attributes that you need, such as its name, instead.';
      throw new Untranslatable(
        'this passes on the whole resource, whose attributes would change unseen',
        advice,
      );
    }
    if (commentsIn(file, use).length > 0) throw new Untranslatable('a comment splits this reference');
    const root = use.root === type.from ? type.to : use.root;
    const instance = root + file.text.slice(use.start + use.root.length, first.start);
    return attributeEdits({ ...use, instance, steps, allSteps: use.steps }, type, file.text);
  });
  return attempt ?? [];
}

function referenceEdits(file: SourceFile, reference: Traversal, subject: Subject): Edit[] {
  const around = itemsAround(file.items, reference);
  // These record the past, and the new `moved` block continues from where they end.
  if (around[0]?.name === 'moved' || around[0]?.name === 'removed') return [];
  const { start, root, steps } = reference;
  const rename = { start, end: start + root.length, text: subject.type.to };
  const isRepeated = ['count', 'for_each'].some((name) => attributeNamed(subject.block, name));
  const selector = steps[1];
  const ownSteps = selector?.kind === 'splat' || (isRepeated && selector) ? 2 : 1;
  const attribute = literalKey(steps[ownSteps]);
  if (isAddress(around) && (steps.length === ownSteps || attribute === 'id')) return [rename];
  if (steps.length === ownSteps) {
    const isCounted = file.calls.some(
      ({ name, args: [argument] }) =>
        SHAPE_BLIND_FUNCTIONS.includes(name) && argument && sameSpan(argument, reference),
    );
    const isCollection = selector ? selector.kind === 'splat' : isRepeated;
    const alias = isCollection ? aliasFor(file, reference, around) : undefined;
    if (isCollection && isCounted) return [rename];
    if (alias)
      return [rename, ...alias.uses.flatMap((use) => valueEdits(file, use, alias.ownSteps, subject))];
  }
  const edits = valueEdits(file, reference, ownSteps, subject);
  if (edits.some((edit) => contains(edit, rename))) return edits;
  // An address cannot be wrapped in a function, and any change of the old value is one of the new.
  return [...(isAddress(around) ? edits.filter((edit) => edit.start < edit.end) : edits), rename];
}

export const isReferenceTo = ({ root, steps }: Traversal, { type, name }: Subject): boolean =>
  root === type.from && literalKey(steps[0]) === name;

/** What has to change in the file for the subject's new type. What cannot is added to its findings. */
export function editsFor(file: SourceFile, subject: Subject): Edit[] {
  const ofSelf = file === subject.file ? usesOf(file, 'self', subject.block) : [];
  return [
    ...file.traversals
      .filter((use) => isReferenceTo(use, subject))
      .flatMap((use) => referenceEdits(file, use, subject)),
    ...ofSelf.flatMap((use) => valueEdits(file, use, 0, subject)),
  ];
}
