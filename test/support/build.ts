// Vitest's global set-up. Tests of the command line run the bundle that users get, which also starts faster.
import { execFileSync } from 'node:child_process';
import { PACKAGE_ROOT } from '../../generator/installation.js';

export default function setup(): void {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], {
    cwd: PACKAGE_ROOT,
    stdio: 'inherit',
  });
}
