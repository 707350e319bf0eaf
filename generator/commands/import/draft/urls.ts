const VARIABLE = /\{+[^{}]*\}+/g;

/** A URL with each variable as `*`, so that the document's and a definition's can be compared. */
export const outline = (url: string): string => url.replace(VARIABLE, '*');

/** Regional hosts serve the same API as the global one, which is what documents give. */
export const globalUrl = (baseUrl: string): string => baseUrl.replace(/\{\{\w+\}\}[-.]/, '');

export const unlessDefault = <T>(value: T, usual: T): T | undefined => (value === usual ? undefined : value);
