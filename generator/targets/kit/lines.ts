// How long the lines of generated code may be, so that a change to one thing shows as a few short lines.

/** A literal that does not fit gets a line for each item. */
export const WIDTH = 120;
/** A string that does not fit is cut into pieces. Below this it stays whole, where a search can find it. */
export const LONGEST_LINE = 160;
const LONGEST_PIECE = 90;

/** Items with commas between them, or undefined as soon as they break the line or need more than `room`. */
export function joinedWithin<T>(
  items: readonly (readonly [prefix: string, value: T])[],
  room: number,
  inline: (value: T, room: number) => string | undefined,
): string | undefined {
  let line = '';
  for (const [prefix, value] of items) {
    const text = inline(value, room - line.length - prefix.length);
    if (text === undefined || text.includes('\n')) return undefined;
    line += `${line && ', '}${prefix}${text}`;
    if (line.length > room) return undefined;
  }
  return line;
}

/** No language escapes these. */
const ORDINARY = /^[\w ,.:;()/-]*$/;

/** The text as several literals. Cuts after spaces where it can, and never inside a character. */
export function piecesOf(text: string, quote: (text: string) => string): string[] {
  // The line break rules out a raw literal, which the whole piece might not get.
  const widthOf = (word: string) =>
    ORDINARY.test(word) ? word.length : quote(`${word}\n`).length - quote('\n').length;
  const room = LONGEST_PIECE - 2;
  const pieces: string[] = [];
  let [piece, width] = ['', 0];
  for (const whole of text.split(/(?<= )/)) {
    for (const word of widthOf(whole) <= room ? [whole] : whole) {
      const added = widthOf(word);
      if (width + added > room) {
        pieces.push(piece);
        [piece, width] = ['', 0];
      }
      piece += word;
      width += added;
    }
  }
  return [...pieces, piece].map(quote);
}

/** For a private name made from a field's path: the last steps, as many as leave room on its line. */
export function lastSteps(path: string): string[] {
  const steps = path.split('.');
  return path.length <= 70 || steps.length === 1 ? steps : lastSteps(steps.slice(1).join('.'));
}
