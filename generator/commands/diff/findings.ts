// Collects what the rules say in each target, and merges it into changes.
import { groupBy } from '../../compiler/collections.js';
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import type { Target } from '../../targets/kit/target.js';
import type { Rule } from './rules/rule.js';
import type { Change, Cost, Fix, Wording } from './types.js';
import { respell, wordingOf } from './wording.js';

export interface Place {
  path: string;
  /** `product.Resource`. */
  resource?: string;
  /** The path within a named type, if the place comes from one. */
  declaredAt?: string;
  location: Location;
  /** The target's name of the resource, and of the place itself. */
  owner?: string;
  shown?: string;
  /** The target's name for each that a message may hold. */
  names?: ReadonlyMap<string, string>;
}

interface Finding {
  rule: Rule;
  message: string;
  place: Place;
  target: string;
  cost: Cost;
  isSpared: boolean;
  fix?: Fix;
  wording: Wording;
}

const inOneLine = (text: string) => text.replace(/\s*[\p{Cc}\p{Zl}\p{Zp}]\s*/gu, ' ');

function costOf<Subject>(rule: Rule<Subject>, subject: Subject, { name, traits }: Target): Cost {
  // A root's own target has no traits, so it is broken by what breaks every other.
  const breaks = rule.breaks[name] ?? Object.values(rule.breaks).every(Boolean);
  if (!breaks || rule.spares?.(subject)) return 'nothing';
  if (rule.isUncertain) return 'unknown';
  const { cost = 'edit' } = traits.includes('state') ? rule : {};
  return typeof cost === 'string' ? cost : cost(subject);
}

function findingOf<Subject>(
  rule: Rule<Subject>,
  subject: Subject,
  place: Place,
  target: Target,
  message: string,
): Finding {
  const cost = costOf(rule, subject, target);
  const spell = (text = '') => respell(inOneLine(text), place.names ?? new Map());
  const wording = wordingOf({
    owner: place.owner,
    shown: place.shown ?? place.path,
    message: spell(message),
    advice: spell(rule.advice?.(subject)),
    renamed: rule.renamed?.(subject),
    cost,
    isDeprecation: rule.kind === 'deprecation',
  });
  return {
    rule,
    message,
    place,
    target: target.name,
    cost,
    isSpared: rule.spares?.(subject) ?? false,
    fix: cost === 'nothing' ? undefined : rule.fix?.(subject),
    wording: { target: target.name, ...wording },
  };
}

const FROM_WORST: Cost[] = ['replace', 'state', 'edit', 'unknown'];

const unique = <T>(items: T[]) => [...new Set(items)];

function toChange(group: [Finding, ...Finding[]]): Change {
  const [{ rule, message, place }] = group;
  const targets = unique(group.map(({ target }) => target));
  const isShared = unique(group.map((finding) => finding.place.path)).length > 1;
  const reaches = unique(group.flatMap((finding) => finding.place.resource ?? [])).sort(byText);
  const path = isShared ? (place.declaredAt ?? place.path) : place.path;
  const sentence = inOneLine(`${path} ${message}`);
  const costIn = (target: string) =>
    FROM_WORST.find((cost) => group.some((one) => one.target === target && one.cost === cost)) ?? 'nothing';
  const fix = group.find((finding) => finding.fix)?.fix;
  return {
    rule: rule.id,
    path,
    message: isShared ? `${sentence} (in ${reaches.join(', ')})` : sentence,
    breaks: targets.filter((target) => costIn(target) !== 'nothing'),
    targets,
    costs: Object.fromEntries(targets.map((target) => [target, costIn(target)])),
    ...(fix && { fix }),
    wordings: group.map(({ wording }) => wording),
    kind: group.some(({ isSpared }) => isSpared) ? 'deprecation' : (rule.kind ?? 'notice'),
    ...(rule.isUncertain && { uncertain: true }),
    ...(isShared && { reaches }),
    location: place.location,
  };
}

/** Runs rules for one target. */
export type Judge = <Subject>(rules: Rule<Subject>[], subject: Subject, place: Place) => void;

export class Findings {
  private readonly found: Finding[] = [];

  judgeFor(target: Target): Judge {
    return (rules, subject, place) => {
      for (const rule of rules) {
        for (const message of [rule.check(subject)].flat())
          if (message) this.found.push(findingOf(rule, subject, place, target, message));
      }
    };
  }

  /** One change for all the targets and all the uses of a named type in which a rule says the same. Breaks come first. */
  changes(): Change[] {
    const keyOf = ({ rule, message, place }: Finding) =>
      JSON.stringify([rule.id, message, place.declaredAt ?? place.path]);
    return [...groupBy(this.found, keyOf).values()]
      .map(toChange)
      .sort(
        (a, b) =>
          Number(a.breaks.length === 0) - Number(b.breaks.length === 0) ||
          byText(a.path, b.path) ||
          byText(a.rule, b.rule),
      );
  }
}
