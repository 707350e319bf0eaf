import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const digest = (text: string) => createHash('sha256').update(text).digest('hex').slice(0, 32);

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** A folder that only this user can write to. */
function privateFolder(): string | undefined {
  const uid = process.getuid?.();
  const folder = join(tmpdir(), `modsmith-pulumi-${uid ?? 'runs'}`);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return uid === undefined || lstatSync(folder).uid === uid ? folder : undefined;
}

const isRunning = (pid: string) => attempt(() => process.kill(Number(pid), 0)) ?? false;

/**
 * What the program of one run holds. The engine deletes an old entry through that entry's provider, which may be
 * another process, so each plugin of the run also leaves its claims in a temporary folder, under hashed names.
 */
export class Claims {
  private readonly own = new Map<string, string>();
  private readonly root: string | undefined;
  private readonly prefix: string;

  /** The plugins of one run share the address of its engine. */
  constructor(engineAddress?: string) {
    this.root = engineAddress ? attempt(privateFolder) : undefined;
    this.prefix = `${digest(engineAddress ?? '')}-`;
    // The engine kills its plugins, so each one clears away what earlier ones left.
    for (const { name, pid } of this.folders())
      if (!isRunning(pid) || pid === String(process.pid))
        attempt(() => rmSync(join(this.root ?? '', name), { recursive: true }));
  }

  set(key: string, value: string): void {
    this.own.set(key, value);
    this.inOwnFolder(key, (file) => writeFileSync(file, value));
  }

  delete(key: string): void {
    this.own.delete(key);
    this.inOwnFolder(key, rmSync);
  }

  /** One value from each plugin that has set the key. */
  get(key: string): string[] {
    const others = this.folders()
      .filter(
        ({ name, pid }) => name.startsWith(this.prefix) && pid !== String(process.pid) && isRunning(pid),
      )
      .map(({ name }) => attempt(() => readFileSync(join(this.root ?? '', name, digest(key)), 'utf8')));
    return [this.own.get(key), ...others].filter((value) => value !== undefined);
  }

  private folders(): { name: string; pid: string }[] {
    const { root } = this;
    const names = root === undefined ? [] : (attempt(() => readdirSync(root)) ?? []);
    return names.map((name) => ({ name, pid: name.slice(name.indexOf('-') + 1) }));
  }

  private inOwnFolder(key: string, action: (file: string) => void): void {
    if (this.root === undefined) return;
    const folder = join(this.root, `${this.prefix}${process.pid}`);
    attempt(() => {
      mkdirSync(folder, { recursive: true });
      action(join(folder, digest(key)));
    });
  }
}
