import { textOf, type Defaults, type Values } from '../../../../generator/core/index.js';
import { Claims } from '../lifecycle/claims.js';
import { KnownSecrets } from './known-secrets.js';

/** What one run of the engine has shown of its program. */
export class Run {
  readonly secrets = new KnownSecrets();
  /** The URNs that the engine has checked, which it does only for a program's resources, and never in a refresh. */
  readonly declared = new Set<string>();
  /** By URN: where the resources are that the run will replace. The engine checks those again, without their state. */
  readonly replaced = new Map<string, Defaults>();
  private readonly imports = new Map<string, Values>();
  readonly claims: Claims;

  constructor(engineAddress?: string) {
    this.claims = new Claims(engineAddress);
  }

  expectImport({ type, name, inputs }: Values): void {
    this.imports.set(`${textOf(type)} ${textOf(name)}`, JSON.parse(textOf(inputs)) as Values);
  }

  importOf({ type, name }: { type: string; name: string }): Values | undefined {
    return this.imports.get(`${type} ${name}`);
  }
}
