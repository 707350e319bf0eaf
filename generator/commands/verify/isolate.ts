import type { Failure } from './results.js';

/** How a stack ended. `broken` is a failure that belongs to no one member, such as a tool's exit code. */
export interface StackRun<Outcome> {
  outcomes: Outcome[];
  broken?: Failure;
}

const ERROR_LINE = /^.*\b(error|failed|fatal)\b.*$/gim;

/** Those that the error names, each alone, and then the rest; or else two halves. */
function split<Member extends { key: string }>(members: Member[], message: string): Member[][] {
  const namedIn = (text: string) => {
    const words = new Set(text.split(/\W+/));
    return members.filter(({ key }) => words.has(key));
  };
  // Some tools name every resource as they go, so a mention elsewhere counts only if it singles out a few.
  const blamed = namedIn(message.match(ERROR_LINE)?.join('\n') ?? '');
  const named = blamed.length > 0 ? blamed : namedIn(message);
  const rest = members.filter((member) => !named.includes(member));
  if (blamed.length > 0 || (named.length > 0 && named.length <= rest.length))
    return [...named.map((member) => [member]), ...(rest.length > 0 ? [rest] : [])];
  const middle = Math.ceil(members.length / 2);
  return [members.slice(0, middle), members.slice(middle)];
}

/** Runs a stack, and if it breaks, reruns fewer members at a time until the failure has an owner. */
export async function runIsolating<Member extends { key: string }, Outcome extends { failure?: Failure }>(
  members: Member[],
  runStack: (members: Member[]) => Promise<StackRun<Outcome>>,
): Promise<Outcome[]> {
  const { outcomes, broken } = await runStack(members);
  if (!broken) return outcomes;
  const blameAll = (failure: Failure) =>
    outcomes.map((outcome) => ({ ...outcome, failure: outcome.failure ?? failure }));
  if (members.length === 1) return blameAll(broken);
  const reruns: Outcome[] = [];
  for (const part of split(members, broken.message)) reruns.push(...(await runIsolating(part, runStack)));
  if (reruns.some((outcome) => outcome.failure)) return reruns;
  // A failure that went away on the rerun still happened.
  return blameAll({ ...broken, message: `This failed only beside other examples.\n${broken.message}` });
}
