// Spreads the work over the machine's cores. This file is also each worker's entry point.
import { availableParallelism } from 'node:os';
import { setImmediate as yieldToMessages } from 'node:timers/promises';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { isBuiltIn } from '../targets/names.js';
import { targetNamed } from '../targets/registry.js';
import type { BuildOptions, ProductTask, UnitBuilder } from './build-units.js';
import type { Unit } from './unit.js';

/** Below this much YAML for each thread, loading every library again costs more than it saves. */
const BYTES_PER_THREAD = 400_000;
/** Each holds its own copy of the TypeScript compiler. */
const MOST_THREADS = 3;
const IDLE_MS = 60_000;
const WORKER_MARK = 'modsmith renderer';

interface Queue {
  tasks: ProductTask[];
  /** The index of the next task that nobody has taken. */
  next: Int32Array;
  /** Leaves formatting to the main thread. */
  draftsOnly?: boolean;
}

interface Assignment {
  options: BuildOptions;
  queue: Queue;
}

export type Deliver = (task: ProductTask, units: Unit[]) => void;

const queueOf = (tasks: ProductTask[]): Queue => ({ tasks, next: new Int32Array(new SharedArrayBuffer(4)) });

async function work(
  builder: UnitBuilder,
  { tasks, next, draftsOnly }: Queue,
  deliver: Deliver,
): Promise<void> {
  for (let task = tasks[Atomics.add(next, 0, 1)]; task; task = tasks[Atomics.add(next, 0, 1)]) {
    const drafts = await builder.draftProduct(task);
    deliver(task, draftsOnly ? drafts : await builder.format(drafts));
    await yieldToMessages();
  }
}

/**
 * The main thread's queue, then one for each worker. Large inputs share one queue of products. With small ones
 * most of the time goes on loading libraries, so the threads take different targets instead.
 */
function divide(tasks: ProductTask[], bytes: number): [Queue, ...Queue[]] {
  const whole = queueOf(tasks);
  // Workers cannot load TypeScript source, so a run from source keeps to one thread.
  const cores = import.meta.url.endsWith('.js') ? Math.min(availableParallelism(), MOST_THREADS) : 1;
  const threads = Math.min(cores, Math.floor(bytes / BYTES_PER_THREAD), tasks.length);
  if (threads > 1) return [whole, ...Array<Queue>(threads - 1).fill(whole)];
  const [slow = [], quick = []] = [true, false].map((isSlow) =>
    tasks
      .map((task) => ({
        ...task,
        targets: task.targets.filter(
          (name) => Boolean(isBuiltIn(name) && targetNamed(name).isSlowToLoad) === isSlow,
        ),
      }))
      .filter(({ targets }) => targets.length > 0),
  );
  return cores > 1 && slow.length > 0 && quick.length > 0
    ? [queueOf(quick), { ...queueOf(slow), draftsOnly: true }]
    : [whole];
}

/** Workers between runs. `diff` and `--watch` render again, and should not load the libraries again. */
const idleWorkers = new Map<Worker, NodeJS.Timeout>();

function takeWorker(): Worker {
  const [worker = new Worker(new URL(import.meta.url), { workerData: WORKER_MARK })] = idleWorkers.keys();
  clearTimeout(idleWorkers.get(worker));
  idleWorkers.delete(worker);
  worker.ref();
  return worker;
}

function releaseWorker(worker: Worker): void {
  const retire = () => idleWorkers.delete(worker) && void worker.terminate();
  worker.unref();
  idleWorkers.set(worker, setTimeout(retire, IDLE_MS).unref());
}

function runInWorker(assignment: Assignment, receive: (task: ProductTask, units: Unit[]) => Promise<void>) {
  const worker = takeWorker();
  return new Promise((resolve, reject) => {
    const deliveries: Promise<void>[] = [];
    const onMessage = (message: Parameters<Deliver> | 'done') => {
      if (message !== 'done') return void deliveries.push(receive(...message).catch(reject));
      worker.off('error', reject).off('message', onMessage);
      // After a large input its heap is worth more than its loaded libraries.
      if (assignment.queue.draftsOnly) releaseWorker(worker);
      else void worker.terminate();
      resolve(Promise.all(deliveries));
    };
    worker.on('error', reject).on('message', onMessage).postMessage(assignment);
  });
}

export async function buildInThreads(
  openBuilder: () => Promise<UnitBuilder>,
  options: BuildOptions,
  tasks: (ProductTask & { size: number })[],
  deliver: Deliver,
): Promise<void> {
  const queues = divide(
    // The largest go first, so that no thread is left with one at the end.
    tasks.toSorted((a, b) => b.size - a.size),
    tasks.reduce((sum, task) => sum + task.size, 0),
  );
  const [own, ...others] = queues;
  const finish = async (task: ProductTask, units: Unit[]) =>
    deliver(task, await (await openBuilder()).format(units));
  try {
    await Promise.all([
      ...others.map((queue) => runInWorker({ options, queue }, finish)),
      openBuilder().then((builder) => work(builder, own, deliver)),
    ]);
  } finally {
    // After a failure, this stops the other threads at their next task.
    for (const queue of queues) Atomics.store(queue.next, 0, queue.tasks.length);
  }
}

async function serve({ options, queue }: Assignment): Promise<void> {
  const { UnitBuilder } = await import('./build-units.js');
  await work(new UnitBuilder(options), queue, (task, units) => parentPort?.postMessage([task, units]));
  parentPort?.postMessage('done');
}

// A failure in `serve` ends the worker, and reaches the main thread as its `error` event.
if (!isMainThread && workerData === WORKER_MARK)
  parentPort?.on('message', (assignment: Assignment) => void serve(assignment));
