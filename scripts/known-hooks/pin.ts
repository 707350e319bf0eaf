// Writes the hashes of hook files into the importer's data files.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseDocument, type Document } from 'yaml';
import {
  CONVERTED_FILE,
  DATA_FOLDER,
} from '../../generator/commands/import/magic-modules/known-hooks/entries.js';
import { hashOf } from '../../generator/commands/import/magic-modules/known-hooks/pins.js';
import type { Imported } from '../../generator/commands/import/magic-modules/product.js';
import { readText } from '../../generator/compiler/load/text.js';
import type { Finding } from '../../generator/formats/magic-modules/notes.js';
import type { Excerpt } from './sources.js';

/** Adds the pins that are missing, and says whether there were any. A pin that is there is never changed. */
export function addPins(tree: string, { known }: Imported, sourcesOf: (gap: Finding) => Excerpt[]): boolean {
  const documents = new Map<string, Document>();
  const changed = new Set<string>();
  const pin = (dataFile: string, path: (string | number)[], gaps: Finding[]) => {
    const document =
      documents.get(dataFile) ?? parseDocument(readFileSync(join(DATA_FOLDER, dataFile), 'utf8'));
    documents.set(dataFile, document);
    for (const { file } of gaps.flatMap(sourcesOf)) {
      const { text } = readText(tree, file);
      if (text === undefined || document.hasIn([...path, file])) continue;
      document.setIn([...path, file], hashOf(text));
      changed.add(dataFile);
    }
  };
  for (const { entry, gaps } of known.matches) pin(entry.origin.file, [entry.origin.index, 'pins'], gaps);
  for (const use of known.converted) pin(CONVERTED_FILE, [use.detail], [use]);
  for (const file of changed)
    writeFileSync(
      join(DATA_FOLDER, file),
      documents.get(file)?.toString({ lineWidth: 0, flowCollectionPadding: true }) ?? '',
    );
  return changed.size > 0;
}
