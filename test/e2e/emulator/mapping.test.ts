// The mapping names only fields that Google's documents have.
import { expect, it } from 'vitest';
import { readDiscovery } from '../../../generator/formats/discovery/index.js';
import { resolveSchema } from '../../../generator/formats/schema.js';
import { productFinder } from '../../../generator/emulator/catalog.js';
import { PACKAGE_ROOT } from '../../../generator/installation.js';
import { destinationOf, loadMappings, parsePath } from '../../../generator/formats/mapping/index.js';
import { describeWith, referencePath } from '../../support/needs.js';

/** The schema at a path, looking through lists. */
function schemaAt(document, start, path) {
  return parsePath(path).reduce((schema, { name }) => {
    const child = schema?.properties?.[name];
    return child && resolveSchema(document, child.items ?? child);
  }, start);
}

describeWith(['reference'], 'the Cloud Run mapping', () => {
  it('leads from v1 fields to v2 fields and enum values', () => {
    const [v1, v2] = ['v1', 'v2'].map((version) =>
      readDiscovery(referencePath('discovery', `run.${version}.json`)),
    );
    const strangers = (rules, source, destination) =>
      rules.flatMap((rule) => {
        const [from, to] = [schemaAt(v1, source, rule.from), schemaAt(v2, destination, destinationOf(rule))];
        if (from && rule.drop) return [];
        if (!from || !to) return [from ? destinationOf(rule) : rule.from];
        const values = to.enum
          ? Object.values(rule.values ?? {}).filter((value) => !to.enum.includes(value))
          : [];
        return [...values, ...strangers(rule.each ?? [], from, to)];
      });
    const find = productFinder(PACKAGE_ROOT, []);
    const [{ rules }] = loadMappings(PACKAGE_ROOT, find('cloudrun'), find, []);
    expect(strangers(rules, v1.schemas.Service, v2.schemas.GoogleCloudRunV2Service)).toEqual([]);
  });
});
