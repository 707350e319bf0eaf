// Simulates the engine's order of calls for one resource. The end-to-end tests use the real engine.
import { randomBytes } from 'node:crypto';
import { throwFailures } from './plugin.js';

const KINDS = ['add', 'add-replace', 'delete', 'delete-replace', 'update', 'update-replace'];

export class Managed {
  /** `type` is `module.Class`. */
  constructor(world, type, name = 'example', options = {}) {
    const [module, member] = type.split('.');
    const token = `modsmith-gcp:${module}/${member[0].toLowerCase()}${member.slice(1)}:${member}`;
    this.urn = `urn:pulumi:test::test::my:index:Component$${token}::${name}`;
    this.world = world;
    this.options = options;
  }

  get outputs() {
    return this.state.outputs;
  }

  call(method, fields) {
    return (this.options.plugin ?? this.world.plugin).call(method, { Urn: this.urn, ...fields });
  }

  async check(args, olds) {
    const response = await this.call('check', { Olds: olds, News: args, Randomseed: randomBytes(32) });
    throwFailures(response);
    return response.getInputs().toJavaScript();
  }

  against(inputs) {
    const { id, outputs, inputs: oldInputs } = this.state;
    return {
      Id: id,
      Olds: outputs,
      OldInputs: oldInputs,
      News: inputs,
      IgnorechangesList: this.options.ignoreChanges,
    };
  }

  async diff(inputs) {
    const response = await this.call('diff', this.against(inputs));
    const changes = response
      .getDetaileddiffMap()
      .getEntryList()
      .map(([path]) => [path, KINDS[response.getDetaileddiffMap().get(path).getKind()]]);
    return {
      changes: Object.fromEntries(changes),
      replaces: response.getReplacesList().length > 0,
      deleteFirst: response.getDeletebeforereplace(),
    };
  }

  /** The detailed diff, after the checks that a preview makes. */
  async plan(args = this.args) {
    const inputs = await this.check(args, this.state.inputs);
    const { changes, replaces } = await this.diff(inputs);
    if (Object.keys(changes).length > 0 && !replaces)
      await this.call('update', { ...this.against(inputs), Preview: true });
    return changes;
  }

  /** The outputs that a preview gives to other resources. */
  async predict(args) {
    const inputs = await this.check(args, this.state?.inputs);
    const response = this.state
      ? await this.call('update', { ...this.against(inputs), Preview: true })
      : await this.call('create', { Properties: inputs, Preview: true });
    return response.getProperties().toJavaScript();
  }

  async write(method, fields, inputs) {
    try {
      const response = await this.call(method, { ...fields, Timeout: this.options.timeout });
      this.state = {
        id: response.getId?.() ?? this.state.id,
        outputs: response.getProperties().toJavaScript(),
        inputs,
      };
    } catch (failure) {
      this.state = failure.partial ?? this.state;
      throw failure;
    }
  }

  async up(args = this.args) {
    this.args = args;
    const old = this.state;
    const inputs = await this.check(args, old?.inputs);
    const { changes, replaces, deleteFirst } = old ? await this.diff(inputs) : {};
    if (!old || replaces) {
      const fresh = old ? await this.check(args) : inputs;
      if (old && deleteFirst) await this.destroy();
      await this.write('create', { Properties: fresh }, fresh);
      if (old && !deleteFirst) await this.remove(old);
    } else if (Object.keys(changes).length > 0) await this.write('update', this.against(inputs), inputs);
    else this.state = { ...old, inputs };
    return this;
  }

  async read(id, outputs, inputs) {
    const response = await this.call('read', { Id: id, Properties: outputs, Inputs: inputs });
    this.state = response.getId()
      ? {
          id: response.getId(),
          outputs: response.getProperties().toJavaScript(),
          inputs: response.getInputs().toJavaScript(),
        }
      : undefined;
    return this;
  }

  refresh() {
    return this.read(this.state.id, this.state.outputs, this.state.inputs);
  }

  /** What a preview would show, before a refresh and after it. */
  async pending(args = this.args) {
    const before = await this.plan(args);
    await this.refresh();
    return { ...before, ...(await this.plan(args)) };
  }

  remove({ id, outputs, inputs }) {
    return this.call('delete', { Id: id, Properties: outputs, OldInputs: inputs });
  }

  async destroy() {
    await this.remove(this.state);
    this.state = undefined;
  }
}
