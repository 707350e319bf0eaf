// Keys that wrapped a body in an object, which `requests` now does.
import { getPath, type Values } from '../../../core/index.js';
import { diagnostic } from '../../diagnostics/diagnostic.js';
import { locateKey } from '../../diagnostics/positions.js';
import { optionalText } from '../../keys/builders.js';
import { migration, type Migration } from './migration.js';

function bodyKey(step: 'create' | 'update'): Migration {
  const [first, second] = [`${step}_body_key`, `requests.${step}.body`];
  return migration(
    { [first]: optionalText('Wraps the body in an object with this key.') },
    {
      of: 'ResourceDefinition',
      rewrite(old, rewriting) {
        if (!old[first]) return;
        if (getPath(rewriting.owner as Values, second) === undefined)
          return rewriting.put(second, `{${JSON.stringify(old[first])}: body}`, first);
        const reason = 'each makes the body';
        rewriting.diagnostics.push(
          diagnostic('contradiction', locateKey(old, first), { first, second, reason }),
        );
      },
    },
  );
}

export const TO_REQUESTS: Migration[] = [bodyKey('create'), bodyKey('update')];
