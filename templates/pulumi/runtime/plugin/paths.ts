// Pulumi's property paths, such as `labels["a.b"]` or `items[*].name`.
import {
  entry,
  isObject,
  put,
  type Maybe,
  type Path,
  type Value,
  type Values,
} from '../../../../generator/core/index.js';

export function formatPropertyPath(path: Path): string {
  const steps = path.map((step, index) => {
    if (typeof step === 'number') return `[${step}]`;
    return /^[A-Za-z_]\w*$/.test(step)
      ? `${index > 0 ? '.' : ''}${step}`
      : `["${step.replaceAll('"', '\\"')}"]`;
  });
  return steps.join('');
}

export function parsePropertyPath(text: string): Path {
  return [...text.matchAll(/\[(\d+)\]|\["((?:\\"|[^"])*)"\]|\[(\*)\]|([^.[]+)/g)].map(
    ([, index, quoted, star, plain]) =>
      index === undefined ? (quoted?.replaceAll('\\"', '"') ?? star ?? plain ?? '') : Number(index),
  );
}

export function propertyAt(root: Maybe, path: Path): Maybe {
  return path.reduce<Maybe>(
    (value, step) => (Array.isArray(value) ? value[Number(step)] : entry(value, String(step))),
    root,
  );
}

/** `target` with whatever `source` has at the path. A list keeps its length. */
export function copyPath(target: Maybe, source: Maybe, [step, ...rest]: Path): Maybe {
  if (step === undefined) return source;
  if (Array.isArray(target)) {
    const copies = (index: number) =>
      (step === '*' || step === index) && Array.isArray(source) && index < source.length;
    return target.map((item, index): Value =>
      copies(index) ? (copyPath(item, propertyAt(source, [index]), rest) ?? item) : item,
    );
  }
  if (!isObject(target) && (target !== undefined || !isObject(source))) return target;
  const result: Values = { ...target };
  for (const key of step === '*'
    ? Object.keys({ ...target, ...(isObject(source) && source) })
    : [String(step)]) {
    const value = copyPath(entry(target, key), entry(source, key), rest);
    if (value === undefined) Reflect.deleteProperty(result, key);
    else put(result, key, value);
  }
  return target === undefined && Object.keys(result).length === 0 ? undefined : result;
}
