import { describeWith } from '../../support/needs.js';
import { NEEDS } from '../../support/players/index.js';
import { replayTranscripts } from '../../support/transcripts.js';

for (const tool of ['terraform', 'ansible'])
  describeWith(NEEDS[tool], `the runtime for ${tool}`, () => replayTranscripts(tool));
