import { groupBy } from '../../compiler/collections.js';
import { skipsOf } from './report.js';
import { wasSkipped, type Check, type Verification } from './results.js';

// XML cannot hold these even as references, and tools' output may have them.
const FORBIDDEN = /[^\t\n\r\x20-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

const escape = (text: string) =>
  text.replace(FORBIDDEN, '\ufffd').replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);

const counts = (checks: Check[]) =>
  `tests="${checks.length}" failures="${checks.filter((check) => check.failure).length}"`;

function testCase(check: Check): string[] {
  const { failure } = check;
  const name = escape(`${check.kind} ${check.name}`);
  const output = [skipsOf(check), failure?.folder && `Files: ${failure.folder}`].filter(Boolean).join('\n');
  const summary = escape(failure?.message.split('\n')[0] ?? '');
  return [
    `    <testcase classname="${escape(`${check.target}.${check.resource}`)}" name="${name}">`,
    ...(failure
      ? [`      <failure type="${failure.step}" message="${summary}">${escape(failure.message)}</failure>`]
      : []),
    ...(wasSkipped(check) && !failure ? ['      <skipped/>'] : []),
    ...(output ? [`      <system-out>${escape(output)}</system-out>`] : []),
    '    </testcase>',
  ];
}

/** One suite for each target. */
export function formatJunit({ checks }: Verification): string {
  const suites = [...groupBy(checks, ({ target }) => target)].flatMap(([target, own]) => {
    return [`  <testsuite name="${target}" ${counts(own)}>`, ...own.flatMap(testCase), '  </testsuite>'];
  });
  const root = `<testsuites name="modsmith verify" ${counts(checks)}>`;
  return ['<?xml version="1.0" encoding="UTF-8"?>', root, ...suites, '</testsuites>', ''].join('\n');
}
