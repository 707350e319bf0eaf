// What tells the IAM modules of a resource apart.
import type { Values } from '../../core/index.js';
import type { IAM_MODULES } from './names.js';
import type { OptionDoc } from './option-docs.js';

interface IamModule {
  kind: (typeof IAM_MODULES)[number];
  grants?: boolean;
  summary: string;
  description: string[];
  options: [string, OptionDoc][];
  tasks: [title: string, options: Values, register?: string][];
}

const [ROLE, MEMBER] = ['roles/viewer', 'group:readers@example.com'];
const FORM = 'such as V(user:ada@example.com) or V(allUsers)';

/** `address` has the options that name one resource. */
export const iamModules = (title: string, address: Values): IamModule[] => [
  {
    kind: 'iam_member',
    grants: true,
    summary: `Grant or revoke a role on ${title} resources`,
    description: ['Adds one member to one role, or removes it. The rest of the policy stays as it is.'],
    options: [['member', { description: [`Who has the role, ${FORM}.`], type: 'str', required: true }]],
    tasks: [
      ['Grant a role', { ...address, role: ROLE, member: MEMBER }],
      ['Revoke it', { ...address, role: ROLE, member: MEMBER, state: 'absent' }],
    ],
  },
  {
    kind: 'iam_binding',
    grants: true,
    summary: `Set who has a role on ${title} resources`,
    description: [
      'Gives one role to exactly these members, and takes it from all others. Other roles stay as they are.',
    ],
    options: [
      [
        'members',
        {
          description: [
            `Everyone who has the role, each ${FORM}.`,
            'Required unless O(state=absent), which takes the role from everyone.',
            'If they are given with O(state=absent), the task fails when anyone else has the role.',
          ],
          type: 'list',
          elements: 'str',
        },
      ],
    ],
    tasks: [
      ['Give a role to these members alone', { ...address, role: ROLE, members: [MEMBER] }],
      ['Take it from everyone', { ...address, role: ROLE, state: 'absent' }],
    ],
  },
  {
    kind: 'iam_policy_info',
    summary: `Read the IAM policy of ${title} resources`,
    description: ['Returns the policy of one resource, and fails if the resource does not exist.'],
    options: [],
    tasks: [['Read the policy', address, 'policy']],
  },
];
