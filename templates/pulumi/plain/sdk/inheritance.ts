/** This package takes over no other's settings. */
export const inheritedSettings: (
  packageName: string,
  isExplicit: boolean,
) => Record<string, unknown> | undefined = () => undefined;
