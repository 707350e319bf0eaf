import { RETRIES } from '../../core/index.js';
import { header } from '../kit/header.js';
import * as go from './go.js';

export const RETRY_TABLE_FILE = 'internal/core/retry_table.go';

export function retryTable(): string {
  const members = go.aligned(
    go.membersOf(RETRIES, {
      errors: go.sliceOf('RetryRule', go.struct('')),
      attempts: go.struct('Attempts'),
      seconds: go.struct('Seconds'),
    }),
  );
  return `${header('//', 'generator/core/retry-table.ts')}
package core

// Retries says what is retried, how often and for how long.
var Retries = RetryTable{
\t${members.join('\n\t')}
}
`;
}
