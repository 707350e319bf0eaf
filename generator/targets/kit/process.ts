import { spawn } from 'node:child_process';
import { basename } from 'node:path';
import { stripVTControlCharacters } from 'node:util';

export interface RunOptions {
  cwd?: string;
  /** Added to this process's environment, less its cloud settings. `undefined` unsets a variable. */
  env?: Record<string, string | undefined>;
  input?: string;
  /** Exit codes that are no failure. Defaults to 0 alone. */
  accept?: number[] | 'any';
  timeoutMinutes?: number;
}

export interface RunResult {
  code: number;
  stdout: string;
  stderr: string;
  /** Both streams, in the order that they arrived. */
  output: string;
}

const LINES_SHOWN = 60;
const DEFAULT_TIMEOUT_MINUTES = 30;

export class ProcessError extends Error {
  constructor(
    summary: string,
    readonly result: RunResult,
  ) {
    const lines = stripVTControlCharacters(result.output).trim().split('\n');
    super([summary, ...lines.slice(-LINES_SHOWN)].join('\n').trim());
  }
}

// A user's own credentials, backends and plugins must not reach a tool that is meant to see only the emulator.
const CLOUD_SETTING = /^(GOOGLE_|GCLOUD_|CLOUDSDK_|GCP_|GCE_|TF_|PULUMI_|ANSIBLE_)/;
const PROXY_SETTING = /^(https?|all|no)_proxy$/i;

export function environmentFor(env: RunOptions['env'] = {}): NodeJS.ProcessEnv {
  const hasOwnProxy = Object.keys(env).some((name) => PROXY_SETTING.test(name));
  const inherited = Object.entries(process.env).filter(
    ([name]) => !CLOUD_SETTING.test(name) && !(hasOwnProxy && PROXY_SETTING.test(name)),
  );
  return { ...Object.fromEntries(inherited), CHECKPOINT_DISABLE: '1', ...env };
}

/** Runs a program with no shell. Never blocks, since the emulator answers from this same process. */
export function run(command: string, args: string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, input, accept = [0], timeoutMinutes = DEFAULT_TIMEOUT_MINUTES } = options;
  const title = [basename(command), ...args].join(' ');
  return new Promise((resolve, reject) => {
    const child = spawn(command, args, { cwd, env: environmentFor(env) });
    const result: RunResult = { code: -1, stdout: '', stderr: '', output: '' };
    for (const stream of ['stdout', 'stderr'] as const) {
      child[stream].setEncoding('utf8').on('data', (text: string) => {
        result[stream] += text;
        result.output += text;
      });
    }
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      // Its own children may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      reject(new ProcessError(`\`${title}\` did not finish in ${timeoutMinutes} minutes`, result));
    }, timeoutMinutes * 60_000);
    child.on('error', (cause) => {
      clearTimeout(timer);
      reject(new ProcessError(`\`${title}\` could not start: ${cause.message}`, result));
    });
    child.on('close', (code, signal) => {
      clearTimeout(timer);
      if (code === null) return reject(new ProcessError(`\`${title}\` was stopped by ${signal}`, result));
      result.code = code;
      if (accept === 'any' || accept.includes(code)) resolve(result);
      else reject(new ProcessError(`\`${title}\` exited with ${code}`, result));
    });
    // A program that exits without reading its input is judged by its exit code.
    child.stdin.on('error', () => undefined).end(input);
  });
}
