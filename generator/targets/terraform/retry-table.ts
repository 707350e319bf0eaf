import { RETRIES } from '../../core/index.js';
import { header } from '../kit/header.js';
import * as go from './go.js';

export const RETRY_TABLE_FILE = 'internal/core/retry_table.go';

const block = (opening: string, lines: string[]) => [opening, ...lines.map((line) => `\t${line}`), '},'];

export function retryTable(): string {
  const members = [
    ...block(
      'Errors: []RetryRule{',
      RETRIES.errors.map((rule) => `${go.struct('')(rule)},`),
    ),
    ...block('Attempts: Attempts{', go.aligned(go.membersOf(RETRIES.attempts))),
    ...block('Seconds: Seconds{', go.aligned(go.membersOf(RETRIES.seconds))),
  ];
  return `${header('//', 'generator/core/retry-table.ts')}
package core

// Retries says what is retried, how often and for how long.
var Retries = RetryTable{
\t${members.join('\n\t')}
}
`;
}
