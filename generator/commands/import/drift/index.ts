export { documentUrls } from './document-urls.js';
export { drift, findDrift, type DriftOptions } from './drift.js';
export type { Drift } from './findings.js';
export { mergeDrift } from './merge.js';
export { formatDrift } from './report.js';
