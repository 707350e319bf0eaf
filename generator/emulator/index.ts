export { whyUnserved } from './api/shaping.js';
export type { Chaos, Fault } from './http/faults.js';
export type { EmulatorHook, EmulatorHookContext } from './quirks/hook-types.js';
export { checkEmulatorFiles, runEmulatorHookCases } from './quirks/check.js';
export { emulatorSchema } from './quirks/schema.js';
export { startEmulator } from './start.js';
export type { Emulator, EmulatorOptions, LoggedRequest, StoredResource, Successor } from './types.js';
