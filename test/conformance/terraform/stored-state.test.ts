// Each writer applies every sample that it accepts, under each tool. Then our provider takes over the state.
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { load } from 'js-yaml';
import { expect, it } from 'vitest';
import { officialProvider, releasedProvider, switchProvider } from '../../e2e/terraform/providers.js';
import { loadSamples, requireProviders } from '../../e2e/terraform/samples.js';
import * as tf from '../../e2e/terraform/support.js';
import { describeWith } from '../../support/needs.js';
import { scratchRoot } from '../../support/root.js';

const here = (path) => new URL(path, import.meta.url);
const EXPECTED = load(readFileSync(here('stored-state.yaml'), 'utf8'));
const TOOLS = ['oldest-terraform', 'terraform', 'tofu'];
const OFFICIAL = {
  '4.84': 'terraform-provider-google-4',
  '5.42': 'terraform-provider-google-5',
  '6.49': 'terraform-provider-google-6',
  '7.33': 'terraform-provider-google',
};

/** The public samples, and ours for what they lack. */
const allSamples = () => [
  ...loadSamples().map(({ name, folder }) => ({ name, file: join(folder, 'main.tf') })),
  ...readdirSync(here('more-samples')).map((file) => ({
    name: `own-${file.replace('.tf', '')}`,
    file: here(`more-samples/${file}`),
  })),
];

/** Samples repeat each other's names, so each gets a project of its own. */
const inProject = (text, project) =>
  text
    .replaceAll('"my-project"', `"${project}"`)
    .replace(/^(resource .*\n)([^]*?^})/gm, (block, head, body) =>
      /^ {2}project +=/m.test(body) ? block : `${head}  project = "${project}"\n${body}`,
    );

function writeSamples(workspace, samples, writer) {
  for (const [index, { name, file }] of samples.entries()) {
    let text = inProject(readFileSync(file, 'utf8'), `sample-${index}`);
    // Cloud Run got this argument in 6.0, and clusters in 5.0.
    if (writer < '6') text = text.replace(/^ *deletion_protection += false\n/gm, '');
    mkdirSync(join(workspace.folder, name), { recursive: true });
    workspace.write(`${name}/main.tf`, text);
  }
  requireProviders(workspace, samples);
  workspace.write(
    'main.tf',
    samples.map(({ name }) => `module "${name}" { source = "./${name}" }`).join('\n'),
  );
  return workspace.run(['get']);
}

async function samplesAcceptedBy(writer, provider) {
  const workspace = tf.openWorkspace(await tf.openEmulator(), [provider]);
  await writeSamples(workspace, allSamples(), writer);
  const { diagnostics } = JSON.parse((await workspace.run(['validate', '-json'], { accept: [0, 1] })).stdout);
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const refused = errors.map(({ range }) => dirname(range.filename));
  return allSamples().filter(({ name }) => !refused.includes(name));
}

describeWith(['go', 'reference', ...TOOLS, ...Object.values(OFFICIAL)], 'state that was written', () => {
  for (const writer of [...Object.keys(OFFICIAL), '687bd13']) {
    let prepared;
    const prepare = async () => {
      const provider = OFFICIAL[writer]
        ? officialProvider(OFFICIAL[writer])
        : await releasedProvider(writer, scratchRoot());
      return { provider, samples: await samplesAcceptedBy(writer, provider) };
    };

    it.each(TOOLS)(`by ${writer} under %s opens with an empty plan`, async (tool) => {
      const { provider, samples } = await (prepared ??= prepare());
      const emulator = await tf.openEmulator();
      const workspace = tf.openWorkspace(emulator, [provider], tool);
      await writeSamples(workspace, samples, writer);
      // Older releases add the version to this endpoint themselves, unless it is an HTTPS one.
      const endpoint = `${emulator.url}/container.googleapis.com/`;
      const env = OFFICIAL[writer] && writer < '7' ? { GOOGLE_CONTAINER_CUSTOM_ENDPOINT: endpoint } : {};
      await workspace.apply(['-parallelism=100'], { env });
      await switchProvider(workspace, await tf.ourProvider(), provider);
      requireProviders(workspace, samples);
      emulator.requests.length = 0;

      const known = EXPECTED.differences.filter(({ writers }) => writers.includes(writer));
      for (const refresh of ['-refresh=true', '-refresh=false'])
        expect
          .soft(tf.summaries(await workspace.plan([refresh])).sort(), refresh)
          .toEqual(known.map(({ change }) => change).sort());
      expect(tf.writesTo(emulator)).toEqual([]);
      expect({
        samples: samples.filter(({ name }) => !name.startsWith('own-')).length,
        resources: tf.storedState(workspace).resources.flatMap(({ instances }) => instances).length,
      }).toEqual(EXPECTED.accepted[writer]);

      // What had no protection now has it, like any resource that does not turn it off.
      const destroy = ['-destroy', '-parallelism=100'];
      if (writer < '6')
        expect((await workspace.run(['plan', ...destroy], { accept: [1] })).output).toContain(
          'it is protected',
        );
      else expect(await workspace.apply(destroy).then(() => emulator.stored())).toEqual([]);
    });
  }

  it("by 4.84 lets a label be removed, and keeps the server's and those of others", async () => {
    const [emulator, old] = [await tf.openEmulator(), officialProvider(OFFICIAL['4.84'])];
    const workspace = tf.openWorkspace(emulator, [old]);
    const write = (labels, image) =>
      workspace.write(
        'main.tf',
        tf.serviceV1('a', { top: `metadata { labels = { ${labels} } }` }) + tf.serviceV1('b', { image }),
      );
    write('team = "web", tier = "gold"');
    await workspace.apply();
    emulator.edit(
      'cloudrunv2',
      'Service',
      tf.idOf('services', 'b'),
      (body) => (body.labels = { theirs: 'yes' }),
    );
    await workspace.apply();
    await switchProvider(workspace, await tf.ourProvider());
    await workspace.apply();
    expect(tf.writesTo(emulator)).toHaveLength(2);

    write('team = "web"', `${tf.IMAGE}:next`);
    await workspace.apply();
    expect(['a', 'b'].map((name) => tf.storedService(emulator, name).labels)).toEqual([
      { team: 'web' },
      { theirs: 'yes' },
    ]);
    expect(tf.summaries(await workspace.plan())).toEqual([]);
  });
});
