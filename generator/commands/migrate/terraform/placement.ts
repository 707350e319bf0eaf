// Puts converted values into the new resource's blocks.
import type { Field, Resource } from '../../../compiler/model/types.js';
import { childrenOf } from '../../../compiler/model/walk.js';
import { deepEqual, textOf, type Value } from '../../../core/index.js';
import { NO_COMMENTS, type Comments } from '../../../formats/hcl/comments.js';
import {
  childBlocks,
  literalText,
  newDraft,
  orphaned,
  type Draft,
  type DraftItem,
} from '../../../formats/hcl/draft.js';
import { constantOf, type SourceFile, type Span } from '../../../formats/hcl/syntax.js';
import { Untranslatable } from '../findings.js';
import { possible } from './possible.js';
import { hasFields, hclNameOf, type Place, type Target } from './routes.js';
import { asArgument, termText, type Term } from './scope.js';
import type { Translation } from './translation.js';
import { convert, entriesOf, itemsOf, known, type Converted } from './values.js';

interface Writing {
  value: Converted;
  comments: Comments;
  context: Translation;
  /** The old value's text, if it may be null or empty. */
  source?: string;
}

function addBlock(owner: Draft, name: string, rest?: Partial<Draft>): Draft {
  const block = newDraft(name, rest);
  owner.items.push(block);
  return block;
}

/** Makes a block dynamic, and gives its content. */
export function makeDynamic(block: Draft, settings: DraftItem[]): Draft {
  const content = newDraft('content', { dynamic: block, items: block.items });
  block.header = `dynamic ${literalText(block.name)}`;
  block.items = [...settings, content];
  return content;
}

const argumentItem = (name: string, text: string, { scope }: Translation): DraftItem => ({
  kind: 'text',
  name,
  text: `${name} = ${asArgument(text, scope)}`,
  comments: NO_COMMENTS,
});

function argumentIn(block: Draft, name: string): Converted | undefined {
  const item = block.items.find((candidate) => candidate.name === name);
  return item?.kind === 'text' ? { text: item.text.replace(/^[^=]*=\s*/, ''), value: item.value } : undefined;
}

/** What a list's item has as a property. */
function propertyOf(item: Draft, list: Field, name: string): Converted {
  const property = childrenOf(list).find((child) => child.name === name);
  return (property && argumentIn(item, hclNameOf(property))) ?? known('');
}

function enter(owner: Draft, { field, every, pick }: Place, context: Translation): Draft[] {
  const name = hclNameOf(field);
  const blocks = childBlocks(owner, name);
  if (every) return blocks;
  const existing = pick
    ? blocks.filter((block) => propertyOf(block, field, pick.key).value === pick.value)
    : blocks;
  if (existing.length === 0) {
    const block = addBlock(owner, name);
    context.added.set(block, { field, sources: [] });
    const key = childrenOf(field).find((child) => child.name === pick?.key);
    if (key) setField(block, key, { value: known(pick?.value ?? ''), comments: NO_COMMENTS, context });
    return [block];
  }
  if (pick || existing.some((block) => !block.dynamic || context.added.has(block))) return existing;
  // The value needs its block also where the dynamic ones give none.
  const tests = existing.map(
    ({ dynamic }) => `length(${(dynamic && argumentIn(dynamic, 'for_each'))?.text ?? ''}) == 0`,
  );
  const fallback = makeDynamic(addBlock(owner, name), [
    argumentItem('for_each', `${tests.join(' && ')} ? [1] : []`, context),
  ]);
  context.added.set(fallback, { field, sources: [undefined] });
  return [...existing, fallback];
}

/** The blocks that the places lead to, added where they are missing. */
export const blocksAt = (owner: Draft, places: Place[], context: Translation): Draft[] =>
  places.reduce((owners, place) => owners.flatMap((block) => enter(block, place, context)), [owner]);

export const existingBlocksAt = (owner: Draft, places: Place[]): Draft[] =>
  places.reduce(
    (owners, { field }) => owners.flatMap((block) => childBlocks(block, hclNameOf(field))),
    [owner],
  );

/** A list of objects that is known only when Terraform plans. */
function addDynamicBlocks(owner: Draft, field: Field, { value, comments, context }: Writing): void {
  const name = hclNameOf(field);
  const children = childrenOf(field).filter(({ output }) => !output);
  if (!field.item || children.some(hasFields))
    throw new Untranslatable(
      `this becomes "${name}" blocks, so its items and their keys must be written out`,
      'Write it as jsonencode of a literal.',
    );
  const items = children.map((child) =>
    argumentItem(hclNameOf(child), `try(${name}.value.${child.name}, null)`, context),
  );
  makeDynamic(addBlock(owner, name, { comments, items }), [argumentItem('for_each', value.text, context)]);
}

export function setField(owner: Draft, field: Field, writing: Writing): void {
  const { value, comments, context } = writing;
  const name = hclNameOf(field);
  if (!hasFields(field))
    return void owner.items.push({
      ...argumentItem(name, value.text, context),
      value: value.value,
      comments,
    } as DraftItem);
  const objects = (field.item ? itemsOf(value) : [value])?.map(entriesOf);
  if (!objects?.every((object) => object !== undefined)) return addDynamicBlocks(owner, field, writing);
  objects.forEach((object, index) => {
    const block = addBlock(owner, name, { comments: index === 0 ? comments : NO_COMMENTS });
    for (const [key, item] of object) {
      const child = childrenOf(field).find((candidate) => candidate.name === key && !candidate.output);
      if (!child)
        throw new Untranslatable(`"${name}" has no field for "${key}"`, 'Remove it and apply, then migrate.');
      setField(block, child, { ...writing, value: item, comments: NO_COMMENTS });
    }
  });
}

