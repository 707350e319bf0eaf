import { counted } from '../../compiler/diagnostics/report.js';
import { inFlow } from '../../formats/yaml/write.js';
import { describeLeft } from '../../live/ledger.js';
import type { Finding, Probing } from './findings.js';

function formatFinding({ resource, field, example, keys, why, exchanges, obstacle }: Finding): string {
  const place =
    [resource ?? 'The product', field].filter(Boolean).join('.') + (example ? `, example ${example}` : '');
  const written = Object.entries(keys).map(([key, value]) => `${key}: ${inFlow(value)}`);
  const details = [
    why,
    ...exchanges,
    ...(obstacle ? [`It cannot be written: ${obstacle.replace(/\.?$/, '.')}`] : []),
  ];
  return [`${place}  ${written.join(', ') || '(no key)'}`, ...details.map((line) => `    ${line}`)].join(
    '\n',
  );
}

export function formatProbing({ findings, unfinished, untried, left, requests, written }: Probing): string {
  const keys = findings.flatMap((finding) => Object.keys(finding.keys)).length;
  const advice = keys === 0 ? '' : !written ? ' Pass --write to add them to the definition.' : '';
  return [
    ...findings.map(formatFinding),
    ...Object.entries(untried).map(
      ([name, paths]) => `${name}: no value was found to try in ${paths.join(', ')}.`,
    ),
    ...unfinished.map(({ resource, cause }) => `${resource} was not probed to the end.\n    ${cause}`),
    ...(left.length > 0 ? [describeLeft(left)] : []),
    [
      `Learnt ${counted(keys, 'key')} in ${counted(requests, 'request')}.${advice}`,
      ...(written ?? []).map((file) => `Wrote ${file}.`),
    ].join('\n'),
  ].join('\n\n');
}
