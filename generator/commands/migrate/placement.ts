// Puts converted values into the new resource's blocks.
import { textOf } from '../../core/index.js';
import type { Field } from '../../compiler/model/types.js';
import { childrenOf } from '../../compiler/model/walk.js';
import { Untranslatable } from './findings.js';
import { NO_COMMENTS, type Comments } from '../../formats/hcl/comments.js';
import { childBlocks, lineItems, literalText, newDraft, type Draft } from '../../formats/hcl/draft.js';
import { hclNameOf, hasFields, type Place, type Target } from './routes.js';
import { entriesOf, itemsOf, known, type Converted, type ValueContext } from './values.js';

export interface Writing {
  value: Converted;
  comments: Comments;
  context: ValueContext;
  /** A list that is empty when the value is null, for an item that must then be left out. */
  presence?: string;
}

function addBlock(owner: Draft, name: string, rest?: Partial<Draft>): Draft {
  const block = newDraft(name, rest);
  owner.items.push(block);
  return block;
}

/** Adds a `dynamic` block, and gives its content. */
export function addDynamic(
  owner: Draft,
  name: string,
  settings: Draft['items'],
  rest?: Partial<Draft>,
): Draft {
  const dynamic = addBlock(owner, name, {
    ...rest,
    header: `dynamic ${literalText(name)}`,
    items: [...settings],
  });
  return addBlock(dynamic, 'content', { dynamic });
}

function literalIn(block: Draft, field: Field, name: string): string | undefined {
  const property = childrenOf(field).find((child) => child.name === name);
  const item = block.items.find((candidate) => property && candidate.name === hclNameOf(property));
  if (item?.kind !== 'text') return '';
  return item.value === undefined ? undefined : textOf(item.value);
}

function addPicked(
  owner: Draft,
  field: Field,
  { key, value }: NonNullable<Place['pick']>,
  writing?: Writing,
): Draft {
  const name = hclNameOf(field);
  const block = writing?.presence
    ? addDynamic(owner, name, lineItems([`for_each = ${writing.presence}`]))
    : addBlock(owner, name);
  const keyField = childrenOf(field).find((child) => child.name === key);
  if (keyField && writing)
    setField(block, keyField, { ...writing, value: known(value), comments: NO_COMMENTS });
  return block;
}

function enter(owner: Draft, { field, every, pick }: Place, writing?: Writing): Draft[] {
  const blocks = childBlocks(owner, hclNameOf(field));
  if (every) return blocks;
  if (pick) {
    const picked = blocks.find((block) => literalIn(block, field, pick.key) === pick.value);
    return [picked ?? addPicked(owner, field, pick, writing)];
  }
  if (blocks.some(({ dynamic }) => dynamic))
    throw new Untranslatable(`this goes into "${hclNameOf(field)}", which is dynamic and so may be absent`);
  return blocks.length > 0 ? blocks : [addBlock(owner, hclNameOf(field))];
}

/** The blocks that the places lead to, added where they are missing. */
export function blocksAt(owner: Draft, places: Place[], writing?: Writing): Draft[] {
  return places.reduce((owners, place) => owners.flatMap((block) => enter(block, place, writing)), [owner]);
}

export const existingBlocksAt = (owner: Draft, places: Place[]): Draft[] =>
  places.reduce(
    (owners, { field }) => owners.flatMap((block) => childBlocks(block, hclNameOf(field))),
    [owner],
  );

export function setField(owner: Draft, field: Field, writing: Writing): void {
  const { value, comments, context } = writing;
  const name = hclNameOf(field);
  if (!hasFields(field)) {
    owner.items.push({ kind: 'text', name, text: `${name} = ${value.text}`, value: value.value, comments });
    return;
  }
  const objects = (field.item ? itemsOf(value, context) : [value])?.map((item) => entriesOf(item, context));
  if (!objects?.every((object) => object !== undefined))
    throw new Untranslatable(
      `this becomes "${name}" blocks, so its items and their keys must be written out`,
    );
  objects.forEach((object, index) => {
    const block = addBlock(owner, name, { comments: index === 0 ? comments : NO_COMMENTS });
    for (const [key, item] of object) {
      const child = childrenOf(field).find((candidate) => candidate.name === key && !candidate.output);
      if (!child) throw new Untranslatable(`"${name}" has no field for "${key}"`);
      setField(block, child, { ...writing, value: item, comments: NO_COMMENTS });
    }
  });
}

function setAt(owner: Draft, places: Place[], writing: Writing): void {
  const blocks = blocksAt(owner, places.slice(0, -1), writing);
  const field = places.at(-1)?.field;
  if (blocks.length === 0 || !field) throw new Untranslatable('there is no block that this could go into');
  blocks.forEach((block, index) =>
    setField(block, field, index === 0 ? writing : { ...writing, comments: NO_COMMENTS }),
  );
}

/** The value is a map from one property of each item of a list. */
function setByProperty(owner: Draft, { to }: Target, by: string, writing: Writing): void {
  const listEnd = to.findIndex(({ every }) => every) + 1;
  const [list, entries] = [to[listEnd - 1]?.field, entriesOf(writing.value, writing.context)];
  if (!list || !entries) throw new Untranslatable(`this is split by ${by}, so its keys must be written out`);
  const items = blocksAt(owner, to.slice(0, listEnd));
  [...entries].forEach(([key, value], index) => {
    const item = items.find((block) => literalIn(block, list, by) === key);
    if (!item) throw new Untranslatable(`no "${hclNameOf(list)}" block has the literal ${by} "${key}"`);
    setAt(item, to.slice(listEnd), {
      ...writing,
      value,
      comments: index === 0 ? writing.comments : NO_COMMENTS,
    });
  });
}

export function place(owner: Draft, target: Target, writing: Writing): void {
  if (target.rule.by === undefined) setAt(owner, target.to, writing);
  else setByProperty(owner, target, target.rule.by, writing);
}
