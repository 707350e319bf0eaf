/** Pulumi copies a map by assigning its keys, which loses `__proto__`. What an output holds cannot be seen here. */
export function holdsDroppedKey(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  const isData = [Array.prototype, Object.prototype, null].includes(Object.getPrototypeOf(value) as object);
  return isData && (Object.hasOwn(value, '__proto__') || Object.values(value).some(holdsDroppedKey));
}
