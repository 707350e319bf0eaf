// Probes one example: its parents first, then the experiments.
import { referencesIn } from '../../compiler/model/connections.js';
import { toSpec } from '../../compiler/model/spec.js';
import { fieldNamed } from '../../compiler/model/walk.js';
import { variablesOf } from '../../core/index.js';
import type { Client, Exchange } from '../../live/client.js';
import type { Ledger } from '../../live/ledger.js';
import type { Given } from '../../live/own-names.js';
import { withReferents, type Made } from '../../live/references.js';
import type { Trial } from '../../live/trials.js';
import { Changes } from './changes.js';
import { createTwice, omitFields, setAtOnce } from './creates.js';
import { mendAfterProbing } from './examples.js';
import { Revision } from './findings.js';
import { Lab, type Sighting } from './lab.js';
import type { Notebook } from './notebook.js';
import { checkList, missingList } from './replies.js';
import { mendExample, takesUpdates } from './revisions.js';

export class ExampleRun {
  private readonly made: Made[] = [];

  constructor(
    private readonly client: Client,
    private readonly ledger: Ledger,
    private readonly notebook: Notebook,
    private readonly trial: Trial,
    private readonly given: Given,
  ) {}

  async run(isFirst: boolean): Promise<void> {
    const { trial, notebook } = this;
    for (const parent of trial.parents) {
      const { companion } = parent;
      const at = this.usesOf().indexOf(companion.name);
      const lab = this.labFor(parent);
      await this.begin(lab, parent, `uses.${at}.values`);
      const remote = await lab.current();
      this.made.push({ companion, id: remote.id, config: remote.trial.values, held: remote.held });
    }
    const lab = this.labFor(trial);
    const whenEmpty = isFirst ? await missingList(lab.remoteFor(lab.trial.values)) : undefined;
    notebook.afterCreate(await this.begin(lab, trial, 'values'));
    const fault = isFirst ? await checkList(await lab.current(), whenEmpty) : undefined;
    if (fault) notebook.note(undefined, {}, fault, []);
    notebook.afterCreate(await lab.tryCreate(lab.trial.values));
    const canUpdate = await takesUpdates(lab, notebook);
    await omitFields(lab, notebook);
    if (isFirst) await createTwice(lab, notebook, !fault);
    const changes = new Changes(lab, notebook, canUpdate);
    await changes.run(this.fixedIn(trial));
    mendAfterProbing(lab.trial, notebook, changes, this.fixedIn(trial));
    await setAtOnce(lab, notebook, changes.settable);
  }

  private usesOf(): string[] {
    const { resource, example } = this.trial;
    return (
      resource.connectedExamples?.find(({ name }) => name === example)?.uses.map(({ name }) => name) ?? []
    );
  }

  /** Another value in these would name something that is not ours, or go against `--set`. */
  private fixedIn({ resource, values }: Trial): string[] {
    const companions = this.trial.parents.map(({ companion }) => companion);
    return [
      ...referencesIn(resource, values, companions).map(({ place }) =>
        place.filter((step) => typeof step === 'string').join('.'),
      ),
      ...Object.keys(this.given).flatMap((name) => fieldNamed(resource.fields, name)?.path ?? []),
    ];
  }

  private labFor(part: Trial): Lab {
    const { product, resource, values, updated } = part;
    const resolved = (written: Trial['values']) =>
      this.made.length > 0 ? withReferents(resource, written, this.made) : written;
    const own = {
      spec: toSpec(product, resource),
      values: resolved(values),
      updated: updated && resolved(updated),
    };
    return new Lab(this.client, this.ledger, { ...part, ...own });
  }

  /** Creates the first one. `within` leads from the example to its values. */
  private async begin(lab: Lab, part: Trial, within: string): Promise<Sighting> {
    const first = await lab.start();
    if (first.held) return first;
    const refusal = first.exchanges.at(-1) as Exchange;
    const outer = part.resource.identity.at(-2) ?? variablesOf(part.spec.create.url)[0];
    if (refusal.reply.status === 404 && outer)
      throw this.client.refusal(
        refusal,
        `The example lies in something that does not exist. Give it \`uses\`, or pass --set ${outer}=NAME`,
      );
    const mend = await mendExample(lab, first, this.fixedIn(part));
    if (!mend) throw this.client.refusal(refusal, `The example's ${part.resource.name} is refused`);
    const keys = { [`${within}.${mend.path.join('.')}`]: mend.value };
    const finding = this.notebook.finding(
      undefined,
      keys,
      'The example is refused without this value.',
      first.exchanges,
    );
    throw new Revision({ ...finding, example: this.trial.example });
  }
}
