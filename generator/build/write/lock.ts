import { mkdirSync, readFileSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 25;
/** Writing takes seconds, so an older lock is dead even if its process id is in use again. */
const ABANDONED_MS = 120_000;
/** The time that a new lock may be empty before its owner's name arrives. */
const UNSIGNED_MS = 1000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (failure) {
    return (failure as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function isAbandoned(path: string): boolean {
  try {
    const age = Date.now() - statSync(path).mtimeMs;
    const [pid, host] = readFileSync(path, 'utf8').split(' ');
    if (host === undefined) return age > UNSIGNED_MS;
    return age > ABANDONED_MS || (host === hostname() && !isRunning(Number(pid)));
  } catch {
    return false;
  }
}

function tryToTake(path: string): boolean {
  try {
    writeFileSync(path, `${process.pid} ${hostname()}`, { flag: 'wx' });
    return true;
  } catch (failure) {
    const isHeld = (failure as NodeJS.ErrnoException).code === 'EEXIST';
    if (!isHeld || isAbandoned(path)) rmSync(path, { force: true });
    if (isHeld) return false;
    throw failure;
  }
}

/** Runs `work` while no other run writes to this folder. It gets that file system's clock. */
export async function withLock<T>(folder: string, work: (clock: () => number) => T): Promise<T> {
  const path = join(folder, '.modsmith-lock');
  mkdirSync(folder, { recursive: true });
  while (!tryToTake(path)) await sleep(POLL_MS);
  try {
    return work(() => {
      utimesSync(path, new Date(), new Date());
      return statSync(path).ctimeMs;
    });
  } finally {
    rmSync(path, { force: true });
  }
}
