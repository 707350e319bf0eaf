// Finds what a configuration sets or reads that the generated provider's type does not have.
import {
  allSteps,
  attributeNamed,
  blocksNamed,
  contains,
  nameOf,
  type Block,
  type SourceFile,
  type Step,
} from '../../../formats/hcl/syntax.js';
import { COMMON_ITEMS, type Subject } from '../subjects.js';
import { usesOf } from '../uses.js';
import type { Module } from '../workspace.js';
import type { Attributes, ProviderType } from './types.js';

const ADVICE =
  'It stays with the official provider. To move it, add that to the definition, or stop using it.';

function checkBody(block: Block, attributes: Attributes, path: string, subject: Subject<ProviderType>): void {
  for (const item of block.items.filter((other) => path || !COMMON_ITEMS.includes(nameOf(other)))) {
    const name = nameOf(item);
    const inner = attributes.get(name);
    if (!attributes.has(name))
      subject.findings.refuse(subject.file, item, {
        message: `the generated provider has no argument "${path}${name}"`,
        advice: ADVICE,
      });
    if (!inner || item.kind !== 'block') continue;
    for (const body of item.name === 'dynamic' ? blocksNamed(item, 'content') : [item])
      checkBody(body, inner, `${path}${name}.`, subject);
  }
}

function checkPath(file: SourceFile, steps: Step[], { type, findings }: Subject<ProviderType>): void {
  let attributes: Attributes | undefined = type.attributes;
  for (const step of steps) {
    if (!attributes || step.kind !== 'attribute') continue;
    if (!attributes.has(step.name) && !COMMON_ITEMS.includes(step.name))
      findings.refuse(file, step, {
        message: `the generated provider has no attribute "${step.name}"`,
        advice: ADVICE,
      });
    attributes = attributes.get(step.name);
  }
}

export function checkAttributes(subject: Subject<ProviderType>, module: Module): void {
  const { file, block, type } = subject;
  checkBody(block, type.attributes, '', subject);
  for (const use of usesOf(module, subject)) checkPath(use.file, use.steps, subject);
  const ignored = blocksNamed(block, 'lifecycle').flatMap(
    (inner) => attributeNamed(inner, 'ignore_changes') ?? [],
  );
  for (const path of file.traversals)
    if (ignored.some(({ value }) => value.kind === 'tuple' && contains(value, path)))
      checkPath(file, allSteps(path), subject);
}
