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

class ProcessError extends Error {
  constructor(
    summary: string,
    readonly result: RunResult,
  ) {
    const lines = stripVTControlCharacters(result.output).trim().split('\n');
    super([summary, ...lines.slice(-LINES_SHOWN)].join('\n').trim());
  }
}

// A user's own credentials, backends and plugins must not reach a tool that is meant to see only the emulator.
const CLOUD_SETTING = /^(GOOGLE_|GCLOUD_|CLOUDSDK_|GCP_|GCE_)/;
const TOOL_SETTING = /^(TF_|PULUMI_|ANSIBLE_)/;
const PROXY_SETTING = /^(https?|all|no)_proxy$/i;

const without = (env: NodeJS.ProcessEnv, ...patterns: RegExp[]): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !patterns.some((pattern) => pattern.test(name))));

/** Without credentials, endpoints or a way out, but with the tools' own settings, such as `TF_VAR_`. */
export const withoutCloudAccess = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  without(env, CLOUD_SETTING, PROXY_SETTING);

export function environmentFor(env: RunOptions['env'] = {}): NodeJS.ProcessEnv {
  const hasOwnProxy = Object.keys(env).some((name) => PROXY_SETTING.test(name));
  const inherited = without(
    process.env,
    CLOUD_SETTING,
    TOOL_SETTING,
    ...(hasOwnProxy ? [PROXY_SETTING] : []),
  );
  return { ...inherited, CHECKPOINT_DISABLE: '1', ...env };
}

/** Runs a program with no shell. Never blocks, since the emulator answers from this same process. */
export async function run(command: string, args: string[], options: RunOptions = {}): Promise<RunResult> {
  const { cwd, env, input = '', accept = [0], timeoutMinutes = DEFAULT_TIMEOUT_MINUTES } = options;
  const { execa } = await import('execa');
  const child = execa(command, args, {
    cwd,
    env: environmentFor(env),
    extendEnv: false,
    input,
    all: true,
    stripFinalNewline: false,
    reject: false,
    timeout: timeoutMinutes * 60_000,
    killSignal: 'SIGKILL',
  });
  // Once it is killed, its own children may still hold the pipes open.
  child.on('exit', () => child.killed && [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()));
  const ended = await child;
  const { exitCode: code = -1, stdout = '', stderr = '', all: output = '', signal } = ended;
  const result = { code, stdout, stderr, output };
  const fail = (how: string) =>
    new ProcessError(`\`${[basename(command), ...args].join(' ')}\` ${how}`, result);
  if (ended.timedOut) throw fail(`did not finish in ${timeoutMinutes} minutes`);
  if (signal) throw fail(`was stopped by ${signal}`);
  if (code === -1) throw fail(`could not start: ${ended.originalMessage}`);
  if (accept !== 'any' && !accept.includes(code)) throw fail(`exited with ${code}`);
  return result;
}
