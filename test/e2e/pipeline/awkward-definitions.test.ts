import { awkwardDefinitionsCompile, SEED } from '../../support/awkward/index.js';

awkwardDefinitionsCompile(SEED, { products: 7, resources: 2, fields: 5, withGoogle: true });
