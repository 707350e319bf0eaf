import { builtinModules } from 'node:module';
import { Type } from '@sinclair/typebox';
import { flag, matching } from '../../compiler/keys/builders.js';
import type { Keys } from '../../compiler/keys/overrides.js';
import type { RenderContext } from '../kit/target.js';

/** A program that imports one of these gets something else. */
const TAKEN_IMPORTS = [...builtinModules.filter((name) => /^[a-z]\w*$/.test(name)), '@pulumi/pulumi'];

export const PACKAGE_KEYS = {
  name: matching(
    '^(?!(pulumi|input)$)[a-z][a-z0-9]*(-[a-z0-9]+)*$',
    "The Pulumi package: the start of every type token and setting. Defaults to `modsmith-gcp`. Without a Google product, the [root's name](authentication.md#names) takes the place of `gcp`, here and in `npm_name`.",
  ),
  npm_name: Type.Optional(
    Type.String({
      description: 'The npm package. Defaults to `@modsmith/gcp`.',
      pattern: '^(@[a-z0-9][a-z0-9._-]*/)?[a-z0-9][a-z0-9._-]*$',
      not: { enum: TAKEN_IMPORTS },
    }),
  ),
};

export const RESOURCE_KEYS = {
  iam_prefix: matching(
    '^([A-Z][A-Za-z0-9]*)?$',
    "What comes before `IamMember`, `IamBinding` and `IamPolicy` in class names. Defaults to the resource's name; may be empty.",
  ),
};

export const FIELD_KEYS = {
  always_set: flag(
    'Outputs always have the field, with zero standing for nothing, so its type is not optional.',
  ),
};

export interface PackageNames {
  name: string;
  npmName: string;
  /** The product at hand is not one that `@pulumi/gcp` could have. */
  isIndependent?: boolean;
}

export function packageNames(settings: RenderContext['settings']): PackageNames {
  const own = settings as Partial<Keys<typeof PACKAGE_KEYS>>;
  return { name: own.name ?? 'modsmith-gcp', npmName: own.npm_name ?? '@modsmith/gcp' };
}
