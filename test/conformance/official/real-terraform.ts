// Plays a case in Terraform itself, to check `engine.ts`.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Workspace } from '../../../generator/targets/terraform/verify/workspace.js';
import { officialProvider, switchProvider } from '../../e2e/terraform/providers.js';
import { scratchRoot } from '../../support/root.js';
import { environmentAt, serveEcho, settingsAt } from './lanes.js';

export async function inTerraform({ type, values, official: recording }, { official, ours }) {
  const stage = await serveEcho();
  const workspace = new Workspace(scratchRoot(), environmentAt(stage.url), [officialProvider()]);
  const configure = ({ schemas, baseUrls }, config) =>
    workspace.write(
      'main.tf.json',
      JSON.stringify({
        provider: { google: settingsAt(stage.url, schemas.provider, baseUrls) },
        resource: { [type]: { x: config } },
      }).replace(/([$%])\{/g, '$1$1{'),
    );
  const writesOf = async (args, held) => {
    const echo = stage.reset(recording.habits, held);
    await workspace.run([...args, '-auto-approve']);
    return echo.writes;
  };
  const planned = async () => (await workspace.plan()).flatMap(({ paths }) => paths);
  try {
    configure(official, values);
    const create = await writesOf(['apply']);
    const [state] = JSON.parse(readFileSync(join(workspace.folder, 'terraform.tfstate'), 'utf8')).resources[0]
      .instances;
    configure(ours, values);
    await switchProvider(workspace, {
      prefix: 'google',
      address: ours.address,
      folder: dirname(ours.executable),
    });
    const takeover = await planned();
    configure(ours, recording.updates[0].values);
    const update = await writesOf(['apply'], recording.held);
    configure(ours, values);
    stage.reset(recording.habits, recording.held);
    await workspace.run(['state', 'rm', `${type}.x`]);
    await workspace.run(['import', `${type}.x`, state.attributes.id]);
    return { create, state, takeover, update, delete: await writesOf(['destroy'], recording.held) };
  } finally {
    stage.close();
  }
}
