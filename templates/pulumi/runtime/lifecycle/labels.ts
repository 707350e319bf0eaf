// The provider's default labels, and the outputs that mirror labels and annotations.
import {
  asObject,
  entry,
  fieldAt,
  getPath,
  mapValues,
  put,
  UNKNOWN,
  valueAt,
  type Change,
  type Maybe,
  type Values,
} from '../../../../generator/core/index.js';
import { isServerEntry } from '../../../../generator/core/ownership.js';
import { ATTRIBUTION, isAttribution } from '../cloud.js';
import type { Settings } from '../settings.js';
import type { ResourceTable } from '../tables.js';

function replaced(values: Values, path: string, value: Maybe): Values {
  const [first = '', ...rest] = path.split('.');
  const result = mapValues(values, (held, key) => (key === first ? undefined : held));
  put(
    result,
    first,
    rest.length > 0 ? replaced(asObject(entry(values, first)), rest.join('.'), value) : value,
  );
  return result;
}

function withLabels(
  { mirrors = [] }: ResourceTable,
  config: Values,
  extra: (managed: string, field: string) => Values,
): Values {
  return mirrors.reduce((values, { field, managed }) => {
    if (!managed || valueAt(values, field) === UNKNOWN) return values;
    const labels = { ...extra(managed, field), ...mapValues(getPath(values, field), (value) => value) };
    return Object.keys(labels).length > 0 ? replaced(values, field, labels) : values;
  }, config);
}

/** The attribution label goes on new resources only, so that adopting one changes nothing. */
export function withDefaultLabels(
  resource: ResourceTable,
  config: Values,
  settings: Settings,
  state?: Values,
): Values {
  return withLabels(resource, config, (managed) => {
    const isProactive = settings.text('pulumiAttributionLabelAdditionStrategy') === 'PROACTIVE';
    const wasAttributed = !state || isProactive || entry(getPath(state, managed), ATTRIBUTION) !== undefined;
    const attributes =
      wasAttributed &&
      !resource.excludeAttributionLabel &&
      settings.flag('addPulumiAttributionLabel') !== false;
    return { ...(attributes && { [ATTRIBUTION]: 'true' }), ...settings.defaultLabels };
  });
}

/** The earlier configuration, with the default labels of that time. `@pulumi/gcp` could count the server's among them. */
export function withEarlierLabels(resource: ResourceTable, previous: Values, state: Values): Values {
  return withLabels(resource, previous, (managed, field) =>
    mapValues(getPath(state, managed), (value, key) =>
      isServerEntry(fieldAt(resource, field) ?? { kind: 'map' }, key, value) ? undefined : value,
    ),
  );
}

/** State as the server would show it, with other writers' keys too. */
export function withEffectiveMaps({ mirrors = [] }: ResourceTable, state: Values): Values {
  return mirrors.reduce((values, { field, effective }) => {
    return replaced(values, field, {
      ...asObject(getPath(state, field)),
      ...asObject(getPath(state, effective)),
    });
  }, state);
}

/** Fills in the mirrors, and leaves only the program's own keys in the labels. `config` is absent on import. */
export function withMirrors(
  { mirrors = [] }: ResourceTable,
  state: Values,
  current: Values,
  config?: Values,
): Values {
  return mirrors.reduce((values, { field, effective, managed }) => {
    const result = replaced(values, effective, valueAt(current, field) ?? {});
    const observed = valueAt(state, field);
    if (!managed) return result;
    const isOwn = (key: string) =>
      config ? entry(getPath(config, field), key) !== undefined : !isAttribution(key);
    const own = mapValues(observed, (value, key) => (isOwn(key) ? value : undefined));
    const isWritten = Object.keys(own).length > 0 || getPath(config, field) !== undefined;
    const labels = observed === UNKNOWN ? observed : isWritten ? own : undefined;
    return replaced(replaced(result, field, labels), managed, config ? (observed ?? {}) : {});
  }, state);
}

/** `predicted` holds whole maps. `known` is `config` with the default labels. `changes` is absent for a new resource. */
export function withPredictedMirrors(
  resource: ResourceTable,
  predicted: Values,
  known: Values,
  config: Values,
  changes: Change[] | undefined,
): Values {
  return (resource.mirrors ?? []).reduce((values, { field, effective, managed }) => {
    if (
      valueAt(predicted, effective) === UNKNOWN &&
      valueAt(predicted, field.split('.')[0] ?? '') === UNKNOWN
    )
      return values;
    const getsServerKeys = !changes || (changes.length > 0 && fieldAt(resource, field)?.serverAdded);
    const whole = getsServerKeys ? UNKNOWN : (valueAt(predicted, field) ?? {});
    const result = replaced(replaced(values, effective, whole), field, valueAt(config, field));
    return managed ? replaced(result, managed, valueAt(known, field) ?? {}) : result;
  }, predicted);
}
