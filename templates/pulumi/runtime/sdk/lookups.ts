import * as pulumi from '@pulumi/pulumi';
import { SECRET_PATHS } from '../messages.js';

type Result = Record<string, unknown>;

function valueAt(result: Result, path: string[]): unknown {
  const visible = Object.fromEntries(Object.entries(result).filter(([key]) => key !== SECRET_PATHS));
  return path.reduce<unknown>((value, step) => (value as Result | undefined)?.[step], visible);
}

/** Whether one path leads into the other. */
const overlap = (a: string[], b: string[]) => a.slice(0, b.length).every((step, index) => step === b[index]);

/**
 * One secret makes the whole of an output secret, and all that is taken from it. Here a property is secret only if it
 * holds one, or if an argument is secret, so a service's URL stays plain beside its variables.
 */
export function withNarrowSecrets(
  result: pulumi.Output<Result>,
  args: pulumi.Inputs,
  path: string[] = [],
): pulumi.Output<unknown> {
  const part = pulumi.all([pulumi.unsecret(result), pulumi.output(args)]).apply(([plain]) => {
    const secrets = plain[SECRET_PATHS] as string[][] | undefined;
    const isPlain = secrets?.every((secret) => !overlap(secret, path));
    return isPlain ? valueAt(plain, path) : result.apply((whole) => valueAt(whole, path));
  });
  return new Proxy(part, {
    get(output, key): unknown {
      const member: unknown = Reflect.get(output, key);
      const isProperty = typeof key === 'string' && !(key in output) && member !== undefined;
      return isProperty ? withNarrowSecrets(result, args, [...path, key]) : member;
    },
  });
}
