// What only a package with a Google product knows.
import type { Setting } from './settings.js';

export const CLOUD_SETTINGS: Record<string, Setting> = {
  project: {
    kind: 'string',
    description: 'The project of resources that name none.',
    variables: ['GOOGLE_PROJECT', 'GOOGLE_CLOUD_PROJECT', 'GCLOUD_PROJECT', 'CLOUDSDK_CORE_PROJECT'],
  },
  region: {
    kind: 'string',
    description: 'The region of resources that name none.',
    variables: ['GOOGLE_REGION', 'GCLOUD_REGION', 'CLOUDSDK_COMPUTE_REGION'],
  },
  zone: {
    kind: 'string',
    description: 'The zone of resources that name none.',
    variables: ['GOOGLE_ZONE', 'GCLOUD_ZONE', 'CLOUDSDK_COMPUTE_ZONE'],
  },
  credentials: {
    kind: 'string',
    description: 'The path or the contents of a key file. Defaults to Application Default Credentials.',
    variables: ['GOOGLE_CREDENTIALS', 'GOOGLE_CLOUD_KEYFILE_JSON', 'GCLOUD_KEYFILE_JSON'],
    refusal: (settings) =>
      settings.configured('credentials') && settings.configured('accessToken')
        ? 'cannot be set together with accessToken'
        : undefined,
    secret: true,
  },
  accessToken: {
    kind: 'string',
    description:
      'An OAuth access token, or the path of a file that holds one. It is used in place of credentials.',
    variables: ['GOOGLE_OAUTH_ACCESS_TOKEN'],
    secret: true,
  },
  impersonateServiceAccount: {
    kind: 'string',
    description: 'A service account to act as.',
    variables: ['GOOGLE_IMPERSONATE_SERVICE_ACCOUNT'],
  },
  impersonateServiceAccountDelegates: {
    kind: 'list',
    description: 'The chain of accounts that leads to the impersonated one.',
  },
  scopes: { kind: 'list', description: "OAuth scopes to ask for, in place of each product's own." },
  billingProject: {
    kind: 'string',
    description:
      "With `userProjectOverride`, the project that pays for requests. Defaults to the resource's.",
    variables: ['GOOGLE_BILLING_PROJECT'],
  },
  userProjectOverride: {
    kind: 'boolean',
    description: "Charges quota to `billingProject` and not to the credentials' project.",
    variables: ['USER_PROJECT_OVERRIDE'],
  },
  addPulumiAttributionLabel: {
    kind: 'boolean',
    description: 'Whether new resources get the label `goog-pulumi-provisioned`. Defaults to true.',
  },
  pulumiAttributionLabelAdditionStrategy: {
    kind: 'string',
    description: 'PROACTIVE adds that label to existing resources too. Defaults to CREATION_ONLY.',
    choices: ['CREATION_ONLY', 'PROACTIVE'],
  },
  requestReason: {
    kind: 'string',
    description: "A reason that every request carries, for Google's audit logs.",
    variables: ['CLOUDSDK_CORE_REQUEST_REASON'],
  },
  preferRegionalEndpoints: {
    kind: 'boolean',
    description: "Only false is accepted. For a regional host, set the module's custom endpoint.",
    refusal: (settings) =>
      settings.flag('preferRegionalEndpoints')
        ? "cannot be honoured; set it to false, and give each module's regional host as its custom endpoint"
        : undefined,
  },
  universeDomain: { kind: 'string', description: 'The domain that replaces `googleapis.com`.' },
};

/** Those settings of `@pulumi/gcp` that change no result. */
export const WITHOUT_EFFECT = [
  'batching',
  'disableGlobalProjectWarning',
  'disableGooglePartnerName',
  'googlePartnerName',
  'pollInterval',
  'skipRegionValidation',
];

/** The package whose state and settings this one takes over. */
export const OFFICIAL_PACKAGE = 'gcp';

export const ATTRIBUTION = 'goog-pulumi-provisioned';

export const isAttribution = (key: string): boolean => /^goog-.*-provisioned$/.test(key);
