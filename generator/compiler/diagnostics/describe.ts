import type { Entry } from './entry.js';

const PLACES: Record<string, string> = {
  field: 'A field of the resource Widget, in products/shop/api.yaml',
  resource: 'Keys of the resource Widget, in products/shop/api.yaml',
  product: 'Keys of the product, in products/shop/api.yaml',
  run: 'Then run',
};

const block = (text: string) => text.replace(/^(?=.)/gm, '    ');

/** Reads well in a terminal, and is Markdown too. */
export function describeEntry({ message, variants = {}, cause, example, remedy }: Entry): string {
  const messages = [message, ...Object.values(variants)].map((wording) => [wording].flat()[0]);
  const parts = Object.entries(example).flatMap(([key, text], index) => [
    `${index === 0 ? 'Example. ' : ''}${index === 0 && key === 'run' ? 'Run' : (PLACES[key] ?? key)}:`,
    block(text),
  ]);
  return [block([...new Set(messages)].join('\n')), `Cause. ${cause}`, ...parts, `Remedy. ${remedy}`].join(
    '\n\n',
  );
}
