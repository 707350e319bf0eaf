// The record of everything that an import could not carry over as it was written.
import {
  diagnostic,
  startOf,
  type CATALOGUE,
  type Diagnostic,
  type Location,
} from '../../compiler/diagnostics/diagnostic.js';
import type { NameIn, Values } from '../../compiler/diagnostics/entry.js';
import { hasPositions, locate } from '../../compiler/diagnostics/positions.js';
import { isUnusedKey } from './unused-keys.js';

export interface Finding {
  /**
   * A gap makes its resource incomplete. A repair changes the definition. An omission is left out whole. A difference
   * from the official provider is known to do no harm.
   */
  sort: 'gap' | 'repair' | 'omission' | 'difference';
  kind: string;
  detail: string;
  resource?: string;
  field?: string;
  /** In the imported folder. */
  location: Location;
  /** Of a gap: the hook or the key's value, as it is written. */
  source?: string;
  advice?: { missing: string; nextStep: string };
}

export interface Ledger {
  findings: Finding[];
  /** The gaps that the converted hooks would be, if their files had changed. */
  converted: Finding[];
  errors: Diagnostic[];
  /** How often each hook became a declarative feature. */
  recognised: Map<string, number>;
  /** How often each key without a bearing on behaviour was passed over. */
  unused: Map<string, number>;
}

const LONGEST_DETAIL = 200;

function oneLine(text: string): string {
  const line = text.replace(/[\s\p{C}]+/gu, ' ').trim();
  return line.length > LONGEST_DETAIL ? `${line.slice(0, LONGEST_DETAIL - 1)}…` : line;
}

const tally = (counts: Map<string, number>, name: string) => counts.set(name, (counts.get(name) ?? 0) + 1);

const saysNothing = (value: unknown) =>
  !value || (typeof value === 'object' && Object.keys(value).length === 0);

function describe(value: unknown): string {
  if (Array.isArray(value)) return value.map(describe).join(', ');
  if (value === true || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Writes to a product's ledger about one place in it. */
export class Notes {
  constructor(
    readonly ledger: Ledger = {
      findings: [],
      converted: [],
      errors: [],
      recognised: new Map(),
      unused: new Map(),
    },
    private readonly place: Pick<Finding, 'resource' | 'field' | 'location'> = { location: startOf('') },
  ) {}

  /** Notes about `source`, within this place unless `names` says otherwise. */
  on(source: object, names: Pick<Finding, 'resource' | 'field'> = {}): Notes {
    return this.at(hasPositions(source) ? locate(source) : this.place.location, names);
  }

  at(location: Location, names: Pick<Finding, 'resource' | 'field'> = {}): Notes {
    return new Notes(this.ledger, { ...this.place, ...names, location });
  }

  gap(kind: string, detail = '', source = detail): void {
    this.add('gap', kind, detail, { source });
  }

  differ(kind: string, detail: string): void {
    this.ledger.findings.push({ sort: 'difference', kind, detail, ...this.place });
  }

  repair(kind: string, detail: string): void {
    this.add('repair', kind, detail);
  }

  omit(kind: string, detail: string): void {
    this.add('omission', kind, detail);
  }

  refuse<Name extends NameIn<typeof CATALOGUE>>(name: Name, ...values: Values<typeof CATALOGUE, Name>): void {
    this.ledger.errors.push(diagnostic(name, this.place.location, ...values));
  }

  /** Reports here what was found in the converted definition. */
  relay(found: Diagnostic): void {
    this.ledger.errors.push({ ...found, location: this.place.location });
  }

  recognise(hook: string): void {
    tally(this.ledger.recognised, hook);
  }

  convert(kind: string, hook: string, source: string): void {
    this.recognise(hook);
    this.ledger.converted.push({ sort: 'gap', kind, detail: hook, source, ...this.place });
  }

  passOver(key: string): void {
    tally(this.ledger.unused, key);
  }

  /** Accounts for each key of `source` that its schema lacks, and which therefore nothing converts. */
  leftovers(source: object, schema: { properties: object }, prefix = ''): void {
    for (const [key, value] of Object.entries(source)) {
      if (Object.hasOwn(schema.properties, key) || saysNothing(value)) continue;
      if (isUnusedKey(key)) this.passOver(prefix + key);
      else this.gap(prefix + key, describe(value));
    }
  }

  private add(sort: Finding['sort'], kind: string, detail: string, more?: Pick<Finding, 'source'>): void {
    this.ledger.findings.push({ sort, kind: oneLine(kind), detail: oneLine(detail), ...more, ...this.place });
  }
}
