// Keeps the official provider's column in docs/reference/terraform.md true.
import { beforeAll, expect, it } from 'vitest';
import { DEPLOY_SCENARIOS } from '../../e2e/terraform/deploy-scenarios.js';
import { playScenarios } from '../../e2e/terraform/stage.js';
import { officialProvider, openEmulator } from '../../e2e/terraform/support.js';
import { VALUE_SCENARIOS } from '../../e2e/terraform/value-scenarios.js';
import { describeWith } from '../../support/needs.js';
import { shippedFile } from '../../support/root.js';

const ALL = [...VALUE_SCENARIOS, ...DEPLOY_SCENARIOS];

describeWith(['terraform', 'terraform-provider-google'], 'the scenarios with hashicorp/google', () => {
  let failures;
  beforeAll(async () => {
    failures = await playScenarios(ALL, await openEmulator(), officialProvider(), 'terraform');
  });
  it.each(ALL)('$number: $title', ({ number }) => {
    const failure = failures.get(number);
    const documented = new RegExp(`^\\| ${number} \\|.*\\| (Passes|Fails)[^|]*\\|$`, 'm').exec(
      shippedFile('docs/reference/terraform.md'),
    )?.[1];
    expect(failure ? 'Fails' : 'Passes', `${failure?.message} ${JSON.stringify(failure?.actual)}`).toBe(
      documented,
    );
  });
});
