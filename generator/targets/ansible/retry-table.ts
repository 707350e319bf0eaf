import { snakeCase } from '../../compiler/model/names.js';
import { RETRIES } from '../../core/index.js';
import { header } from '../kit/header.js';
import { pythonAssignment, PythonCall, type PythonValue } from '../kit/python/literals.js';

export const RETRY_TABLE_FILE = 'plugins/module_utils/core/retry_table.py';

const record = (className: string, members: object) =>
  new PythonCall(
    className,
    [],
    Object.fromEntries(Object.entries(members).map(([key, value]) => [snakeCase(key), value as PythonValue])),
  );

export function retryTable(): string {
  return `${header('#', 'generator/core/retry-table.ts')}"""What is retried, how often and for how long."""

from __future__ import annotations

from .retries import Attempts, Seconds
from .spec import RetryRule

${pythonAssignment(
  'ERRORS',
  RETRIES.errors.map((rule) => record('RetryRule', rule)),
)}
${pythonAssignment('ATTEMPTS', record('Attempts', RETRIES.attempts))}
${pythonAssignment('SECONDS', record('Seconds', RETRIES.seconds))}
`;
}
