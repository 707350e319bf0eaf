// The pure part of the runtime: no I/O and no dependencies. The shared test vectors hold it to the Go and Python ones.
export * from './convert.js';
export * from './equivalence.js';
export * from './expressions.js';
export * from './identity.js';
export * from './json.js';
export * from './observe.js';
export { isEmptyReply } from './ownership.js';
export * from './patterns.js';
export { fieldsByApiPath } from './preserve.js';
export * from './progress.js';
export * from './reconcile.js';
export * from './replies.js';
export * from './requests.js';
export * from './retry-table.js';
export * from './rules.js';
export type * from './spec.js';
export * from './validate.js';
export * from './values.js';
