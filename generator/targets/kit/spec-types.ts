// What the writers of the runtimes' spec types share.
import { SPEC_RECORDS, type SpecMember, type SpecRecord } from '../../compiler/keys/spec-types.js';
import { WIDTH } from './lines.js';

/** The records, with the members that only one runtime has. */
export const recordsWith = (own: Record<string, SpecMember[]>): SpecRecord[] =>
  [...SPEC_RECORDS.values()].map((record) => ({
    ...record,
    members: [...record.members, ...(own[record.name] ?? [])],
  }));

/** The first sentence of a description, in lines that start with `prefix`. The reference page has the rest. */
export function commentLines(description: string, prefix: string): string[] {
  const [sentence = ''] = description.split(/(?<=\.) (?=[A-Z`])/);
  const room = WIDTH - prefix.length - 4;
  return (sentence.match(new RegExp(`\\S.{0,${room}}(?= |$)`, 'g')) ?? []).map((line) => prefix + line);
}
