import { TO_EXPRESSIONS } from './expressions.js';
import type { Migration } from './migration.js';
import { TO_REQUESTS } from './requests.js';

/** Oldest first. An entry stays for as long as definitions with its keys must open. */
export const MIGRATIONS: readonly Migration[] = [...TO_EXPRESSIONS, ...TO_REQUESTS];
