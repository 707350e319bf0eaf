import { CONSTRAINT_RULES } from './constraints.js';
import { BROKEN_BASE_RULES, DOUBT_RULES } from './doubts.js';
import { FIELD_RULES } from './fields.js';
import { MOVE_RULES } from './moves.js';
import {
  DEPRECATION_RULES,
  GONE_FIELD_RULES,
  GONE_RESOURCE_RULES,
  NEW_FIELD_RULES,
  NEW_RESOURCE_RULES,
  PACKAGE_RULES,
} from './presence.js';
import { RESOURCE_RULES } from './resources.js';
import type { Rule } from './rule.js';
import { SHAPE_RULES, TYPE_RULES } from './shapes.js';

export const RULES: readonly Rule[] = [
  ...PACKAGE_RULES,
  ...GONE_RESOURCE_RULES,
  ...RESOURCE_RULES,
  ...GONE_FIELD_RULES,
  ...MOVE_RULES,
  ...FIELD_RULES,
  ...TYPE_RULES,
  ...SHAPE_RULES,
  ...CONSTRAINT_RULES,
  ...NEW_FIELD_RULES,
  ...NEW_RESOURCE_RULES,
  ...DEPRECATION_RULES,
  ...DOUBT_RULES,
  ...BROKEN_BASE_RULES,
];
