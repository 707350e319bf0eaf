// Times a process and all that it starts. Linux only.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';

/** Resident megabytes of a process, and of each of its descendants. */
function residentSizes(pid) {
  try {
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) / 1024,
      ...children.flatMap(residentSizes),
    ];
  } catch {
    return [];
  }
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const secondsOfChildren = () =>
  sum(readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15).map(Number)) / 100;

export async function measure(command, args, options = {}) {
  const [started, used] = [performance.now(), secondsOfChildren()];
  const child = spawn(command, args, { stdio: ['ignore', 'ignore', 'inherit'], ...options });
  const peaks = { mebibytes: 0, pluginMebibytes: 0 };
  const sampler = setInterval(() => {
    const sizes = residentSizes(child.pid);
    peaks.mebibytes = Math.max(peaks.mebibytes, sum(sizes));
    peaks.pluginMebibytes = Math.max(peaks.pluginMebibytes, sum(sizes.slice(1)));
  }, 25);
  const [code] = await once(child, 'exit');
  clearInterval(sampler);
  if (code !== 0) throw new Error(`${command} ${args.join(' ')} exited with ${code}`);
  return { seconds: (performance.now() - started) / 1000, cpuSeconds: secondsOfChildren() - used, ...peaks };
}

/** The median of each figure. */
export const medians = (runs) =>
  Object.fromEntries(
    Object.keys(runs[0]).map((key) => [
      key,
      runs.map((run) => run[key]).sort((a, b) => a - b)[runs.length >> 1],
    ]),
  );
