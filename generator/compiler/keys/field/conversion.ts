// Between the value that users write and the one that the API holds.
import { judged } from '../effects.js';
import { optionalExpression } from '../expression.js';
import { key } from '../row.js';

const NOT_IN_BODY = {
  keys: ['url_param_only', 'client_side', 'toggle', 'flatten_object'],
  because: 'the API does not hold this value itself',
};
const OWN_CONVERSION = {
  keys: ['name_format', 'name_pattern'],
  because: 'the expression replaces that conversion',
};

export const conversion = {
  expand: key(optionalExpression("Turns the user's value, `self`, into the API's."), {
    example: `type: Integer, expand: 'string(self * 3600) + "s"', flatten: 'int(self.replace("s", "")) / 3600'`,
    spec: 'shape',
    as: 'toApi',
    excludes: [NOT_IN_BODY, OWN_CONVERSION],
    diff: judged(['expression-changed']),
  }),
  flatten: key(optionalExpression("Turns the API's value, `self`, into the user's."), {
    example: 'flatten: self.lowerAscii()',
    spec: 'shape',
    as: 'fromApi',
    ignoredBy: ['deploymentmanager'],
    excludes: [NOT_IN_BODY, OWN_CONVERSION],
    diff: judged(['expression-changed']),
  }),
};
