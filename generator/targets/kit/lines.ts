// How long the lines of generated code may be, so that a change to one thing shows as a few short lines.

/** A literal that does not fit gets a line for each item. */
export const WIDTH = 120;
/** A string that does not fit is cut into pieces. Below this it stays whole, where a search can find it. */
export const LONGEST_LINE = 160;
const LONGEST_PIECE = 90;

/** The text as several literals. Cuts after spaces where it can, and never inside a character. */
export function piecesOf(text: string, quote: (text: string) => string): string[] {
  const fits = (piece: string) => quote(piece).length <= LONGEST_PIECE;
  const words = text.split(/(?<= )/).flatMap((word) => (fits(word) ? word : [...word]));
  const pieces = [''];
  for (const word of words) {
    const joined = (pieces.at(-1) ?? '') + word;
    if (fits(joined)) pieces[pieces.length - 1] = joined;
    else pieces.push(word);
  }
  return pieces.map(quote);
}

/** For a private name made from a field's path: the last steps, as many as leave room on its line. */
export function lastSteps(path: string): string[] {
  const steps = path.split('.');
  return path.length <= 70 || steps.length === 1 ? steps : lastSteps(steps.slice(1).join('.'));
}
