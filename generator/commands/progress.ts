const QUIET_MS = 2000;
const PLAIN_INTERVAL_MS = 3000;

/** Shows progress once a run has lasted two seconds: one changing line on a terminal, and a line now and then elsewhere. */
export function progressReporter(
  stream: NodeJS.WriteStream = process.stderr,
): (done: number, total: number) => void {
  let showAfter = Date.now() + QUIET_MS;
  return (done, total) => {
    if (Date.now() < showAfter) return;
    const line = `Still rendering: ${done} of ${total} products are done`;
    if (stream.isTTY) {
      stream.write(`\r\x1b[K${done < total ? line : ''}`);
    } else if (done < total) {
      stream.write(`${line}\n`);
      showAfter = Date.now() + PLAIN_INTERVAL_MS;
    }
  };
}
