// A rewritten file keeps its encoding, its byte-order mark and its line ends.
import { diffArrays } from 'diff';
import { decodeText } from '../../compiler/load/text.js';

interface Codec {
  decode: (bytes: Buffer) => string;
  encode: (text: string) => Buffer;
}

const codecFor = (encoding: BufferEncoding): Codec => ({
  decode: (bytes) => bytes.toString(encoding),
  encode: (text) => Buffer.from(text, encoding),
});

const UNICODE_CODECS: Codec[] = [
  codecFor('utf8'),
  codecFor('utf16le'),
  {
    decode: (bytes) =>
      Buffer.from(bytes.subarray(0, bytes.length & ~1))
        .swap16()
        .toString('utf16le'),
    encode: (text) => Buffer.from(text, 'utf16le').swap16(),
  },
];

export interface Saved {
  /** Without a byte-order mark, and with LF line ends. */
  text: string;
  /** A changed text with the original's byte-order mark and line ends. */
  asSaved: (text: string) => string;
  /** The bytes for that, in the original's encoding. */
  encode: (saved: string) => Buffer;
}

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

export function decodeSaved(bytes: Buffer): Saved {
  const expected = decodeText(bytes, '').replace(/\r\n?/g, '\n');
  const fits = ({ decode }: Codec) =>
    decode(bytes)
      .replace(/^\uFEFF/, '')
      .replace(/\r\n?/g, '\n') === expected;
  // Latin-1 gives any other bytes back as they were.
  const codec = UNICODE_CODECS.find(fits) ?? codecFor('latin1');
  const whole = codec.decode(bytes);
  const mark = whole.startsWith('\uFEFF') ? '\uFEFF' : '';
  const original = whole.slice(mark.length);
  const endsWithCr = !original.includes('\n') && original.includes('\r');
  return {
    text: original.replaceAll(endsWithCr ? '\r' : '\r\n', '\n'),
    asSaved: (text) => mark + (endsWithCr ? text.replaceAll('\n', '\r') : withLineEnds(original, text)),
    encode: codec.encode,
  };
}
