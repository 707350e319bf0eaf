// IP addresses and ranges, which have many spellings.

interface Range {
  /** The address, as 32 or 128 binary digits. */
  bits: string;
  length?: number;
}

const binary = (numbers: number[], width: number) =>
  numbers.map((number) => number.toString(2).padStart(width, '0')).join('');

function bitsOf(address: string): string | undefined {
  const host = address.includes(':') ? `[${address}]` : address;
  if (!/^[\da-f:.]+$/i.test(address) || !URL.canParse(`http://${host}`)) return undefined;
  const { hostname } = new URL(`http://${host}`);
  if (host === address)
    return hostname === address && /^[\d.]+$/.test(address)
      ? binary(address.split('.').map(Number), 8)
      : undefined;
  const [head = '', tail = ''] = hostname
    .slice(1, -1)
    .split('::')
    .map((half) => binary(half.match(/\w+/g)?.map((group) => parseInt(group, 16)) ?? [], 16));
  return head + tail.padStart(128 - head.length, '0');
}

function rangeOf(text: string): Range | undefined {
  const [, address = '', length] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const bits = bitsOf(address);
  if (!bits || Number(length) > bits.length) return undefined;
  return length === undefined ? { bits } : { bits, length: Number(length) };
}

/** A prefix length counts only if both have one. */
export function sameAddress(a: string, b: string): boolean {
  const [first, second] = [rangeOf(a), rangeOf(b)];
  if (!first || !second) return false;
  return first.bits === second.bits && (first.length ?? second.length) === (second.length ?? first.length);
}

/** The bits beyond the prefix do not count. */
export function sameRange(a: string, b: string): boolean {
  const [first, second] = [rangeOf(a), rangeOf(b)];
  if (!first || first.bits.length !== second?.bits.length) return false;
  return first.bits.slice(0, first.length) === second.bits.slice(0, second.length);
}
