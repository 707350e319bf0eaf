export { formatJunit } from './junit.js';
export { formatVerification } from './report.js';
export type { Verification } from './results.js';
export { verify, type VerifyOptions } from './verify.js';
