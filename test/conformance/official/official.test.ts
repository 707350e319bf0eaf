// hashicorp/google judges every type that the import calls complete. `npm run judge` prints the differences.
import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { beforeAll, describe, expect, it } from 'vitest';
import { describeWith, referencePath } from '../../support/needs.js';
import { usePlayer } from '../../support/players/index.js';
import { TREE } from '../../support/reference.js';
import { scratchRoot } from '../../support/root.js';
import { requestDifferences } from './compare.js';
import { isEqual, judge, obstacleOf, summary } from './judge.js';
import { serveEcho } from './lanes.js';
import { playCase } from './other-tools.js';
import { inTerraform } from './real-terraform.js';

/** One has an id that the server assigns, and one has operations. The reference data has cases of both. */
const IN_TERRAFORM = ['google_monitoring_group', 'google_compute_http_health_check'];

const KNOWN = load(readFileSync(new URL('differences.yaml', import.meta.url), 'utf8')).flatMap(({ types }) =>
  Object.entries(types).flatMap(([type, steps]) => steps.map((step) => [`google_${type}`, step])),
);

describeWith(
  ['go', 'terraform', 'terraform-provider-google', 'python', 'reference'],
  'the imported corpus',
  () => {
    let run, complete, judged;
    beforeAll(async () => {
      run = await judge({
        tree: TREE,
        corpus: referencePath('corpus'),
        root: scratchRoot(),
        wanted: (one) => one.isComplete || KNOWN.some(([type]) => type === one.type),
      });
      complete = run.verdicts.filter(({ isComplete }) => isComplete);
      judged = complete.filter((one) => !obstacleOf(one));
      console.log(summary(run.verdicts));
    });

    /** `found` has the differences of each complete type in each of these steps. */
    function expectKnown(steps, found) {
      const listed = KNOWN.filter(([, step]) => steps.includes(step));
      const unlisted = Object.entries(found).flatMap(([type, own]) =>
        steps
          .filter((step) => !listed.some((entry) => entry.join() === `${type},${step}`))
          .flatMap((step) => (own[step] ?? []).map((text) => `${type} ${step}: ${text}`)),
      );
      // An entry may rest on a sample that only a whole checkout has.
      const isTried = (type, step) =>
        run.verdicts.some((one) => one.type === type && (step === 'schema' || !one.lacksSamples));
      const stale = listed.filter(([type, step]) => isTried(type, step) && !found[type]?.[step]?.length);
      expect({ unlisted, stale }).toEqual({ unlisted: [], stale: [] });
    }

    it.each(['schema', 'create', 'takeover', 'import', 'update', 'delete'])(
      'has only the known differences in %s',
      (step) => expectKnown([step], Object.fromEntries(complete.map(({ type, found }) => [type, found]))),
    );

    it('has at least 97% of its complete types equal in create, takeover, import and delete', () => {
      expect(judged.filter(isEqual).length / judged.length).toBeGreaterThanOrEqual(0.97);
    });

    it.each(IN_TERRAFORM)('is judged as Terraform itself would judge it: %s', async (type) => {
      const [one] = judged.find((verdict) => verdict.type === type).cases;
      const real = await inTerraform(one, run);
      const compare = (a, b) =>
        requestDifferences(a, b, run.ours.schemas.resources[type], ['engine', 'Terraform']);
      expect(real.state.attributes).toEqual(one.official.state.attributes);
      expect([...real.takeover, ...one.found.takeover]).toEqual([]);
      expect([
        ...compare(one.official.create, real.create),
        ...compare(one.sent.updates[0], real.update),
        ...compare(one.sent.delete, real.delete),
      ]).toEqual([]);
    });

    describe.each(['pulumi', 'ansible'])('in %s', (tool) => {
      const player = usePlayer(tool);
      it('sends what our Terraform provider sends', async () => {
        const [stage, found] = [await serveEcho(), {}];
        try {
          for (const verdict of judged) {
            const one = verdict.cases.find(({ sent }) => sent?.create);
            if (!one) continue;
            const { differences, cannotCreate } = await playCase(
              player,
              stage,
              verdict,
              run.ours.schemas.resources[verdict.type],
              one,
            );
            found[verdict.type] = { [tool]: differences, cannotCreate };
          }
        } finally {
          stage.close();
        }
        const all = Object.values(found);
        console.log(
          `${tool}: ${all.filter((one) => one[tool].length === 0).length} of ${all.length} types send the same. It refuses to create ${all.filter((one) => one.cannotCreate).length}.`,
        );
        expectKnown([tool], found);
      });
    });
  },
);
