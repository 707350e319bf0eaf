// Reads a JSON list of calls, and prints what each returned or threw. A hook's own output goes to stderr.
const { readFileSync } = require('node:fs');

globalThis.console = new console.Console(process.stderr);

function outcomeOf({ file, function: name, input, context }) {
  const hook = require(file)[name];
  try {
    return { value: hook(input, context) ?? null };
  } catch (cause) {
    return { error: cause instanceof Error ? cause.message : String(cause) };
  }
}

process.stdout.write(JSON.stringify(JSON.parse(readFileSync(0, 'utf8')).map(outcomeOf)));
