// Puts a finding in the names that one tool's users know.
import type { Pair } from './rules/rule.js';
import type { Cost, Wording } from './types.js';

const CONSEQUENCES: Record<Cost, string | undefined> = {
  nothing: undefined,
  edit: 'Change your files to match.',
  state:
    'State from earlier releases cannot be read as it is: remove the resource from state, and import it again.',
  replace:
    'An existing resource would be replaced. To keep it, remove it from state and import it again, and read the plan before you apply.',
  unknown: 'Look for changes that you do not expect before you apply.',
};

/** Replaces the definition's names in a text. A plain word counts only in backticks, since it may be just a word. */
export function respell(text: string, names: ReadonlyMap<string, string>): string {
  return text.replace(/`([\w.]+)`|[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*/g, (word, quoted?: string) => {
    const name = (quoted ?? /[A-Z.]/.test(word)) ? names.get(quoted ?? word) : undefined;
    return name === undefined ? word : `\`${name}\``;
  });
}

const sentence = (text: string): string => text.replace(/(?<![.!?])$/, '.');

export interface Told {
  /** The target's name of the resource, and of the resource or field that changed. */
  owner?: string;
  shown: string;
  /** What happened to it, already respelled. */
  message: string;
  advice?: string;
  renamed?: Pair<string>;
  cost: Cost;
  isDeprecation: boolean;
}

export function wordingOf({
  owner,
  shown,
  message,
  advice,
  renamed,
  cost,
  isDeprecation,
}: Told): Omit<Wording, 'target'> {
  if (!renamed) {
    const note = [sentence(`\`${shown}\` ${message}`), advice && sentence(advice)].filter(Boolean).join(' ');
    const consequence = CONSEQUENCES[cost];
    return { note, step: consequence ? `${note} ${consequence}` : isDeprecation ? note : undefined };
  }
  const prefix = owner === shown ? '' : `${owner ?? ''}.`;
  const [old, now] = [`\`${prefix}${renamed.before}\``, `\`${renamed.after}\``];
  const after =
    cost === 'nothing'
      ? 'Until you do, the old name works, with a warning.'
      : cost !== 'edit' && CONSEQUENCES[cost];
  return {
    note: `${old} is now ${now}.`,
    step: [`In place of ${old}, write ${now}.`, cost === 'nothing' && advice, after]
      .filter(Boolean)
      .join(' '),
  };
}
