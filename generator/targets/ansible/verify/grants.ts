// Runs a resource's IAM modules.
import { asList, entry, type Values } from '../../../core/index.js';
import { grantValues, type Grant, type Granting } from '../../kit/driver.js';
import { iamParentOption, moduleName, optionName } from '../names.js';
import { idNameOf } from '../references.js';
import { runPlaybook, type PlaybookPlace } from './playbook.js';

function addressOf({ product, resource, identity }: Grant): Values {
  const naming = resource.fields.filter(({ name }) => resource.identity.includes(name));
  return Object.fromEntries(
    naming.map((field) => [
      field.name === idNameOf(resource) ? iamParentOption(product, resource) : optionName(field),
      identity[field.name] ?? '',
    ]),
  );
}

/** No module sets a whole policy. */
export function granting(place: PlaybookPlace, collection: string, grants: Grant[]): Granting | undefined {
  if (grants.some(({ kind }) => kind === 'policy')) return undefined;
  const taskOf = (grant: Grant, kind: string, options?: Values) => ({
    key: grant.key,
    module: `${collection}.${moduleName(grant.product, grant.resource)}_iam_${kind}`,
    options: { ...addressOf(grant), ...options },
  });
  const play = (state: string) =>
    runPlaybook(
      place,
      state,
      grants.map((grant) => taskOf(grant, grant.kind, { ...grantValues(grant), state })),
    );
  const keysWhere = (
    results: Record<string, Values>,
    isWrong: (result: Values | undefined, grant: Grant) => boolean,
  ) => grants.filter((grant) => isWrong(results[grant.key], grant)).map(({ key }) => key);
  const lacks = (policy: Values | undefined, { role, members }: Grant) => {
    const held = asList(
      entry(
        asList(policy?.bindings).find((binding) => entry(binding, 'role') === role),
        'members',
      ),
    );
    return members.some((member) => !held.includes(member));
  };
  return {
    apply: () => play('present'),
    pending: async () => keysWhere(await play('present'), (result) => result?.changed !== false),
    adopt: async () =>
      keysWhere(
        await runPlaybook(
          place,
          'info',
          grants.map((grant) => taskOf(grant, 'policy_info')),
        ),
        lacks,
      ),
    destroy: () => play('absent'),
  };
}
