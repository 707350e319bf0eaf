// Collects what the rules say in each target, and merges it into changes.
import type { Location } from '../../compiler/diagnostics/diagnostic.js';
import { byText } from '../../compiler/diagnostics/report.js';
import type { TargetName } from '../../targets/names.js';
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
  target: TargetName;
}

const unique = <T>(items: T[]) => [...new Set(items)];

function groupBy<T>(items: T[], keyOf: (item: T) => unknown[]): [T, ...T[]][] {
  const groups = new Map<string, [T, ...T[]]>();
  for (const item of items) {
    const key = JSON.stringify(keyOf(item));
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups.values()];
}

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

export class Findings {
  private readonly found: Finding[] = [];

  run<Subject>(target: TargetName, rules: Rule<Subject>[], subject: Subject, place: Place): void {
    for (const rule of rules) {
      for (const message of [rule.check(subject)].flat())
        if (message) this.found.push({ rule, message, place, target });
    }
  }

  /** One change for all the targets and all the uses of a named type in which a rule says the same. Breaks come first. */
  changes(): Change[] {
    return groupBy(this.found, ({ rule, message, place }) => [
      rule.id,
      message,
      place.declaredAt ?? place.path,
    ])
      .map(toChange)
      .sort(
        (a, b) =>
          Number(a.breaks.length === 0) - Number(b.breaks.length === 0) ||
          byText(a.path, b.path) ||
          byText(a.rule, b.rule),
      );
  }
}
