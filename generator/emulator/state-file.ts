// Keeps the store in a file across restarts.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { messageOf } from '../core/failures.js';
import { UsageError } from '../compiler/diagnostics/diagnostic.js';
import { decodeText } from '../compiler/load/text.js';
import { asList, entry, isObject, jsonText, parseJson, type Maybe, type Value } from '../core/index.js';
import type { Snapshot, Store } from './api/store.js';

const FORMAT = 'modsmith-emulator-state';
const VERSION = 1;
/** Up to this many resources, each change is saved before its reply. Beyond it, saves wait for each other. */
const PROMPT_LIMIT = 200;
const BATCH_MS = 1000;

/** A reader sees the old file or the new one, never a part. A pipe or device is written to, not replaced. */
export function writeAtomically(file: string, text: string): void {
  if (statSync(file, { throwIfNoEntry: false })?.isFile() === false) return writeFileSync(file, text);
  mkdirSync(dirname(file), { recursive: true });
  // Waiting for the disk would slow every reply.
  writeFileAtomic.sync(file, text, { fsync: false });
}

type Tests = Record<string, (value: Maybe) => boolean>;

const isText = (value: Maybe) => typeof value === 'string';
const isNumber = (value: Maybe) => typeof value === 'number';
const ifPresent = (test: Tests[string]) => (value: Maybe) => value === undefined || test(value);
const failing = (value: Maybe, tests: Tests) =>
  Object.keys(tests).find((key) => !tests[key]?.(entry(value, key)));

const SNAPSHOT: Tests = { sequence: isNumber, resources: Array.isArray, operations: Array.isArray };
const ROLLOUT: Tests = { action: isText, pollsLeft: isNumber, previous: ifPresent(isObject) };
const ITEMS: Record<string, Tests> = {
  resources: {
    kind: isText,
    key: isText,
    collection: isText,
    parent: (value) => Array.isArray(value) && value.every(isText),
    sequence: isNumber,
    identity: (value) => isObject(value) && Object.values(value).every(isText),
    body: isObject,
    memory: isObject,
    policy: ifPresent(isObject),
    rollout: ifPresent((value) => !failing(value, ROLLOUT)),
  },
  operations: { id: isText, entryKey: isText, body: isObject },
};

/** The first place that does not hold what it should. */
function damageIn(data: Maybe): string | undefined {
  const inItems = Object.entries(ITEMS).flatMap(([list, tests]) =>
    asList(entry(data, list)).flatMap((item, index) => {
      const key = failing(item, tests);
      return key ? [`${list}[${index}].${key}`] : [];
    }),
  );
  return failing(data, SNAPSHOT) ?? inItems[0];
}

function readSnapshot(file: string): Snapshot | undefined {
  const text = existsSync(file) ? decodeText(readFileSync(file), file) : '';
  if (text.trim() === '') return undefined;
  const refuse = (cause: string) =>
    new UsageError(`${file} ${cause}. It was left as it is; move it, or name another file.`);
  let data: Value;
  try {
    // Only `JSON.parse` says where the text is damaged.
    data = parseJson(text) ?? (JSON.parse(text) as Value);
  } catch (cause) {
    throw refuse(`is not an emulator's state file, or is damaged: ${messageOf(cause)}`);
  }
  if (entry(data, 'format') !== FORMAT) throw refuse("is not an emulator's state file");
  if (entry(data, 'version') !== VERSION)
    throw refuse(
      `has format version ${jsonText(entry(data, 'version'))}, and this modsmith reads version ${VERSION}`,
    );
  const damage = damageIn(data);
  if (damage) throw refuse(`is damaged at ${damage}`);
  return data as unknown as Snapshot;
}

export class StateFile {
  private savedVersion = -1;
  private timer: NodeJS.Timeout | undefined;

  /** Fills the store from the file. Resources of products that are not served now are kept. */
  constructor(
    private readonly file: string,
    private readonly store: Store,
  ) {
    store.restore(readSnapshot(file));
  }

  changed(): void {
    if (this.store.size <= PROMPT_LIMIT) return this.save();
    this.timer ??= setTimeout(() => {
      try {
        this.save();
      } catch (failure) {
        process.emitWarning(`${this.file} could not be saved: ${String(failure)}`);
      }
    }, BATCH_MS);
  }

  save(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.savedVersion === this.store.version) return;
    writeAtomically(
      this.file,
      `${jsonText({ format: FORMAT, version: VERSION, ...this.store.snapshot() })}\n`,
    );
    this.savedVersion = this.store.version;
  }
}
