// Collects what the rules say in each target, and merges it into changes.
import { groupBy } from '../../compiler/collections.js';
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import type { Rule } from './rules/rule.js';
import type { Change } from './types.js';

export interface Place {
  path: string;
  /** `product.Resource`. */
  resource?: string;
  /** The path within a named type, if the place comes from one. */
  declaredAt?: string;
  location: Location;
}

interface Finding {
  rule: Rule;
  message: string;
  place: Place;
  target: string;
}

const unique = <T>(items: T[]) => [...new Set(items)];

function toChange(group: [Finding, ...Finding[]]): Change {
  const [{ rule, message, place }] = group;
  const targets = unique(group.map(({ target }) => target));
  const isShared = unique(group.map((finding) => finding.place.path)).length > 1;
  const reaches = unique(group.flatMap((finding) => finding.place.resource ?? [])).sort(byText);
  const path = isShared ? (place.declaredAt ?? place.path) : place.path;
  const sentence = `${path} ${message}`.replace(/\s*[\p{Cc}\p{Zl}\p{Zp}]\s*/gu, ' ');
  return {
    rule: rule.id,
    path,
    message: isShared ? `${sentence} (in ${reaches.join(', ')})` : sentence,
    breaks: targets.filter((target) => rule.breaks[target]),
    targets,
    kind: rule.kind ?? 'notice',
    ...(rule.isUncertain && { uncertain: true }),
    ...(isShared && { reaches }),
    location: place.location,
  };
}

/** Runs rules for one target. */
export type Judge = <Subject>(rules: Rule<Subject>[], subject: Subject, place: Place) => void;

export class Findings {
  private readonly found: Finding[] = [];

  judgeFor(target: string): Judge {
    return (rules, subject, place) => {
      for (const rule of rules) {
        for (const message of [rule.check(subject)].flat())
          if (message) this.found.push({ rule, message, place, target });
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
