// A rewritten file keeps its byte order mark and its line ends.
import { diffArrays } from 'diff';
import { decodeText } from '../../compiler/load/text.js';

export interface Saved {
  /** Without a byte order mark, and with LF line ends. */
  text: string;
  /** A changed text with the original's byte order mark and line ends. */
  asSaved: (text: string) => string;
  /** The bytes for that, in the encoding that the mark stands for. */
  encode: (saved: string) => Buffer;
}

const ENCODERS: ((text: string) => Buffer)[] = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(text, 'utf16le').swap16(),
];

const MARK = '\uFEFF';

/** Lines that stay keep their own ends, and new ones take the commoner kind. */
function withLineEnds(original: string, text: string): string {
  const [all, crlf] = [original.split('\n').length - 1, original.split('\r\n').length - 1];
  if (crlf === 0) return text;
  if (crlf === all) return text.replaceAll('\n', '\r\n');
  const oldLines = original.split(/(?<=\n)/);
  const bare = oldLines.map((line) => line.replace(/\r\n$/, '\n'));
  return diffArrays(bare, text.split(/(?<=\n)/))
    .flatMap(({ added, removed, value }) => {
      if (added) return value.map((line) => (crlf * 2 > all ? line.replace('\n', '\r\n') : line));
      const taken = oldLines.splice(0, value.length);
      return removed ? [] : taken;
    })
    .join('');
}

export function decodeSaved(bytes: Buffer, path: string): Saved {
  const original = decodeText(bytes, path);
  const marked = ENCODERS.find((encode) => bytes.subarray(0, 3).indexOf(encode(MARK)) === 0);
  return {
    text: original.replaceAll('\r\n', '\n'),
    asSaved: (text) => (marked ? MARK : '') + withLineEnds(original, text),
    encode: marked ?? ((text) => Buffer.from(text)),
  };
}
