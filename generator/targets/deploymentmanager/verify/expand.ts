import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../../installation.js';
import type { Values } from '../../../core/index.js';
import { NEAR_SIZE_LIMIT, SIZE_LIMIT } from '../renderer.js';
import { run } from '../../kit/process.js';
import { requireTool } from '../../kit/tools/index.js';

export interface ExpandedResource {
  name: string;
  type: string;
  properties: Values;
  metadata?: { dependsOn?: string[] };
  accessControl?: { gcpIamPolicy?: Values };
}

export interface Expansion {
  resources: ExpandedResource[];
  /** By the name of the template's instance. */
  templateOutputs: Record<string, Values>;
  outputs: Values;
  /** Bytes of the config with its imports. */
  size: number;
}

const SIMULATOR = join(PACKAGE_ROOT, 'templates/deploymentmanager/simulator/expand.py');

/** Expands several configs in one run of Python. */
export async function expandAll(
  configs: string[],
  project: string,
): Promise<(Expansion | { error: string })[]> {
  const input = configs.map((config) => `${JSON.stringify({ config, project })}\n`).join('');
  const { stdout } = await run(requireTool('python'), ['-B', SIMULATOR], { input });
  return stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line) as Expansion | { error: string });
}

export async function expand(config: string, project: string): Promise<Expansion & { warnings: string[] }> {
  const [result = { error: `${config} was not expanded` }] = await expandAll([config], project);
  if ('error' in result) throw new Error(result.error);
  const size = Math.max(result.size, Buffer.byteLength(JSON.stringify(result.resources)));
  const ofSize = `The config takes ${Math.round(size / 1000)} kB, and Deployment Manager allows 1 MB`;
  if (size > SIZE_LIMIT) throw new Error(ofSize);
  const ofRules = Object.values(result.templateOutputs).flatMap(({ warnings }) =>
    Array.isArray(warnings) ? warnings : [],
  );
  return {
    ...result,
    warnings: [
      ...(size > NEAR_SIZE_LIMIT ? [ofSize] : []),
      ...ofRules.filter((text) => typeof text === 'string'),
    ],
  };
}
