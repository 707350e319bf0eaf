// The library: each command's operation, without the printing.
export { InputError, UsageError, type Diagnostic, type Location } from './compiler/diagnostics/diagnostic.js';
export { formatDiagnostic } from './compiler/diagnostics/report.js';
export {
  diff,
  DIFF_RULES,
  formatDiff,
  type Change,
  type DiffFormat,
  type DiffOptions,
  type DiffReport,
} from './commands/diff/index.js';
export { explain, type ExplainOptions } from './commands/explain/index.js';
export {
  drift,
  findDrift,
  formatDrift,
  mergeDrift,
  type Drift,
  type DriftOptions,
} from './commands/import/drift/index.js';
export {
  startEmulator,
  type Chaos,
  type Emulator,
  type EmulatorHook,
  type EmulatorHookContext,
  type EmulatorOptions,
  type Fault,
} from './emulator/index.js';
export {
  importDiscovery,
  listCollections,
  type ImportDiscoveryOptions,
} from './commands/import/discovery/index.js';
export type { ImportedResource } from './commands/import/draft/index.js';
export { importOpenApi, listOpenApi, type ImportOpenApiOptions } from './commands/import/openapi/index.js';
export {
  importMagicModules,
  type ImportedProduct,
  type MagicModulesOptions,
} from './commands/import/magic-modules/index.js';
export { init, type InitOptions, type InitResult } from './commands/init/index.js';
export {
  migrateProvider,
  migrateTerraform,
  type MigrateOptions,
  type Migration,
  type MigrationOptions,
} from './commands/migrate/index.js';
export { buildPackages, type PackageOptions, type PackageResult } from './commands/package/index.js';
export { formatProbing, probe, type ProbeOptions, type Probing } from './commands/probe/index.js';
export { scaffold, type ScaffoldOptions, type ScaffoldResult } from './commands/scaffold/index.js';
export { check, type CheckOptions, type CheckResult, type OutdatedFile } from './build/check.js';
export {
  generate,
  type GeneratedTarget,
  type GenerateOptions,
  type GenerateResult,
} from './build/generate.js';
export { render, type Rendering, type RenderOptions } from './build/render.js';
export type { Selection } from './build/selection.js';
export type { GeneratedFile } from './build/write/file.js';
export { watch, type WatchOptions } from './build/watch.js';
export { validate } from './commands/validate/index.js';
export {
  formatJunit,
  formatVerification,
  verify,
  type Verification,
  type VerifyOptions,
} from './commands/verify/index.js';
