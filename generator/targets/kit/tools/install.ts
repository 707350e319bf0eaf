import { messageOf } from '../../../core/failures.js';
import { installAtomically } from './cache.js';
import { fileOf, TOOL_NAMES, TOOLS, type ToolName } from './catalogue.js';
import { chosenCopy, copyOnPath, findTool, MissingToolError, pinnedCopy } from './find.js';
import { remedyFor, searchPath } from './find.js';
import type { Recipe } from './recipes.js';

type Progress = (message: string) => void;

const HEARTBEAT_MS = 30_000;

async function follow(recipe: Recipe, installer: string, progress: Progress): Promise<void> {
  const start = Date.now();
  const elapsed = () => `${Math.round((Date.now() - start) / 1000)} s`;
  progress(`Installing ${recipe.title}${recipe.takes ? ` (${recipe.takes})` : ''}`);
  const heartbeat = setInterval(() => progress(`  still installing, after ${elapsed()}`), HEARTBEAT_MS);
  const files = TOOL_NAMES.filter((name) => TOOLS[name].recipe === recipe).map(fileOf);
  try {
    await installAtomically(recipe.folder, files, (folder) => recipe.install(folder, installer));
    progress(`  installed in ${elapsed()}`);
  } finally {
    clearInterval(heartbeat);
  }
}

/** What went wrong, if the tool is still missing afterwards. */
async function installTool(name: ToolName, progress: Progress): Promise<string | undefined> {
  const { recipe } = TOOLS[name];
  if (!recipe || chosenCopy(name)) return findTool(name) ? undefined : remedyFor(name);
  if (pinnedCopy(name) || (recipe.version && copyOnPath(name)?.version === recipe.version)) return undefined;
  const installer = recipe.installers.map(searchPath).find(Boolean);
  let cause = `${recipe.prerequisite} is not on PATH`;
  try {
    if (installer) return await follow(recipe, installer, progress).then(() => undefined);
  } catch (failure) {
    cause = messageOf(failure);
  }
  const problem = `Could not install ${recipe.title}: ${cause}`;
  const fallback = findTool(name);
  if (!fallback) return problem;
  progress(`${problem}\nUsing ${fallback} instead.`);
  return undefined;
}

/** Puts the pinned version of each tool in the cache. Tries them all, then throws if any is still missing. */
export async function installTools(names: readonly ToolName[], progress: Progress): Promise<void> {
  const failed = new Set<Recipe | undefined>();
  const problems: string[] = [];
  for (const name of names) {
    const { recipe } = TOOLS[name];
    const problem = recipe && failed.has(recipe) ? undefined : await installTool(name, progress);
    if (!problem) continue;
    failed.add(recipe);
    problems.push(problem);
  }
  if (problems.length > 0) throw new MissingToolError(problems.join('\n'));
}
