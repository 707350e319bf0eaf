import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../generator/installation.js';

const REPORT_MEMORY =
  'data:text/javascript,import { isMainThread } from "node:worker_threads"; if (isMainThread) process.on("exit", () => console.log("rss", process.resourceUsage().maxRSS))';

/** Runs the built command, and measures the whole process. */
export function timeCommand(args, options = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, join(PACKAGE_ROOT, 'generator/bin.js'), ...args],
    { encoding: 'utf8', maxBuffer: 2 ** 28, ...options },
  );
  const seconds = (performance.now() - start) / 1000;
  return { status, stderr, seconds, mebibytes: Number(/rss (\d+)/.exec(stdout)?.[1]) / 1024 };
}
