import type { EmulatorHook, EmulatorHookContext } from '../../../generator/emulator/index.js';
import {
  admitCommon,
  admitWorkload,
  brokenImageOf,
  checkMetadata,
  settleCommon,
  usesDisk,
  type Common,
  type Metadata,
  type Workload,
} from './emulator-workload.js';

interface Job extends Common {
  template?: Metadata & { template?: Workload };
  startExecutionToken?: string;
  runExecutionToken?: string;
  executionCount?: number;
  latestCreatedExecution?: {
    name?: string;
    createTime?: string;
    completionTime?: string;
    completionStatus?: string;
  };
}

/** The most characters in a job's name and its token together. */
const LONGEST_NAME_AND_TOKEN = 62;

const tokenOf = (job: Job = {}) => job.startExecutionToken ?? job.runExecutionToken;
const executionsOf = ({ memory }: EmulatorHookContext) => (memory.executions ??= []) as string[];

/** The name of the execution that this write asks for. A token that the job already holds asks for none. */
function newExecution(job: Job, { identity, previous }: EmulatorHookContext): string | undefined {
  const token = tokenOf(job);
  return token && token !== tokenOf(previous) ? `${identity.name}-${token}` : undefined;
}

function checkToken(job: Job, context: EmulatorHookContext): void {
  const name = newExecution(job, context);
  if (name === undefined) return;
  if (`${context.identity.name}${tokenOf(job)}`.length > LONGEST_NAME_AND_TOKEN)
    context.reject(400, "The job's name and its execution token must have fewer than 63 characters.");
  if (executionsOf(context).includes(name)) context.reject(409, `Resource '${name}' already exists.`);
}

export const admitJob: EmulatorHook<Job> = (job, context) => {
  const task = job.template?.template;
  if (!task?.containers?.length)
    return context.reject(400, 'template.template.containers: must not be empty.');
  checkMetadata(job.template ?? {}, context);
  checkToken(job, context);
  admitWorkload(task, context);
  admitCommon(job, usesDisk(task), context);
  return job;
};

export const settleJob: EmulatorHook<Job> = (job, context) => {
  const image = brokenImageOf(job.template?.template ?? {}, context);
  if (image) context.failure ??= { code: 5, message: `Image '${image}' not found.` };
  settleCommon(job, context);
  const name = newExecution(job, context);
  if (name === undefined || context.failure) return job;
  executionsOf(context).push(name);
  job.executionCount = (job.executionCount ?? 0) + 1;
  job.latestCreatedExecution = job.runExecutionToken
    ? { name, createTime: context.now, completionTime: context.now, completionStatus: 'EXECUTION_SUCCEEDED' }
    : { name, createTime: context.now, completionStatus: 'EXECUTION_RUNNING' };
  return job;
};
