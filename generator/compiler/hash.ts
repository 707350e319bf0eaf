import { createHash } from 'node:crypto';

export const hashOf = (content: string | Uint8Array): string =>
  createHash('sha1').update(content).digest('hex');
