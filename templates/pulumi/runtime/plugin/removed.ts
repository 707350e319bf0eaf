// The engine's calls on a type that the package no longer has. A stack can keep such a resource, or forget it.
import type { Context } from '../lifecycle/handler.js';
import type { Calls } from './calls.js';
import { StateFormat } from './state.js';

export function removedCalls(message: string, log: Context['log']): Calls {
  const refuse = () => Promise.reject(new Error(message));
  return {
    state: new StateFormat([], []),
    check: (_olds, inputs) => Promise.resolve({ inputs, failures: [{ property: '', reason: message }] }),
    diff: () => Promise.resolve({ changes: [], deleteFirst: false }),
    preview: refuse,
    create: refuse,
    update: refuse,
    import: refuse,
    async read(stored) {
      if (Object.keys(stored.outputs).length === 0) return refuse();
      await log('warning', `${message} ${stored.id} was not refreshed.`);
      return stored;
    },
    delete: ({ id }) =>
      log('warning', `${message} ${id} is only removed from the stack, and stays on the server.`),
  };
}
