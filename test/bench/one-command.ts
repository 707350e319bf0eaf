// Runs under `modsmith emulate --`, and prints the figures of a command. Takes the number of runs, then the command.
import { measure, medians } from './measure.js';

const [count, command, ...args] = process.argv.slice(2);
const runs = [];
// The first run creates the resource, and fills the tool's caches.
for (let run = 0; run <= Number(count); run++) runs.push(await measure(command, args));
console.log(JSON.stringify(medians(runs.slice(1))));
