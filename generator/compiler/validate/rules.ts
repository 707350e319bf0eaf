import { diagnostic, type Diagnostic } from '../diagnostics/diagnostic.js';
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
    found.push(diagnostic('invalid-rule/empty', locate(condition)));
  }
  if (condition.versionAtMost !== undefined && !versionParts(condition.versionAtMost)) {
    found.push(
      diagnostic('invalid-rule/version', locate(condition, 'version_at_most'), {
        version: condition.versionAtMost,
      }),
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
      diagnostic('invalid-rule', locate(condition), {
        field: field.name,
        value: JSON.stringify(value),
        suggestion,
      }),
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
      ...(isUnusable ? [diagnostic('invalid-rule/opt-out', locate(rule, 'opt_out'))] : []),
    ];
  });
}
