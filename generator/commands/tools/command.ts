import type { Command } from 'commander';
import { choose } from '../../build/selection.js';
import { cacheFolder } from '../../installation.js';
import { addCommand } from '../shared.js';

const loadTools = () => import('../../targets/kit/tools/index.js');

export function register(program: Command): void {
  const tools = program.command('tools').description('list or install the tools that verify runs');

  addCommand(tools, 'list', 'show which copy of each tool is used').action(async () => {
    const { findTool, TOOL_NAMES } = await loadTools();
    const width = Math.max(...TOOL_NAMES.map((name) => name.length));
    for (const name of TOOL_NAMES) console.log(`${name.padEnd(width)}  ${findTool(name) ?? 'missing'}`);
  });

  addCommand(tools, 'install', 'install pinned versions into a cache outside the root')
    .argument('[names...]', 'tools, or the sets verify (the default), e2e and conformance')
    .action(async (names: string[]) => {
      const { installTools, TOOL_NAMES, TOOL_SETS } = await loadTools();
      const { TARGETS } = await import('../../targets/registry.js');
      const sets = Object.entries({ verify: TARGETS.flatMap(({ tools }) => tools), ...TOOL_SETS });
      const known = [...sets.map(([name]) => name), ...TOOL_NAMES];
      const chosen = choose('tool', names.length > 0 ? names : ['verify'], known);
      const inSets = sets.flatMap(([name, members]) => (chosen.includes(name) ? members : []));
      const wanted = TOOL_NAMES.filter((name) => chosen.includes(name) || inSets.includes(name));
      await installTools(wanted, console.error);
      console.log(`The tools are ready. The cache is ${cacheFolder()}.`);
    });
}