function setAt(owner: Draft, places: Place[], writing: Writing): void {
  const { context, source } = writing;
  const field = places.at(-1)?.field;
  let blocks = [owner];
  for (const place of places.slice(0, -1)) {
    blocks = blocks.flatMap((block) => enter(block, place, context));
    // What the server fills in by itself is no reason for a block.
    if (field?.whenOmitted !== 'keep')
      for (const block of blocks) context.added.get(block)?.sources.push(source);
  }
  if (blocks.length === 0 || !field)
    throw new Untranslatable(
      'there is no block that this could go into',
      'Remove it and apply, then migrate.',
    );
  blocks.forEach((block, index) =>
    setField(block, field, index === 0 ? writing : { ...writing, comments: NO_COMMENTS }),
  );
}

/** The value is a map from one property of each item of a list. */
function setByProperty(owner: Draft, { to }: Target, by: string, writing: Writing): void {
  const listEnd = to.findIndex(({ every }) => every) + 1;
  const list = to[listEnd - 1]?.field as Field;
  const items = blocksAt(owner, to.slice(0, listEnd), writing.context).map((block) => ({
    block,
    key: propertyOf(block, list, by),
  }));
  const entries = items.every(({ key }) => key.value !== undefined) ? entriesOf(writing.value) : undefined;
  const values = entries
    ? [...entries].map(([name, value]) => {
        const item = items.find(({ key }) => textOf(key.value) === name);
        if (!item)
          throw new Untranslatable(
            `no "${hclNameOf(list)}" block has the ${by} "${name}"`,
            'Correct the value.',
          );
        return { block: item.block, value };
      })
    : items.map(({ block, key }) => {
        const map = writing.value.text;
        return {
          block,
          value: { text: `try(${map.includes(' ? ') ? `(${map})` : map}[${key.text}], null)` },
        };
      });
  values.forEach(({ block, value }, index) =>
    setAt(block, to.slice(listEnd), {
      ...writing,
      value,
      comments: index === 0 ? writing.comments : NO_COMMENTS,
    }),
  );
}

/** What a null or empty value has to become, if null would not mean the same. */
export function unsetValueOf({ rule, to }: Target): Value | undefined {
  const field = to.at(-1)?.field;
  if (field?.item && hasFields(field)) return [];
  return deepEqual(rule.default as Value | undefined, field?.serverDefault)
    ? undefined
    : (rule.default as Value | undefined);
}

export function write(
  into: Draft,
  target: Target,
  { file, at, term, comments }: { file: SourceFile; at: Span; term: Term; comments: Comments },
  context: Translation,
): void {
  const { rule, to } = target;
  if (rule.constant !== undefined) {
    const constant = constantOf(term.expression);
    if (constant === undefined)
      context.companions.refuse(
        `[${termText(term)}]`,
        context.repetitions,
        `key != ${literalText(rule.constant as Value)}`,
      );
    else if (constant !== rule.constant)
      throw new Untranslatable(
        `only ${JSON.stringify(rule.constant)} has a counterpart here`,
        'Remove the block and apply, then migrate.',
      );
    return void into.items.push(...orphaned(comments));
  }
  // A picked item is left out where its value is.
  const isSet = to.some(({ pick }) => pick) || rule.by !== undefined;
  const value = convert(rule, term, { ...context, unset: unsetValueOf(target), isSet });
  const isAbsent =
    value.value === null ? !value.term || to.length > 1 : deepEqual(value.value, []) && !value.term;
  if (isAbsent) return void into.items.push(...orphaned(comments));
  const may = possible(term, context);
  const writing = {
    value,
    comments,
    context,
    source: may.null || may.emptyText ? termText(term) : undefined,
  };
  const step = () =>
    rule.by === undefined ? setAt(into, to, writing) : setByProperty(into, target, rule.by, writing);
  if (!to.some(({ every, pick }) => every ?? pick)) step();
  else context.deferred.push(() => context.findings.attempt(file, at, step));
}

/** Whether some of a block's fields may need others beside them. */
const needsContent = (field: Field, { rules = [] }: Resource) =>
  childrenOf(field).some(({ required }) => required) ||
  rules.some((rule) => rule.field?.startsWith(`${field.path}.`)) ||
  field.constraints?.some(({ kind }) => kind === 'exactly_one_of' || kind === 'at_least_one_of');

/** An added block that may not be empty is left out where none of its values is set. */
export function leaveOutEmptyBlocks(context: Translation): void {
  for (const [block, { field, sources }] of context.added) {
    if (
      !needsContent(field, context.type.mapping.to.resource) ||
      sources.length === 0 ||
      sources.includes(undefined)
    )
      continue;
    const set = `compact([${[...new Set(sources)].join(', ')}])`;
    makeDynamic(block, [
      argumentItem('for_each', new Set(sources).size > 1 ? `length(${set}) > 0 ? [1] : []` : set, context),
    ]);
  }
}
