// The provider's settings. The generator documents them from this table.
import {
  asList,
  entry,
  isObject,
  parseJson,
  textOf,
  UNKNOWN,
  type Maybe,
  type Problem,
  type Values,
} from '../../../generator/core/index.js';

export const DELETION_POLICIES = ['DELETE', 'PREVENT', 'ABANDON'];

export interface Setting {
  kind: 'string' | 'boolean' | 'list' | 'map';
  description: string;
  /** Environment variables to fall back to, in order. */
  variables?: string[];
  choices?: string[];
  secret?: boolean;
}

export const SETTINGS = {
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
  defaultLabels: {
    kind: 'map',
    description: "Labels for every resource. A resource's own label of the same key wins.",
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
  },
  requestTimeout: {
    kind: 'string',
    description: 'The time limit of one HTTP request, such as `30s` or `2m`. Defaults to `120s`.',
  },
  universeDomain: { kind: 'string', description: 'The domain that replaces `googleapis.com`.' },
  deletionPolicy: {
    kind: 'string',
    description: "The `deletionPolicy` of resources that set none, in place of each resource's own default.",
    choices: DELETION_POLICIES,
  },
} satisfies Record<string, Setting>;

/** The engine's own keys, and those settings of `@pulumi/gcp` that change no result. */
const WITHOUT_EFFECT =
  /^(__.*|version|pluginDownloadURL|batching|disableGlobalProjectWarning|(disableG|g)ooglePartnerName|pollInterval|skipRegionValidation)$/;

type Name = keyof typeof SETTINGS;
type Environment = Record<string, string | undefined>;

const DEFAULT_REQUEST_SECONDS = 120;
const SECONDS: Record<string, number> = { ms: 0.001, s: 1, m: 60, h: 3600 };

function parseSeconds(text: string): number | undefined {
  if (!/^(\d+(\.\d+)?(ms|s|m|h))+$/.test(text)) return undefined;
  const parts = [...text.matchAll(/([\d.]+)([a-z]+)/g)];
  return (
    parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS[unit] ?? 0), 0) || undefined
  );
}

const EXPECTED: Record<Setting['kind'], [(value: Maybe) => boolean, string]> = {
  string: [(value) => typeof value !== 'object', 'text'],
  boolean: [(value) => typeof value === 'boolean', 'true or false'],
  list: [Array.isArray, 'a list'],
  map: [isObject, 'a map'],
};

export class Settings {
  /** The provider's own values win over `inherited` ones, which are those of `@pulumi/gcp`. */
  constructor(
    private readonly own: Values,
    readonly environment: Environment,
    private readonly inherited?: Maybe,
  ) {}

  forCall(inherited: Maybe, overrides: Values = {}): Settings {
    return new Settings({ ...this.own, ...overrides }, this.environment, inherited);
  }

  configured(name: string): Maybe {
    return [entry(this.own, name), entry(this.inherited, name)].find(
      (value) => value !== undefined && value !== '' && value !== UNKNOWN,
    );
  }

  private value(name: Name): Maybe {
    const { kind, variables = [] }: Setting = SETTINGS[name];
    const value =
      this.configured(name) ?? variables.map((variable) => this.environment[variable]).find(Boolean);
    return kind !== 'string' && typeof value === 'string' ? (parseJson(value) ?? value) : value;
  }

  text(name: Name): string | undefined {
    return textOf(this.value(name)) || undefined;
  }

  flag(name: Name): boolean | undefined {
    const value = this.value(name);
    return typeof value === 'boolean' ? value : undefined;
  }

  list(name: Name): string[] {
    return asList(this.value(name)).map(textOf);
  }

  get defaultLabels(): Values {
    const labels = this.value('defaultLabels');
    return isObject(labels)
      ? Object.fromEntries(Object.entries(labels).map(([key, value]) => [key, textOf(value)]))
      : {};
  }

  get places() {
    return { project: this.text('project'), region: this.text('region'), zone: this.text('zone') };
  }

  get requestMilliseconds(): number {
    return Math.ceil((parseSeconds(this.text('requestTimeout') ?? '') ?? DEFAULT_REQUEST_SECONDS) * 1000);
  }

  /** `endpoints` names the settings that the package's products add. */
  problems(endpoints: string[]): Problem[] {
    const unknown = Object.keys(this.own).filter(
      (name) => !Object.hasOwn(SETTINGS, name) && !endpoints.includes(name) && !WITHOUT_EFFECT.test(name),
    );
    return [
      ...unknown.map((name) => [name, "is not a setting; the package's README lists them"]),
      ...(Object.keys(SETTINGS) as Name[]).map((name) => [name, this.problemWith(name)]),
    ].flatMap(([name = '', message]) => (message ? [{ path: [name], code: 'setting', message }] : []));
  }

  private problemWith(name: Name): string | undefined {
    const value = this.value(name);
    if (value === undefined) return undefined;
    const { kind, choices }: Setting = SETTINGS[name];
    const [accepts, expected] = EXPECTED[kind];
    if (!accepts(value)) return `must be ${expected}`;
    if (name === 'requestTimeout' && !parseSeconds(textOf(value)))
      return 'must be a duration such as 30s or 2m';
    if (choices && !choices.includes(textOf(value))) return `must be one of ${choices.join(', ')}`;
    if (name === 'preferRegionalEndpoints' && value)
      return "cannot be honoured; set it to false, and give each module's regional host as its custom endpoint";
    if (name === 'credentials' && this.configured(name) && this.configured('accessToken'))
      return 'cannot be set together with accessToken';
    return undefined;
  }
}
