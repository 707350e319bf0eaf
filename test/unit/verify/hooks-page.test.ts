import { expect, it } from 'vitest';
import { shippedFile } from '../../support/root.js';

it.each([
  ['yaml', 'terraform.yaml'],
  ['go', 'hooks/job_name.go'],
  ['ts', 'hooks/pulumi_name.ts'],
  ['python', 'hooks/name.py'],
])('the %s in docs/how-to/hooks.md is that of the shipped %s, which verify runs', (language, file) => {
  const [, shown] = new RegExp(`\`\`\`${language}\n([^]*?)\`\`\``).exec(shippedFile('docs/how-to/hooks.md'));
  expect(shippedFile(`overrides/cloudscheduler/${file}`)).toContain(shown);
});
