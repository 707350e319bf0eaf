import { searchForFaults } from '../../support/fault-search.js';
import { describeWith } from '../../support/needs.js';
import { NEEDS } from '../../support/players/index.js';

for (const [tool, needs] of Object.entries(NEEDS))
  describeWith(needs, `a sample of faults in the runtime for ${tool}`, () => searchForFaults(tool, 12));
