import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { filesBelow } from '../../../generator/compiler/load/layout.js';
import { loadCounterparts } from '../../../generator/commands/migrate/terraform/counterparts.js';
import { loadParser } from '../../../generator/formats/hcl/parse.js';
import { migrateModule } from '../../../generator/commands/migrate/terraform/module.js';

export const FIXTURES = join(PACKAGE_ROOT, 'test/fixtures/migrate');

export const readFolder = (folder) =>
  Object.fromEntries(filesBelow(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]));

export const parse = await loadParser();
const counterparts = loadCounterparts(PACKAGE_ROOT);

export const flat = (text) => text.replace(/\s+/g, ' ');

/** Migrates one file in memory. */
export function migrateText(text, provider) {
  const module = { files: [parse('main.tf', text)], jsonFiles: [] };
  const { texts, diagnostics, moved } = migrateModule(module, counterparts, parse, provider);
  return { text: texts.get('main.tf'), diagnostics, moved };
}

/** A v1 service with lines added at each level, and after it. */
export function service({ top = '', annotations = '', spec = '', container = '', after = '' } = {}) {
  return `resource "google_cloud_run_service" "a" {
  name     = "a"
  location = "us-central1"
  ${top}
  template {
    metadata {
      annotations = {
        ${annotations}
      }
    }
    spec {
      ${spec}
      containers {
        image = "i"
        ${container}
      }
    }
  }
}
${after}
`;
}
