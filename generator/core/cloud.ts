/** Google's own labels and annotations, which a definition need not list. */
export const isReservedKey = (key: string): boolean => /^goog-|googleapis\.com\//.test(key);
