// Reads one-resource configurations as values.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadParser } from '../../../generator/formats/hcl/parse.js';
import { textAt } from '../../../generator/formats/hcl/syntax.js';
import { run } from '../../../generator/targets/kit/process.js';
import { withScratchFolder } from '../../../generator/targets/kit/scratch.js';
import { requireTool } from '../../../generator/targets/kit/tools/index.js';
import { cached } from './cache.js';

/** A block as an HCL object, in which each kind of block is a list. */
export function objectOf(block, textOf) {
  const entries = new Map();
  for (const item of block.items.filter(
    ({ name }) => !/^(depends_on|lifecycle|dynamic|provisioner)$/.test(name),
  ))
    entries.set(
      item.name,
      item.kind === 'block'
        ? [...(entries.get(item.name) ?? []), objectOf(item, textOf)]
        : textOf(item.value),
    );
  const rows = [...entries].map(
    ([name, text]) => `"${name}" = ${Array.isArray(text) ? `[${text}]` : text}\n`,
  );
  return `{\n${rows.join('')}}`;
}

/** Has Terraform evaluate the expressions. One that fails is null. */
export const evaluate = (expressions) =>
  withScratchFolder('values', async (cwd) => {
    const all = expressions.map((expression) => `try(jsonencode(${expression}), "null"),\n`).join('');
    writeFileSync(join(cwd, 'main.tf'), `locals {\nall = [\n${all}]\n}\n`);
    const input = 'base64encode(jsonencode(local.all))';
    const { stdout } = await run(requireTool('terraform'), ['console', '-no-color'], { cwd, input });
    return JSON.parse(Buffer.from(JSON.parse(stdout), 'base64').toString()).map((text) => JSON.parse(text));
  });

export async function corpusCases(folder) {
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  const cases = files.flatMap((name) => JSON.parse(readFileSync(join(folder, name), 'utf8')));
  const values = await cached(
    cases.map(({ config }) => config),
    async () => {
      const parse = await loadParser();
      const parsed = cases.map(({ name, config }) => parse(name, config));
      return evaluate(parsed.map((file) => objectOf(file.items[0], (span) => textAt(file, span))));
    },
  );
  return cases.map((one, index) => ({ ...one, values: values[index] }));
}
