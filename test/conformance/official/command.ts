// `npm run judge`: prints how imported types differ from hashicorp/google's.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { program } from 'commander';
import { withScratchFolder } from '../../../generator/targets/kit/scratch.js';
import { referencePath, TREE } from '../../support/reference.js';
import { judge, obstacleOf, summary } from './judge.js';

program
  .name('npm run judge --')
  .argument('[names...]', 'products or Terraform types; without any, the whole tree')
  .option('--tree <folder>', 'a checkout of Magic Modules, or a folder of its products', TREE)
  .option('--corpus <folder>', 'configurations with the official create requests', referencePath('corpus'))
  .option('--incomplete', 'also judge the types that have gaps')
  .option('--show', "print each case's configuration and what the official provider sent")
  .option('--json <file>', 'write the results there too')
  .parse();
const { tree, corpus, incomplete, show, json } = program.opts();
const only = program.args;
const wanted = ({ isComplete, type }) => incomplete || isComplete || only.includes(type);

const { verdicts } = await withScratchFolder('judge', (folder) =>
  judge({ tree: resolve(tree), corpus, only, wanted, root: folder, log: console.error }),
);
for (const verdict of verdicts) {
  const { type, label, isComplete, found, cases } = verdict;
  const lines = Object.entries(found).flatMap(([step, texts]) => texts.map((text) => `${step}: ${text}`));
  if (isComplete && lines.length > 0) process.exitCode = 1;
  const obstacle = obstacleOf(verdict);
  if (obstacle)
    lines.push(
      `not judged: ${[obstacle, cases[0]?.official.unsettled].filter(Boolean).join(': ').slice(0, 300)}`,
    );
  if (show)
    lines.push(
      ...cases.map(({ name, values, official }) => `${name}: ${JSON.stringify({ values, ...official })}`),
    );
  if (lines.length > 0)
    console.log([`${type} (${label}${isComplete ? '' : ', incomplete'})`, ...lines].join('\n  '));
}
console.log(summary(verdicts));
if (json) writeFileSync(json, JSON.stringify(verdicts.map(({ product, resource, ...rest }) => rest)));
