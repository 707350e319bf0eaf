import type { Diagnostic } from '../../compiler/diagnostics/diagnostic.js';
import type { PackageView } from './target.js';
import type { ToolName } from './tools/index.js';

interface Job {
  settings: PackageView['settings'];
  /** The freshly generated `<out>/<target>`. */
  packageFolder: string;
  /** An empty folder for builds. */
  workFolder: string;
  progress: (message: string) => void;
}

export interface Release {
  /** As Go names them, such as `linux_amd64`. */
  platforms: string[];
  /** The OpenPGP key that signs, as gpg names it. */
  sign?: string;
}

export interface PackJob extends Job, Release {
  /** The text that every archive has as `LICENSE`. */
  licence: string;
  /** Where the files will go. It may hold earlier versions. */
  dest: string;
}

/** By path within `<dest>/<target>`. */
export interface Packed {
  /** What users pin by checksum, so a version never gets other bytes. */
  fixed: Map<string, Uint8Array>;
  /** What each run replaces, such as an index of versions. */
  renewed?: Map<string, Uint8Array>;
}

export interface OfferJob extends Job {
  /** The variables that the user's command will have. */
  environment: NodeJS.ProcessEnv;
}

export interface Offer {
  variables: Record<string, string>;
  /** Goes first on PATH. */
  programs?: string;
  /** Runs once the command has ended. */
  withdraw?: () => void;
}

/** Turns generated sources into what one target's users install. */
export interface Packager {
  /** What building runs. */
  tools: ToolName[];
  /** Settings that the registry needs and lacks. It may throw `UsageError`. Runs before any target is built. */
  check?(settings: PackageView['settings'], release: Release): Diagnostic[] | Promise<Diagnostic[]>;
  /** The same job must give the same bytes. */
  pack(job: PackJob): Packed | Promise<Packed>;
  /** The programs that use the package. */
  clients: ToolName[];
  /**
   * For `emulate`: variables that keep those programs from the user's real state, in which a refresh would find
   * every resource gone. `home` is an empty folder. `state`, once made, lasts as long as the emulator's resources.
   */
  isolate?(home: string, state: string): NodeJS.ProcessEnv;
  /** For `emulate`: lets them find the package. */
  offer?(job: OfferJob): Offer | Promise<Offer>;
}
