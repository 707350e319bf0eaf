import { awkwardDefinitionsCompile, awkwardValuesReturn, SEED } from '../../support/awkward/index.js';

for (const withGoogle of [true, false]) {
  const seed = SEED * 2 + Number(withGoogle);
  awkwardDefinitionsCompile(seed, { products: 14, resources: 6, fields: 4, withGoogle });
  awkwardValuesReturn(seed, { products: withGoogle ? 7 : 6, resources: 1, fields: 12, withGoogle });
}
