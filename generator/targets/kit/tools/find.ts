import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { UsageError } from '../../../compiler/diagnostics/diagnostic.js';
import { environmentFor } from '../process.js';
import { installedPath } from './cache.js';
import { fileOf, TOOLS, type ToolName } from './catalogue.js';

export function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function searchPath(program: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => resolve(folder, program)).find(isProgram);
}

function isOlder(version: string, than: string): boolean {
  const [ours, theirs] = [version.split('.'), than.split('.')];
  return (ours.map((part, index) => Number(part) - Number(theirs[index])).find(Boolean) ?? 0) < 0;
}

const versions = new Map<string, string | undefined>();

function versionOf(path: string, args: string[]): string | undefined {
  if (!versions.has(path)) {
    const env = environmentFor({ PULUMI_SKIP_UPDATE_CHECK: 'true' });
    const { stdout } = spawnSync(path, args, { env, encoding: 'utf8', timeout: 60_000 });
    versions.set(path, /\d+\.\d+\.\d+/.exec(stdout ?? '')?.[0]);
  }
  return versions.get(path);
}

export function copyOnPath(
  name: ToolName,
): { path: string; version?: string; isUsable: boolean } | undefined {
  const { onPath } = TOOLS[name];
  const path = onPath && searchPath(name);
  if (!path) return undefined;
  const version = onPath.versionArgs && versionOf(path, onPath.versionArgs);
  return { path, version, isUsable: !onPath.minimum || !isOlder(version ?? '0.0.0', onPath.minimum) };
}

export function pinnedCopy(name: ToolName): string | undefined {
  const { recipe } = TOOLS[name];
  const path = recipe && join(installedPath(recipe.folder), fileOf(name));
  return path && isProgram(path) ? path : undefined;
}

const variableOf = (name: ToolName) => `MODSMITH_TOOL_${name.toUpperCase().replaceAll('-', '_')}`;

export const chosenCopy = (name: ToolName): string | undefined => process.env[variableOf(name)] || undefined;

/** The copy named by `MODSMITH_TOOL_<NAME>`, else the pinned one in the cache, else one on PATH that is new enough. */
export function findTool(name: ToolName): string | undefined {
  const chosen = chosenCopy(name);
  if (chosen) return isProgram(chosen) ? resolve(chosen) : undefined;
  const pinned = pinnedCopy(name);
  if (pinned) return pinned;
  const copy = copyOnPath(name);
  return copy?.isUsable ? copy.path : undefined;
}

/** Says that a tool is missing, and how to get it. */
export function remedyFor(name: ToolName): string {
  const chosen = chosenCopy(name);
  if (chosen) return `${variableOf(name)} names ${chosen}, which is not a program.`;
  const { recipe, homepage, onPath } = TOOLS[name];
  const copy = copyOnPath(name);
  const problem = copy
    ? `${copy.path} is version ${copy.version ?? 'unknown'}, and ${name} ${onPath?.minimum} or later is needed.`
    : `${name} is missing.`;
  const ways = [
    recipe && `Run \`modsmith tools install ${name}\`, which needs ${recipe.prerequisite}.`,
    homepage && `${recipe ? 'Or get' : 'Get'} it from ${homepage} and put it on PATH.`,
  ];
  return [problem, ...ways].filter(Boolean).join(' ');
}

export class MissingToolError extends UsageError {}

export function requireTool(name: ToolName): string {
  const path = findTool(name);
  if (!path) throw new MissingToolError(remedyFor(name));
  return path;
}
