// Holds each package's version to the tag that releases it, and to what changed since the last release.
import semver from 'semver';
import type { TargetView } from '../../build/project.js';
import { diagnostic, type Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import { locate } from '../../compiler/diagnostics/positions.js';
import type { DiffReport } from '../diff/index.js';

export function checkVersion(
  { target, settings }: TargetView,
  tag?: string,
  report?: DiffReport,
): Diagnostic[] {
  const { version } = settings;
  const [at, values] = [locate(settings, 'version'), { target: target.title, version }];
  if (!semver.valid(version)) return [diagnostic('wrong-version/form', at, { version })];
  if (tag !== undefined && tag !== `v${version}`)
    return [diagnostic('wrong-version/tag', at, { ...values, tag })];
  const release = report?.releases.find((each) => each.target === target.name);
  if (!report || !release) return [];
  const { bump, current, next } = release;
  const since = { ...values, base: report.base, current, next };
  // A prerelease of 2.0.0 may break as 2.0.0 may.
  if (bump === 'major' && semver.lt(version.replace(/-.*/, ''), next))
    return [diagnostic('wrong-version', at, since)];
  const isLater = bump === 'none' ? semver.gte(version, current, true) : semver.gt(version, current, true);
  return isLater ? [] : [diagnostic('wrong-version/not-later', at, since)];
}
