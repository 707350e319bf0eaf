// Reads a JSON list of calls, and prints what each returned or threw. A hook's own output goes to stderr.
const { readFileSync } = require('node:fs');

globalThis.console = new console.Console(process.stderr);

/** Records each call, and gives the case's next answer. */
const scriptedClient = (answers, calls) => ({
  async send({ method, path, body, wait, repeatable }) {
    const { reply = {}, status } = answers[calls.length] ?? {};
    calls.push(
      structuredClone({ method, path, body, ...(wait && { wait }), ...(repeatable && { repeatable }) }),
    );
    if (status) throw Object.assign(new Error(`${method} ${path}: HTTP ${status}`), { status });
    return reply;
  },
});

async function outcomeOf({ file, function: name, input, context, answers }) {
  const hook = require(file)[name];
  const calls = answers && [];
  try {
    if (!answers) return { value: hook(input, context) ?? null };
    await hook(input, { ...context, client: scriptedClient(answers, calls) });
    return { value: null, calls };
  } catch (cause) {
    return { error: cause instanceof Error ? cause.message : String(cause), calls };
  }
}

Promise.all(JSON.parse(readFileSync(0, 'utf8')).map(outcomeOf)).then((outcomes) =>
  process.stdout.write(JSON.stringify(outcomes)),
);
