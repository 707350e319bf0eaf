import { remembered } from '../collections.js';

/** Splits any spelling into words: `WidgetShopV2` is widget, shop, v2 and `IPAddress` is ip, address. */
export function words(name: string): string[] {
  return name
    .replace(/([A-Z]+)([A-Z][a-z])/g, '$1_$2')
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .split(/[^a-z\d]+/)
    .filter(Boolean);
}

export const upperFirst = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);
export const lowerFirst = (word: string): string => word.charAt(0).toLowerCase() + word.slice(1);

// Large products repeat a few thousand names many times over, in every target.
export const snakeCase = remembered((name: string) => words(name).join('_'));
export const kebabCase = remembered((name: string) => words(name).join('-'));
export const pascalCase = remembered((name: string) => words(name).map(upperFirst).join(''));
export const camelCase = remembered((name: string) => lowerFirst(pascalCase(name)));
