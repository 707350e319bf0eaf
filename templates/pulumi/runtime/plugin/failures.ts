// Problems in the words of a Pulumi program.
import type { Path, Problem, Speller, Values } from '../../../../generator/core/index.js';
import type { FieldTable } from '../tables.js';
import { formatPropertyPath } from './paths.js';
import { propertyOf, strayProperties, toPropertyPath } from './properties.js';

export interface Failure {
  property: string;
  reason: string;
}

function findField(fields: FieldTable[], name: string): FieldTable | undefined {
  const inner = (field: FieldTable) => findField(field.fields ?? field.item?.fields ?? [], name);
  return fields.find((field) => field.name === name) ?? fields.map(inner).find(Boolean);
}

/** A constraint's paths start at the object that holds it, which may be at any depth. */
export function spellerOf(fields: FieldTable[]): Speller {
  return (path) => {
    const steps = path.split('.');
    const first = findField(fields, steps[0] ?? '');
    return first ? [propertyOf(first), ...toPropertyPath([first], steps).path.slice(1)].join('.') : path;
  };
}

export function describeProblem(fields: FieldTable[], { path, code, message }: Problem): string {
  const place = formatPropertyPath(toPropertyPath(fields, path).path);
  if (code.startsWith('rule:') || code === 'invalid') return message;
  return `${place || 'the resource'} ${message}`;
}

export function failuresOf(fields: FieldTable[], properties: Values, problems: Problem[]): Failure[] {
  // The engine prints the property's value, which it can find only at the top level.
  const failure = (path: Path, reason: string) => ({
    property: path.length === 1 ? String(path[0]) : '',
    reason,
  });
  return [
    ...strayProperties({ kind: 'object', fields }, properties).map((path) =>
      failure(path, `${formatPropertyPath(path)} is not a property that can be set`),
    ),
    ...problems
      .filter((problem) => !problem.warning)
      .map((problem) => failure(toPropertyPath(fields, problem.path).path, describeProblem(fields, problem))),
  ];
}
