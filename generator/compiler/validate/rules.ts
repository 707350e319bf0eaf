import { error, type Diagnostic } from '../diagnostics/diagnostic.js';
import { locate } from '../diagnostics/positions.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { textOf, versionParts, zeroOf, type Condition } from '../../core/index.js';
import type { Resource } from '../model/types.js';
import { findField } from '../model/walk.js';
import { checkRegex } from './regex.js';

function checkCondition(resource: Resource, condition: Condition): Diagnostic[] {
  const found = checkRegex(condition.matches, locate(condition, 'matches'));
  const field = findField(resource, condition.field);
  if (Object.keys(condition).every((key) => key === 'field' || key === 'not')) {
    found.push(
      error(
        'invalid-rule',
        locate(condition),
        'This condition tests nothing',
        'Add a test such as `set: true`.',
      ),
    );
  }
  if (condition.versionAtMost !== undefined && !versionParts(condition.versionAtMost)) {
    found.push(
      error(
        'invalid-rule',
        locate(condition, 'version_at_most'),
        `"${condition.versionAtMost}" is not a version`,
      ),
    );
  }
  for (const value of condition.oneOf ?? []) {
    if (
      !field ||
      (typeof value === typeof zeroOf(field) && (field.enumValues?.includes(textOf(value)) ?? true))
    )
      continue;
    const suggestion = didYouMean(textOf(value), field.enumValues ?? []);
    found.push(
      error(
        'invalid-rule',
        locate(condition),
        `"${field.name}" can never be ${JSON.stringify(value)}`,
        suggestion,
      ),
    );
  }
  return found;
}

export function checkRuleDefinitions(resource: Resource): Diagnostic[] {
  return (resource.rules ?? []).flatMap((rule) => {
    const optOut = rule.optOut === undefined ? undefined : findField(resource, rule.optOut);
    const isUnusable = optOut && !(optOut.clientSide && optOut.kind === 'boolean');
    return [
      ...[...rule.when, ...(rule.require ?? [])].flatMap((condition) => checkCondition(resource, condition)),
      ...(isUnusable
        ? [error('invalid-rule', locate(rule, 'opt_out'), 'An opt-out must be a Boolean in virtual_fields')]
        : []),
    ];
  });
}
