import { identifier, named, optionalChoice, optionalText, record, text } from '../builders.js';
import { expression } from '../expression.js';

export const rule = named(
  'RuleDefinition',
  record('A check that runs before any write.', {
    name: identifier('Names the rule in errors and reports.'),
    assert: expression(
      'What must be true of `self`, the resource. A rule that names `oldSelf`, the resource before an update, is skipped on create. `changed(self.field)` tells whether this run changes a field.',
    ),
    message: text('The cause and the remedy.'),
    severity: optionalChoice(['error', 'warning'], 'Defaults to error.'),
    opt_out: optionalText('A client-side Boolean that switches the rule off.'),
  }),
);
