import type { Command } from 'commander';
import { addCommand, type CommonFlags } from '../shared.js';

export function register(program: Command): void {
  addCommand(
    program,
    'explain <what>',
    "describe product.Resource, product.Resource.field, or a diagnostic's code",
  ).action(async (what: string, { root }: CommonFlags) => {
    const { explain } = await import('./index.js');
    console.log(await explain({ root, what }));
  });
}
