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
import { CLOUD_SETTINGS, WITHOUT_EFFECT } from './cloud.js';

export const DELETION_POLICIES = ['DELETE', 'PREVENT', 'ABANDON'];

export interface Setting {
  kind: 'string' | 'boolean' | 'list' | 'map';
  description: string;
  /** Environment variables to fall back to, in order. */
  variables?: string[];
  choices?: string[];
  secret?: boolean;
  /** What else is wrong, once it is set. */
  refusal?: (settings: Settings) => string | undefined;
}

export const COMMON_SETTINGS: Record<string, Setting> = {
  defaultLabels: {
    kind: 'map',
    description: "Labels for every resource. A resource's own label of the same key wins.",
  },
  requestTimeout: {
    kind: 'string',
    description: 'The time limit of one HTTP request, such as `30s` or `2m`. Defaults to `120s`.',
  },
  deletionPolicy: {
    kind: 'string',
    description: "The `deletionPolicy` of resources that set none, in place of each resource's own default.",
    choices: DELETION_POLICIES,
  },
};

export const SETTINGS = { ...CLOUD_SETTINGS, ...COMMON_SETTINGS };

const ENGINE_KEYS = /^(__.*|version|pluginDownloadURL)$/;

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
  /** The provider's own values win over `inherited` ones, which are those of the official package. */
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

  isUnknown(name: string): boolean {
    return entry(this.own, name) === UNKNOWN;
  }

  private value(name: string): Maybe {
    const { kind, variables = [] } = SETTINGS[name] ?? {};
    const value =
      this.configured(name) ?? variables.map((variable) => this.environment[variable]).find(Boolean);
    return kind !== 'string' && typeof value === 'string' ? (parseJson(value) ?? value) : value;
  }

  text(name: string): string | undefined {
    return textOf(this.value(name)) || undefined;
  }

  flag(name: string): boolean | undefined {
    const value = this.value(name);
    return typeof value === 'boolean' ? value : undefined;
  }

  list(name: string): string[] {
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

  /** `added` names the settings that the package's products add. */
  problems(added: string[]): Problem[] {
    const unknown = Object.keys(this.own).filter(
      (name) =>
        !Object.hasOwn(SETTINGS, name) &&
        ![...added, ...WITHOUT_EFFECT].includes(name) &&
        !ENGINE_KEYS.test(name),
    );
    return [
      ...unknown.map((name) => [name, "is not a setting; the package's README lists them"]),
      ...Object.entries(SETTINGS).map(([name, setting]) => [name, this.problemWith(name, setting)]),
    ].flatMap(([name = '', message]) => (message ? [{ path: [name], code: 'setting', message }] : []));
  }

  private problemWith(name: string, { kind, choices, refusal }: Setting): string | undefined {
    const value = this.value(name);
    if (value === undefined) return undefined;
    const [accepts, expected] = EXPECTED[kind];
    if (!accepts(value)) return `must be ${expected}`;
    if (name === 'requestTimeout' && !parseSeconds(textOf(value)))
      return 'must be a duration such as 30s or 2m';
    if (choices && !choices.includes(textOf(value))) return `must be one of ${choices.join(', ')}`;
    return refusal?.(this);
  }
}
