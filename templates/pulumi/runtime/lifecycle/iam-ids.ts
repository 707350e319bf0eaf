// The ids of IAM resources.
import { textOf, type Values } from '../../../../generator/core/index.js';
import type { IamKind } from '../tables.js';
import { grantsOf } from './policy.js';

const ID_FORMS = {
  policy: 'RESOURCE',
  binding: 'RESOURCE ROLE [CONDITION_TITLE]',
  member: 'RESOURCE ROLE MEMBER [CONDITION_TITLE]',
};

export function splitId(kind: IamKind, id: string): { parent: string; parts: string[] } {
  // State joins the parts with slashes, and people write them with spaces.
  const joined = /^(\S+?)\/((?:(?:projects|organizations)\/[^/]+\/)?roles\/[^/\s]+)(?:\/(.+))?$/.exec(id);
  const [parent = '', ...parts] =
    joined && kind !== 'policy'
      ? [joined[1], joined[2], ...splitRest(kind, joined[3])]
      : id.trim().split(/\s+/);
  if (kind === 'policy' ? parts.length > 0 : parts.length < (kind === 'member' ? 2 : 1))
    throw new Error(`"${id}" is not the id of an IAM ${kind}; use "${ID_FORMS[kind]}"`);
  return { parent, parts: parts.map(textOf) };
}

function splitRest(kind: IamKind, rest = ''): string[] {
  // A federated member holds slashes itself.
  const parts =
    kind === 'member' && !rest.includes('://') ? /^([^/]+)(?:\/(.+))?$/.exec(rest)?.slice(1) : [rest];
  return (parts ?? []).filter(Boolean);
}

/** The arguments of the grant that an import's id names. */
export function grantNamed(kind: IamKind, id: string, policy: Values): Values {
  if (kind === 'policy') return {};
  const [role = '', ...rest] = splitId(kind, id).parts;
  const member = kind === 'member' ? rest.shift() : undefined;
  const title = rest.join(' ');
  const condition = grantsOf(policy).find(
    (grant) => grant.role === role && grant.condition?.title === title,
  )?.condition;
  return { role, ...(member && { member }), ...(title && { condition: condition ?? { title } }) };
}
