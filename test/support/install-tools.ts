// Vitest's global set-up for the suites that run real tools.
import type { TestProject } from 'vitest/node';
import { installTools, MissingToolError, TOOL_SETS } from '../../generator/targets/kit/tools/index.js';

export default async function setup(project: TestProject): Promise<void> {
  try {
    await installTools(project.name === 'conformance' ? TOOL_SETS.conformance : TOOL_SETS.e2e, console.error);
  } catch (failure) {
    if (!(failure instanceof MissingToolError) || process.env.MODSMITH_REQUIRE_ALL === '1') throw failure;
    console.error(`${failure.message}\nThe suites that need these tools will be skipped.`);
  }
}
