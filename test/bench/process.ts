import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../generator/installation.js';

const REPORT_MEMORY =
  'data:text/javascript,import { isMainThread } from "node:worker_threads"; if (isMainThread) process.on("exit", () => console.log("rss", process.resourceUsage().maxRSS, "cpu", process.cpuUsage().user + process.cpuUsage().system))';

/** Runs the built command, and measures the whole process. */
export function timeCommand(args, options = {}) {
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--import', REPORT_MEMORY, join(PACKAGE_ROOT, 'generator/bin.js'), ...args],
    { encoding: 'utf8', maxBuffer: 2 ** 28, killSignal: 'SIGKILL', ...options },
  );
  const seconds = (performance.now() - start) / 1000;
  const [, kibibytes, microseconds] = /rss (\d+) cpu (\d+)/.exec(stdout) ?? [];
  return { status, stderr, seconds, cpuSeconds: microseconds / 1e6, mebibytes: kibibytes / 1024 };
}
