export { drift, type DriftOptions } from './drift.js';
export type { Drift } from './findings.js';
export { formatDrift } from './report.js';
